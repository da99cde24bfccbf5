#include "common/session/share.h"

#include "common/session/mould.h"

enum { MAX_KEPT_BYTES = 16 << 20, MAX_MOULDS = 3 };

typedef enum Role {
    ROLE_LAUNCHING,
    ROLE_LEADING,   /* it has a game, and adds its calls to the start */
    ROLE_FOLLOWING, /* it has none, and hears what the start heard */
    ROLE_CHECKING,  /* it has a game, which is to say that again */
    ROLE_ALONE,
} Role;

struct Share {
    Start *start;
    Role role;
    guint depth; /* how many calls it has made */
    Call *call;  /* the one in hand */
    int64_t began_us;
    size_t kept_bytes;
};

static void share_begin(Session *session, Start *start, Role role)
{
    const Share share = {start, role, .call = call_new(), .began_us = g_get_monotonic_time()};
    session->share = g_memdup2(&share, sizeof share);
    if (!start->password)
        start->password = g_strdup(session->password);
    g_free(session->password);
    session->password = g_strdup(start->password);
}

void share_free(Share *share)
{
    call_free(share->call);
    g_free(share);
}

static Call *take_call(Share *share)
{
    Call *call = share->call;
    share->call = call_new();
    return call;
}

/* The start's call that the session is to make next, or NULL. */
static Call *next_call(const Share *share)
{
    return share->depth < share->start->calls->len ? share->start->calls->pdata[share->depth] : NULL;
}

static void follow(Session *session)
{
    Share *share = session->share;
    const Call *call = next_call(share);
    share->depth++;
    share->kept_bytes += call->heard->len;
    call_answer(call, session);
}

static void follow_launch(Session *session, Start *start)
{
    const Config *config = session->options.config;
    share_begin(session, start, ROLE_FOLLOWING);
    session->home = g_strdup(start->home);
    for (int i = 0; i < MAX(session->options.players, 1); i++)
        session->processes[i] = process_new(i, config->game.command[0]);
    if (config->server.command[0])
        session->processes[PROCESS_SERVER] = process_new(PROCESS_SERVER, config->server.command[0]);
    for (int i = 0; i < MAX_PROCESSES; i++)
        session->turns.of[i].is_scheduled = session->processes[i] != NULL;
    relay_start(session, NULL);
    follow(session);
}

bool share_launch(Session *session)
{
    Start *start = start_borrow(&session->options);
    if (start && start->calls->len) {
        start->kind = START_SHARED;
        follow_launch(session, start);
        return true;
    }
    if (start)
        share_begin(session, start, ROLE_LAUNCHING);
    return false;
}

/* A session that nobody watches, to bring a game to where SESSION is. */
static Session *understudy_for(const Session *session)
{
    SessionOptions options = session->options;
    options.on_event = NULL;
    return session_new(&options);
}

static bool said_the_same(Session *understudy)
{
    Share *share = understudy->share;
    Call *call = take_call(share);
    bool is_same = !understudy->outcome.ending && calls_hear_alike(call, next_call(share));
    share->depth++;
    call_free(call);
    return is_same;
}

static bool catch_up(Session *understudy, guint depth)
{
    Share *share = understudy->share;
    share->role = ROLE_CHECKING;
    while (share->depth < depth) {
        Call *call = next_call(share);
        call->repeats++;
        call_ask(call, understudy);
        session_run(understudy, call->until_ns);
        if (!said_the_same(understudy))
            return false;
    }
    return true;
}

/* Fails if the game does not repeat itself, or cannot be forked. */
static bool add_mould(const Session *session)
{
    Start *start = session->share->start;
    guint depth = session->share->depth;
    g_autoptr(Session) game = understudy_for(session);
    share_begin(game, start, ROLE_CHECKING);
    Mould *mould = session_launch(game, NULL) && said_the_same(game) && catch_up(game, depth)
                       ? mould_new(g_steal_pointer(&game), depth)
                       : NULL;
    for (guint i = 0; i < depth; i++)
        ((Call *)start->calls->pdata[i])->repeats = 0;
    if (!mould)
        return false;
    if (start->moulds->len == MAX_MOULDS)
        g_ptr_array_remove_index(start->moulds, MAX_MOULDS - 1);
    g_ptr_array_add(start->moulds, mould);
    return true;
}

static Mould *last_mould(const Start *start)
{
    return start->moulds->len ? start->moulds->pdata[start->moulds->len - 1] : NULL;
}

