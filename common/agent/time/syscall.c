/* The system calls that language runtimes make directly: for entropy, the clock and timed waits. */
#include "common/agent/time/clock.h"
#include "common/agent/time/frames.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>

typedef struct Futex {
    const _Atomic uint32_t *word;
    uint32_t expected;
} Futex;

static bool futex_has_changed(void *subject)
{
    const Futex *futex = subject;
    return *futex->word != futex->expected;
}

static long await_futex(Futex futex, int operation, const struct timespec *timeout)
{
    clockid_t id = operation & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    bool is_span = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT;
    int64_t deadline_ns = is_span ? clock_after(timespec_to_ns(timeout)) : clock_deadline(id, timeout);
    if (futex_has_changed(&futex)) {
        errno = EAGAIN;
        return -1;
    }
    if (frames_wait(&(Wait){deadline_ns, futex.word, futex_has_changed, .subject = &futex}) == WAIT_WOKEN)
        return 0;
    errno = ETIMEDOUT;
    return -1;
}

long hook_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number == SYS_getrandom)
        return hook_getrandom((void *)a, b, c);
    if (number == SYS_clock_gettime)
        return hook_clock_gettime(a, (struct timespec *)b);
    long result, woken = 0;
    if (number == SYS_futex) {
        int command = b & FUTEX_CMD_MASK;
        if ((command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) && timespec_is_valid((void *)d))
            return await_futex((Futex){(void *)a, c}, b, (void *)d);
        if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET)
            woken = scheduler_notify((void *)a, c);
    }
    AS_GAME(result = REAL(syscall)(number, a, b, c, d, e, f));
    return result < 0 ? result : result + woken;
}
