#include "common/config.h"
#include "common/config_values.h"
#include "common/error.h"
#include "common/suggest.h"
#include "common/text_file.h"

enum { MAX_FILE_MIB = 1 };

static const ConfigKey *key_at(const char *path)
{
    for (const ConfigKey *key = config_keys; key->path; key++)
        if (g_str_equal(key->path, path))
            return key;
    return NULL;
}

/* The names that can follow PREFIX, which is empty or ends in a dot. */
static char **names_under(const char *prefix)
{
    GPtrArray *names = g_ptr_array_new();
    for (const ConfigKey *key = config_keys; key->path; key++) {
        if (!g_str_has_prefix(key->path, prefix))
            continue;
        const char *rest = key->path + strlen(prefix);
        g_autofree char *name = g_strndup(rest, strcspn(rest, "."));
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

/* What to say about NAME, which is not one of NAMES: a slip of the keys, of indentation, or neither. */
static char *advice_for(const char *name, char **names)
{
    if (suggest_closest(name, (const char *const *)names))
        return suggest_phrase(name, (const char *const *)names);
    g_autofree char *ending = g_strconcat(".", name, NULL);
    for (const ConfigKey *key = config_keys; key->path; key++)
        if (g_str_has_suffix(key->path, ending) || g_str_equal(key->path, name))
            return g_strdup_printf("; did you mean %s? Check the indentation", key->path);
    g_autofree char *known = g_strjoinv(", ", names);
    return g_strdup_printf("; the keys here are %s", known);
}

static bool read_section(Config *config, Yaml *yaml, yaml_node_t *node, const char *section, GError **error);

static bool read_entry(Config *config, Yaml *yaml, const YamlPair *pair, const char *path, GError **error)
{
    const ConfigKey *key = key_at(path);
    if (!key)
        return read_section(config, yaml, pair->value, path, error);
    if (config_field(config, key) == &config->game.command)
        config->game.command_line = yaml_line(pair->key);
    if (config_field(config, key) == &config->server.command)
        config->server.command_line = yaml_line(pair->key);
    return yaml_is_null(pair->value) || config_value_read(config, key, yaml, pair->value, error);
}

static bool check_program(const ProgramConfig *program, Yaml *yaml, yaml_node_t *node, const char *section,
                          GError **error)
{
    return *program->command ||
           yaml_fail(yaml, node, error, "%s.command is missing; write for example: %s: { command: [./%s] }",
                     section, section, section);
}

static bool read_section(Config *config, Yaml *yaml, yaml_node_t *node, const char *section, GError **error)
{
    if (yaml_is_null(node))
        return true;
    g_autofree char *prefix = g_strconcat(section, *section ? "." : "", NULL);
    g_auto(GStrv) names = names_under(prefix);
    if (node->type != YAML_MAPPING_NODE)
        return yaml_fail(yaml, node, error, "%s must be a mapping, with keys such as `%s:`",
                         *section ? section : "the file", names[0]);
    g_autoptr(GArray) pairs = yaml_pairs(yaml, node, error);
    for (guint i = 0; pairs && i < pairs->len; i++) {
        const YamlPair *pair = &g_array_index(pairs, YamlPair, i);
        g_autofree char *path = g_strconcat(prefix, pair->name, NULL);
        if (g_str_has_prefix(path, "x-")) /* a place for anchors */
            continue;
        if (!g_strv_contains((const char *const *)names, pair->name)) {
            g_autofree char *advice = advice_for(pair->name, names);
            return yaml_fail(yaml, pair->key, error, "unknown key \"%s\"%s", path, advice);
        }
        if (!read_entry(config, yaml, pair, path, error))
            return false;
    }
    return pairs &&
           (!g_str_equal(section, "server") ||
            (config->server_is_external || check_program(&config->server, yaml, node, section, error)));
}

static void set_default(Config *config, const ConfigKey *key)
{
    config_value_init(config, key);
    if (!key->fallback)
        return;
    g_autoptr(Yaml) yaml = yaml_open(key->path, key->fallback, NULL);
    if (!yaml || !config_value_read(config, key, yaml, yaml_document_get_root_node(&yaml->document), NULL))
        g_error("the default of %s does not fit its type", key->path);
}

Config *config_parse(const char *root, const char *text, GError **error)
{
    g_autoptr(Config) config = g_new0(Config, 1);
    config->root = g_canonicalize_filename(root, NULL);
    config->file = g_strdup(CONFIG_FILE);
    for (const ConfigKey *key = config_keys; key->path; key++)
        set_default(config, key);

    g_autoptr(Yaml) yaml = yaml_open(config->file, text, error);
    yaml_node_t *top = yaml ? yaml_document_get_root_node(&yaml->document) : NULL;
    if (!yaml || !read_section(config, yaml, top, "", error) ||
        !check_program(&config->game, yaml, top, "game", error))
        return NULL;
    return g_steal_pointer(&config);
}

Config *config_find(const char *directory, GError **error)
{
    g_autofree char *start = g_canonicalize_filename(directory, NULL);
    g_autofree char *root = g_strdup(start);
    for (;;) {
        g_autofree char *path = g_build_filename(root, CONFIG_FILE, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_autofree char *text = text_file_read(path, CONFIG_FILE, MAX_FILE_MIB, error);
            return text ? config_parse(root, text, error) : NULL;
        }
        g_autofree char *child = root;
        root = g_path_get_dirname(child);
        if (g_str_equal(root, child))
            break;
    }
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                "no " CONFIG_FILE " in %s or above it; start a project with: retake init -- GAME", start);
    return NULL;
}

void config_free(Config *config)
{
    if (!config)
        return;
    for (const ConfigKey *key = config_keys; key->path; key++)
        config_value_clear(config, key);
    g_free(config->root);
    g_free(config->file);
    g_free(config);
}
