/* One program under its keeper, and the host's end of its wire. Host only; the session's own. */
#pragma once
#include "common/descriptors.h"
#include "common/session/command.h"
#include "common/session/keeper.h"
#include "common/wire.h"

typedef struct Process {
    int index;
    const char *prefix; /* of its paths */
    char *program;
    GPid keeper, command;
    GPid pid; /* of whoever claimed the link; 0 until then */
    int link_fd, log_fd, keeper_fd;
    GByteArray *outgoing, *incoming;
    size_t incoming_read;
    GString *log_line;
    GPtrArray *paths; /* by wire id */

    bool stopped;   /* it waits for a message */
    bool has_links; /* of the others, from WIRE_LEND */
    bool input_pending;
    bool handles_gm;
    bool is_dropped;
    int command_status; /* as from wait(); -1 while the command runs */
} Process;

/* One that has no program behind it yet. */
Process *process_new(int index, const char *program);

/* Turns a stopped process into a mould, as in wire_fork.h, and takes its SOCKETS, which the caller closes.
 * Returns false if it cannot be forked. */
bool process_become_mould(Process *process, Descriptors *sockets);

/* Puts a fork of MOULD, with these SOCKETS, behind PROCESS, which has no program. It is there once
 * process_await_cast() has returned true. */
bool process_order_cast(Process *process, const Process *mould, const Descriptors *sockets);
bool process_await_cast(Process *process, const Process *mould);

/* Returns NULL and sets ERROR if even the keeper cannot be started. */
Process *process_spawn(int index, const Command *command, char *const *env, const WireSettings *settings,
                       const char *scratch, GError **error);

/* Asks for its end; the next two wait for it. Only a drop leaves the scratch folder to the others. */
void process_end(Process *process);
void process_drop(Process *process);
void process_free(Process *process);

void process_queue(Process *process, WireType type, const void *payload, size_t size);
void process_flush(Process *process);

/* Reads what has arrived on the link, without waiting. Returns how many bytes. */
size_t process_receive(Process *process);

/* As if these bytes had arrived on it. */
void process_take_in(Process *process, const void *bytes, size_t size);

/* The next whole message's payload, or NULL. It lasts until the next receive, and is not aligned. */
const char *process_next_message(Process *process, WireHeader *header);

/* How long its main thread has waited for a processor in all, or -1. */
int64_t process_starved_us(const Process *process);

/* Whether its command, or anything that this started, has opened a socket. */
bool process_has_socket(const Process *process);

/* "the game", "the server" or "client 2". */
const char *process_title(int index);

/* One line for each of COUNT return addresses in the stopped process PID. The caller frees it. */
char *backtrace_describe(GPid pid, const uint64_t *addresses, size_t count);
