#include "player/detectors.h"

#include "common/script/matcher.h"
#include "common/script/target.h"
#include "player/invariants.h"
#include "player/layout.h"

#include <math.h>

#define LABEL_SUFFIX ".label"

enum { MAX_DEFECTS = 1000, SHORTEST_ECHO = 4 };

struct Detectors {
    Player *player;
    GHashTable *typed;    /* the set of placeholders that the script types */
    GHashTable *expected; /* the set of texts with a placeholder that it expects */
    GPtrArray *suspects;  /* paths */
    bool has_suspect_label;

    GPtrArray *defects;     /* Defect, all different */
    GPtrArray *typed_texts; /* whole */
    GHashTable *habits;     /* the set of error lines from before the first step, numbers masked */
    Invariants *invariants; /* NULL if they cannot be read */
    Layout *layout;         /* NULL unless every kind is looked for */
    Location location;      /* of the step under way */
    bool has_started;
    int last_error_tick;
};

Detectors *detectors_new(Player *player)
{
    Detectors *detectors = g_new(Detectors, 1);
    *detectors = (Detectors){player, g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_ptr_array_new_with_free_func(g_free)};
    detectors->defects = g_ptr_array_new_with_free_func(defect_free);
    detectors->typed_texts = g_ptr_array_new_with_free_func(g_free);
    detectors->habits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (player->options->on_defect || strstr(player->script->source, api[CALL_NO_DEFECT].name) ||
        strstr(player->script->source, api[CALL_REQUIRE].name))
        detectors->layout = layout_new();
    g_autoptr(GError) error = NULL;
    if (!(detectors->invariants = invariants_new(player->config, &error)))
        player_refuse(player, (Location){0}, "%s", error->message);
    return detectors;
}

void detectors_free(Detectors *detectors)
{
    g_hash_table_unref(detectors->typed);
    g_hash_table_unref(detectors->expected);
    g_ptr_array_unref(detectors->suspects);
    g_ptr_array_unref(detectors->defects);
    g_ptr_array_unref(detectors->typed_texts);
    g_hash_table_unref(detectors->habits);
    g_clear_pointer(&detectors->invariants, invariants_free);
    g_clear_pointer(&detectors->layout, layout_free);
    g_free(detectors);
}

void detectors_start(Detectors *detectors)
{
    detectors->has_started = true;
    if (detectors->layout)
        session_send(detectors->player->session, 0, WIRE_WATCH_LAYOUT, NULL, 0);
}

const Defect *detectors_find(const Detectors *detectors, const char *kind, const char *about)
{
    for (guint i = 0; i < detectors->defects->len; i++) {
        const Defect *defect = detectors->defects->pdata[i];
        if (g_str_equal(defect_kind_name(defect->kind), kind) && strstr(defect->subject, about ?: ""))
            return defect;
    }
    return NULL;
}

guint detectors_count(const Detectors *detectors)
{
    return detectors->defects->len;
}

static bool is_harmless(const Config *config, const Defect *defect)
{
    for (char **part = config->harmless; *part && defect->kind > DEFECT_INVARIANT; part++) {
        if (strstr(defect->words, *part))
            return true;
    }
    return false;
}

static void take_note(const Defect *found, void *user)
{
    static const char *const advice[DEFECT_KIND_COUNT] = {
        [DEFECT_NAN] = "add it to state.ignore",
        [DEFECT_PLACEHOLDER] = "change detect.placeholders",
        [DEFECT_INVARIANT] = "change detect.invariants",
        [DEFECT_DEAD_END] = "add its name to detect.ignore",
    };
    Detectors *detectors = user;
    Player *player = detectors->player;
    g_autofree char *subject = secrets_hide(player->secrets, found->subject);
    g_autofree char *words = secrets_hide_parts(player->secrets, found->words);
    if (is_harmless(player->config, found))
        return;
    if (advice[found->kind] && !player->options->on_defect)
        player_fail(player, CAUSE_DETECTED, detectors->location,
                    "%s\n  If that is intended:  %s in " CONFIG_FILE, words, advice[found->kind]);
    if (detectors->defects->len == MAX_DEFECTS ||
        detectors_find(detectors, defect_kind_name(found->kind), subject))
        return;
    Defect *defect = defect_new(found->kind, subject, words);
    g_ptr_array_add(detectors->defects, defect);
    if (player->options->on_defect)
        player->options->on_defect(defect, player->options->user);
}

