/* What the host does with each message from an agent. The game shares the agent's memory, so none is trusted.
 */
#include "common/session/share.h"

#include <signal.h>

typedef struct Message {
    Session *session;
    Process *process;
    const char *at;
    size_t left;
} Message;

/* Each returns false for a message that makes no sense. */
typedef bool MessageHandler(Message *message);

static bool take(Message *message, void *into, size_t size)
{
    if (message->left < size)
        return false;
    memcpy(into, message->at, size);
    message->at += size;
    message->left -= size;
    return true;
}

static char *take_text(Message *message)
{
    size_t length = strnlen(message->at, message->left);
    char *text = g_utf8_make_valid(message->at, (gssize)MIN(length, WIRE_MAX_VALUE));
    length = MIN(length + 1, message->left);
    message->at += length;
    message->left -= length;
    return text;
}

static bool is_time(int64_t ns)
{
    return ns >= 0 && ns < NEVER_NS / 4;
}

void session_change(Session *session, int process, const char *path, Value value)
{
    Value before = state_exchange(session->state, path, value);
    session_emit(session, &(Event){EVENT_CHANGE, process, .change = {path, &value, &before}});
    value_clear(&before);
}

static void forget_path(Session *session, Process *process, guint id)
{
    g_autofree char *path = g_steal_pointer(&process->paths->pdata[id]);
    if (path)
        session_change(session, process->index, path, value_absent);
}

static void queue_words(Process *process, WireType type, char *const *words)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (; *words; words++)
        g_string_append_len(joined, *words, (gssize)strlen(*words) + 1);
    if (joined->len)
        process_queue(process, type, joined->str, joined->len);
}

static void queue_ignored(Process *process, char *const *patterns)
{
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    for (; *patterns; patterns++) {
        if (process->index == PROCESS_SERVER && g_str_has_prefix(*patterns, PATH_SERVER))
            g_strv_builder_add(own, *patterns + strlen(PATH_SERVER));
        else if (process->index != PROCESS_SERVER || **patterns == '*')
            g_strv_builder_add(own, *patterns);
    }
    g_auto(GStrv) words = g_strv_builder_end(own);
    queue_words(process, WIRE_IGNORE, words);
}

static bool on_hello(Message *message)
{
    Session *session = message->session;
    Process *process = message->process;
    WireHello hello;
    if (!take(message, &hello, sizeof hello) || hello.version != WIRE_VERSION || hello.pid <= 1)
        return false;
    /* A program that executed itself again starts with nothing published. */
    for (guint id = 0; id < process->paths->len; id++)
        forget_path(session, process, id);
    process->pid = hello.pid;
    process->stopped = true;
    process->has_links = false;
    WireYield *yield = &session->turns.of[process->index].yield;
    *yield = (WireYield){.wake_ns = MAX(session->now_ns, yield->wake_ns)};
    session->progress_us = g_get_monotonic_time();
    queue_ignored(process, session->options.config->ignore);
    if (process->index != PROCESS_SERVER)
        queue_words(process, WIRE_WATCH_LUA, session->options.config->lua_globals);
    return true;
}

static bool on_define(Message *message)
{
    GPtrArray *paths = message->process->paths;
    uint32_t id;
    if (!take(message, &id, sizeof id) || id > WIRE_MAX_PATHS || message->left > WIRE_MAX_PATH)
        return false;
    if (id >= paths->len)
        g_ptr_array_set_size(paths, (int)id + 1);
    forget_path(message->session, message->process, id);
    g_autofree char *path = take_text(message);
    paths->pdata[id] = g_strconcat(message->process->prefix, path, NULL);
    return true;
}

static bool on_set(Message *message)
{
    const GPtrArray *paths = message->process->paths;
    WireSet set;
    Value value;
    if (!take(message, &set, sizeof set) || set.id >= paths->len || !paths->pdata[set.id] ||
        message->left > WIRE_MAX_VALUE || !value_decode(&value, set.kind, message->at, message->left))
        return false;
    session_change(message->session, message->process->index, paths->pdata[set.id], value);
    return true;
}

static bool on_remove(Message *message)
{
    uint32_t id;
    if (!take(message, &id, sizeof id) || id >= message->process->paths->len)
        return false;
    forget_path(message->session, message->process, id);
    return true;
}

static bool on_tick(Message *message)
{
    Session *session = message->session;
    Event event = {EVENT_TICK, message->process->index};
    if (!take(message, &event.tick, sizeof event.tick) || !is_time(event.tick.now_ns))
        return false;
    message->process->input_pending = event.tick.flags & TICK_INPUT_PENDING;
    if (event_is_run_tick(&event)) {
        if (event.tick.now_ns < session->now_ns)
            return false;
        session->now_ns = event.tick.now_ns;
        session->tick++;
    }
    session_emit(session, &event);
    return true;
}

static bool on_captured(Message *message)
{
    Event event = {EVENT_INPUT, message->process->index};
    if (!take(message, &event.input, sizeof event.input) || !input_is_sound(&event.input))
        return false;
    event.input.text[INPUT_TEXT_SIZE - 1] = '\0';
    session_emit(message->session, &event);
    return true;
}

