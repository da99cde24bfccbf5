/* Starting and stopping, and the files of the page. */
#include "player/report/report-resources.h"
#include "tools/studio/job.h"
#include "tools/studio/studio-resources.h"

#include <errno.h>

/* Where libjs-codemirror puts it. */
#define CODEMIRROR_DIR "/usr/share/javascript/codemirror"

enum { SMALL_BODY = 64 << 10, LARGE_BODY = 32 << 20 };

static const HttpRoute routes[] = {
#define ROUTE(...) {__VA_ARGS__},
#include "tools/studio/routes.def"
#undef ROUTE
    {NULL},
};

static const char *const codemirror_files[] = {
    "lib/codemirror.js",       "lib/codemirror.css",          "mode/lua/lua.js",
    "addon/hint/show-hint.js", "addon/hint/show-hint.css",    "addon/lint/lint.js",
    "addon/lint/lint.css",     "addon/edit/matchbrackets.js", NULL,
};

bool page_get_index(HttpRequest *request, void *studio, GError **error)
{
    return http_reply_resource(request, studio_get_resource(), "/retake/studio/index.html", error);
}

bool page_get_file(HttpRequest *request, void *studio, GError **error)
{
    g_autofree char *path = g_strconcat("/retake/studio/", http_argument(request, "path"), NULL);
    return http_reply_resource(request, studio_get_resource(), path, error);
}

bool page_get_report_file(HttpRequest *request, void *studio, GError **error)
{
    g_autofree char *path = g_strconcat("/retake/report/", http_argument(request, "path"), NULL);
    return http_reply_resource(request, report_get_resource(), path, error);
}

bool page_get_codemirror(HttpRequest *request, void *studio, GError **error)
{
    const char *name = http_argument(request, "path");
    if (!g_strv_contains(codemirror_files, name))
        return HTTP_FAIL(error, STATUS_NOT_FOUND, "there is no such file");
    g_autoptr(GFile) file = g_file_new_build_filename(CODEMIRROR_DIR, name, NULL);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);
    return bytes && http_reply_bytes(request, name, bytes);
}

bool page_quit(HttpRequest *request, void *studio, GError **error)
{
    g_atomic_int_set(&((Studio *)studio)->was_quit, true);
    return true;
}

bool studio_was_quit(Studio *studio)
{
    return g_atomic_int_get(&studio->was_quit);
}

const char *studio_address(const Studio *studio)
{
    return studio->address;
}

Studio *studio_start(const char *root, int port, GError **error)
{
    char *real_root = realpath(root, NULL);
    if (!real_root) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s: %s", root, g_strerror(errno));
        return NULL;
    }
    Studio *studio = g_new(Studio, 1);
    *studio = (Studio){
        .root = real_root,
        .token = http_token_new(),
        .jobs = jobs_new(),
        .secrets = secrets_new(NULL),
        .secret_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    HttpOptions options = {
        .port = port, .token = studio->token, .reads_need_token = true, .routes = routes, .user = studio};
    if (!(studio->server = http_server_start(&options, error))) {
        studio_stop(studio);
        return NULL;
    }
    studio->address = g_strdup_printf("%s/?token=%s", http_server_url(studio->server), studio->token);
    return studio;
}

void studio_stop(Studio *studio)
{
    jobs_close(studio->jobs);
    g_clear_pointer(&studio->server, http_server_stop);
    jobs_free(studio->jobs);
    g_clear_pointer(&studio->review, review_free);
    g_clear_pointer(&studio->tracing, tracing_free);
    g_clear_pointer(&studio->library, library_free);
    secrets_free(studio->secrets);
    g_hash_table_unref(studio->secret_names);
    g_free(studio->address);
    g_free(studio->token);
    g_free(studio->root);
    g_free(studio);
}
