/* Waiting for a process, until it stops, hangs or is interrupted. */
#include "common/session/internal.h"

#include <signal.h>

enum {
    LISTEN_MS = 100,
    BACKTRACE_WAIT_MS = 500,
    LOADING_HANG_FACTOR = 3, /* a game loads for longer before its first tick than between two */
};

static int interrupted;

void session_interrupt_all(void)
{
    g_atomic_int_set(&interrupted, 1);
}

bool session_was_interrupted(void)
{
    return g_atomic_int_get(&interrupted);
}

void session_clear_interrupt(void)
{
    g_atomic_int_set(&interrupted, 0);
}

static void end_as_hung(Session *session, Process *process, int64_t waited_us)
{
    session_end(session, process, ENDING_HUNG, 0, "hung: it finished no tick in %g s",
                (double)waited_us / G_USEC_PER_SEC);
    if (!process->pid || tgkill(process->pid, process->pid, SIGQUIT) != 0)
        return;
    int64_t deadline_us = g_get_monotonic_time() + BACKTRACE_WAIT_MS * G_TIME_SPAN_MILLISECOND;
    while (!session->outcome.backtrace && g_get_monotonic_time() < deadline_us)
        session_listen(session, LISTEN_MS);
}

bool session_check_watchdog(Session *session, Process *running)
{
    int64_t limit_us = session->hang_us * (session->tick == 0 && running->pid ? LOADING_HANG_FACTOR : 1);
    if (session_was_interrupted())
        session_end(session, running, ENDING_INTERRUPTED, 0, "was interrupted");
    else if (!session->outcome.ending && g_get_monotonic_time() - session->progress_us > limit_us)
        end_as_hung(session, running, limit_us);
    return !session->outcome.ending;
}

bool session_await(Session *session, Process *process)
{
    for (int64_t starved_us = -1; !process->stopped && !session->outcome.ending;) {
        int64_t before_us = g_get_monotonic_time();
        session_listen(session, LISTEN_MS);
        /* Time in which Retake was stopped, or the game had to wait for a processor, does not count. */
        int64_t now_us = g_get_monotonic_time();
        int64_t excused_us = now_us - before_us - LISTEN_MS * G_TIME_SPAN_MILLISECOND;
        if (starved_us >= 0 || now_us - session->progress_us >= LISTEN_MS * G_TIME_SPAN_MILLISECOND) {
            int64_t total_us = process_starved_us(process);
            excused_us = MAX(excused_us, starved_us < 0 ? 0 : total_us - starved_us);
            starved_us = total_us;
        }
        session->progress_us = MIN(session->progress_us + MAX(excused_us, 0), now_us);
        session_check_watchdog(session, process);
    }
    return !session->outcome.ending;
}
