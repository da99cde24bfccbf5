/* Waits with a timeout for what its first argument names, and publishes whether it came.
 *   call PORT          an answer from a program that the test runs
 *   child              the end of a process that takes 0.3 s
 *   timerfd            a timer of 0.4 s; it then counts that timer's periods with blocking reads */
#include "program.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

static int call(const char *port)
{
    struct sockaddr_in address = {AF_INET, htons((uint16_t)strtol(port, NULL, 10)), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    return connect(fd, (struct sockaddr *)&address, sizeof address) == 0 && write(fd, "?", 1) == 1 ? fd : -1;
}

static int start_child(void)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    if (fork() == 0)
        _exit(usleep(300000));
    close(ends[1]);
    return ends[0];
}

static int start_timer(void)
{
    const struct timespec period = {.tv_nsec = 400000000};
    int fd = timerfd_create(CLOCK_MONOTONIC, 0);
    return timerfd_settime(fd, 0, &(struct itimerspec){period, period}, NULL) == 0 ? fd : -1;
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    program_frame(renderer, NULL);
    bool is_timer = strcmp(argv[1], "timerfd") == 0;
    Uint32 start = SDL_GetTicks();
    int fd = is_timer ? start_timer() : argc > 2 ? call(argv[2]) : start_child();
    bool has_come = poll(&(struct pollfd){fd, POLLIN}, 1, is_timer ? 1000 : 60000) == 1;
    if (argc > 2 && read(fd, &(char){0}, 1) != 1)
        return 1;
    for (uint64_t periods = 0, more; is_timer && periods < 100; periods += more)
        if (read(fd, &more, sizeof more) != sizeof more)
            return 1;
    for (Uint32 took = SDL_GetTicks() - start; program_frame(renderer, NULL);) {
        retake_bool("has_come", has_come);
        retake_int("took", took);
    }
    return 0;
}
