#include "common/agent/areas.h"
#include "common/agent/link.h"

#include <execinfo.h>
#include <signal.h>

enum { MAX_FRAMES = 64, OWN_FRAMES = 2 };

static void report(int signal_number)
{
    void *frames[MAX_FRAMES];
    uint64_t words[MAX_FRAMES] = {(uint64_t)signal_number};
    agent_depth++;
    int depth = backtrace(frames, MAX_FRAMES);
    size_t count = 1;
    for (int i = OWN_FRAMES; i < depth; i++)
        words[count++] = (uintptr_t)frames[i];
    /* The process stays until the host has read its memory map, to name the addresses. */
    link_send_dying(WIRE_BACKTRACE, words, count * sizeof words[0]);
    raise(signal_number);
}

void crash_watch(void)
{
    /* The first backtrace loads the unwinder, which a broken heap would not allow. */
    void *frame;
    backtrace(&frame, 1);

    static char stack[64 << 10];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);

    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGQUIT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        /* A handler that is already there, such as a sanitizer's, knows more. */
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaction(signals[i],
                      &(struct sigaction){.sa_handler = report, .sa_flags = SA_ONSTACK | SA_RESETHAND}, NULL);
    }
}
