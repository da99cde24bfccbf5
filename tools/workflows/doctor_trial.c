#include "tools/workflows/doctor_trial.h"

#include "common/error.h"
#include "common/script/target.h"

#include <SDL_mouse.h>
#include <SDL_scancode.h>
#include <time.h>

enum { CLICK = -1, NO_INPUT = 0, TICKS_TO_DRAW = 4, HOLD_TICKS = 4, MAX_LABEL = 24, LOG_LINES = 6 };
#define SLICE_NS (100 * NS_PER_MS)

/* Gets through most games' menus, and then moves a little. Each step ends a second after the one before. */
static const int steps[TRIAL_STEPS] = {
    NO_INPUT,
    NO_INPUT,
    CLICK,
    SDL_SCANCODE_RETURN,
    SDL_SCANCODE_RETURN,
    CLICK,
    SDL_SCANCODE_RETURN,
    SDL_SCANCODE_RETURN,
    CLICK,
    SDL_SCANCODE_RETURN,
    SDL_SCANCODE_RETURN,
    SDL_SCANCODE_RIGHT,
    SDL_SCANCODE_SPACE,
    SDL_SCANCODE_DOWN,
};

static int64_t end_of_step_ns(int step)
{
    return step == 0 ? NS_PER_SECOND / 4 : (step + 1) * NS_PER_SECOND;
}

/* 0 for what must not be clicked. */
static int appeal_of(const Thing *thing)
{
    const char *label = thing->label ?: "";
    if (!thing->enabled || thing->kind == THING_ENTITY || strlen(label) > MAX_LABEL ||
        g_regex_match_simple("quit|exit|leave|log ?out|back|cancel|delete|www|http|online|update", label,
                             G_REGEX_CASELESS, 0))
        return 0;
    bool leads_on = g_regex_match_simple("\\b(play|start|new|create|begin|continue|ok|buy)\\b", label,
                                         G_REGEX_CASELESS, 0);
    bool is_one_word = g_regex_match_simple("^\\w+$", label, 0, 0);
    return 1 + 2 * leads_on + is_one_word;
}

static bool was_clicked(const Routine *routine, int step, Place place)
{
    for (const Input *input = routine->inputs; input < routine->inputs + step; input++)
        if (input->kind == INPUT_BUTTON && place_contains(place, input->device, input->x, input->y))
            return true;
    return false;
}

/* On what most looks like a new way forward, else in the middle of the window. */
static Input choose_click(const State *state, const Routine *routine, int step)
{
    const Value *window = state_get(state, PATH_WINDOW "0");
    Place place = window->kind == VALUE_PLACES ? window->places[0] : (Place){0};
    g_autoptr(GArray) things = things_visible(state, "");
    int best = 0;
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        if (appeal_of(thing) > best && !was_clicked(routine, step, thing->place)) {
            best = appeal_of(thing);
            place = thing->place;
        }
    }
    return (Input){INPUT_BUTTON,
                   (uint8_t)place.window,
                   .count = 1,
                   .code = SDL_BUTTON_LEFT,
                   .x = place_centre_x(place),
                   .y = place_centre_y(place)};
}

static void give_input(Trial *trial, Session *session, int step)
{
    Input *input = &trial->routine->inputs[step];
    if (steps[step] == NO_INPUT)
        return;
    if (!trial->routine->is_decided)
        *input = steps[step] == CLICK ? choose_click(session_state(session), trial->routine, step)
                                      : (Input){INPUT_KEY, .code = steps[step]};
    trial->input_ns = session_now_ns(session);
    WireInject inject = {*input, .delay_ticks = HOLD_TICKS};
    if (input->kind == INPUT_BUTTON)
        session_inject(session, 0,
                       &(WireInject){{INPUT_MOTION, input->device, .x = input->x, .y = input->y}});
    for (int down = 1; down >= 0; down--) {
        inject.input.down = (uint8_t)down;
        session_inject(session, 0, &inject);
    }
}

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NS_PER_SECOND;
}

/* The game's and this thread's. Unlike the wall's time, it does not depend on what else the machine does. */
static double cpu_seconds(const Session *session)
{
    clockid_t game;
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) +
           (clock_getcpuclockid(session_pid(session, 0), &game) == 0 ? seconds_on(game) : 0);
}

/* Drawing with software OpenGL can take a good part of a second a frame. */
static bool takes_picture(const Session *session, int step)
{
    return step % (g_strcmp0(session_fact(session, "draws"), "opengl") == 0 ? 12 : 2) == 0;
}

static Picture *take_picture(Session *session)
{
    session_send(session, 0, WIRE_DRAW, &(uint32_t){true}, sizeof(uint32_t));
    for (int i = 0; i < TICKS_TO_DRAW; i++)
        if (!session_run(session, 0))
            return NULL;
    Picture *picture = session_picture(session, 0, NULL);
    session_send(session, 0, WIRE_DRAW, &(uint32_t){false}, sizeof(uint32_t));
    return picture;
}

