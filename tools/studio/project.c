/* The project as a whole: its settings, its secrets, and where its folder ends. */
#include "tools/studio/proving.h"
#include "tools/workflows/test_files.h"

const char *member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

int member_int(const json_t *object, const char *key)
{
    return (int)CLAMP(json_integer_value(json_object_get(object, key)), -1, G_MAXINT - 1);
}

json_t *json_take_text(char *text)
{
    json_t *json = json_text(text);
    g_free(text);
    return json;
}

json_t *json_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; texts && i < texts->len; i++)
        json_array_append_new(list, json_text(texts->pdata[i]));
    return list;
}

static bool is_inside(const char *root, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (real)
        return g_str_has_prefix(real, root) && (real[strlen(root)] == '/' || !real[strlen(root)]);
    g_autofree char *parent = g_path_get_dirname(path);
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !g_str_has_suffix(path, "/..") &&
           is_inside(root, parent);
}

bool project_check_path(const Studio *studio, const char *path, GError **error)
{
    return is_inside(studio->root, path) ||
           HTTP_FAIL(error, STATUS_FORBIDDEN, "%s leads outside the project, where the studio does not go",
                     path);
}

char *project_test_name(const Studio *studio, const char *name, GError **error)
{
    g_autofree char *clean = test_name_clean(name, error);
    if (!clean)
        return NULL;
    g_autofree char *script = g_strconcat(studio->root, "/tests/", clean, ".lua", NULL);
    g_autofree char *side = g_strconcat(studio->root, "/tests/", clean, ".files", NULL);
    bool is_ours = project_check_path(studio, script, error) && project_check_path(studio, side, error);
    return is_ours ? g_steal_pointer(&clean) : NULL;
}

static bool project_exists(const Studio *studio)
{
    g_autofree char *file = g_build_filename(studio->root, CONFIG_FILE, NULL);
    return g_file_test(file, G_FILE_TEST_EXISTS);
}

Config *project_config(const Studio *studio, GError **error)
{
    static const char *const own_paths[] = {
        CONFIG_FILE,           "tests",
        ".retake/recordings",  ".retake/replaced",
        ".retake/last-run",    ".retake/history.db",
        STUDIO_FOLDER "/runs",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(own_paths); i++) {
        g_autofree char *path = g_build_filename(studio->root, own_paths[i], NULL);
        if (!project_check_path(studio, path, error))
            return NULL;
    }
    if (project_exists(studio))
        return config_find(studio->root, error);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "this folder has no project yet; choose a game first");
    return NULL;
}

static void note_secret_name(void *name, void *value, void *names)
{
    g_hash_table_add(names, g_strdup(name));
}

void project_refresh_secrets(Studio *studio, const Config *config)
{
    for (char **name = config ? config->secrets : NULL; name && *name; name++)
        if (!g_hash_table_contains(secrets_values(studio->secrets), *name))
            secrets_add(studio->secrets, *name, g_getenv(*name));
    HOLD_LOCK(&studio->lock);
    g_hash_table_foreach(secrets_values(studio->secrets), note_secret_name, studio->secret_names);
}

static void add_secret(Studio *studio, const json_t *request)
{
    secrets_add(studio->secrets, member_text(request, "name"), member_text(request, "value"));
    project_refresh_secrets(studio, NULL);
}

bool project_set_secret(HttpRequest *request, void *studio, GError **error)
{
    const json_t *body = http_json(request, error);
    if (body && (!*member_text(body, "name") || !*member_text(body, "value")))
        return FAIL(error, ERROR_USAGE, "a secret needs a name and a value");
    return body && jobs_while_idle(studio, add_secret, body, error);
}

static void set_true(void *key, void *value, void *object)
{
    json_object_set_new(object, key, json_true());
}

/* name -> whether it has a value. */
static json_t *list_secrets(Studio *studio, const Config *config)
{
    json_t *secrets = json_object();
    for (char **name = config->secrets; *name; name++)
        json_object_set_new(secrets, *name, json_boolean(*(g_getenv(*name) ?: "")));
    HOLD_LOCK(&studio->lock);
    g_hash_table_foreach(studio->secret_names, set_true, secrets);
    return secrets;
}

bool project_get(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    g_autoptr(GError) problem = NULL;
    g_autoptr(Config) config = project_exists(studio) ? project_config(studio, &problem) : NULL;
    json_t *project =
        json_pack("{so so sb so}", "root", json_text(studio->root), "name",
                  json_take_text(g_path_get_basename(studio->root)), "exists", project_exists(studio),
                  "problem", json_text(problem ? problem->message : NULL));
    if (config) {
        json_t *sets = json_object();
        g_hash_table_foreach(config->sets, set_true, sets);
        json_object_update_new(project, json_pack("{so so so so}", "game",
                                                  json_take_text(g_strjoinv(" ", config->game.command)),
                                                  "sets", sets, "secrets", list_secrets(studio, config),
                                                  "unproven", proving_owed(studio)));
    }
    return http_reply_json(request, STATUS_OK, project);
}
