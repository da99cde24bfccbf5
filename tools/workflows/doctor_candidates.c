#include "tools/workflows/doctor_candidates.h"

#include "codegen/vocabulary.h"

#include <math.h>

enum {
    RESTLESS_CHANGES = 3 * TRIAL_STEPS, /* more than input could account for */
    MANY_VALUES = 500,
    FEW_CANDIDATES = 24,   /* a game with no more than these is watched whole */
    SOME_CANDIDATES = 200, /* up to here, any single value that follows input is worth having */
    MAX_CLEAR = 16,
    RESPONSIVE_SCORE = 3,
    CLEAR_SCORE = 6,
    MAX_EXAMPLE = 60,
    PLAUSIBLE_INT = 1 << 24, /* a guessed int beyond this is more likely a float */
};
#define RESPONSE_NS (500 * NS_PER_MS)

/* The surest of GAME_WORDS, and what programmers call the machinery behind them. */
#define PREFIXES "(g_?|s_|the_?|cur(rent)?_?)?"
#define CORE_WORDS "players?|hero|score|health|lives|gold|inventory|game_?state"
#define ENGINE_WORDS                                                                                         \
    "tick|tics?$|time|clock|frame|fps|buf|cache|render|draw|textur|sprite|font|colou?r|palette|pixel|"       \
    "window|"                                                                                                \
    "sound|snd|sfx|audio|music|rand|rng|seed|mouse|joy|^key|keydown|event|thread|mutex|path|dir$|file|argv|" \
    "argc|"                                                                                                  \
    "config|default|debug|^old|^last|^prev|^(img|quad)"

/* What one path did. */
typedef struct Activity {
    unsigned changes, responses;
    Value first, last; /* never absent */
} Activity;

/* What the paths under one global did. */
typedef struct Tally {
    unsigned values, responsive, restless, words;
    bool is_pointer; /* so probably a second name for something */
    const char *example_path;
    const Activity *example;
} Tally;

struct Census {
    const Trial *trial;
    SymbolSurvey *survey;
    bool has_sdk;
    int64_t now_ns;
    GHashTable *paths; /* -> Activity */
};

static void activity_free(void *data)
{
    Activity *activity = data;
    value_clear(&activity->first);
    value_clear(&activity->last);
    g_free(activity);
}

static void on_event(const Event *event, void *user)
{
    Census *census = user;
    if (event_is_run_tick(event))
        census->now_ns = event->tick.now_ns;
    if (event->kind != EVENT_CHANGE || event->process != 0 || event->change.value->kind == VALUE_ABSENT ||
        event->change.value->kind == VALUE_PLACES)
        return;
    Activity *activity = g_hash_table_lookup(census->paths, event->change.path);
    if (!activity) {
        activity = g_new0(Activity, 1);
        activity->first = value_copy(event->change.value);
        g_hash_table_insert(census->paths, g_strdup(event->change.path), activity);
    }
    value_clear(&activity->last);
    activity->last = value_copy(event->change.value);
    if (census->trial->input_ns) {
        activity->changes++;
        activity->responses += census->now_ns - census->trial->input_ns < RESPONSE_NS;
    }
}

static void on_start(Trial *trial, Session *session)
{
    Census *census = trial->options.user;
    census->survey = symbols_survey(session_pid(session, 0), NULL);
    /* What the SDK publishes could not be told from globals of the same names. */
    census->has_sdk = session_fact(session, "sdk") != NULL;
    if (census->has_sdk)
        return;
    session_send(session, 0, WIRE_WATCH_LUA, LUA_ALL_GLOBALS, sizeof LUA_ALL_GLOBALS);
    if (census->survey)
        session_send(session, 0, WIRE_WATCH_SYMBOLS, g_bytes_get_data(census->survey->plan, NULL),
                     g_bytes_get_size(census->survey->plan));
}

Census *census_new(Trial *trial)
{
    Census *census = g_new0(Census, 1);
    census->trial = trial;
    census->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, activity_free);
    trial->on_start = on_start;
    trial->options.on_event = on_event;
    trial->options.user = census;
    return census;
}

void census_free(Census *census)
{
    symbol_survey_free(census->survey);
    g_hash_table_unref(census->paths);
    g_free(census);
}

const SymbolSurvey *census_survey(const Census *census)
{
    return census->survey;
}

static bool is_responsive(const Activity *activity)
{
    return activity->responses > 0 && activity->changes <= RESTLESS_CHANGES &&
           3 * activity->responses >= 2 * activity->changes;
}

/* The global that PATH is under. The first dot of `file.c:name.x` is part of it. */
static char *global_of(const char *path)
{
    const char *colon = strchr(path, ':');
    size_t start = colon && g_regex_match_simple("^[^.\\[]+\\.(c|cc|cpp|cxx|C):", path, 0, 0)
                       ? (size_t)(colon - path)
                       : 0;
    return g_strndup(path, start + strcspn(path + start, ".["));
}

/* A value that answered input, then one with a short path. */
static bool is_better_example(const Tally *tally, const char *path, const Activity *activity)
{
    if (!tally->example || is_responsive(activity) != is_responsive(tally->example))
        return !tally->example || is_responsive(activity);
    size_t length = strlen(path), other = strlen(tally->example_path);
    return length != other ? length < other : strcmp(path, tally->example_path) < 0;
}