/* Returns false if the game ended or the time ran out first. Adds to SPEEDS either way. */
static bool run_step(Session *session, int step, double cpu_limit, GArray *speeds)
{
    double cpu_before = cpu_seconds(session);
    int64_t before_ns = session_now_ns(session), end_ns = end_of_step_ns(step);
    while (session_now_ns(session) < end_ns && (step == 0 || cpu_seconds(session) < cpu_limit))
        if (!session_run(session, MIN(session_now_ns(session) + SLICE_NS, end_ns)))
            return false;
    double speed =
        (double)(session_now_ns(session) - before_ns) / NS_PER_SECOND / (cpu_seconds(session) - cpu_before);
    if (speed > 0)
        g_array_append_val(speeds, speed);
    return session_now_ns(session) >= end_ns;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct Copy {
    const char *home;
    State *state;
} Copy;

/* Each run has another HOME, so what names it tells nothing. */
static void copy_value(const char *path, const Value *value, void *user)
{
    const Copy *copy = user;
    if (!strstr(path, copy->home) && !(value->kind == VALUE_STRING && strstr(value->string, copy->home)))
        state_set(copy->state, path, value);
}

static void run_routine(Trial *trial, Session *session)
{
    double cpu_limit = cpu_seconds(session) + trial->cpu_seconds;
    g_autoptr(GArray) speeds = g_array_new(false, false, sizeof(double));
    for (int step = 0; step < trial->routine->length; step++) {
        give_input(trial, session, step);
        if (!run_step(session, step, cpu_limit, speeds))
            break;
        Look *look = &trial->looks[trial->look_count++];
        look->state = state_new();
        state_foreach(session_state(session), copy_value, &(Copy){session_home(session), look->state});
        if (trial->routine->is_decided && takes_picture(session, step))
            look->picture = take_picture(session);
    }
    g_array_sort(speeds, compare_doubles);
    trial->speed = speeds->len ? g_array_index(speeds, double, speeds->len / 2) : 0;
}

static char *last_words(Session *session)
{
    g_autofree char *log = session_log(session, 0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(log), "\n", -1);
    guint count = g_strv_length(lines);
    g_autofree char *tail = g_strjoinv("\n", lines + count - MIN(count, LOG_LINES));
    const char *box = session_fact(session, "message_box");
    return g_strconcat(session_outcome(session)->reason, box ? "\nIts message box said: " : "", box ?: "",
                       *tail ? "\nIts log ends:\n" : "", tail, NULL);
}

static void copy_fact(void *key, void *value, void *facts)
{
    g_hash_table_insert(facts, g_strdup(key), g_strdup(value));
}

static void note_outcome(Trial *trial, Session *session)
{
    const Outcome *outcome = session_outcome(session);
    g_hash_table_foreach(session_facts(session), copy_fact, trial->facts);
    trial->reached_ns = session_now_ns(session);
    trial->ending = outcome->ending;
    trial->ended_cleanly = outcome->ending == ENDING_EXITED && outcome->status == 0;
    if (outcome->ending)
        trial->last_words = last_words(session);
    if (outcome->ending == ENDING_BROKEN)
        g_set_error_literal(&trial->error, RETAKE_ERROR, ERROR_USAGE, outcome->reason);
    if (outcome->ending == ENDING_INTERRUPTED)
        g_set_error_literal(&trial->error, RETAKE_ERROR, ERROR_MACHINE, "interrupted");
}

void trial_run(Trial *trial)
{
    trial->facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    double cpu_before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    g_autoptr(Session) session = session_start(&trial->options, &trial->error);
    if (!session)
        return;
    trial->start_seconds = cpu_seconds(session) - cpu_before;
    if (trial->on_start && !session_outcome(session)->ending)
        trial->on_start(trial, session);
    run_routine(trial, session);
    note_outcome(trial, session);
}

void trial_clear(Trial *trial)
{
    for (int i = 0; i < trial->look_count; i++) {
        state_free(trial->looks[i].state);
        g_free(trial->looks[i].picture);
    }
    g_clear_error(&trial->error);
    g_clear_pointer(&trial->facts, g_hash_table_unref);
    g_free(trial->last_words);
}

double trials_seconds_compared(const Trial *a, const Trial *b)
{
    int looks = MIN(a->look_count, b->look_count);
    return looks ? (double)end_of_step_ns(looks - 1) / NS_PER_SECOND : 0;
}

const char *trial_fact(const Trial *trial, const char *key)
{
    return trial->facts ? g_hash_table_lookup(trial->facts, key) : NULL;
}

typedef struct Comparison {
    const State *other;
    const char *first_path; /* in the alphabet, so that the answer is always the same */
} Comparison;

static void compare_value(const char *path, const Value *value, void *user)
{
    Comparison *comparison = user;
    if (!value_equal(value, state_get(comparison->other, path)) &&
        (!comparison->first_path || strcmp(path, comparison->first_path) < 0))
        comparison->first_path = path;
}

static char *looks_difference(const Look *a, const Look *b)
{
    Comparison comparison = {b->state};
    state_foreach(a->state, compare_value, &comparison);
    comparison.other = a->state;
    state_foreach(b->state, compare_value, &comparison);
    const char *path = comparison.first_path;
    if (path && g_str_has_prefix(path, PATH_TEXT))
        return g_strdup_printf("the text \"%s\"", path + strlen(PATH_TEXT));
    if (path)
        return g_strdup(path);
    return a->picture && b->picture && picture_hash(a->picture) != picture_hash(b->picture)
               ? g_strdup("the picture")
               : NULL;
}

char *trials_difference(const Trial *a, const Trial *b)
{
    for (int step = 0; step < MIN(a->look_count, b->look_count); step++) {
        g_autofree char *what = looks_difference(&a->looks[step], &b->looks[step]);
        if (what)
            return g_strdup_printf("%s after %g s", what, (double)end_of_step_ns(step) / NS_PER_SECOND);
    }
    const Trial *shorter = a->look_count < b->look_count ? a : b;
    if (a->look_count == b->look_count || !shorter->ending)
        return NULL;
    return g_strdup_printf("when the game ends (in one run, %.*s)", (int)strcspn(shorter->last_words, "\n"),
                           shorter->last_words);
}
