#include "tests/support/probe.h"

#include <check.h>

Config *probe_config(const char *yaml)
{
    g_autoptr(GError) error = NULL;
    Config *config = config_parse(BUILD_DIR "/tests/programs", yaml, &error);
    ck_assert_msg(config, "%s", error ? error->message : "");
    return config;
}

SessionOptions probe_options(const Config *config)
{
    return (SessionOptions){
        .config = config, .conditions = conditions_for_seed(DEFAULT_SEED), .shortcuts = config->shortcuts};
}

Session *probe_start_with(const SessionOptions *options)
{
    g_autoptr(GError) error = NULL;
    Session *session = session_start(options, &error);
    ck_assert_msg(session, "%s", error ? error->message : "");
    return session;
}

Session *probe_start(const char *command)
{
    static GSList *configs; /* They outlive their sessions. */
    g_autofree char *yaml = g_strdup_printf("game:\n  command: ./%s\n", command);
    configs = g_slist_prepend(configs, probe_config(yaml));
    SessionOptions options = probe_options(configs->data);
    return probe_start_with(&options);
}

void probe_run(Session *session, double seconds)
{
    if (!session_run(session, session_now_ns(session) + (int64_t)(seconds * NS_PER_SECOND)))
        ck_abort_msg("%s\n%.1500s%.1500s", session_outcome(session)->reason,
                     session_outcome(session)->backtrace ?: "", session_log(session, 0));
}

const Value *probe_await(Session *session, const char *path)
{
    int64_t deadline_ns = session_now_ns(session) + 60 * NS_PER_SECOND;
    while (!probe_has(session, path) && session_now_ns(session) < deadline_ns)
        probe_run(session, 0);
    ck_assert_msg(probe_has(session, path), "%s never appeared", path);
    return state_get(session_state(session), path);
}

void probe_input(Session *session, Input input)
{
    session_inject(session, 0, &(WireInject){.input = input});
    for (int ticks = 0; ticks < 100 && session_input_is_pending(session, 0); ticks++)
        probe_run(session, 0);
    ck_assert(!session_input_is_pending(session, 0));
}

int64_t probe_int(const Session *session, const char *path)
{
    const Value *value = state_get(session_state(session), path);
    ck_assert_msg(value->kind == VALUE_INT || value->kind == VALUE_BOOL, "%s is not an integer", path);
    return value->integer;
}

const char *probe_string(const Session *session, const char *path)
{
    const Value *value = state_get(session_state(session), path);
    ck_assert_msg(value->kind == VALUE_STRING, "%s is not a string", path);
    return value->string;
}

bool probe_has(const Session *session, const char *path)
{
    return state_get(session_state(session), path)->kind != VALUE_ABSENT;
}
