/* A small web server on libmicrohttpd: a table of routes behind one set of checks. Host only.
 * Each connection has a thread, so handlers run side by side and may block.
 *
 * A request reaches its handler only if
 * - on loopback, its Host is a loopback name, which defeats DNS rebinding;
 * - its Origin, if it has one, is this server;
 * - it has the token, where one is needed: as `Authorization: Bearer`, as `?token=`, or as the cookie that
 *   the latter sets. Anything but GET and HEAD needs it, and so does everything off loopback. */
#pragma once
#include "common/json_file.h"

#include <gio/gio.h>

typedef struct HttpRequest HttpRequest;

/* Replies with one of http_reply_*() and returns true (204 if it made no reply), or sets ERROR. That is sent
 * as {"error": MESSAGE}, with the code of an HTTP_ERROR, 400 for ERROR_USAGE, and otherwise 500. */
typedef bool HttpHandler(HttpRequest *request, void *user, GError **error);

#define HTTP_ERROR g_quark_from_static_string("retake-http")
#define HTTP_FAIL(error, status, ...) (g_set_error((error), HTTP_ERROR, (status), __VA_ARGS__), false)

typedef struct HttpRoute {
    const char *method;  /* GET also answers HEAD */
    const char *pattern; /* such as /runs/:run/files/:path*; a name with a star takes the rest of the path */
    HttpHandler *handler;
    size_t max_body; /* bytes; a longer body gets 413 */
} HttpRoute;

typedef struct HttpOptions {
    const char *address;     /* a numeric one; NULL is 127.0.0.1 */
    int port;                /* 0 takes a free one */
    const char *token;       /* required */
    bool reads_need_token;   /* on loopback too */
    const char *public_url;  /* of a proxy in front, whose requests all need the token; may be NULL */
    const HttpRoute *routes; /* the first that matches wins; ends with a NULL method */
    void *user;
} HttpOptions;

typedef struct HttpServer HttpServer;

/* Returns NULL and sets ERROR if it cannot listen. OPTIONS' pointers must outlive the server. */
HttpServer *http_server_start(const HttpOptions *options, GError **error);

/* Waits for the handlers that are running. */
void http_server_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_stop)

/* Such as http://127.0.0.1:8080, without a slash. */
const char *http_server_url(const HttpServer *server);

/* A token that cannot be guessed. The caller frees it. */
char *http_token_new(void);

/* Whether NAME is "localhost" or an address on loopback. */
bool host_is_loopback(const char *name);

/* What the request owns lasts until its handler returns. */

/* The part of the path that the pattern calls NAME, else that member of the query, else NULL. Decoded. */
const char *http_argument(const HttpRequest *request, const char *name);
const char *http_header(const HttpRequest *request, const char *name);
const GByteArray *http_body(const HttpRequest *request);

/* The body as a JSON object or array. Returns NULL and sets ERROR if it is neither. */
json_t *http_json(HttpRequest *request, GError **error);

/* Takes JSON. Always true. */
bool http_reply_json(HttpRequest *request, int status, json_t *json);

/* BYTES that the program trusts, typed by the extension of NAME. Always true. */
bool http_reply_bytes(HttpRequest *request, const char *name, GBytes *bytes);

/* The GResource at PATH, typed by its extension. Pages may load only this server's scripts. */
bool http_reply_resource(HttpRequest *request, GResource *bundle, const char *path, GError **error);

/* The file RELATIVE under FOLDER, or the Range that was asked for; 404 if the path leads outside FOLDER.
 * Files are not trusted: anything but a picture or a video is sent as plain text. */
bool http_reply_file(HttpRequest *request, const char *folder, const char *relative, GError **error);

/* Adds a header to the reply that was made. */
void http_reply_header(HttpRequest *request, const char *name, const char *value);
