#include "tools/workflows/doctor_findings.h"

enum { TEXTS_QUOTED = 3, MAX_QUOTED = 30 };

G_GNUC_PRINTF(4, 5)
static void say(const Examination *examination, const char *topic, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    DoctorFinding finding = {topic, tone, secrets_hide(examination->secrets, text)};
    g_array_append_val(examination->diagnosis->findings, finding);
}

typedef struct Search {
    const char *prefix;
    GPtrArray *paths;
} Search;

static void collect_path(const char *path, const Value *value, void *user)
{
    Search *search = user;
    if (g_str_has_prefix(path, search->prefix) &&
        !g_ptr_array_find_with_equal_func(search->paths, path, g_str_equal, NULL))
        g_ptr_array_add(search->paths, (char *)path);
}

/* The paths that begin with PREFIX at any of TRIAL's looks, which own them. */
static GPtrArray *paths_seen(const Trial *trial, const char *prefix)
{
    Search search = {prefix, g_ptr_array_new()};
    for (int i = 0; i < trial->look_count; i++)
        state_foreach(trial->looks[i].state, collect_path, &search);
    return search.paths;
}

static double seconds_of(const Trial *trial)
{
    return (double)trial->reached_ns / NS_PER_SECOND;
}

static void tell_of_game(const Examination *examination)
{
    const Trial *trial = &examination->trials[TRIAL_CENSUS];
    const char *draws = trial_fact(trial, "draws");
    if (trial->ending && !(trial->ended_cleanly && trial->input_ns))
        say(examination, "Game", TONE_PROBLEM, "After %.1f s of game time and %s, %s", seconds_of(trial),
            trial->input_ns ? "a few clicks and keys" : "no input", trial->last_words);
    else if (draws)
        say(examination, "Game", TONE_GOOD,
            "It runs without a display, on Retake's clock. It draws through: %s.", draws);
    else
        say(examination, "Game", TONE_NOTE, "It runs on Retake's clock, but showed no frame in %.0f s.",
            seconds_of(trial));
}

/* Returns whether there is any. */
static bool tell_of_text(const Examination *examination)
{
    const Trial *trial = &examination->trials[TRIAL_CENSUS];
    g_autoptr(GPtrArray) texts = paths_seen(trial, PATH_TEXT);
    g_autoptr(GString) quoted = g_string_new(NULL);
    for (guint i = 0, count = 0; i < texts->len && count < TEXTS_QUOTED; i++) {
        const char *text = (char *)texts->pdata[i] + strlen(PATH_TEXT);
        if (strlen(text) <= MAX_QUOTED && strlen(text) > 2)
            g_string_append_printf(quoted, "%s\"%s\"", count++ ? ", " : ", such as ", text);
    }
    if (texts->len)
        say(examination, "Text", TONE_GOOD, "Tests can click and check what it shows: %u seen%s.", texts->len,
            quoted->str);
    else if (trial_fact(trial, "text"))
        say(examination, "Text", TONE_NOTE, "It uses SDL_ttf, but none of that text was seen on the screen.");
    else
        say(examination, "Text", TONE_NOTE, "None seen. Only text that is drawn with SDL_ttf can be read.");
    return texts->len > 0;
}

static bool tell_of_sdk(const Examination *examination)
{
    const Trial *trial = &examination->trials[TRIAL_CENSUS];
    if (!trial_fact(trial, "sdk")) {
        say(examination, "SDK", TONE_NOTE,
            "Not used. With retake.h a game can name its widgets, values and GM commands.");
        return false;
    }
    say(examination, "SDK", TONE_GOOD, "The game publishes its own state%s.",
        trial_fact(trial, FACT_GM_HANDLER) ? ", and takes GM commands" : "");
    return true;
}

/* Returns whether tests will see any. */
static bool tell_of_symbols(const Examination *examination)
{
    const SymbolSurvey *survey = census_survey(examination->census);
    GArray *candidates = examination->diagnosis->symbols;
    const char *cut = trial_fact(&examination->trials[TRIAL_BASE], FACT_SYMBOL_CUT);
    if (survey && survey->has_debug_information)
        say(examination, "Symbols", TONE_GOOD,
            "It has debug information. Globals that can be read by name: %u.", candidates->len);
    else if (candidates->len)
        say(examination, "Symbols", TONE_NOTE,
            "It has no debug information, which a build with -g would give. Globals that can be read with a "
            "stated type: %u.",
            candidates->len);
    else
        say(examination, "Symbols", TONE_NOTE,
            "None found. A build with -g, or its debug file, would let tests check its variables.");
    if (cut)
        say(examination, "Symbols", TONE_NOTE,
            "%s has too many values to read them all; name the parts of it that matter.", cut);
    return examination->config->symbols[0] || (examination->is_new && candidates_clear_count(candidates));
}

static bool tell_of_lua(const Examination *examination)
{
    const Trial *base = &examination->trials[TRIAL_BASE];
    const char *version =
        trial_fact(&examination->trials[TRIAL_CENSUS], FACT_LUA) ?: trial_fact(base, FACT_LUA);
    char **names = examination->config->lua_globals;
    if (!version) {
        say(examination, "Lua", *names ? TONE_PROBLEM : TONE_NOTE, "None found%s.",
            *names ? ", though state.lua names globals" : "");
        return false;
    }
    say(examination, "Lua", TONE_GOOD, "It runs %s, whose globals can be read by name.", version);
    for (char **name = names; *name; name++) {
        g_autoptr(GPtrArray) paths = paths_seen(base, *name);
        if (paths->len == 0)
            say(examination, "Lua", TONE_NOTE,
                "%s had no value in the first %.0f s. Is it spelt right, and not a local?", *name,
                seconds_of(base));
    }
    return *names || (examination->is_new && candidates_clear_count(examination->diagnosis->lua_globals));
}

