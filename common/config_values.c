#include "common/config_values.h"

#include <math.h>

enum { MAX_SCREEN_SIDE = 16384, MAX_SECONDS = 1000000 };

typedef struct Reading {
    const Config *config;
    const ConfigKey *key;
    Yaml *yaml;
    GError **error;
} Reading;

static bool refuse(const Reading *reading, const yaml_node_t *node, const char *wanted)
{
    const char *text = yaml_text(node);
    g_autofree char *quoted = text ? g_strdup_printf("\"%s\"", text) : NULL;
    const char *collection = node->type == YAML_MAPPING_NODE ? "a mapping" : "a list";
    return yaml_fail(reading->yaml, node, reading->error, "%s must be %s, not %s", reading->key->path, wanted,
                     quoted ? quoted : collection);
}

static bool read_text(const Reading *reading, yaml_node_t *node, void *field)
{
    if (!yaml_text(node))
        return refuse(reading, node, "text (put it in quotes)");
    *(char **)field = g_strdup(yaml_text(node));
    return true;
}

static bool read_path(const Reading *reading, yaml_node_t *node, void *field)
{
    const char *text = yaml_text(node);
    if (!text)
        return refuse(reading, node, "a path");
    bool from_home = g_str_has_prefix(text, "~/");
    *(char **)field = g_canonicalize_filename(from_home ? text + 2 : text,
                                              from_home ? g_get_home_dir() : reading->config->root);
    return true;
}

static bool read_bool(const Reading *reading, yaml_node_t *node, void *field)
{
    static const char *const yes[] = {"true", "yes", "on", NULL}, *const no[] = {"false", "no", "off", NULL};
    g_autofree char *word = g_ascii_strdown(yaml_text(node) ? yaml_text(node) : "", -1);
    *(bool *)field = g_strv_contains(yes, word);
    return *(bool *)field || g_strv_contains(no, word) || refuse(reading, node, "true or false");
}

static bool read_flag(const Reading *reading, yaml_node_t *node, void *field)
{
    bool on;
    if (!read_bool(reading, node, &on))
        return false;
    uint32_t *flags = field;
    *flags = on ? *flags | reading->key->bit : *flags & ~reading->key->bit;
    return true;
}

static bool parse_int(const char *text, int least, int most, int *result)
{
    gint64 number;
    if (!text || !g_ascii_string_to_signed(text, 10, least, most, &number, NULL))
        return false;
    *result = (int)number;
    return true;
}

static bool read_count(const Reading *reading, yaml_node_t *node, void *field)
{
    return parse_int(yaml_text(node), 0, G_MAXINT, field) ||
           refuse(reading, node, "a whole number, 0 or more");
}

static bool read_seconds(const Reading *reading, yaml_node_t *node, void *field)
{
    const char *text = yaml_text(node) ? yaml_text(node) : "";
    char *end;
    double seconds = g_ascii_strtod(text, &end);
    if (end == text || *end || isnan(seconds))
        return refuse(reading, node, "a number of seconds, such as 2 or 0.5");
    if (reading->key->type == KEY_LIMIT && seconds <= 0)
        return refuse(reading, node, "more than 0");
    if (seconds < 0 || seconds > MAX_SECONDS)
        return refuse(reading, node, "between 0 and a million seconds");
    *(double *)field = seconds;
    return true;
}

/* `name: word` as one text, or NULL if NODE is anything else. */
static char *labelled_text(Yaml *yaml, yaml_node_t *node)
{
    g_autoptr(GArray) pairs = node->type == YAML_MAPPING_NODE ? yaml_pairs(yaml, node, NULL) : NULL;
    const YamlPair *pair = pairs && pairs->len == 1 ? &g_array_index(pairs, YamlPair, 0) : NULL;
    if (!pair || !yaml_text(pair->value) || yaml_is_null(pair->value))
        return NULL;
    return g_strdup_printf("%s: %s", pair->name, yaml_text(pair->value));
}

static bool read_list(const Reading *reading, yaml_node_t *node, void *field)
{
    bool labelled = reading->key->type == KEY_LABELLED || reading->key->type == KEY_LIST_MAP;
    g_autoptr(GPtrArray) items = yaml_items(reading->yaml, node, reading->error);
    if (!items)
        return false;
    char **list = *(char ***)field = g_new0(char *, items->len + 1);
    for (guint i = 0; i < items->len; i++) {
        yaml_node_t *item = items->pdata[i];
        list[i] =
            labelled && !yaml_text(item) ? labelled_text(reading->yaml, item) : g_strdup(yaml_text(item));
        if (!list[i])
            return refuse(reading, item,
                          labelled ? "a list whose items are `name` or `name: word`"
                                   : "a list of words (quote any that holds { }, [ ] or a colon)");
    }
    return true;
}

static bool read_size(const Reading *reading, yaml_node_t *node, void *field)
{
    g_auto(GStrv) sides = yaml_text(node) ? g_strsplit_set(yaml_text(node), "xX", -1) : NULL;
    if (node->type == YAML_SEQUENCE_NODE && !read_list(reading, node, &sides))
        return false;
    int *size = field;
    return (sides && g_strv_length(sides) == 2 &&
            parse_int(g_strstrip(sides[0]), 1, MAX_SCREEN_SIDE, &size[0]) &&
            parse_int(g_strstrip(sides[1]), 1, MAX_SCREEN_SIDE, &size[1])) ||
           refuse(reading, node, "a width and a height of at most 16384, such as 1280x720");
}

