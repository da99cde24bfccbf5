#include "common/session/share.h"

#include "common/session/scratch.h"

enum { MAX_KEPT_BYTES = 16 << 20 };

typedef struct Piece {
    bool is_log;
    size_t size;
    guint8 bytes[];
} Piece;

typedef struct Call {
    int64_t until_ns;
    GBytes *sent;
    GPtrArray *heard; /* Piece */
} Call;

typedef enum Role {
    ROLE_LAUNCHING,
    ROLE_LEADING,   /* it has a game, and keeps its calls */
    ROLE_FOLLOWING, /* it has none, and hears what the start heard */
    ROLE_ALONE,
} Role;

struct Share {
    Start *start; /* NULL in a mould */
    GPtrArray *calls;
    Role role;
    StartKind kind;
    guint next; /* the call to follow */
    size_t kept_bytes;
};

static void call_free(void *data)
{
    Call *call = data;
    g_bytes_unref(call->sent);
    g_ptr_array_unref(call->heard);
    g_free(call);
}

static void begin_call(Share *share, int64_t until_ns, GBytes *sent)
{
    const Call call = {until_ns, sent, g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(share->calls, g_memdup2(&call, sizeof call));
}

static Share *share_new(Start *start)
{
    Share *share = g_memdup2(&(Share){start, g_ptr_array_new_with_free_func(call_free)}, sizeof *share);
    begin_call(share, 0, NULL);
    return share;
}

void share_note_heard(Session *session, bool is_log, const void *bytes, size_t size)
{
    Share *share = session->share;
    if (!share || share->role > ROLE_LEADING)
        return;
    const Call *call = share->calls->pdata[share->calls->len - 1];
    Piece *piece = g_malloc(sizeof *piece + size);
    *piece = (Piece){is_log, size};
    memcpy(piece->bytes, bytes, size);
    g_ptr_array_add(call->heard, piece);
    share->kept_bytes += sizeof *piece + size;
}

static void follow(Session *session)
{
    const Call *call = session->share->calls->pdata[session->share->next++];
    Process *game = session->processes[0];
    for (guint i = 0; i < call->heard->len; i++) {
        const Piece *piece = call->heard->pdata[i];
        if (piece->is_log) {
            session_take_log(session, game, (const char *)piece->bytes, piece->size);
        } else {
            g_byte_array_append(game->incoming, piece->bytes, (guint)piece->size);
            session_read_messages(session, game);
        }
    }
    game->pid = 0; /* that of a process which is gone */
    g_byte_array_set_size(game->outgoing, 0);
}

bool share_launch(Session *session)
{
    Start *start = start_borrow(&session->options);
    if (!start)
        return false;
    if (!start->calls || start->calls->len == 0) {
        session->share = share_new(start);
        return false;
    }
    const Share share = {start, g_ptr_array_ref(start->calls), ROLE_FOLLOWING, START_SHARED};
    session->share = g_memdup2(&share, sizeof share);
    session->processes[0] = process_new(0, session->options.config->game.command[0]);
    relay_start(session, NULL);
    follow(session);
    return true;
}

void share_note_launched(Session *session)
{
    if (session->share && session->share->role == ROLE_LAUNCHING)
        session->share->role = ROLE_LEADING;
}

/* All that came over the link in CALLS, but for the greeting, which has a process id. */
static GBytes *all_said(const GPtrArray *calls)
{
    GByteArray *said = g_byte_array_new();
    for (guint i = 0; i < calls->len; i++) {
        const Call *call = calls->pdata[i];
        for (guint j = 0; j < call->heard->len; j++) {
            const Piece *piece = call->heard->pdata[j];
            if (!piece->is_log)
                g_byte_array_append(said, piece->bytes, (guint)piece->size);
        }
    }
    g_byte_array_remove_range(said, 0, MIN(said->len, sizeof(WireHeader) + sizeof(WireHello)));
    return g_byte_array_free_to_bytes(said);
}

static bool repeat_calls(Session *mould, const GPtrArray *calls)
{
    share_note_launched(mould);
    for (guint i = 1; i < calls->len; i++) {
        const Call *call = calls->pdata[i];
        g_byte_array_append(mould->processes[0]->outgoing, g_bytes_get_data(call->sent, NULL),
                            (guint)g_bytes_get_size(call->sent));
        session_run(mould, call->until_ns);
    }
    g_autoptr(GBytes) first = all_said(calls);
    g_autoptr(GBytes) second = all_said(mould->share->calls);
    return !mould->outcome.ending && g_bytes_equal(first, second);
}

/* Returns NULL if the game does not repeat itself, or cannot be forked. */
static Session *make_mould(SessionOptions options, const GPtrArray *calls)
{
    options.on_event = NULL;
    g_autoptr(Session) mould = session_new(&options);
    mould->share = share_new(NULL);
    bool is_ready = session_launch(mould, NULL) && repeat_calls(mould, calls) &&
                    process_become_mould(mould->processes[0]) && scratch_save(mould->scratch->path);
    return is_ready ? g_steal_pointer(&mould) : NULL;
}

static bool fork_game(Session *session)
{
    Start *start = session->share->start;
    if (session->share->next < start->calls->len) {
        g_ptr_array_set_size(start->calls, (int)session->share->next);
        g_clear_pointer(&start->mould, session_free);
    }
    if (start->mould ? !scratch_restore(start->mould->scratch->path)
                     : !(start->mould = make_mould(session->options, start->calls)))
        return false;
    session->home = g_strdup(start->mould->home);
    return process_cast(session->processes[0], start->mould->processes[0]);
}

void share_leave(Session *session)
{
    Share *share = session->share;
    if (!share)
        return;
    if (share->role == ROLE_FOLLOWING && !fork_game(session)) {
        share->kind = START_SPOILT;
        session_end(session, session->processes[0], ENDING_BROKEN, 0, "cannot be forked");
    }
    share->role = ROLE_ALONE;
}

static bool asks_the_same(const Share *share, int64_t until_ns, GBytes *sent)
{
    const Call *call = share->next < share->calls->len ? share->calls->pdata[share->next] : NULL;
    return call && call->until_ns == until_ns && g_bytes_equal(call->sent, sent);
}

bool share_run(Session *session, int64_t until_ns)
{
    Share *share = session->share;
    if (!share || share->role == ROLE_LAUNCHING || share->role == ROLE_ALONE || session->outcome.ending)
        return false;
    const GByteArray *outgoing = session->processes[0]->outgoing;
    g_autoptr(GBytes) sent = g_bytes_new(outgoing->data, outgoing->len);
    if (share->role == ROLE_FOLLOWING && asks_the_same(share, until_ns, sent)) {
        follow(session);
        return true;
    }
    if (share->role == ROLE_LEADING && (share->kept_bytes < MAX_KEPT_BYTES || !share->start))
        begin_call(share, until_ns, g_steal_pointer(&sent));
    else
        share_leave(session);
    return false;
}

void share_end(Session *session)
{
    g_autofree Share *share = g_steal_pointer(&session->share);
    if (!share)
        return;
    g_autoptr(GPtrArray) calls = share->calls;
    if (!share->start)
        return;
    if (share->kind == START_COLD) {
        /* Nobody follows a game to its end. */
        if (share->role == ROLE_LAUNCHING || session->outcome.ending)
            g_ptr_array_set_size(calls, (int)calls->len - 1);
        g_clear_pointer(&share->start->calls, g_ptr_array_unref);
        share->start->calls = g_steal_pointer(&calls);
    }
    start_return(share->start, share->kind);
}