static void tell_of_repeating(const Examination *examination)
{
    const char *difference = examination->differences[TRIAL_AGAIN];
    const Trial *base = &examination->trials[TRIAL_BASE];
    if (!difference)
        say(examination, "Repeats", TONE_GOOD, "Two runs with the same input were the same for all %g s.",
            trials_seconds_compared(base, &examination->trials[TRIAL_AGAIN]));
    else
        say(examination, "Repeats", TONE_NOTE,
            "Two runs with the same input differed in %s%s. Steps that wait for a text or "
            "a value still work; real-time play and pictures may not replay.",
            difference, trial_fact(base, "threads") ? ", perhaps because of the game's threads" : "");
}

static void tell_of_shortcut(const Examination *examination, const char *key, TrialRole role,
                             Shortcut shortcut)
{
    const char *difference = examination->differences[role];
    const Trial *trial = &examination->trials[role];
    bool is_advised = examination->diagnosis->shortcuts & shortcut;
    bool is_on = examination->is_new ? is_advised : examination->config->shortcuts & shortcut;
    if (!trial->facts)
        say(examination, key, TONE_NOTE, "Not tried: it is for games that skip draws and do not use OpenGL.");
    else if (difference && examination->differences[TRIAL_AGAIN])
        say(examination, key, TONE_NOTE, "Cannot tell, since runs differ anyway. It is %s.",
            is_on ? "on" : "off");
    else if (difference && is_on)
        say(examination, key, TONE_PROBLEM, "Changes %s. Set replay.%s to false.", difference, key);
    else if (difference)
        say(examination, key, TONE_NOTE, "Changes %s, so it is off.", difference);
    else if (is_on)
        say(examination, key, TONE_GOOD, "Changed neither the state nor the picture in %g s. It is on.",
            trials_seconds_compared(trial, &examination->trials[TRIAL_BASE]));
    else if (is_advised)
        say(examination, key, TONE_NOTE,
            "Changed neither the state nor the picture. Set replay.%s to true for speed.", key);
    else
        say(examination, key, TONE_NOTE, "Changed nothing, but saves too little to be worth it. It is off.");
}

static void tell_of_speed(const Examination *examination)
{
    const Trial *trial = &examination->trials[TRIAL_DRAWN];
    for (int role = TRIAL_BASE; role < TRIAL_COUNT; role++)
        if (examination->trials[role].options.shortcuts == examination->diagnosis->shortcuts &&
            examination->trials[role].facts)
            trial = &examination->trials[role];
    if (trial->speed > 0)
        say(examination, "Speed", trial->speed >= 1 ? TONE_GOOD : TONE_NOTE,
            "Expect about %.*f times real time on one core, after %.2f s to start.", trial->speed < 10,
            trial->speed, trial->start_seconds);
}

static char *clear_entries(const char *key, GArray *candidates)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < candidates_clear_count(candidates); i++) {
        g_autofree char *entry = candidate_entry(&g_array_index(candidates, Candidate, i));
        g_string_append_printf(text, "%s%s", i ? ", " : "", entry);
    }
    g_string_prepend(g_string_prepend(g_string_prepend(text, ": ["), key),
                     "Under `state:` in " CONFIG_FILE ", add `");
    return g_string_free(g_string_append(text, "]`, so that tests check them. Then `retake record NAME`."),
                         false);
}

static char *next_step(const Examination *examination, bool reads_values)
{
    const Diagnosis *diagnosis = examination->diagnosis;
    if (diagnosis->ended_at_once)
        return g_strdup("Give the game what it needs in " CONFIG_FILE
                        " (game.command, game.cwd, game.env, game.home or a server), then `retake doctor`.");
    if (diagnosis_has_problem(diagnosis))
        return g_strdup("Mend what is marked as a problem, then `retake doctor`.");
    if (!reads_values && candidates_clear_count(diagnosis->lua_globals))
        return clear_entries("lua", diagnosis->lua_globals);
    if (!reads_values && candidates_clear_count(diagnosis->symbols))
        return clear_entries("symbols", diagnosis->symbols);
    return g_strdup("`retake record NAME`, play, and quit the game; then `retake run`.");
}

void findings_write(const Examination *examination)
{
    tell_of_game(examination);
    bool reads_values = false;
    if (!examination->diagnosis->ended_at_once) {
        bool reads_text = tell_of_text(examination);
        reads_values |= tell_of_symbols(examination);
        reads_values |= tell_of_lua(examination);
        reads_values |= tell_of_sdk(examination);
        if (!reads_text && !reads_values)
            say(examination, "Pictures", TONE_NOTE,
                "With no text and no values to read, tests will check pictures only.");
        tell_of_repeating(examination);
        tell_of_shortcut(examination, "skip_draws", TRIAL_DRAWN, SHORTCUT_SKIP_DRAWS);
        tell_of_shortcut(examination, "skip_audio", TRIAL_SILENT, SHORTCUT_SKIP_AUDIO);
        tell_of_shortcut(examination, "skip_blits", TRIAL_NO_BLITS, SHORTCUT_SKIP_BLITS);
        tell_of_speed(examination);
    }
    examination->diagnosis->next_step = next_step(examination, reads_values);
}
