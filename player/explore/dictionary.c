#include "player/explore/dictionary.h"

#include "common/config_yaml.h"
#include "common/error.h"
#include "common/files.h"
#include "common/text_file.h"
#include "player/explore/fields-resources.h"

#include <math.h>

#define CORRECTIONS_MARK "--- # `retake explore --field` rewrites all that follows."
#define ID_COUNTS 0.7
#define ID_PREFIX_COUNTS 0.2
#define LEAST_CLUE 0.05
#define LEAST_SCORE 0.8

enum { MAX_CORRECTIONS = 200, SHORT_LABEL_WORDS = 4 };

struct Dictionary {
    GPtrArray *kinds;  /* FieldKind; the first is the fallback */
    char *written;     /* the project's file, as far as people wrote it */
    json_t *overrides; /* the rest of it: type -> words, valid, boundary */
    char *path;
};

char *words_of(const char *text)
{
    GString *words = g_string_new(" ");
    gunichar last = ' ';
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar next = g_utf8_get_char(text);
        bool is_break = !g_unichar_isalnum(next) || (g_unichar_isupper(next) && g_unichar_islower(last));
        if (is_break && !g_str_has_suffix(words->str, " "))
            g_string_append_c(words, ' ');
        if (g_unichar_isalnum(next))
            g_string_append_unichar(words, g_unichar_tolower(next));
        last = next;
    }
    return g_string_free(g_str_has_suffix(words->str, " ") ? words : g_string_append_c(words, ' '), false);
}

static void add_clue(json_t *clues, const char *word, double weight)
{
    if (*word && weight >= LEAST_CLUE && weight > json_number_value(json_object_get(clues, word)))
        json_object_set_new(clues, word, json_real(weight));
}

/* Neighbours count as one word too, so that "e-mail" and "user name" are found. */
static void add_clues(json_t *clues, const char *text, double weight)
{
    g_autofree char *spaced = words_of(text ?: "");
    g_auto(GStrv) words = g_strsplit(g_strstrip(spaced), " ", -1);
    weight *= MIN(1, 1.5 * SHORT_LABEL_WORDS / (g_strv_length(words) + 1.0));
    for (char **word = words; *word; word++) {
        g_autofree char *pair = word[1] ? g_strconcat(*word, word[1], NULL) : NULL;
        add_clue(clues, pair ?: "", weight);
        for (char *end = *word + strlen(*word); end > *word && g_ascii_isdigit(end[-1]);)
            *--end = '\0';
        add_clue(clues, *word, weight);
    }
}

/* In heights of the field. Labels stand to the left or above, so other sides are further off. */
static double distance(Place field, Place text)
{
    double left = field.x - (text.x + text.w), right = text.x - (field.x + field.w);
    double above = field.y - (text.y + text.h), below = text.y - (field.y + field.h);
    double across = left > 0 ? left / 3 : right > 0 ? right + field.h : 0;
    double down = above > -text.h / 2.0   ? 2 * MAX(above, 0) + 1
                  : below > -text.h / 2.0 ? 4 * MAX(below, 0) + 2 * field.h
                                          : 0;
    return (across + down) / MAX(field.h, 1);
}

static bool is_nearer_to_other(const Scene *scene, const Thing *field, const Thing *text)
{
    FOR_THINGS (other, scene) {
        if (distance(other->place, text->place) < distance(field->place, text->place) &&
            scene_is_field(scene, other))
            return true;
    }
    return false;
}

json_t *clues_of(const Scene *scene, const Thing *field)
{
    json_t *clues = json_object();
    const Value *content = scene_member(scene, field, "text");
    add_clues(clues, field->label, 1);
    add_clues(clues, field->id, ID_PREFIX_COUNTS);
    add_clues(clues, field->id && strrchr(field->id, '.') ? strrchr(field->id, '.') : field->id, ID_COUNTS);
    if (scene_member(scene, field, "secret")->kind)
        add_clue(clues, "password", 1);
    FOR_THINGS (text, scene) {
        bool is_content = content->kind == VALUE_STRING && g_strcmp0(content->string, text->label) == 0;
        if (field->kind != THING_WIDGET || text == field || !text->label || is_content ||
            scene_is_field(scene, text))
            continue;
        double gap = distance(field->place, text->place),
               share = is_nearer_to_other(scene, field, text) ? 0.2 : 1;
        add_clues(clues, text->label, share / (1 + gap * gap / 4));
    }
    return clues;
}

static double weight_in(const FieldKind *kind, const char *word)
{
    const double *weight = g_hash_table_lookup(kind->weights, word);
    if (weight || !g_str_has_suffix(word, "s"))
        return weight ? *weight : 0;
    g_autofree char *singular = g_strndup(word, strlen(word) - 1);
    return strlen(singular) > 2 ? weight_in(kind, singular) : 0;
}