/* It is, once forks have spent as long catching up as it takes to make. */
static bool is_later_mould_worth_it(const Start *start)
{
    int64_t making_us = 0, wasted_us = 0;
    for (guint i = 0; i < start->calls->len; i++) {
        const Call *call = start->calls->pdata[i];
        making_us += call->cost_us;
        wasted_us += i < mould_depth(last_mould(start)) ? 0 : call->cost_us * (call->repeats + 1);
    }
    return wasted_us > making_us;
}

static bool take_fork(Session *session, Mould *mould)
{
    g_autoptr(Session) understudy = understudy_for(session);
    follow_launch(understudy, session->share->start);
    while (understudy->share->depth < mould_depth(mould))
        follow(understudy);
    if (!mould_cast(mould, understudy) || !catch_up(understudy, session->share->depth))
        return false;
    for (int i = 0; i < MAX_PROCESSES; i++) {
        Process *forked = understudy->processes[i];
        if (!forked)
            continue;
        forked->input_pending = session->processes[i]->input_pending;
        understudy->processes[i] = session->processes[i];
        session->processes[i] = forked;
    }
    session->turns = understudy->turns;
    g_free(session->home);
    session->home = g_steal_pointer(&understudy->home);
    return true;
}

static bool fork_game(Session *session)
{
    Start *start = session->share->start;
    start_cut(start, session->share->depth);
    if (last_mould(start) && !start->forks_no_later && is_later_mould_worth_it(start))
        start->forks_no_later = !add_mould(session);
    if (last_mould(start) && take_fork(session, last_mould(start)))
        return true;
    /* A mould can be killed, or lose a port to another program. */
    g_ptr_array_set_size(start->moulds, 0);
    return add_mould(session) && take_fork(session, last_mould(start));
}

/* Gives a following session a game, and sends it what has been asked since the last call. */
static void take_lead(Session *session)
{
    Share *share = session->share;
    if (!fork_game(session)) {
        share->role = ROLE_ALONE;
        share->start->is_spoilt = true;
        share->start->kind = START_SPOILT;
        session_end(session, session->processes[0], ENDING_BROKEN, 0, "cannot be forked");
        return;
    }
    share->role = ROLE_LEADING;
    Call *asked = take_call(share);
    share->call->until_ns = asked->until_ns;
    call_ask(asked, session);
    call_free(asked);
}

void share_leave(Session *session)
{
    if (session->share && session->share->role == ROLE_FOLLOWING)
        take_lead(session);
    if (session->share)
        session->share->role = ROLE_ALONE;
}

bool share_send(Session *session, int process, WireType type, const void *payload, size_t size)
{
    Share *share = session->share;
    if (share && (share->role == ROLE_LEADING || share->role == ROLE_FOLLOWING))
        letter_add(share->call->asked, process, type, payload, size);
    return share && share->role == ROLE_FOLLOWING;
}

void share_note_heard(Session *session, int process, uint32_t type, const void *payload, size_t size)
{
    Share *share = session->share;
    if (!share || share->role == ROLE_ALONE)
        return;
    letter_add(share->call->heard, process, type, payload, size);
    if (share->role != ROLE_CHECKING && share->kept_bytes + share->call->heard->len > MAX_KEPT_BYTES)
        share->role = ROLE_ALONE;
}

bool share_run(Session *session, int64_t until_ns)
{
    Share *share = session->share;
    if (!share || session->outcome.ending || (share->role != ROLE_FOLLOWING && share->role != ROLE_LEADING))
        return false;
    share->call->until_ns = until_ns;
    if (share->role == ROLE_FOLLOWING && next_call(share) && calls_ask_alike(share->call, next_call(share))) {
        g_byte_array_set_size(share->call->asked, 0);
        follow(session);
        return true;
    }
    if (share->role == ROLE_FOLLOWING)
        take_lead(session);
    share->began_us = g_get_monotonic_time();
    return false;
}

void share_note_ran(Session *session)
{
    Share *share = session->share;
    /* Nobody follows a game to its end. */
    if (!share || share->role != ROLE_LEADING || session->outcome.ending)
        return;
    /* The real clock and an outside program answer otherwise each time, and the program remembers. */
    if (session->paced || session_fact(session, FACT_OUTSIDE)) {
        share->start->is_spoilt = true;
        share->role = ROLE_ALONE;
        return;
    }
    share->call->cost_us = g_get_monotonic_time() - share->began_us;
    share->kept_bytes += share->call->heard->len;
    share->depth++;
    g_ptr_array_add(share->start->calls, take_call(share));
}

void share_note_launched(Session *session)
{
    Share *share = session->share;
    if (!share || share->role != ROLE_LAUNCHING)
        return;
    share->role = ROLE_LEADING;
    g_free(share->start->home);
    share->start->home = g_strdup(session->home);
    share_note_ran(session);
}