void detectors_report(Detectors *detectors, const Defect *defect, Location location)
{
    detectors->location = location;
    take_note(defect, detectors);
}

G_GNUC_PRINTF(4, 5)
static void report(Detectors *detectors, DefectKind kind, const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *hidden = secrets_hide(detectors->player->secrets, subject);
    g_autoptr(Defect) defect = defect_new(kind, hidden, words);
    take_note(defect, detectors);
}

/* Whether TEXT may be odd only because it repeats some of what was typed, and IS_ODD says that was. */
static bool is_echo(const Detectors *detectors, const char *text, bool (*is_odd)(const char *))
{
    for (guint i = 0; i < detectors->typed_texts->len; i++) {
        const char *typed = detectors->typed_texts->pdata[i];
        g_autofree char *start = g_strndup(typed, SHORTEST_ECHO);
        if (strstr(text, start) && (is_odd(typed) || strstr(typed, text)))
            return true;
    }
    return false;
}

/* A new HOME lacks the files that the game has yet to write, and many games call that an error. */
static bool misses_own_file(const char *line)
{
    static GRegex *absence;
    return strstr(line, "~/") && !line_is_grave(line) &&
           text_has_pattern(
               &absence, "(?i)(not|n't|unable to|failed to) (open|load|read|find|found|exist)|no such file",
               line);
}

/* HOME is another folder in each run. */
static char *without_home(const Detectors *detectors, const char *line)
{
    GString *text = g_string_new(line);
    if (detectors->has_started)
        g_string_replace(text, session_home(detectors->player->session), "~", 0);
    return g_string_free(text, false);
}

/* The lines of one tick are one error, with its traceback. */
void detectors_on_log(Detectors *detectors, const char *printed)
{
    g_autofree char *line =
        detectors->layout && line_is_error(printed) ? without_home(detectors, printed) : NULL;
    if (!line || misses_own_file(line))
        return;
    if (!detectors->has_started && !line_is_grave(line))
        g_hash_table_add(detectors->habits, text_mask_numbers(line));
    g_autofree char *form = text_mask_numbers(line);
    int tick = detectors->has_started ? session_tick(detectors->player->session) + 1 : -1;
    if (g_hash_table_contains(detectors->habits, form) || tick == detectors->last_error_tick ||
        is_echo(detectors, line, line_is_error))
        return;
    detectors->last_error_tick = tick;
    report(detectors, DEFECT_LOG, line, "the log says: %s", line);
}

static bool is_in_word(const char *character)
{
    return *character == '_' || g_unichar_isalnum(g_utf8_get_char(character));
}

static bool has_word(const char *text, const char *word, bool may_go_on)
{
    for (const char *at = text; *word && (at = strstr(at, word)); at++) {
        if ((at == text || !is_in_word(g_utf8_prev_char(at))) &&
            (may_go_on || !is_in_word(at + strlen(word))))
            return true;
    }
    return false;
}

/* Typing "nilsson" shows "nil" on the way. */
void detectors_allow_typed(Detectors *detectors, const char *text)
{
    if (detectors->layout && *text)
        g_ptr_array_add(detectors->typed_texts, text_normalise(text));
    for (char **word = detectors->player->config->placeholders; *word; word++) {
        if (has_word(text, *word, true))
            g_hash_table_add(detectors->typed, *word);
    }
}

static const char *placeholder_in(const Detectors *detectors, const char *text)
{
    for (char **word = detectors->player->config->placeholders; *word; word++) {
        if (has_word(text, *word, false) && !g_hash_table_contains(detectors->typed, *word))
            return *word;
    }
    return NULL;
}