static bool read_command(const Reading *reading, yaml_node_t *node, void *field)
{
    char ***command = field;
    g_autoptr(GError) problem = NULL;
    if (yaml_text(node) && !g_shell_parse_argv(yaml_text(node), NULL, command, &problem))
        return yaml_fail(reading->yaml, node, reading->error, "%s: %s", reading->key->path, problem->message);
    if (!yaml_text(node) && !read_list(reading, node, command))
        return false;
    return (**command && ***command) ||
           yaml_fail(reading->yaml, node, reading->error, "%s names no program", reading->key->path);
}

static GArray *read_pairs(const Reading *reading, yaml_node_t *node)
{
    if (node->type == YAML_MAPPING_NODE)
        return yaml_pairs(reading->yaml, node, reading->error);
    refuse(reading, node, "a mapping, such as { NAME: value }");
    return NULL;
}

static bool read_env(const Reading *reading, yaml_node_t *node, void *field)
{
    g_autoptr(GArray) pairs = read_pairs(reading, node);
    if (!pairs)
        return false;
    char **env = *(char ***)field = g_new0(char *, pairs->len + 1);
    for (guint i = 0; i < pairs->len; i++) {
        const YamlPair *pair = &g_array_index(pairs, YamlPair, i);
        if (!*pair->name || strchr(pair->name, '='))
            return refuse(reading, pair->key, "keyed by names of variables");
        if (!yaml_text(pair->value))
            return refuse(reading, pair->value, "a mapping to words (quote any that holds { } or [ ])");
        env[i] = g_strconcat(pair->name, "=", yaml_text(pair->value), NULL);
    }
    return true;
}

static bool read_names_as_map(const Reading *reading, yaml_node_t *node, GHashTable *map)
{
    g_auto(GStrv) names = NULL;
    if (!read_list(reading, node, &names))
        return false;
    for (char **name = names; *name; name++)
        g_hash_table_insert(map, g_strdup(*name), g_strdup(""));
    return true;
}

static bool read_map(const Reading *reading, yaml_node_t *node, void *field)
{
    bool of_lists = reading->key->type == KEY_LIST_MAP;
    GHashTable *map = *(GHashTable **)field = g_hash_table_new_full(
        g_str_hash, g_str_equal, g_free, of_lists ? (GDestroyNotify)g_strfreev : g_free);
    if (!of_lists && node->type == YAML_SEQUENCE_NODE)
        return read_names_as_map(reading, node, map);
    g_autoptr(GArray) pairs = read_pairs(reading, node);
    bool ok = pairs != NULL;
    for (guint i = 0; ok && i < pairs->len; i++) {
        const YamlPair *pair = &g_array_index(pairs, YamlPair, i);
        union {
            char *text;
            char **list;
            void *any;
        } value = {0};
        ok = (of_lists ? read_list : read_text)(reading, pair->value, &value);
        g_hash_table_insert(map, g_strdup(pair->name), value.any);
    }
    return ok;
}

typedef enum Storage { STORAGE_PLAIN, STORAGE_TEXT, STORAGE_LIST, STORAGE_TABLE } Storage;

static const struct {
    bool (*read)(const Reading *reading, yaml_node_t *node, void *field);
    Storage storage;
} types[KEY_TYPE_COUNT] = {
    [KEY_TEXT] = {read_text, STORAGE_TEXT},       [KEY_PATH] = {read_path, STORAGE_TEXT},
    [KEY_BOOL] = {read_bool, STORAGE_PLAIN},      [KEY_FLAG] = {read_flag, STORAGE_PLAIN},
    [KEY_COUNT] = {read_count, STORAGE_PLAIN},    [KEY_SECONDS] = {read_seconds, STORAGE_PLAIN},
    [KEY_LIMIT] = {read_seconds, STORAGE_PLAIN},  [KEY_SIZE] = {read_size, STORAGE_PLAIN},
    [KEY_LIST] = {read_list, STORAGE_LIST},       [KEY_LABELLED] = {read_list, STORAGE_LIST},
    [KEY_COMMAND] = {read_command, STORAGE_LIST}, [KEY_ENV] = {read_env, STORAGE_LIST},
    [KEY_MAP] = {read_map, STORAGE_TABLE},        [KEY_LIST_MAP] = {read_map, STORAGE_TABLE},
};

void config_value_init(Config *config, const ConfigKey *key)
{
    void *field = config_field(config, key);
    if (types[key->type].storage == STORAGE_LIST)
        *(char ***)field = g_new0(char *, 1);
    else if (types[key->type].storage == STORAGE_TABLE)
        *(GHashTable **)field = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void config_value_clear(Config *config, const ConfigKey *key)
{
    void *field = config_field(config, key);
    if (types[key->type].storage == STORAGE_TEXT)
        g_clear_pointer((char **)field, g_free);
    else if (types[key->type].storage == STORAGE_LIST)
        g_clear_pointer((char ***)field, g_strfreev);
    else if (types[key->type].storage == STORAGE_TABLE)
        g_clear_pointer((GHashTable **)field, g_hash_table_unref);
}

bool config_value_read(Config *config, const ConfigKey *key, Yaml *yaml, yaml_node_t *node, GError **error)
{
    const Reading reading = {config, key, yaml, error};
    config_value_clear(config, key);
    return types[key->type].read(&reading, node, config_field(config, key));
}
