/* Counts frames, and on the tenth ends as its argument says. */
#include "common/wire.h"
#include "program.h"

#include <signal.h>
#include <unistd.h>

__attribute__((noinline)) static void fall_over(void)
{
    raise(SIGSEGV);
    puts("still here");
}

static void start_daemon(void)
{
    int channel[2];
    pid_t daemon_pid = 0;
    if (pipe(channel) == 0 && fork() == 0) {
        daemon_pid = setsid() > 0 ? fork() : -1;
        while (daemon_pid == 0)
            pause();
        _exit(write(channel[1], &daemon_pid, sizeof daemon_pid) < 0);
    }
    if (read(channel[0], &daemon_pid, sizeof daemon_pid) > 0)
        retake_int("daemon", daemon_pid);
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    for (int frame = 1; program_frame(renderer, NULL); frame++) {
        retake_int("frame", frame);
        const char *how = frame == 10 && argc > 1 ? argv[1] : "";
        if (strcmp(how, "crash") == 0)
            fall_over();
        if (strcmp(how, "daemon") == 0)
            start_daemon();
        if (strcmp(how, "nonsense") == 0 && write(200, "not a message at all", 20) < 0)
            return 1;
        /* A backtrace message of signal 11, and then the start of one of no known kind. */
        if (strcmp(how, "last_words") == 0 &&
            write(200, (uint32_t[]){WIRE_BACKTRACE, 8, SIGSEGV, 0, 999, 999}, 24) < 0)
            return 1;
        if (strcmp(how, "exit") == 0)
            return puts("goodbye") ? 7 : 1;
        for (volatile bool spinning = strcmp(how, "hang") == 0; spinning;)
            continue;
    }
    return 0;
}
