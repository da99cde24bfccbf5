/* The keeper: a small process between the host and each program. It ends everything that the program
 * started, and removes the scratch folder, when the host closes its socket or dies. A byte from the host
 * spares the folder, for the programs that go on.
 *
 * Usage: retake-keeper SCRATCH CWD PROGRAM ARGV0 [ARGUMENT...] */
#pragma once
#include <stdint.h>

/* SCRATCH has a link to it, since Retake's own folder may have a space in its name. */
#define AGENT_FILE "retake-agent.so"

/* High, so that a wrapper script's redirections leave them alone. */
enum { KEEPER_LINK_FD = 200, KEEPER_SETTINGS_FD, KEEPER_CONTROL_FD };

typedef enum KeeperNews {
    KEEPER_STARTED,
    KEEPER_CANNOT_START, /* status: errno */
    KEEPER_COMMAND_ENDED,
    KEEPER_ORPHAN_ENDED,
    KEEPER_ALL_ENDED,
} KeeperNews;

typedef struct KeeperReport {
    int32_t news;
    int32_t pid;
    int32_t status; /* as from wait() */
} KeeperReport;
