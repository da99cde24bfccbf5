/* Bytes from a client, into a results service of its own on loopback. Most changes to a request would spoil
 * its Content-Length, so one that begins with { is the body of an upload. */
#include "tests/fuzz/fuzz.h"
#include "tools/service/service.h"

#define UPLOAD                                                                       \
    "POST /api/runs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer sesame\r\n" \
    "Connection: close\r\nContent-Length: %zu\r\n\r\n"

static void forget(const char *line)
{
}

static const char *start_service(void)
{
    static Service service;
    static HttpServer *server;
    service.config = fuzz_config();
    service.files = g_build_filename(service.config->root, "files", NULL);
    service.outbox = outbox_start(service.config, forget);
    server = http_server_start(&(HttpOptions){.token = "sesame", .routes = service_routes, .user = &service},
                               NULL);
    return http_server_url(server);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *url;
    url = url ?: start_service();
    g_autoptr(GString) request = g_string_new(NULL);
    bool is_upload = size && *bytes == '{';
    if (is_upload)
        g_string_printf(request, UPLOAD, size);
    g_string_append_len(request, (const char *)bytes, (gssize)size);
    g_autoptr(GSocketClient) client = g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
    g_autoptr(GSocketConnection) connection = g_socket_client_connect_to_uri(client, url, 0, NULL, NULL);
    GSocket *socket = g_socket_connection_get_socket(connection);
    g_socket_send(socket, request->str, request->len, NULL, NULL);
    if (!is_upload)
        g_socket_shutdown(socket, FALSE, TRUE, NULL);
    for (char reply[4096]; g_socket_receive(socket, reply, sizeof reply, NULL, NULL) > 0;)
        continue;
    return 0;
}
