/* Reading and saving scripts. The page works with plain line ends and no byte order mark; a file keeps its
 * own. A version is the hash of the file, and a save must name the one that it replaces. */
#include "common/files.h"
#include "common/script/source.h"
#include "common/text_file.h"
#include "tools/studio/internal.h"
#include "tools/workflows/test_files.h"

typedef struct ScriptFile {
    Config *config;
    char *name, *path, *bytes, *version;
} ScriptFile;

static void script_file_clear(ScriptFile *file)
{
    g_clear_pointer(&file->config, config_free);
    g_free(file->name);
    g_free(file->path);
    g_free(file->bytes);
    g_free(file->version);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScriptFile, script_file_clear)

static char *version_of(const char *bytes, size_t size)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, size);
}

static bool script_file_open(ScriptFile *file, const Studio *studio, const HttpRequest *request,
                             GError **error)
{
    file->config = project_config(studio, error);
    file->name = file->config ? project_test_name(studio, http_argument(request, "name"), error) : NULL;
    if (!file->name)
        return false;
    file->path = test_path(file->config, file->name, ".lua");
    gsize size;
    if (!g_file_test(file->path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(file->path, &file->bytes, &size, NULL))
        return HTTP_FAIL(error, STATUS_NOT_FOUND, "tests/%s.lua is missing, or cannot be read", file->name);
    file->version = version_of(file->bytes, size);
    return true;
}

bool script_get(HttpRequest *request, void *studio, GError **error)
{
    g_auto(ScriptFile) file = {0};
    if (!script_file_open(&file, studio, request, error))
        return false;
    if (g_strcmp0(http_argument(request, "unless"), file.version) == 0)
        return true;
    g_autofree char *source = source_read(file.path, file.name, error);
    if (!source)
        return false;
    g_autoptr(GString) text = g_string_new(source);
    g_string_replace(text, "\r\n", "\n", 0);
    return http_reply_json(request, STATUS_OK,
                           json_pack("{ss ss}", "source", text->str, "version", file.version));
}

bool script_put(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    const json_t *body = http_json(request, error);
    HOLD_LOCK(&studio->lock);
    g_auto(ScriptFile) file = {0};
    if (!body || !script_file_open(&file, studio, request, error))
        return false;
    if (!json_is_string(json_object_get(body, "source")))
        return FAIL(error, ERROR_USAGE, "the request has no source");
    if (!g_str_equal(member_text(body, "version"), file.version))
        return HTTP_FAIL(error, STATUS_CONFLICT,
                         "tests/%s.lua has changed on disk, so it was not overwritten", file.name);
    g_autoptr(GString) text =
        g_string_new(g_str_has_prefix(file.bytes, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "");
    g_string_append(text, member_text(body, "source"));
    if (strstr(file.bytes, "\r\n") && !strchr(text->str, '\r'))
        g_string_replace(text, "\n", "\r\n", 0);
    g_autofree char *target = realpath(file.path, NULL);
    g_autofree char *version = version_of(text->str, text->len);
    return file_save(target ?: file.path, text->str, -1, error) &&
           http_reply_json(request, STATUS_OK, json_pack("{ss}", "version", version));
}

bool script_delete(HttpRequest *request, void *user, GError **error)
{
    Studio *studio = user;
    HOLD_LOCK(&studio->lock);
    g_auto(ScriptFile) file = {0};
    g_clear_pointer(&studio->library, library_free);
    return script_file_open(&file, studio, request, error) && test_set_aside(file.config, file.name, error);
}
