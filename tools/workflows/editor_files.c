#include "tools/workflows/editor_files.h"

#include "common/config.h"
#include "common/config_schema.h"
#include "common/files.h"
#include "common/json_file.h"
#include "common/script/api.h"

#define LUA_SETTINGS ".luarc.json"
#define LIBRARY_SETTING "\"workspace.library\": [\"" EDITOR_FOLDER "\"]"
/* A GM function runs in the game, among globals that the editor cannot know. */
#define SIDE_FILE_SETTINGS \
    "\"workspace.ignoreDir\": [\"*.files\"],\n  \"diagnostics.ignoredFiles\": \"Disable\""

bool editor_files_write(const char *root, GError **error)
{
    g_autofree char *annotations_path = g_build_filename(root, EDITOR_FOLDER, "retake.lua", NULL);
    g_autofree char *schema_path = g_build_filename(root, EDITOR_SCHEMA, NULL);
    g_autofree char *settings_path = g_build_filename(root, LUA_SETTINGS, NULL);
    g_autofree char *annotations = api_annotations();
    g_autoptr(json_t) schema = config_schema();
    return file_save(annotations_path, annotations, -1, error) &&
           json_file_save(schema, schema_path, error) &&
           (g_file_test(settings_path, G_FILE_TEST_EXISTS) ||
            file_save(settings_path, "{\n  " LIBRARY_SETTING ",\n  " SIDE_FILE_SETTINGS "\n}\n", -1, error));
}

static bool names_folder(const char *root, const char *file)
{
    g_autofree char *path = g_build_filename(root, file, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, EDITOR_FOLDER);
}

char *editor_files_advice(const char *root)
{
    const char *for_lua = "To have scripts completed, add to " LUA_SETTINGS ":\n  " LIBRARY_SETTING "\n";
    const char *for_yaml = "To have " CONFIG_FILE " completed, start it with:\n  " EDITOR_SCHEMA_LINE;
    return g_strconcat(names_folder(root, LUA_SETTINGS) ? "" : for_lua,
                       names_folder(root, CONFIG_FILE) ? "" : for_yaml, NULL);
}
