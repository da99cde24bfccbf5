/* Starting a session's processes, and saying why when that fails. */
#include "common/error.h"
#include "common/session/cache.h"
#include "common/session/scratch.h"
#include "common/session/share.h"
#include "common/symbols/symbols.h"

enum { PASSWORD_LENGTH = 24, LISTEN_MS = 20, UNCLOCKED_AFTER_US = 1000000 };
#define MAX_SERVER_START_NS (120 * NS_PER_SECOND)

Conditions conditions_for_seed(uint64_t seed)
{
    /* Seed 1 is noon on Wednesday 15 January 2025. The stride is prime, so every field of the date moves. */
    const int64_t first_date = 1736942400, stride = 3203171, ten_years = INT64_C(3653) * 86400;
    int64_t offset = (int64_t)((seed - DEFAULT_SEED) % (uint64_t)ten_years) * stride % ten_years;
    return (Conditions){.seed = seed, .epoch_seconds = first_date + offset, .user = "tester"};
}

static char **add_variables(char **env, char *const *variables, int port)
{
    for (; variables && *variables; variables++) {
        g_autofree char *variable = port_substitute(*variables, port);
        g_auto(GStrv) parts = g_strsplit(variable, "=", 2);
        if (parts[0] && parts[1])
            env = g_environ_setenv(env, parts[0], parts[1], TRUE);
    }
    return env;
}

static WireSettings settings_for(const Session *session, int index, const char *home)
{
    const SessionOptions *options = &session->options;
    const Process *server = session->processes[PROCESS_SERVER];
    bool is_server = index == PROCESS_SERVER;
    WireSettings settings = {
        .version = WIRE_VERSION,
        .is_server = is_server,
        .capture_input = options->capture_input && !is_server,
        .visible = options->visible && !is_server,
        .has_peers = is_server || (server ? session->turns.of[PROCESS_SERVER].is_scheduled
                                          : options->players > 1 && !options->config->server_is_external),
        .seat = (uint32_t)index,
        .shortcuts = options->visible ? 0 : options->shortcuts,
        /* Processes that drew the same numbers would, say, pick the same ids. */
        .seed = options->conditions.seed + ((uint64_t)index << 56),
        .skipped_rands = options->conditions.skipped_rands,
        .screen_width = options->config->screen_width,
        .screen_height = options->config->screen_height,
        .epoch_seconds = options->conditions.epoch_seconds,
        .lag_ns = options->conditions.lag_ns,
    };
    g_strlcpy(settings.user, options->conditions.user, sizeof settings.user);
    g_strlcpy(settings.home, home, sizeof settings.home);
    g_autofree char *cache =
        settings.shortcuts & SHORTCUT_CACHE_DECODING ? cache_prepare(WIRE_MAX_CACHE_BYTES) : NULL;
    if (cache && strlen(cache) < sizeof settings.cache)
        g_strlcpy(settings.cache, cache, sizeof settings.cache);
    return settings;
}

static const ProgramConfig *program_of(const Session *session, int index)
{
    const Config *config = session->options.config;
    return index == PROCESS_SERVER ? &config->server : &config->game;
}

static Process *launch(Session *session, int index, const Command *command, GError **error)
{
    const SessionOptions *options = &session->options;
    const ProgramConfig *program = program_of(session, index);
    /* The server and the first client share a HOME, as they would on one machine. */
    bool shares_home = index == 0 || index == PROCESS_SERVER;
    g_autofree char *home =
        shares_home ? g_strdup(session->home) : g_strdup_printf("%s%d", session->home, index + 1);
    if (!shares_home && !scratch_make_home(home, options->home ?: program->home, error))
        return NULL;
    g_auto(GStrv) env = scratch_environment(session->scratch->path, home, options);
    env = add_variables(add_variables(env, program->env, session->port), options->env, session->port);
    env = sanitizer_add_defaults(env);
    WireSettings settings = settings_for(session, index, home);
    session->progress_us = g_get_monotonic_time();
    g_auto(GStrv) argv = g_strdupv(command->argv);
    for (char **argument = argv; *argument; argument++) {
        g_autofree char *written = *argument;
        *argument = relay_expand(session, index, written);
    }
    Command own = {command->program, argv, command->cwd, command->from_build};
    session->processes[index] = process_spawn(index, &own, env, &settings, session->scratch->path, error);
    session->turns.of[index].is_scheduled = session->processes[index] != NULL;
    return session->processes[index];
}

static bool refuse(Session *session, const Process *process, const char *advice, GError **error)
{
    if (session->outcome.ending == ENDING_INTERRUPTED)
        return FAIL(error, ERROR_MACHINE, "interrupted");
    g_autofree char *last_words = session_last_words(session, process);
    return FAIL(error, ERROR_USAGE, "%s:%d: %s%s%s", session->options.config->file,
                program_of(session, process->index)->command_line, session->outcome.reason, advice,
                last_words);
}

/* Without server.ready, one with no socket yet is still loading, for nearly as long as the watchdog allows.
 */
static bool seems_ready(const Session *session, const Process *server)
{
    if (session->options.config->server.ready)
        return session->server_ready;
    int64_t left_us = session->progress_us + session->hang_us - g_get_monotonic_time();
    return left_us / 2 < UNCLOCKED_AFTER_US || process_has_socket(server);
}

/* A server that the agent cannot get into runs on the real clock, and the clients keep pace with it. */
static void await_server_hello(Session *session, Process *server)
{
    Turn *turn = &session->turns.of[PROCESS_SERVER];
    int64_t ready_us = 0;
    while (!server->stopped && turn->is_scheduled && session_check_watchdog(session, server)) {
        session_listen(session, LISTEN_MS);
        if (!ready_us && !server->stopped && seems_ready(session, server))
            ready_us = g_get_monotonic_time();
        turn->is_scheduled =
            server->stopped || !ready_us || g_get_monotonic_time() - ready_us < UNCLOCKED_AFTER_US;
    }
}

