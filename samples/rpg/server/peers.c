#include "samples/rpg/server/peers.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "samples/rpg/server/rules.h"
#include "samples/rpg/shared/link.h"

enum { MAX_PEERS = 16 };

static int listener;
static Link links[MAX_PEERS];

int peers_listen(int port)
{
    struct sockaddr_in address = loopback_address(port);
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0 ||
        bind(listener, (struct sockaddr *)&address, size) < 0 || listen(listener, MAX_PEERS) < 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) < 0)
        return -1;
    return ntohs(address.sin_port);
}

static void admit(void)
{
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
    if (socket < 0)
        return;
    for (int peer = 0; peer < MAX_PEERS; peer++) {
        if (!links[peer].open) {
            link_open(&links[peer], socket);
            return;
        }
    }
    close(socket);
}

static void drop(int peer)
{
    rules_disconnect(peer);
    link_close(&links[peer]);
}

static void pass_to_rules(Link *link, char *line)
{
    rules_request((int)(link - links), line);
}

void peers_serve(int timeout_ms)
{
    struct pollfd watched[MAX_PEERS + 1] = {[MAX_PEERS] = {listener, POLLIN}};
    for (int peer = 0; peer < MAX_PEERS; peer++) {
        link_flush(&links[peer]);
        watched[peer] = (struct pollfd){links[peer].open ? links[peer].socket : -1, POLLIN};
    }
    if (poll(watched, MAX_PEERS + 1, timeout_ms) < 0)
        return;
    for (int peer = 0; peer < MAX_PEERS; peer++) {
        if (watched[peer].revents)
            link_receive(&links[peer], pass_to_rules);
        if (links[peer].broken)
            drop(peer);
    }
    if (watched[MAX_PEERS].revents)
        admit();
}

void peers_send(int peer, const char *line)
{
    if (peer >= 0 && peer < MAX_PEERS && links[peer].open)
        link_send(&links[peer], line);
}

void peers_drop_all(void)
{
    for (int peer = 0; peer < MAX_PEERS; peer++)
        if (links[peer].open)
            drop(peer);
}
