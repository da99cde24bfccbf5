/* `tally server|client tcp|udp PORT`: the server adds up the digits that its clients press, and reports the
 * sum more often than they look, so some reports always lie unread. They print it too. X hangs up, R
 * adds 1 and soon makes the client execute itself again, 8 crashes the server and 9 hangs it. The server uses
 * epoll, and notes each launch in the file $LAUNCHES. */
#include "program.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { MAX_PEERS = 2, REPORT_MS = 7, CRASH = 8, HANG = 9, FRAMES_TO_RESTART = 5 };

typedef struct Report {
    int number, sum;
} Report;

typedef struct Peer {
    int fd;
    struct sockaddr_in address;
    Report report;
} Peer;

static Peer peers[MAX_PEERS];
static int peer_count, sum, hangups, link_fd;
static char **arguments;

static void watch(int watcher, int fd)
{
    epoll_ctl(watcher, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
}

/* A client's first byte is 0. */
static void hear(int fd)
{
    char digit;
    struct sockaddr_in from = {0};
    if (recvfrom(fd, &digit, 1, 0, (struct sockaddr *)&from, &(socklen_t){sizeof from}) != 1) {
        hangups++;
        close(fd);
    } else if (digit == CRASH) {
        abort();
    } else if (digit) {
        for (volatile bool hangs = digit == HANG; hangs;)
            continue;
        sum += digit;
    } else if (peer_count < MAX_PEERS) {
        peers[peer_count++] = (Peer){fd, from};
    }
}

static void serve(bool is_udp)
{
    int watcher = epoll_create1(0);
    watch(watcher, link_fd);
    for (struct epoll_event event;;) {
        if (epoll_wait(watcher, &event, 1, REPORT_MS) != 1) {
            for (Peer *peer = peers; peer < peers + peer_count; peer++) {
                peer->report = (Report){peer->report.number + 1, sum};
                sendto(peer->fd, &peer->report, sizeof(Report), MSG_NOSIGNAL,
                       (struct sockaddr *)&peer->address, is_udp ? sizeof peer->address : 0);
            }
        } else if (event.data.fd == link_fd && !is_udp) {
            watch(watcher, accept(link_fd, NULL, NULL));
        } else {
            hear(event.data.fd);
        }
        retake_int("hangups", hangups);
        retake_int("total", sum);
        retake_bool("has_home", access(getenv("HOME"), W_OK) == 0);
    }
}

static int frames_left = -1;

static void on_event(const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : 0;
    if (key == SDLK_x)
        close(link_fd);
    else if (key == SDLK_r && send(link_fd, &(char){1}, 1, 0) == 1)
        frames_left = FRAMES_TO_RESTART;
    else if (key)
        send(link_fd, &(char){(char)(key - SDLK_0)}, 1, 0);
}

static void play(void)
{
    SDL_Renderer *renderer = program_open();
    fcntl(link_fd, F_SETFL, O_NONBLOCK);
    send(link_fd, "", 1, 0);
    Report last = {0};
    for (int lost = 0, printed = -1; program_frame(renderer, on_event);) {
        if (frames_left-- == 0)
            execle(arguments[0], arguments[0], arguments[1], arguments[2], arguments[3], NULL, environ);
        for (Report report; recv(link_fd, &report, sizeof report, 0) == sizeof report; last = report)
            lost += report.number != last.number + 1;
        retake_int("lost", lost);
        retake_int("sum", last.sum);
        if (printed != last.sum)
            printf("the sum is %d.\n", printed = last.sum);
    }
}

int main(int argc, char **argv)
{
    bool is_udp = strcmp(argv[2], "udp") == 0, is_client = strcmp(argv[1], "client") == 0;
    struct sockaddr_in address = {
        AF_INET, htons((uint16_t)strtol(argv[3], NULL, 10)), {htonl(INADDR_LOOPBACK)}};
    arguments = argv;
    link_fd = socket(AF_INET, (is_udp ? SOCK_DGRAM : SOCK_STREAM) | SOCK_CLOEXEC, 0);
    if ((is_client ? connect : bind)(link_fd, (struct sockaddr *)&address, sizeof address) != 0)
        return 1;
    if (is_client) {
        play();
        return 0;
    }
    program_note_launch();
    listen(link_fd, MAX_PEERS);
    serve(is_udp);
}