static bool start_server(Session *session, const Command *command, GError **error)
{
    Process *server = launch(session, PROCESS_SERVER, command, error);
    if (!server)
        return false;
    await_server_hello(session, server);
    const Turn *turn = &session->turns.of[PROCESS_SERVER];
    const char *ready = session->options.config->server.ready;
    while (turn->is_scheduled && !session->outcome.ending &&
           session_resume(session, server, (WireRun){turn->yield.wake_ns})) {
        session_read_log(session, server);
        if (session->server_ready || !ready)
            break;
        if (turn->yield.wake_ns > MAX_SERVER_START_NS)
            return FAIL(error, ERROR_USAGE, "%s:%d: the server never printed \"%s\"; check server.ready",
                        session->options.config->file, session->options.config->server.command_line, ready);
    }
    session->now_ns = turn->yield.now_ns;
    bool is_its_own_fault = session->outcome.ending == ENDING_CRASHED || server->pid;
    const char *moment = session->server_ready
                             ? " right after it said that it was ready; it must keep running"
                             : " before it was ready";
    return !session->outcome.ending || is_its_own_fault || refuse(session, server, moment, error);
}

static bool start_client(Session *session, int index, const Command *command, GError **error)
{
    Process *client = launch(session, index, command, error);
    if (!client)
        return false;
    Outcome *outcome = &session->outcome;
    if (session->outcome.ending || session_await(session, client) || client->pid ||
        outcome->ending == ENDING_CRASHED || outcome->process != index)
        return true;
    if (outcome->ending == ENDING_HUNG) {
        g_free(outcome->reason);
        outcome->reason =
            g_strdup_printf("%s ran for %g s", client->program, (double)session->hang_us / G_USEC_PER_SEC);
    }
    return refuse(
        session, client,
        outcome->ending == ENDING_BROKEN ? "" : " and never started SDL 2. Retake drives SDL 2 games only.",
        error);
}

/* After the first tick, by which time the game has loaded its plug-ins. */
static bool watch_symbols(Session *session, GError **error)
{
    const Config *config = session->options.config;
    for (int i = 0; i < MAX_CLIENTS && session->processes[i]; i++) {
        g_autoptr(GBytes) plan = symbols_plan(session->processes[i]->pid, config->symbols, error);
        if (!plan) {
            g_prefix_error(error, "%s: ", config->file);
            return false;
        }
        session_send(session, i, WIRE_WATCH_SYMBOLS, g_bytes_get_data(plan, NULL), g_bytes_get_size(plan));
    }
    session_run(session, 0);
    return true;
}

static bool start_processes(Session *session, GError **error)
{
    const SessionOptions *options = &session->options;
    const Config *config = options->config;
    bool has_server = config->server.command[0] && !config->server_is_external;
    g_auto(Command) game = {0};
    g_auto(Command) server = {0};
    if (!command_resolve(&game, config, &config->game, options->args, options->build, session->port, error) ||
        (has_server &&
         !command_resolve(&server, config, &config->server, NULL, options->build, session->port, error)))
        return false;
    if (options->build && !game.from_build && !server.from_build)
        return FAIL(error, ERROR_USAGE, "%s holds no build of %s", options->build, config->game.command[0]);
    if (!scratch_make_home(session->home, config->server.home, error) ||
        !scratch_make_home(session->home, options->home ?: config->game.home, error) ||
        !relay_start(session, error) || (has_server && !start_server(session, &server, error)))
        return false;
    for (int i = 0; i < MAX(options->players, 1); i++)
        if (!start_client(session, i, &game, error))
            return false;

    session_set_paced(session, options->visible);
    if (session_run(session, 0) && config->symbols[0])
        return watch_symbols(session, error);
    return session->outcome.ending != ENDING_BROKEN ||
           refuse(session, session->processes[session->outcome.process], "", error);
}

static bool check_options(const SessionOptions *options, GError **error)
{
    if (options->players > MAX_CLIENTS)
        return FAIL(error, ERROR_USAGE, "a test can have at most %d players", MAX_CLIENTS);
    if (options->visible && !g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY") &&
        !g_getenv("SDL_VIDEODRIVER"))
        return FAIL(error, ERROR_USAGE, "there is no display to open the game on: DISPLAY is not set");
    return true;
}

Session *session_new(const SessionOptions *options)
{
    g_autofree char *id = g_uuid_string_random(),
                    *random = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    double hang_seconds = options->hang_seconds > 0 ? options->hang_seconds : options->config->hang_seconds;
    Session *session = g_new(Session, 1);
    *session = (Session){
        .options = *options,
        .password = g_strndup(random, PASSWORD_LENGTH),
        .state = state_new(),
        .facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .hang_us = (int64_t)(hang_seconds * G_USEC_PER_SEC),
    };
    return session;
}

bool session_launch(Session *session, GError **error)
{
    if (!(session->scratch = scratch_create(error)))
        return false;
    session->home = g_build_filename(session->scratch->path, "home", NULL);
    session->port = port_reserve();
    return start_processes(session, error);
}

Session *session_start(const SessionOptions *options, GError **error)
{
    g_autoptr(Session) session = session_new(options);
    if (!check_options(options, error) || !(share_launch(session) || session_launch(session, error)))
        return NULL;
    share_note_launched(session);
    return g_steal_pointer(&session);
}