static void tally_path(void *key, void *value, void *tallies)
{
    const char *path = key;
    const Activity *activity = value;
    if (path[0] == '_' || strstr(path, "._"))
        return;
    g_autofree char *global = global_of(path);
    if (!g_hash_table_contains(tallies, global))
        g_hash_table_insert(tallies, g_strdup(global), g_new0(Tally, 1));
    Tally *tally = g_hash_table_lookup(tallies, global);
    tally->values++;
    tally->responsive += is_responsive(activity);
    tally->restless += activity->changes > RESTLESS_CHANGES;
    tally->words += activity->last.kind == VALUE_STRING && !value_equal(&activity->first, &activity->last);
    if (is_better_example(tally, path, activity)) {
        tally->example_path = path;
        tally->example = activity;
    }
}

static bool says(const char *name, const char *pattern)
{
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

static int score_of(const char *name, const Tally *tally)
{
    const char *word = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    bool is_constant = g_regex_match_simple("^[A-Z0-9_]{2,}$", word, 0, 0) && !tally->responsive;
    int score = tally->responsive ? RESPONSIVE_SCORE + (tally->words > 0) + (tally->responsive > 3) : 0;
    score += says(word, GAME_WORDS) + 2 * says(word, "^" PREFIXES "(" GAME_WORDS ")");
    score += 4 * says(word, "^" PREFIXES "(" CORE_WORDS ")$");
    score -= says(word, ENGINE_WORDS) || is_constant ? 6 : 0;
    score -= 2 * tally->restless > tally->values ? 3 : 0;
    score -= tally->is_pointer && score >= RESPONSIVE_SCORE ? 2 : 0;
    return score - (tally->values > MANY_VALUES ? 2 : 0);
}

/* Reads an int again as a float, if its bits look more like one. */
static void mend_guess(Candidate *candidate, Value *example)
{
    if (g_strcmp0(candidate->type, "int") != 0 || llabs(example->integer) < PLAUSIBLE_INT)
        return;
    float real;
    memcpy(&real, &example->integer, sizeof real);
    if (fabsf(real) > 1e-4F && fabsf(real) < 1e7F) {
        candidate->type = "float";
        *example = (Value){VALUE_FLOAT, .real = real};
    }
}

static void add_candidate(const Census *census, GArray *candidates, const char *name, const char *type,
                          const Tally *tally)
{
    Candidate candidate = {g_strdup(name),        type,          NULL,
                           score_of(name, tally), tally->values, tally->responsive > 0};
    if (tally->example) {
        Value example = tally->example->last;
        mend_guess(&candidate, &example);
        g_autofree char *formatted = value_format(&example);
        g_autofree char *value = secrets_hide(census->trial->options.secrets, formatted);
        g_autofree char *whole = g_strdup_printf("%s = %s", tally->example_path, value);
        bool fits = g_utf8_strlen(whole, -1) <= MAX_EXAMPLE;
        candidate.example =
            fits ? g_steal_pointer(&whole)
                 : g_strdup_printf("%.*s…", (int)(g_utf8_offset_to_pointer(whole, MAX_EXAMPLE) - whole),
                                   whole);
    }
    g_array_append_val(candidates, candidate);
}

static int best_first(const void *a, const void *b)
{
    const Candidate *left = a, *right = b;
    return right->is_clear - left->is_clear ?: right->score - left->score ?: (int)strlen(left->name) - (int)strlen(right->name) ?: strcmp(left->name, right->name);
}

static void rank(GArray *candidates, bool may_be_clear)
{
    g_array_sort(candidates, best_first);
    guint plain = candidates_plain_count(candidates);
    /* What a stripped program exports is rarely its own, unless some of it looks so. */
    const Candidate *best = (const Candidate *)candidates->data;
    bool takes_all = plain > 0 && plain <= FEW_CANDIDATES && (!best->type || best->score >= RESPONSIVE_SCORE);
    for (guint i = 0; may_be_clear && i < plain; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        bool is_cheap = candidates->len <= SOME_CANDIDATES && candidate->values == 1;
        int needed = is_cheap ? RESPONSIVE_SCORE : CLEAR_SCORE;
        candidate->is_clear = takes_all || (i < MAX_CLEAR && candidate->score >= needed);
    }
    g_array_sort(candidates, best_first);
}

static void add_lua_globals(const Census *census, GArray *candidates, GHashTable *tallies)
{
    GHashTableIter globals;
    void *name, *tally;
    for (g_hash_table_iter_init(&globals, tallies); g_hash_table_iter_next(&globals, &name, &tally);)
        if (says(name, "^[a-z_]\\w*$"))
            add_candidate(census, candidates, name, NULL, tally);
}

void census_rank(const Census *census, Diagnosis *diagnosis)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!census->has_sdk)
        g_hash_table_foreach(census->paths, tally_path, tallies);
    for (guint i = 0; census->survey && i < census->survey->candidates->len; i++) {
        const SymbolCandidate *symbol = &g_array_index(census->survey->candidates, SymbolCandidate, i);
        Tally tally = *(Tally *)(g_hash_table_lookup(tallies, symbol->name) ?: &(Tally){0});
        tally.is_pointer = symbol->size == sizeof(void *) && tally.values > 2;
        add_candidate(census, diagnosis->symbols, symbol->name, symbol->guessed_type, &tally);
        g_hash_table_remove(tallies, symbol->name);
    }
    if (trial_fact(census->trial, FACT_LUA))
        add_lua_globals(census, diagnosis->lua_globals, tallies);
    bool may_be_clear = !trial_fact(census->trial, "sdk");
    rank(diagnosis->symbols, may_be_clear);
    rank(diagnosis->lua_globals, may_be_clear);
}
