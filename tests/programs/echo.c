/* `echo server|client tcp|udp|epoll|bulk|burst PORT`: the client times five round trips with blocking calls.
 */
#include "program.h"

#include <arpa/inet.h>
#include <sys/epoll.h>
#include <unistd.h>

/* More than both sockets' buffers hold. */
static char bulk[24 << 20];

static void serve_packets(int fd)
{
    struct sockaddr from;
    socklen_t from_size = sizeof from;
    for (char byte; recvfrom(fd, &byte, 1, 0, &from, &from_size) == 1;)
        sendto(fd, &byte, 1, 0, &from, from_size);
}

static void serve_stream(int listener, const char *kind, size_t size)
{
    listen(listener, 1);
    int fd = accept(listener, NULL, NULL), watcher = epoll_create1(0);
    struct epoll_event event = {EPOLLIN};
    epoll_ctl(watcher, EPOLL_CTL_ADD, fd, &event);
    for (;;) {
        while (strcmp(kind, "epoll") == 0 && epoll_wait(watcher, &event, 1, 50) == 0)
            continue;
        if (recv(fd, bulk, size, MSG_WAITALL) != (ssize_t)size || write(fd, &bulk[size - 1], 1) != 1)
            break;
    }
    retake_bool("saw_close", true);
    close(fd);
    for (;;)
        sleep(1);
}

static void ask(int fd, size_t size, size_t piece)
{
    SDL_Renderer *renderer = program_open();
    Uint32 start = SDL_GetTicks();
    char answers[6] = "";
    for (int i = 0; i < 5; i++) {
        bulk[size - 1] = (char)('a' + i);
        for (size_t sent = 0; sent < size; sent += piece)
            if (send(fd, bulk + sent, piece, 0) != (ssize_t)piece)
                exit(1);
        if (read(fd, &answers[i], 1) != 1)
            exit(1);
    }
    close(fd);
    for (Uint32 took = SDL_GetTicks() - start; program_frame(renderer, NULL);) {
        retake_int("took", took);
        retake_string("answers", answers);
    }
}

int main(int argc, char **argv)
{
    bool is_udp = strcmp(argv[2], "udp") == 0, is_burst = strcmp(argv[2], "burst") == 0;
    size_t size = strcmp(argv[2], "bulk") == 0 ? sizeof bulk : is_burst ? 300 : 1;
    struct sockaddr_in address = {AF_INET, htons((uint16_t)atoi(argv[3])), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, is_udp ? SOCK_DGRAM : SOCK_STREAM, 0);
    bool is_client = strcmp(argv[1], "client") == 0;
    if ((is_client ? connect : bind)(fd, (struct sockaddr *)&address, sizeof address) != 0)
        return 1;
    if (is_client)
        ask(fd, size, is_burst ? 1 : size);
    else if (is_udp)
        serve_packets(fd);
    else
        serve_stream(fd, argv[2], size);
    return 0;
}
