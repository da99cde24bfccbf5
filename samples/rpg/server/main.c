/* The server of Ratford, the sample game: one thread that serves its clients between world ticks. */
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "samples/rpg/server/peers.h"
#include "samples/rpg/server/rules.h"
#include "samples/rpg/shared/link.h"

enum { TICK_MS = 50 };

static volatile sig_atomic_t stopping;

static void stop(int signal_number)
{
    stopping = true;
}

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void run(void)
{
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    int64_t next_tick_ms = now_ms();
    while (!stopping) {
        int64_t now = now_ms();
        for (; next_tick_ms <= now; next_tick_ms += TICK_MS)
            rules_tick(TICK_MS);
        peers_serve((int)(next_tick_ms - now));
    }
    peers_drop_all();
}

int main(int argc, char **argv)
{
    int port = DEFAULT_PORT;
    bool gm_allowed = false, understood = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--port") == 0 && i + 1 < argc)
            port = port_parse(argv[++i]);
        else if (strcmp(argv[i], "--gm") == 0)
            gm_allowed = true;
        else
            understood = false;
    }
    if (!understood || port < 0) {
        fputs("usage: rpg-server [--port N] [--gm]\n", stderr);
        return 2;
    }
    if (!rules_load(gm_allowed))
        return 1;
    int bound_port = peers_listen(port);
    if (bound_port < 0) {
        fprintf(stderr, "rpg-server: cannot listen on port %d: %s\n", port, strerror(errno));
        return 1;
    }
    printf("listening on %d\n", bound_port);
    fflush(stdout);
    run();
    return 0;
}
