/* One end of a connection between client and server. A message is a line of tab-separated fields.
 * No call blocks. A link that fails, or whose peer floods it or stops reading, becomes `broken`. */
#pragma once
#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

enum { DEFAULT_PORT = 7420, LINK_BUFFER_SIZE = 32768 };

typedef struct LinkBuffer {
    char bytes[LINK_BUFFER_SIZE];
    size_t used;
} LinkBuffer;

typedef struct Link {
    int socket;
    bool open, broken;
    LinkBuffer in, out;
} Link;

typedef void LineHandler(Link *link, char *line);

/* The port that TEXT names, or -1. */
int port_parse(const char *text);
struct sockaddr_in loopback_address(int port);

/* Takes over SOCKET, which must be non-blocking. */
void link_open(Link *link, int socket);
void link_close(Link *link);

/* Queues LINE for link_flush(). */
void link_send(Link *link, const char *line);
void link_flush(Link *link);

/* Gives HANDLER each whole line that has arrived. HANDLER must not close the link. */
void link_receive(Link *link, LineHandler *handler);
