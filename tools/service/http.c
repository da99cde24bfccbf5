/* Listening, and taking a request to its handler. */
#include "common/error.h"
#include "tools/service/http_internal.h"

#include <fcntl.h>

enum { MAX_CONNECTIONS = 256, IDLE_SECONDS = 120, BACKLOG = 128 };

const char *http_argument(const HttpRequest *request, const char *name)
{
    return g_hash_table_lookup(request->captures, name)
               ?: MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

const char *http_header(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const GByteArray *http_body(const HttpRequest *request)
{
    return request->body;
}

json_t *http_json(HttpRequest *request, GError **error)
{
    json_error_t problem;
    if (!request->json)
        request->json = json_loadb((const char *)request->body->data ?: "", request->body->len, 0, &problem);
    if (!request->json)
        g_set_error(error, HTTP_ERROR, MHD_HTTP_BAD_REQUEST, "the body is not JSON: line %d: %s",
                    problem.line, problem.text);
    return request->json;
}

static bool match_path(const char *pattern, const char *path, GHashTable *captures)
{
    g_hash_table_remove_all(captures);
    while (*pattern) {
        if (*pattern != ':') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t name_length = strcspn(++pattern, "/*");
        bool takes_rest = pattern[name_length] == '*';
        size_t length = strcspn(path, takes_rest ? "" : "/");
        if (!length)
            return false;
        g_hash_table_insert(captures, g_strndup(pattern, name_length), g_strndup(path, length));
        pattern += name_length + takes_rest;
        path += length;
    }
    return !*path;
}

static bool find_route(HttpRequest *request, const char *path, GError **error)
{
    bool path_is_known = false;
    for (const HttpRoute *route = request->server->options.routes; route->method; route++) {
        if (!match_path(route->pattern, path, request->captures))
            continue;
        path_is_known = true;
        if (g_str_equal(route->method, request->method)) {
            request->route = route;
            return true;
        }
    }
    return path_is_known
               ? HTTP_FAIL(error, MHD_HTTP_METHOD_NOT_ALLOWED, "%s is not allowed here", request->method)
               : HTTP_FAIL(error, MHD_HTTP_NOT_FOUND, "there is nothing at %s", path);
}

static bool check_size(const HttpRequest *request, guint64 size, GError **error)
{
    return size <= request->route->max_body ||
           HTTP_FAIL(error, MHD_HTTP_CONTENT_TOO_LARGE, "the body may have at most %zu bytes",
                     request->route->max_body);
}

static HttpRequest *request_new(const HttpServer *server, struct MHD_Connection *connection,
                                const char *method)
{
    HttpRequest *request = g_new0(HttpRequest, 1);
    request->server = server;
    request->connection = connection;
    request->method = g_str_equal(method, "HEAD") ? "GET" : method;
    request->captures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    request->body = g_byte_array_new();
    return request;
}

static void on_completed(void *server, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why)
{
    HttpRequest *request = g_steal_pointer(state);
    if (!request)
        return;
    g_hash_table_unref(request->captures);
    g_byte_array_unref(request->body);
    json_decref(request->json);
    g_clear_error(&request->refusal);
    g_clear_pointer(&request->reply, MHD_destroy_response);
    g_free(request);
}

static enum MHD_Result answer(HttpRequest *request)
{
    if (!request->refusal)
        request->route->handler(request, request->server->options.user, &request->refusal);
    if (request->refusal)
        http_reply_error(request, request->refusal);
    return http_send(request);
}

/* Called once for the headers, once for each piece of the body, and once at its end. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece, size_t *size,
                                  void **state)
{
    HttpRequest *request = *state;
    if (!request) {
        *state = request = request_new(server, connection, method);
        guint64 announced = g_ascii_strtoull(http_header(request, "Content-Length") ?: "0", NULL, 10);
        GError **refusal = &request->refusal;
        bool is_welcome = http_admit(request, refusal) && find_route(request, path, refusal) &&
                          check_size(request, announced, refusal);
        return is_welcome ? MHD_YES : answer(request);
    }
    if (!*size)
        return answer(request);
    if (!request->refusal && check_size(request, request->body->len + *size, &request->refusal))
        g_byte_array_append(request->body, (const guint8 *)piece, *size);
    *size = 0;
    return MHD_YES;
}

/* Binding here, and not in the library, gives errors that say why. */
static GSocket *listen_on(GInetAddress *address, int port, GError **error)
{
    g_autoptr(GSocketAddress) place = g_inet_socket_address_new(address, port);
    g_autoptr(GSocket) socket =
        g_socket_new(g_inet_address_get_family(address), G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
    if (!socket || !g_socket_bind(socket, place, true, error))
        return NULL;
    g_socket_set_listen_backlog(socket, BACKLOG);
    return g_socket_listen(socket, error) ? g_steal_pointer(&socket) : NULL;
}

static void name_server(HttpServer *server, GSocket *socket, const char *address)
{
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    int port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    server->url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, address, port, "", NULL, NULL);
    /* A browser shares cookies among the ports of a host. */
    server->cookie = g_strdup_printf("retake-token-%d", port);
    if (server->options.public_url)
        g_uri_split_network(server->options.public_url, G_URI_FLAGS_NONE, NULL, &server->public_host, NULL,
                            NULL);
}

HttpServer *http_server_start(const HttpOptions *options, GError **error)
{
    const char *name = options->address ?: "127.0.0.1";
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(name);
    if (!address || options->port < 0 || options->port > G_MAXUINT16) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                    "cannot listen on %s, port %d: give a numeric address and a port up to 65535", name,
                    options->port);
        return NULL;
    }
    g_autoptr(GSocket) socket = listen_on(address, options->port, error);
    if (!socket)
        return NULL;
    g_autoptr(HttpServer) server = g_new0(HttpServer, 1);
    server->options = *options;
    server->is_on_loopback = g_inet_address_get_is_loopback(address);
    name_server(server, socket, name);
    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL, on_request,
        server, MHD_OPTION_LISTEN_SOCKET, fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0),
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server, MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    if (!server->daemon)
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot start the web server");
    return server->daemon ? g_steal_pointer(&server) : NULL;
}

void http_server_stop(HttpServer *server)
{
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_free(server->url);
    g_free(server->public_host);
    g_free(server->cookie);
    g_free(server);
}

const char *http_server_url(const HttpServer *server)
{
    return server->url;
}
