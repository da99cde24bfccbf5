/* Runs one process at a time, in the order of turns.h. */
#include "common/session/share.h"

#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

/* A slow frame is not made up for by rushing the next ones. */
enum { MAX_PACING_DEBT_US = 100000 };

static bool read_link(Session *session, Process *process)
{
    size_t size = process_receive(process);
    if (size)
        session_read_messages(session, process);
    return size > 0;
}

static void end_by_status(Session *session, Process *process, int status)
{
    while (read_link(session, process))
        continue;
    if (status != 0)
        sanitizer_end_if_reported(session, process);
    /* A shell reports its command's fatal signal as a status above 128. */
    bool by_shell = WIFEXITED(status) && WEXITSTATUS(status) > 128 && WEXITSTATUS(status) < 128 + SIGRTMIN;
    int signal_number = by_shell ? WEXITSTATUS(status) - 128 : WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number)
        session_end(session, process, ENDING_CRASHED, signal_number, "crashed (%s)",
                    g_strsignal(signal_number));
    else
        session_end(session, process, ENDING_EXITED, WEXITSTATUS(status), "exited with status %d",
                    WEXITSTATUS(status));
}

static void read_keeper(Session *session, Process *process)
{
    KeeperReport report;
    if (recv(process->keeper_fd, &report, sizeof report, MSG_DONTWAIT) != sizeof report) {
        end_by_status(session, process, W_EXITCODE(0, SIGKILL));
        return;
    }
    if (report.news == KEEPER_STARTED)
        process->command = report.pid;
    if (report.news == KEEPER_CANNOT_START) {
        session_end(session, process, ENDING_BROKEN, 0, "cannot be started: %s", g_strerror(report.status));
        return;
    }
    if (report.news == KEEPER_COMMAND_ENDED || (process->pid && report.pid == process->pid))
        process->command_status = report.status;
    /* A wrapper may end and leave the game running, or yet to start. */
    bool game_is_gone = process->pid && process->command_status >= 0 && kill(process->pid, 0) != 0;
    if (game_is_gone || report.news == KEEPER_ALL_ENDED)
        end_by_status(session, process, process->command_status);
}

void session_listen(Session *session, int timeout_ms)
{
    enum { LINK, LOG, KEEPER, CHANNELS };
    struct pollfd sources[MAX_PROCESSES][CHANNELS];
    Process *owners[MAX_PROCESSES];
    size_t count = 0;
    for (int i = 0; i < MAX_PROCESSES; i++) {
        Process *process = owners[count] = session->processes[i];
        if (!process || process->is_dropped)
            continue;
        /* News of a lent process, even of its end, comes in order through the first client. */
        bool is_lent = session->turns.of[i].is_lent;
        sources[count][LINK] = (struct pollfd){is_lent ? -1 : process->link_fd, POLLIN};
        sources[count][LOG] = (struct pollfd){process->log_fd, POLLIN};
        sources[count++][KEEPER] =
            (struct pollfd){is_lent || session->outcome.ending ? -1 : process->keeper_fd, POLLIN};
    }
    if (poll(sources[0], count * CHANNELS, timeout_ms) <= 0)
        return;
    int tick_before = session->tick;
    for (size_t i = 0; i < count; i++) {
        /* What a process printed in a tick comes before that tick's end. */
        if (sources[i][LOG].revents)
            session_read_log(session, owners[i]);
        if (sources[i][LINK].revents)
            read_link(session, owners[i]);
        if (sources[i][KEEPER].revents)
            read_keeper(session, owners[i]);
    }
    if (session->tick > tick_before)
        session->progress_us = g_get_monotonic_time();
}

void session_drop(Session *session, int client)
{
    share_leave(session);
    process_drop(session->processes[client]);
    Turn *turn = &session->turns.of[client];
    turn->is_scheduled = false;
    turn->yield.sent = true; /* its sockets have closed */
    turns_note_yield(&session->turns, client);
}

bool session_resume(Session *session, Process *process, WireRun run)
{
    process_queue(process, WIRE_RUN, &run, sizeof run);
    process->stopped = false;
    process_flush(process);
    session_await(session, process);
    turns_note_yield(&session->turns, process->index);
    return !session->outcome.ending;
}

void session_set_paced(Session *session, bool paced)
{
    const Process *server = session->processes[PROCESS_SERVER];
    session->paced = paced || (server && !session->turns.of[PROCESS_SERVER].is_scheduled) ||
                     session->options.config->server_is_external;
}

static void keep_pace(Session *session)
{
    int64_t game_us = session->now_ns / 1000;
    int64_t ahead_us = session->pace_origin_us + game_us - g_get_monotonic_time();
    if (ahead_us < -MAX_PACING_DEBT_US || ahead_us > G_USEC_PER_SEC)
        session->pace_origin_us -= ahead_us;
    else if (ahead_us > 0)
        g_usleep((gulong)ahead_us);
}

static bool take_turns(Session *session, int64_t until_ns)
{
    Process *lead = session->processes[0];
    Turns *turns = &session->turns;
    int first_tick = session->tick;
    session->progress_us = g_get_monotonic_time();
    while (session_check_watchdog(session, lead)) {
        int next = turns_next(turns);
        bool between_ticks = next == 0 && turns->of[0].yield.at_tick;
        if (between_ticks && session->tick > first_tick &&
            (turns->of[0].yield.stops || session->now_ns >= until_ns))
            return true;
        if (turns->of[next].yield.wake_ns == NEVER_NS) {
            session_end(session, lead, ENDING_HUNG, 0,
                        "hung: it waits for the network, and nothing will come");
            break;
        }
        if (between_ticks)
            relay_follow_file(session);
        if (between_ticks && session->paced)
            keep_pace(session);
        turns->until_ns = session->paced || relay_reads_client_log(session) ? session->now_ns : until_ns;
        if (next == 0)
            handover_offer(session);
        session_resume(session, session->processes[next], turns_run(turns, next));
        handover_end(session);
    }
    return false;
}

bool session_run(Session *session, int64_t until_ns)
{
    if (share_run(session, until_ns))
        return true;
    bool goes_on = take_turns(session, until_ns);
    share_note_ran(session);
    return goes_on;
}

bool session_run_at_most(Session *session, int64_t until_ns, uint32_t ticks)
{
    session_send(session, 0, WIRE_STOP_AFTER, &ticks, sizeof ticks);
    bool goes_on = session_run(session, until_ns);
    session_send(session, 0, WIRE_STOP_AFTER, &(uint32_t){0}, sizeof(uint32_t));
    return goes_on;
}