void detectors_allow_expected(Detectors *detectors, const Term *expected)
{
    while (term_field(expected, "target"))
        expected = term_field(expected, "target");
    bool is_worded = expected && (expected->value.kind == VALUE_STRING || expected->call == CALL_CONTAINING);
    if (is_worded && placeholder_in(detectors, matcher_words(expected)))
        g_hash_table_add(detectors->expected, text_normalise(matcher_words(expected)));
}

static gboolean is_part_of(void *expected, void *unused, void *text)
{
    return strstr(text, expected) != NULL;
}

static bool is_suspect(const Detectors *detectors, const char *text)
{
    return placeholder_in(detectors, text) || (detectors->layout && text_is_raw(text));
}

static bool is_not_finite(const Value *value)
{
    return value->kind == VALUE_FLOAT && !isfinite(value->real);
}

void detectors_on_change(Detectors *detectors, const Event *change)
{
    const Value *value = change->change.value;
    const char *path = change->change.path;
    if (value->kind == VALUE_STRING && g_str_has_suffix(path, LABEL_SUFFIX))
        detectors->has_suspect_label |= is_suspect(detectors, value->string);
    invariants_on_change(detectors->invariants, change);
    if (detectors->layout)
        layout_on_change(detectors->layout, change);
    bool is_new_text = value->kind == VALUE_PLACES && change->change.before->kind == VALUE_ABSENT &&
                       g_str_has_prefix(path_without_client(path), PATH_TEXT);
    if ((is_not_finite(value) && detectors->player->config->fail_on_nan) ||
        (is_new_text && is_suspect(detectors, path_without_client(path) + strlen(PATH_TEXT))))
        g_ptr_array_add(detectors->suspects, g_strdup(path));
}

static void judge_text(Detectors *detectors, const char *text)
{
    const char *word = placeholder_in(detectors, text);
    if (!is_suspect(detectors, text) || g_hash_table_find(detectors->expected, is_part_of, (void *)text))
        return;
    g_autofree char *quoted =
        player_format(detectors->player, &(Value){VALUE_STRING, .string = (char *)text});
    if (word)
        report(detectors, DEFECT_PLACEHOLDER, text,
               "placeholder in text: the game shows %s, with \"%s\" in it", quoted, word);
    else if (!is_echo(detectors, text, text_is_raw))
        report(detectors, DEFECT_RAW_TEXT, text, "the game shows %s, which is not meant for players", quoted);
}

/* Labels stand in for the text of a game that draws it in its own way. */
static void judge_labels(Detectors *detectors)
{
    const Player *player = detectors->player;
    for (int client = 0; client < player->script->header.players; client++) {
        g_autoptr(GArray) things = things_visible(session_state(player->session), process_prefix(client));
        for (guint i = 0; i < things->len; i++)
            judge_text(detectors, g_array_index(things, Thing, i).label ?: "");
    }
}

void detectors_judge(Detectors *detectors, Location location)
{
    Player *player = detectors->player;
    const State *state = session_state(player->session);
    detectors->location = location;
    if (detectors->has_suspect_label && !player->has_drawn_text)
        judge_labels(detectors);
    for (guint i = 0; i < detectors->suspects->len; i++) {
        const char *path = detectors->suspects->pdata[i];
        const Value *value = state_get(state, path);
        if (value->kind == VALUE_PLACES)
            judge_text(detectors, path_without_client(path) + strlen(PATH_TEXT));
        else if (is_not_finite(value))
            report(detectors, DEFECT_NAN, path, "%s is %s", path, isnan(value->real) ? "NaN" : "infinity");
    }
    g_ptr_array_set_size(detectors->suspects, 0);
    invariants_judge(detectors->invariants, state, take_note, detectors);
    if (detectors->layout)
        layout_judge(detectors->layout, state, player_now_ns(player), take_note, detectors);
}
