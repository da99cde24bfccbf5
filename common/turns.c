#include "common/turns.h"

/* On a tie the first client goes last, so that its tick sees what the others did at that time. */
static int earliest(const Turns *turns, int other_than)
{
    int first = NO_PROCESS;
    for (int i = 0; i < MAX_PROCESSES; i++)
        if (i != other_than && turns->of[i].is_scheduled &&
            (first == NO_PROCESS || turns->of[i].yield.wake_ns <= turns->of[first].yield.wake_ns))
            first = i;
    return first;
}

int turns_next(const Turns *turns)
{
    return earliest(turns, NO_PROCESS);
}

WireRun turns_run(const Turns *turns, int process)
{
    int after = earliest(turns, process);
    WireRun run = {turns->of[process].yield.wake_ns,
                   after == NO_PROCESS ? NEVER_NS : turns->of[after].yield.wake_ns};
    if (process == 0 && turns->until_ns < run.horizon_ns)
        run.horizon_ns = turns->until_ns;
    return run;
}

void turns_wake(Turns *turns, int process, int64_t now_ns)
{
    WireYield *yield = &turns->of[process].yield;
    int64_t wake_ns = now_ns > yield->now_ns ? now_ns : yield->now_ns;
    if (wake_ns < yield->wake_ns)
        yield->wake_ns = wake_ns;
}

void turns_note_yield(Turns *turns, int process)
{
    WireYield *yield = &turns->of[process].yield;
    for (int i = 0; i < MAX_PROCESSES && yield->sent; i++)
        if (i != process && turns->of[i].yield.waits_for_io)
            turns_wake(turns, i, yield->now_ns);
    yield->sent = false;
}
