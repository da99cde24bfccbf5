#include "common/agent/time/polls.h"
#include "common/agent/link.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/frames.h"
#include "common/agent/time/timer_files.h"

#include <errno.h>

typedef struct PollSet {
    struct pollfd *fds;
    nfds_t count;
} PollSet;

typedef struct SelectSets {
    int count;
    fd_set *given[3];
    fd_set ready[3];
    int result;
} SelectSets;

/* A wait without end concerns game time only if another process or a timer may end it. */
static bool is_left_to_system(int64_t span_ns)
{
    return span_ns == NEVER_NS && !(agent_settings.has_peers && link_is_open()) && !timer_files_exist();
}

static int64_t span_of_ms(int ms)
{
    return ms < 0 ? NEVER_NS : ms * NS_PER_MS;
}

static int64_t span_of(const struct timespec *span)
{
    return span ? timespec_to_ns(span) : NEVER_NS;
}

/* Calls IS_READY until it agrees or time is up. Its last call is this thread's, so errno is right. */
static bool await(bool (*is_ready)(void *), void *subject, int64_t deadline_ns)
{
    if (is_ready(subject))
        return true;
    if (deadline_ns <= clock_now_ns()) {
        clock_note_spin();
        return false;
    }
    do {
        frames_wait(&(Wait){deadline_ns, .is_over = is_ready, .subject = subject, .for_io = true});
        pthread_testcancel();
        if (is_ready(subject))
            return true;
    } while (clock_now_ns() < deadline_ns);
    return false;
}

static bool poll_is_ready(void *subject)
{
    PollSet *set = subject;
    return REAL(poll)(set->fds, set->count, 0) != 0;
}

bool polls_await(int fd, short events, int64_t deadline_ns)
{
    return await(poll_is_ready, &(PollSet){&(struct pollfd){fd, events}, 1}, deadline_ns);
}

int hook_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *span, const sigset_t *mask)
{
    int result;
    if (is_left_to_system(span_of(span))) {
        AS_GAME(result = REAL(ppoll)(fds, count, span, mask));
        return result;
    }
    if (!await(poll_is_ready, &(PollSet){fds, count}, clock_after(span_of(span))))
        return 0;
    return REAL(ppoll)(fds, count, &(struct timespec){0}, mask);
}

int hook_poll(struct pollfd *fds, nfds_t count, int ms)
{
    struct timespec span = timespec_from_ns(span_of_ms(ms));
    return hook_ppoll(fds, count, ms < 0 ? NULL : &span, NULL);
}

int hook___poll_chk(struct pollfd *fds, nfds_t count, int ms, size_t room)
{
    return room / sizeof *fds < count ? REAL(__poll_chk)(fds, count, ms, room) : hook_poll(fds, count, ms);
}

/* A caller's sets need be no larger than its highest descriptor asks for. */
static size_t set_size(int count)
{
    return (count + NFDBITS - 1) / NFDBITS * sizeof(fd_mask);
}

static bool select_is_ready(void *subject)
{
    SelectSets *sets = subject;
    fd_set *tried[3] = {0};
    for (int i = 0; i < 3; i++)
        if (sets->given[i])
            tried[i] = memcpy(&sets->ready[i], sets->given[i], set_size(sets->count));
    sets->result = REAL(select)(sets->count, tried[0], tried[1], tried[2], &(struct timeval){0});
    return sets->result != 0;
}

int hook_pselect(int count, fd_set *reads, fd_set *writes, fd_set *errors, const struct timespec *span,
                 const sigset_t *mask)
{
    SelectSets sets = {LESSER(count, FD_SETSIZE), {reads, writes, errors}};
    if (count < 0 || is_left_to_system(span_of(span))) {
        AS_GAME(sets.result = REAL(pselect)(count, reads, writes, errors, span, mask));
        return sets.result;
    }
    await(select_is_ready, &sets, clock_after(span_of(span)));
    for (int i = 0; i < 3; i++)
        if (sets.given[i] && sets.result >= 0)
            memcpy(sets.given[i], &sets.ready[i], set_size(sets.count));
    return sets.result;
}

int hook_select(int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *span)
{
    if (!span)
        return hook_pselect(count, reads, writes, errors, NULL, NULL);
    struct timespec exact = {span->tv_sec + span->tv_usec / 1000000, span->tv_usec % 1000000 * NS_PER_US};
    if (!timespec_is_valid(&exact))
        return REAL(select)(count, reads, writes, errors, span);
    int64_t deadline_ns = clock_after(timespec_to_ns(&exact));
    int result = hook_pselect(count, reads, writes, errors, &exact, NULL);
    struct timespec left = timespec_from_ns(GREATER(deadline_ns - clock_now_ns(), 0));
    TIMESPEC_TO_TIMEVAL(span, &left);
    return result;
}

/* An epoll descriptor is itself readable when it has events, and looking at it takes none away. */
int hook_epoll_pwait(int fd, struct epoll_event *events, int count, int ms, const sigset_t *mask)
{
    int result;
    if (fd < 0 || is_left_to_system(span_of_ms(ms))) {
        AS_GAME(result = REAL(epoll_pwait)(fd, events, count, ms, mask));
        return result;
    }
    polls_await(fd, POLLIN, clock_after(span_of_ms(ms)));
    return REAL(epoll_pwait)(fd, events, count, 0, mask);
}

int hook_epoll_wait(int fd, struct epoll_event *events, int count, int ms)
{
    return hook_epoll_pwait(fd, events, count, ms, NULL);
}