static int greatest_first(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* Each further word counts half as much as the one before, so that many weak ones cannot outvote a label. */
static double score_of(const FieldKind *kind, const json_t *clues)
{
    g_autoptr(GArray) products = g_array_new(false, false, sizeof(double));
    const char *word;
    json_t *weight;
    json_object_foreach((json_t *)clues, word, weight)
    {
        double product = json_number_value(weight) * weight_in(kind, word);
        g_array_append_val(products, product);
    }
    g_array_sort(products, greatest_first);
    double score = 0;
    for (guint i = 0; i < products->len; i++)
        score += ldexp(g_array_index(products, double, i), -(int)i);
    return score;
}

const FieldKind *dictionary_judge(const Dictionary *dictionary, const json_t *clues, double *score)
{
    const FieldKind *best = dictionary->kinds->pdata[0];
    double highest = LEAST_SCORE;
    for (guint i = 0; i < dictionary->kinds->len; i++) {
        double its = score_of(dictionary->kinds->pdata[i], clues);
        best = its > highest ? dictionary->kinds->pdata[i] : best;
        highest = MAX(highest, its);
    }
    if (score)
        *score = highest;
    return best;
}

static void kind_free(void *data)
{
    FieldKind *kind = data;
    g_free(kind->name);
    g_hash_table_unref(kind->weights);
    g_ptr_array_unref(kind->valid);
    g_ptr_array_unref(kind->boundary);
    g_free(kind);
}

static FieldKind *kind_named(const Dictionary *dictionary, const char *name)
{
    for (guint i = 0; i < dictionary->kinds->len; i++) {
        if (g_str_equal(((FieldKind *)dictionary->kinds->pdata[i])->name, name))
            return dictionary->kinds->pdata[i];
    }
    return NULL;
}

static FieldKind *kind_add(Dictionary *dictionary, const char *name)
{
    FieldKind *kind = g_new(FieldKind, 1);
    *kind = (FieldKind){g_strdup(name), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(dictionary->kinds, kind);
    return kind;
}

/* The member KEY of OBJECT, which is made an object if it is missing. */
static json_t *branch(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static void set_weight(Dictionary *dictionary, FieldKind *kind, const char *word, double weight)
{
    g_hash_table_insert(kind->weights, g_utf8_strdown(word, -1), g_memdup2(&weight, sizeof weight));
    json_object_set_new(branch(branch(dictionary->overrides, kind->name), "words"), word, json_real(weight));
}

static bool read_words(Dictionary *dictionary, FieldKind *kind, Yaml *yaml, yaml_node_t *node, GError **error)
{
    g_autoptr(GArray) words = yaml_pairs(yaml, node, error);
    for (guint i = 0; words && i < words->len; i++) {
        const YamlPair *word = &g_array_index(words, YamlPair, i);
        char *rest;
        double weight = g_ascii_strtod(yaml_text(word->value) ?: "?", &rest);
        if (*rest || !(weight >= 0 && isfinite(weight)))
            return yaml_fail(yaml, word->value, error, "the weight of %s must be a number, 0 or more",
                             word->name);
        set_weight(dictionary, kind, word->name, weight);
    }
    return words != NULL;
}

/* A list within the list stands for its items, so that types can share values through an alias. */
static bool read_values(GPtrArray *values, Yaml *yaml, yaml_node_t *node, int depth, GError **error)
{
    if (yaml_text(node)) {
        g_ptr_array_add(values, g_strdup(yaml_text(node)));
        return true;
    }
    if (node->type != YAML_SEQUENCE_NODE || depth > 1)
        return yaml_fail(yaml, node, error, "this must be a list of values to type");
    g_autoptr(GPtrArray) items = yaml_items(yaml, node, error);
    for (guint i = 0; items && i < items->len; i++) {
        if (!read_values(values, yaml, items->pdata[i], depth + 1, error))
            return false;
    }
    return items != NULL;
}

static bool read_part(Dictionary *dictionary, FieldKind *kind, Yaml *yaml, const YamlPair *part,
                      GError **error)
{
    if (g_str_equal(part->name, "words"))
        return read_words(dictionary, kind, yaml, part->value, error);
    GPtrArray *values = g_str_equal(part->name, "valid")      ? kind->valid
                        : g_str_equal(part->name, "boundary") ? kind->boundary
                                                              : NULL;
    if (!values)
        return yaml_fail(yaml, part->key, error, "a type has words, valid and boundary, but no %s",
                         part->name);
    g_ptr_array_set_size(values, 0);
    if (!read_values(values, yaml, part->value, 0, error))
        return false;
    json_t *list = json_array();
    for (guint i = 0; i < values->len; i++)
        json_array_append_new(list, json_text(values->pdata[i]));
    return json_object_set_new(branch(dictionary->overrides, kind->name), part->name, list) == 0;
}

static bool read_kind(Dictionary *dictionary, Yaml *yaml, const YamlPair *entry, GError **error)
{
    FieldKind *kind = kind_named(dictionary, entry->name) ?: kind_add(dictionary, entry->name);
    g_autoptr(GArray) parts = yaml_pairs(yaml, entry->value, error);
    for (guint i = 0; parts && i < parts->len; i++) {
        if (!read_part(dictionary, kind, yaml, &g_array_index(parts, YamlPair, i), error))
            return false;
    }
    return parts &&
           (kind->valid->len || yaml_fail(yaml, entry->key, error, "%s needs a valid value", kind->name));
}

static bool read_file(Dictionary *dictionary, const char *text, GError **error)
{
    g_autoptr(Yaml) yaml = yaml_open(DICTIONARY_FILE, text, error);
    yaml_node_t *root = yaml ? yaml_document_get_root_node(&yaml->document) : NULL;
    json_object_clear(dictionary->overrides);
    if (yaml_is_null(root))
        return yaml != NULL;
    g_autoptr(GArray) entries = yaml_pairs(yaml, root, error);
    for (guint i = 0; entries && i < entries->len; i++) {
        if (!read_kind(dictionary, yaml, &g_array_index(entries, YamlPair, i), error))
            return false;
    }
    return entries != NULL;
}

/* The corrections are a second document, and are read in their place so that errors name the right line. */
static bool read_own_file(Dictionary *dictionary, const char *text, GError **error)
{
    const char *corrections = strstr(text, CORRECTIONS_MARK) ?: text + strlen(text);
    dictionary->written = g_strndup(text, (gsize)(corrections - text));
    g_autofree char *alone = g_strdup(text);
    for (char *at = alone; at < alone + (corrections - text); at++)
        *at = *at == '\n' ? '\n' : ' ';
    return read_file(dictionary, dictionary->written, error) && read_file(dictionary, alone, error);
}

Dictionary *dictionary_load(const Config *config, GError **error)
{
    g_autoptr(Dictionary) dictionary = g_new(Dictionary, 1);
    *dictionary = (Dictionary){g_ptr_array_new_with_free_func(kind_free), .overrides = json_object(),
                               .path = g_build_filename(config->root, DICTIONARY_FILE, NULL)};
    g_autoptr(GBytes) built_in =
        g_resource_lookup_data(fields_get_resource(), "/retake/explore/" DICTIONARY_FILE, 0, NULL);
    g_autofree char *own = g_file_test(dictionary->path, G_FILE_TEST_EXISTS)
                               ? text_file_read(dictionary->path, DICTIONARY_FILE, 1, error)
                               : g_strdup("");
    bool is_read = own && read_file(dictionary, g_bytes_get_data(built_in, NULL), error) &&
                   read_own_file(dictionary, own, error);
    return is_read ? g_steal_pointer(&dictionary) : NULL;
}

void dictionary_free(Dictionary *dictionary)
{
    g_ptr_array_unref(dictionary->kinds);
    json_decref(dictionary->overrides);
    g_free(dictionary->written);
    g_free(dictionary->path);
    g_free(dictionary);
}

/* A word that fits other fields of the wrong type loses little; one that is new to it decides. */
static void shift_weights(Dictionary *dictionary, const json_t *clues, FieldKind *wrong, FieldKind *right)
{
    const char *word;
    json_t *clue;
    json_object_foreach((json_t *)clues, word, clue)
    {
        double counts = json_number_value(clue), misleads = weight_in(wrong, word);
        if (misleads > 0)
            set_weight(dictionary, wrong, word, misleads * (1 - counts / 20));
        if (counts > ID_PREFIX_COUNTS || json_object_size(clues) == 1)
            set_weight(dictionary, right, word, weight_in(right, word) + counts * (misleads > 0 ? 0.25 : 1));
    }
}

/* JSON is YAML too. */
static bool save_overrides(const Dictionary *dictionary, GError **error)
{
    g_autoptr(GString) text = g_string_new(dictionary->written);
    g_string_append(text, text->len && !g_str_has_suffix(text->str, "\n") ? "\n" : "");
    g_string_append(text, CORRECTIONS_MARK "\n");
    const char *name;
    json_t *parts;
    json_object_foreach(dictionary->overrides, name, parts)
    {
        g_autoptr(json_t) key = json_text(name);
        g_autofree char *quoted = json_dumps(key, JSON_ENCODE_ANY);
        g_autofree char *flow = json_dumps(parts, JSON_SORT_KEYS | JSON_REAL_PRECISION(4));
        g_string_append_printf(text, "%s: %s\n", quoted, flow);
    }
    return file_save(dictionary->path, text->str, -1, error);
}

bool dictionary_correct(Dictionary *dictionary, const json_t *clues, const char *name, GError **error)
{
    FieldKind *right = kind_named(dictionary, name);
    if (!right) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, true);
        for (guint i = 0; i < dictionary->kinds->len; i++)
            g_ptr_array_add(names, ((FieldKind *)dictionary->kinds->pdata[i])->name);
        g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
        return FAIL(error, ERROR_USAGE, "no type of field is called \"%s\"; there are: %s", name, all);
    }
    for (int round = 0; round < MAX_CORRECTIONS; round++) {
        FieldKind *judged = (FieldKind *)dictionary_judge(dictionary, clues, NULL);
        if (judged == right)
            return save_overrides(dictionary, error);
        shift_weights(dictionary, clues, judged, right);
    }
    return FAIL(error, ERROR_USAGE, "that field has no words near it to tell it by");
}
