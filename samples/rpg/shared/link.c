#include "samples/rpg/shared/link.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

int port_parse(const char *text)
{
    char *end;
    long port = strtol(text, &end, 10);
    return *text && !*end && port >= 0 && port <= UINT16_MAX ? (int)port : -1;
}

struct sockaddr_in loopback_address(int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

void link_open(Link *link, int socket)
{
    *link = (Link){.socket = socket, .open = true};
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

void link_close(Link *link)
{
    if (link->open)
        close(link->socket);
    link->open = link->broken = false;
}

static void discard(LinkBuffer *buffer, size_t size)
{
    buffer->used -= size;
    memmove(buffer->bytes, buffer->bytes + size, buffer->used);
}

void link_send(Link *link, const char *line)
{
    LinkBuffer *out = &link->out;
    if (out->used + strlen(line) >= sizeof out->bytes) {
        link->broken = true;
        return;
    }
    for (; *line; line++)
        out->bytes[out->used++] = *line == '\n' ? (char)' ' : *line;
    out->bytes[out->used++] = '\n';
}

void link_flush(Link *link)
{
    if (!link->open || link->out.used == 0)
        return;
    ssize_t sent = send(link->socket, link->out.bytes, link->out.used, MSG_NOSIGNAL);
    if (sent >= 0)
        discard(&link->out, sent);
    else if (errno != EAGAIN)
        link->broken = true;
}

void link_receive(Link *link, LineHandler *handler)
{
    LinkBuffer *in = &link->in;
    ssize_t got = recv(link->socket, in->bytes + in->used, sizeof in->bytes - in->used, 0);
    if (got <= 0) {
        link->broken |= got == 0 || errno != EAGAIN;
        return;
    }
    in->used += got;
    char *line = in->bytes;
    for (char *end; (end = memchr(line, '\n', in->bytes + in->used - line)); line = end + 1) {
        *end = '\0';
        handler(link, line);
    }
    discard(in, line - in->bytes);
    link->broken |= in->used == sizeof in->bytes;
}