static bool on_gm_ran(Message *message)
{
    WireGmRan ran;
    if (!take(message, &ran, sizeof ran))
        return false;
    g_autofree char *command = take_text(message);
    g_autofree char *reply = take_text(message);
    session_emit(message->session, &(Event){EVENT_GM, message->process->index,
                                            .gm = {ran.player, ran.is_code, ran.accepted, command, reply}});
    return true;
}

static bool on_fact(Message *message)
{
    char *key = take_text(message);
    char *value = take_text(message);
    if (g_str_equal(key, FACT_GM_HANDLER))
        message->process->handles_gm = g_str_equal(value, "yes");
    g_hash_table_replace(message->session->facts, key, value);
    session_emit(message->session, &(Event){EVENT_FACT, message->process->index, .fact = {key, value}});
    return true;
}

static bool on_fault(Message *message)
{
    g_autofree char *reason = take_text(message);
    session_end(message->session, message->process, ENDING_BROKEN, 0, "cannot be driven: %s", reason);
    return true;
}

static bool on_backtrace(Message *message)
{
    Outcome *outcome = &message->session->outcome;
    uint64_t signal_number, addresses[128];
    size_t count = 0;
    if (!take(message, &signal_number, sizeof signal_number) || signal_number >= NSIG)
        return false;
    while (count < G_N_ELEMENTS(addresses) && take(message, &addresses[count], sizeof *addresses))
        count++;
    session_end(message->session, message->process, ENDING_CRASHED, (int)signal_number, "crashed (%s)",
                g_strsignal((int)signal_number));
    if (!outcome->backtrace)
        outcome->backtrace = backtrace_describe(message->process->pid, addresses, count);
    return true;
}

static bool on_pixels(Message *message)
{
    WireRect rect;
    if (!take(message, &rect, sizeof rect) || rect.w < 0 || rect.h < 0 ||
        MAX(rect.w, rect.h) > WIRE_MAX_SIDE ||
        (uint64_t)rect.w * (uint64_t)rect.h * sizeof(uint32_t) != message->left)
        return false;
    g_clear_pointer(&message->session->picture, g_free);
    if (message->left) {
        Picture *picture = message->session->picture = picture_new(rect.w, rect.h);
        take(message, picture->pixels, message->left);
        for (size_t i = 0; i < (size_t)rect.w * (size_t)rect.h; i++)
            picture->pixels[i] &= 0xFFFFFF;
    }
    message->process->stopped = true;
    return true;
}

static bool accept_yield(Session *session, int process, const WireYield *yield)
{
    if (!is_time(yield->now_ns) || yield->wake_ns < 0)
        return false;
    session->turns.of[process].yield = *yield;
    return true;
}

static bool on_yield(Message *message)
{
    WireYield yield;
    if (!take(message, &yield, sizeof yield) ||
        !accept_yield(message->session, message->process->index, &yield))
        return false;
    message->process->stopped = true;
    return true;
}

static bool on_turns(Message *message)
{
    Turns turns;
    bool makes_sense = message->process->index == 0 && take(message, &turns, sizeof turns);
    for (int i = 1; i < MAX_PROCESSES && makes_sense; i++)
        makes_sense = !message->session->turns.of[i].is_scheduled ||
                      accept_yield(message->session, i, &turns.of[i].yield);
    return makes_sense;
}

static bool on_peer_said(Message *message)
{
    Session *session = message->session;
    WirePeer said;
    if (message->process->index != 0 || !take(message, &said, sizeof said) || said.process >= MAX_PROCESSES ||
        !session->turns.of[said.process].is_lent)
        return false;
    Process *peer = session->processes[said.process];
    peer->stopped = !said.is_running;
    process_take_in(peer, message->at, message->left);
    session_read_messages(session, peer);
    return true;
}

static MessageHandler *const handlers[WIRE_TYPE_COUNT] = {
    [WIRE_HELLO] = on_hello,   [WIRE_DEFINE] = on_define,       [WIRE_SET] = on_set,
    [WIRE_REMOVE] = on_remove, [WIRE_TICK] = on_tick,           [WIRE_CAPTURED] = on_captured,
    [WIRE_GM_RAN] = on_gm_ran, [WIRE_FACT] = on_fact,           [WIRE_FAULT] = on_fault,
    [WIRE_PIXELS] = on_pixels, [WIRE_BACKTRACE] = on_backtrace, [WIRE_YIELD] = on_yield,
    [WIRE_TURNS] = on_turns,   [WIRE_PEER_SAID] = on_peer_said,
};

bool session_obey(Session *session, Process *process, WireHeader header, const char *payload)
{
    return handlers[header.type](&(Message){session, process, payload, header.size});
}

void session_read_messages(Session *session, Process *process)
{
    while (session->outcome.ending != ENDING_BROKEN) {
        WireHeader header;
        const char *payload = process_next_message(process, &header);
        bool known =
            header.type < WIRE_TYPE_COUNT && handlers[header.type] && header.size <= WIRE_MAX_MESSAGE;
        if (known && !payload)
            return;
        if (!known || !session_obey(session, process, header, payload)) {
            session_end(
                session, process, ENDING_BROKEN, 0,
                "sent Retake nonsense; it may have overwritten memory or a descriptor that is not its own");
            return;
        }
        /* How the turns were taken varies with the machine's load. */
        if (header.type < WIRE_YIELD)
            share_note_heard(session, process->index, header.type, payload, header.size);
    }
}
