/* For developers: runs a game under a session, and prints what Retake sees of it and how fast it goes. */
#include "common/script/keys.h"
#include "common/session/session.h"

#include <stdio.h>
#include <sys/resource.h>

static const char usage[] =
    "usage: peek [STEP...] [-- GAME ARGUMENT...]   (without a game: the nearest retake.yaml)\n"
    "  first: shortcuts=BITS seed=N visible\n"
    "  then:  run=SECONDS click=X,Y key=CHORD draw=0|1 shot=FILE.png state log\n";

static void collect(const char *path, const Value *value, void *lines)
{
    g_autofree char *formatted = value_format(value);
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s = %s", path, formatted);
    for (uint32_t i = 0; value->kind == VALUE_PLACES && i < value->count; i++)
        g_string_append_printf(line, " (%d,%d %dx%d)", value->places[i].x, value->places[i].y,
                               value->places[i].w, value->places[i].h);
    *(GSList **)lines = g_slist_prepend(*(GSList **)lines, g_string_free(line, FALSE));
}

static void print_fact(void *key, void *value, void *user)
{
    printf("fact %s: %s\n", (char *)key, (char *)value);
}

static void print_state(const Session *session)
{
    GSList *lines = NULL;
    state_foreach(session_state(session), collect, &lines);
    lines = g_slist_sort(lines, (GCompareFunc)strcmp);
    for (const GSList *line = lines; line; line = line->next)
        puts(line->data);
    g_slist_free_full(lines, g_free);
    g_hash_table_foreach(session_facts(session), print_fact, NULL);
}

static void run(Session *session, double seconds)
{
    int64_t start_us = g_get_monotonic_time();
    int start_tick = session_tick(session);
    session_run(session, session_now_ns(session) + (int64_t)(seconds * NS_PER_SECOND));
    double wall_seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    printf("ran %g s: %d ticks in %.3f s, %.0fx\n", seconds, session_tick(session) - start_tick, wall_seconds,
           seconds / wall_seconds);
}

static void tap(Session *session, Input input)
{
    for (int down = 1; down >= 0; down--) {
        input.down = (uint8_t)down;
        session_inject(session, 0, &(WireInject){input, .delay_ticks = 3});
    }
}

static void obey(Session *session, const char *step)
{
    const char *argument = strchr(step, '=') ? strchr(step, '=') + 1 : "";
    if (g_str_has_prefix(step, "run=")) {
        run(session, g_ascii_strtod(argument, NULL));
    } else if (g_str_has_prefix(step, "click=") && strchr(step, ',')) {
        Input input = {INPUT_MOTION, .x = strtof(argument, NULL), .y = strtof(strchr(step, ',') + 1, NULL)};
        session_inject(session, 0, &(WireInject){input});
        tap(session, (Input){INPUT_BUTTON, .count = 1, .code = 1, .x = input.x, .y = input.y});
    } else if (g_str_has_prefix(step, "key=")) {
        g_autoptr(GArray) presses = keys_parse(argument, NULL);
        for (guint i = 0; presses && i < presses->len; i++)
            tap(session, g_array_index(presses, Input, i));
    } else if (g_str_has_prefix(step, "draw=")) {
        session_send(session, 0, WIRE_DRAW, &(uint32_t){*argument == '1'}, sizeof(uint32_t));
    } else if (g_str_has_prefix(step, "shot=")) {
        g_autoptr(Picture) picture = session_picture(session, 0, NULL);
        printf("%s %s\n", picture && picture_save(picture, argument, NULL) ? "saved" : "could not save",
               argument);
    } else if (g_str_equal(step, "state")) {
        print_state(session);
    } else if (g_str_equal(step, "log")) {
        g_autofree char *log = session_log(session, 0);
        fputs(log, stdout);
    }
}

static Config *config_for(char **game, GError **error)
{
    g_autofree char *here = g_get_current_dir();
    if (!game)
        return config_find(here, error);
    Config *config = config_parse(here, "game: {command: [game]}", error);
    g_strfreev(config->game.command);
    config->game.command = g_strdupv(game);
    return config;
}

static SessionOptions options_for(const Config *config, char *const *steps)
{
    SessionOptions options = {config, conditions_for_seed(DEFAULT_SEED), .shortcuts = config->shortcuts};
    for (; *steps; steps++) {
        options.visible |= g_str_equal(*steps, "visible");
        if (g_str_has_prefix(*steps, "shortcuts="))
            options.shortcuts = (uint32_t)strtoul(strchr(*steps, '=') + 1, NULL, 0);
        if (g_str_has_prefix(*steps, "seed="))
            options.conditions = conditions_for_seed(strtoull(strchr(*steps, '=') + 1, NULL, 0));
    }
    return options;
}

static double cpu_seconds(int who)
{
    struct rusage used;
    getrusage(who, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

int main(int argc, char **argv)
{
    char **game = NULL;
    for (int i = 1; i + 1 < argc && !game; i++) {
        if (g_str_equal(argv[i], "--")) {
            argv[i] = NULL;
            game = argv + i + 1;
        }
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_for(game, &error);
    char *const *steps = argv[1] ? argv + 1 : (char *[]){"run=3", "run=10", "state", NULL};
    SessionOptions options = config ? options_for(config, steps) : (SessionOptions){0};
    Session *session = config ? session_start(&options, &error) : NULL;
    if (!session) {
        fprintf(stderr, "%s\n%s", error->message, usage);
        return 2;
    }
    for (; *steps; steps++)
        obey(session, *steps);
    const Outcome *outcome = session_outcome(session);
    if (outcome->ending) {
        printf("%s\n%s", outcome->reason, outcome->backtrace ?: "");
        obey(session, "log");
    }
    session_free(session);
    printf("CPU: game %.3f s, host %.3f s\n", cpu_seconds(RUSAGE_CHILDREN), cpu_seconds(RUSAGE_SELF));
    return 0;
}
