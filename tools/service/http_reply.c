/* Making replies. */
#include "common/error.h"
#include "common/files.h"
#include "tools/service/http_internal.h"

#include <fcntl.h>
#include <sys/stat.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"

static const struct {
    const char *extension, *type;
    bool can_run; /* so only compiled-in files get it */
} media[] = {
    {".html", "text/html; charset=utf-8", true},
    {".js", "text/javascript; charset=utf-8", true},
    {".css", "text/css; charset=utf-8", true},
    {".svg", "image/svg+xml", true},
    {".png", "image/png"},
    {".webm", "video/webm"},
};

static const char *const standing_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
     "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static const char token_page[] =
    "<!doctype html><html lang=en><meta name=color-scheme content='light dark'><title>Retake</title>"
    "<form style='margin: 30vh auto; width: fit-content; font: 16px system-ui'><label>Retake needs its "
    "token: "
    "<input name=token type=password autofocus></label> <button>Open</button></form>";

static const char *type_of(const char *path, bool is_trusted)
{
    for (size_t i = 0; i < G_N_ELEMENTS(media); i++)
        if (g_str_has_suffix(path, media[i].extension) && (is_trusted || !media[i].can_run))
            return media[i].type;
    return PLAIN_TEXT;
}

void http_reply_header(HttpRequest *request, const char *name, const char *value)
{
    MHD_add_response_header(request->reply, name, value);
}

static bool set_reply(HttpRequest *request, int status, const char *type, struct MHD_Response *reply)
{
    g_clear_pointer(&request->reply, MHD_destroy_response);
    request->status = status;
    request->reply = reply;
    http_reply_header(request, "Content-Type", type);
    return true;
}

static bool reply_bytes(HttpRequest *request, int status, const char *type, const void *bytes, size_t size)
{
    return set_reply(request, status, type,
                     MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY));
}

bool http_reply_json(HttpRequest *request, int status, json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(json);
    return reply_bytes(request, status, "application/json", text, text ? strlen(text) : 0);
}

void http_reply_error(HttpRequest *request, const GError *error)
{
    int status = error->domain == HTTP_ERROR                         ? error->code
                 : g_error_matches(error, RETAKE_ERROR, ERROR_USAGE) ? MHD_HTTP_BAD_REQUEST
                                                                     : MHD_HTTP_INTERNAL_SERVER_ERROR;
    if (status == MHD_HTTP_UNAUTHORIZED && strstr(http_header(request, "Accept") ?: "", "text/html"))
        reply_bytes(request, status, type_of(".html", true), token_page, strlen(token_page));
    else
        http_reply_json(request, status, json_pack("{so}", "error", json_text(error->message)));
    if (status == MHD_HTTP_UNAUTHORIZED)
        http_reply_header(request, "WWW-Authenticate", "Bearer");
}

bool http_reply_bytes(HttpRequest *request, const char *name, GBytes *bytes)
{
    return reply_bytes(request, MHD_HTTP_OK, type_of(name, true), g_bytes_get_data(bytes, NULL),
                       g_bytes_get_size(bytes));
}

bool http_reply_resource(HttpRequest *request, GResource *bundle, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = g_resource_lookup_data(bundle, path, 0, NULL);
    if (!bytes)
        return HTTP_FAIL(error, MHD_HTTP_NOT_FOUND, "there is no such file");
    return http_reply_bytes(request, path, bytes);
}

/* A descriptor, or -1. */
static int open_inside(const char *folder, const char *relative, guint64 *size)
{
    g_autofree char *joined = g_build_filename(folder, relative, NULL);
    g_autofree char *path = file_inside(folder, joined);
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    *size = status.st_size;
    return open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
}

/* Only what a video player asks for: FIRST- or FIRST-LAST. A server may ignore any other range. */
static bool parse_range(const char *header, guint64 size, guint64 *first, guint64 *end)
{
    if (!header || !g_regex_match_simple("^bytes=[0-9]+-[0-9]*$", header, 0, 0))
        return false;
    char *dash;
    guint64 from = g_ascii_strtoull(header + strlen("bytes="), &dash, 10);
    guint64 to = dash[1] ? g_ascii_strtoull(dash + 1, NULL, 10) : G_MAXUINT64;
    if (from >= size || to < from)
        return false;
    *first = from;
    *end = MIN(to, size - 1) + 1;
    return true;
}

bool http_reply_file(HttpRequest *request, const char *folder, const char *relative, GError **error)
{
    guint64 size = 0;
    int file = open_inside(folder, relative, &size);
    if (file < 0)
        return HTTP_FAIL(error, MHD_HTTP_NOT_FOUND, "there is no such file");
    guint64 first = 0, end = size;
    bool is_part = parse_range(http_header(request, "Range"), size, &first, &end);
    set_reply(request, is_part ? MHD_HTTP_PARTIAL_CONTENT : MHD_HTTP_OK, type_of(relative, false),
              MHD_create_response_from_fd_at_offset64(end - first, file, first));
    http_reply_header(request, "Accept-Ranges", "bytes");
    g_autofree char *range = g_strdup_printf(
        "bytes %" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, first, end - 1, size);
    if (is_part)
        http_reply_header(request, "Content-Range", range);
    return true;
}

enum MHD_Result http_send(HttpRequest *request)
{
    if (!request->reply)
        reply_bytes(request, MHD_HTTP_NO_CONTENT, PLAIN_TEXT, "", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(standing_headers); i++)
        http_reply_header(request, standing_headers[i][0], standing_headers[i][1]);
    http_offer_cookie(request);
    return MHD_queue_response(request->connection, request->status, request->reply);
}
