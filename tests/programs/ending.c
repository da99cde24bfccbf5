/* Counts frames, and on the tenth ends as its argument says. */
#include "common/wire.h"
#include "program.h"

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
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

/* A frame of 0.2 s takes ten times as long, on one processor with nine rivals. */
static void starve(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    bool is_rival = false;
    for (int i = 0; i < 9 && !is_rival; i++)
        is_rival = fork() == 0;
    for (struct rusage used = {0}; used.ru_utime.tv_usec + used.ru_stime.tv_usec < 200000;)
        getrusage(RUSAGE_SELF, &used);
    if (is_rival)
        _exit(0);
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    for (int frame = 1; program_frame(renderer, NULL); frame++) {
        retake_int("frame", frame);
        const char *how = frame == 10 && argc > 1 ? argv[1] : "";
        if (strcmp(how, "crash") == 0)
            fall_over();
        if (strcmp(how, "starve") == 0)
            starve();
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
