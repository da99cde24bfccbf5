/* Bytes from a client, into a results service of its own on loopback. */
#include "common/work_folder.h"
#include "tests/fuzz/fuzz.h"
#include "tools/service/service.h"

static void forget(const char *line)
{
}

static const char *start_service(void)
{
    static WorkFolder *folder;
    static Service service;
    static HttpServer *server;
    folder = work_folder_new(NULL);
    service.config = config_parse(folder->path, "game: {command: game}", NULL);
    service.files = g_build_filename(folder->path, "files", NULL);
    service.outbox = outbox_start(service.config, forget);
    server = http_server_start(&(HttpOptions){.token = "sesame", .routes = service_routes, .user = &service},
                               NULL);
    return http_server_url(server);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *url;
    url = url ?: start_service();
    g_autoptr(GSocketClient) client = g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
    g_autoptr(GSocketConnection) connection = g_socket_client_connect_to_uri(client, url, 0, NULL, NULL);
    GSocket *socket = g_socket_connection_get_socket(connection);
    g_socket_send(socket, (const char *)bytes, size, NULL, NULL);
    g_socket_shutdown(socket, FALSE, TRUE, NULL);
    for (char reply[4096]; g_socket_receive(socket, reply, sizeof reply, NULL, NULL) > 0;)
        continue;
    return 0;
}
