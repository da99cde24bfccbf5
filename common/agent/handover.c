#include "common/agent/handover.h"

#include "common/agent/link.h"
#include "common/session/keeper.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static int links[MAX_PROCESSES]; /* 0: not lent */
static Turns turns;
static bool has_turns;

/* What the last peer has said in its turn, without its yield. The host takes over from one that says more. */
static struct {
    char bytes[64 << 10];
    size_t size;
} said;

void handover_borrow(uint32_t processes, Descriptors *given)
{
    /* Out of the way, so that the game's own descriptors get the same numbers as without them. */
    for (size_t process = 0, next = 0; process < MAX_PROCESSES && next < given->count; process++)
        if (processes & 1U << process)
            links[process] = fcntl(given->fds[next++], F_DUPFD_CLOEXEC, KEEPER_CONTROL_FD + 1);
    descriptors_close(given);
}

void handover_give_up(void)
{
    for (int i = 0; i < MAX_PROCESSES; i++)
        if (links[i] > 0)
            close(links[i]);
    memset(links, 0, sizeof links);
}

void handover_begin(const Turns *given)
{
    turns = *given;
    has_turns = true;
}

/* Moves PARSED over whole messages, and stops at a yield that is the last. */
static bool take_yield(size_t *parsed, WireYield *yield)
{
    for (WireHeader header; *parsed + sizeof header <= said.size; *parsed += sizeof header + header.size) {
        memcpy(&header, said.bytes + *parsed, sizeof header);
        size_t end = *parsed + sizeof header + header.size;
        if (end > said.size)
            break;
        if (header.type == WIRE_YIELD && header.size == sizeof *yield && end == said.size) {
            memcpy(yield, said.bytes + end - sizeof *yield, sizeof *yield);
            said.size = *parsed;
            return true;
        }
    }
    return false;
}

/* Returns false if it is slow, long-winded or dead. The link has a timeout. */
static bool run_peer(int process)
{
    const struct {
        WireHeader header;
        WireRun run;
    } order = {{WIRE_RUN, sizeof(WireRun)}, turns_run(&turns, process)};
    said.size = 0;
    if (send(links[process], &order, sizeof order, MSG_NOSIGNAL) != sizeof order)
        return false;
    for (size_t parsed = 0; !take_yield(&parsed, &turns.of[process].yield);) {
        size_t room = sizeof said.bytes - said.size;
        ssize_t received = room ? recv(links[process], said.bytes + said.size, room, 0) : 0;
        if (received <= 0)
            return false;
        said.size += (size_t)received;
    }
    return true;
}

static void pass_on(int process, bool is_running)
{
    link_send(WIRE_PEER_SAID, &(WirePeer){(uint32_t)process, is_running}, sizeof(WirePeer), said.bytes,
              said.size);
}

static bool is_for_the_host(int process)
{
    const WireYield *yield = &turns.of[process].yield;
    if (yield->wake_ns == NEVER_NS)
        return true;
    return process == 0 ? yield->at_tick && (yield->stops || yield->now_ns >= turns.until_ns)
                        : !turns.of[process].is_lent || links[process] <= 0;
}

void handover_return(void)
{
    if (has_turns)
        link_send(WIRE_TURNS, &turns, sizeof turns, NULL, 0);
    has_turns = false;
}

static void hand_back(WireYield *yield)
{
    handover_return();
    *yield = turns.of[0].yield;
}

bool handover_yield(WireYield *yield, WireRun *run)
{
    if (!has_turns)
        return false;
    turns.of[0].yield = *yield;
    turns_note_yield(&turns, 0);
    for (int next; !is_for_the_host(next = turns_next(&turns)); turns_note_yield(&turns, next)) {
        if (next == 0) {
            *run = turns_run(&turns, 0);
            return true;
        }
        if (!run_peer(next)) {
            hand_back(yield);
            pass_on(next, true);
            return false;
        }
        pass_on(next, false);
    }
    hand_back(yield);
    return false;
}
