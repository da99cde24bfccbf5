#include "common/session/port.h"

#include <glib.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

char *port_substitute(const char *text, int port)
{
    g_autofree char *digits = g_strdup_printf("%d", port);
    GString *result = g_string_new(text);
    g_string_replace(result, "{port}", digits, 0);
    return g_string_free(result, FALSE);
}

static int held_ports[UINT16_MAX + 1];

int port_reserve(void)
{
    for (;;) {
        struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
        socklen_t size = sizeof address;
        int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        bool found = bind(fd, (struct sockaddr *)&address, size) == 0 &&
                     getsockname(fd, (struct sockaddr *)&address, &size) == 0;
        close(fd);
        if (!found || g_atomic_int_compare_and_exchange(&held_ports[ntohs(address.sin_port)], 0, 1))
            return found ? ntohs(address.sin_port) : 0;
    }
}

void port_release(int port)
{
    g_atomic_int_set(&held_ports[port], 0);
}
