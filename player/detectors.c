#include "player/detectors.h"

#include "common/script/matcher.h"
#include "common/script/target.h"

#include <math.h>

#define LABEL_SUFFIX ".label"

struct Detectors {
    Player *player;
    GHashTable *typed;    /* the set of placeholders that the script types */
    GHashTable *expected; /* the set of texts with a placeholder that it expects */
    GPtrArray *suspects;  /* paths */
    bool has_suspect_label;
};

Detectors *detectors_new(Player *player)
{
    Detectors *detectors = g_new(Detectors, 1);
    *detectors = (Detectors){player, g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_ptr_array_new_with_free_func(g_free)};
    return detectors;
}

void detectors_free(Detectors *detectors)
{
    g_hash_table_unref(detectors->typed);
    g_hash_table_unref(detectors->expected);
    g_ptr_array_unref(detectors->suspects);
    g_free(detectors);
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

static bool is_not_finite(const Value *value)
{
    return value->kind == VALUE_FLOAT && !isfinite(value->real);
}

void detectors_on_change(Detectors *detectors, const Event *change)
{
    const Value *value = change->change.value;
    const char *path = change->change.path;
    if (value->kind == VALUE_STRING && g_str_has_suffix(path, LABEL_SUFFIX))
        detectors->has_suspect_label |= placeholder_in(detectors, value->string) != NULL;
    bool is_new_text = value->kind == VALUE_PLACES && change->change.before->kind == VALUE_ABSENT &&
                       g_str_has_prefix(path_without_client(path), PATH_TEXT);
    if ((is_not_finite(value) && detectors->player->config->fail_on_nan) ||
        (is_new_text && placeholder_in(detectors, path_without_client(path) + strlen(PATH_TEXT))))
        g_ptr_array_add(detectors->suspects, g_strdup(path));
}

static void judge_text(const Detectors *detectors, const char *text, Location location)
{
    const char *word = placeholder_in(detectors, text);
    if (!word || g_hash_table_find(detectors->expected, is_part_of, (void *)text))
        return;
    g_autofree char *quoted =
        player_format(detectors->player, &(Value){VALUE_STRING, .string = (char *)text});
    player_fail(detectors->player, CAUSE_DETECTED, location,
                "placeholder in text: the game shows %s, with \"%s\" in it\n"
                "  If that is intended:  change detect.placeholders in " CONFIG_FILE,
                quoted, word);
}

/* Labels stand in for the text of a game that draws it in its own way. */
static void judge_labels(const Detectors *detectors, Location location)
{
    const Player *player = detectors->player;
    for (int client = 0; client < player->script->header.players; client++) {
        g_autoptr(GArray) things = things_visible(session_state(player->session), client_prefix(client));
        for (guint i = 0; i < things->len; i++)
            judge_text(detectors, g_array_index(things, Thing, i).label ?: "", location);
    }
}

void detectors_judge(Detectors *detectors, Location location)
{
    Player *player = detectors->player;
    if (detectors->has_suspect_label && !player->has_drawn_text)
        judge_labels(detectors, location);
    for (guint i = 0; i < detectors->suspects->len; i++) {
        const char *path = detectors->suspects->pdata[i];
        const Value *value = state_get(session_state(player->session), path);
        if (value->kind == VALUE_PLACES)
            judge_text(detectors, path_without_client(path) + strlen(PATH_TEXT), location);
        else if (is_not_finite(value))
            player_fail(player, CAUSE_DETECTED, location,
                        "%s is %s\n  If that is intended:  add it to state.ignore in " CONFIG_FILE, path,
                        isnan(value->real) ? "NaN" : "infinity");
    }
    g_ptr_array_set_size(detectors->suspects, 0);
}
