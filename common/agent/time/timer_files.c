#include "common/agent/time/timer_files.h"
#include "common/agent/time/clock.h"

#include <sys/eventfd.h>

typedef struct TimerFile {
    int fd;
    clockid_t clock;
    int64_t due_ns, interval_ns;
} TimerFile;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TimerFile *timers;
static size_t capacity;
static _Atomic size_t count;

/* Returns it with the lock held, or NULL without. */
static TimerFile *take(int fd)
{
    if (!count)
        return NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        if (timers[i].fd == fd)
            return &timers[i];
    pthread_mutex_unlock(&lock);
    return NULL;
}

bool timer_files_exist(void)
{
    return count > 0;
}

bool timer_files_hold(int fd)
{
    return take(fd) && pthread_mutex_unlock(&lock) == 0;
}

void timer_files_forget(int fd)
{
    TimerFile *timer = take(fd);
    if (timer) {
        *timer = timers[--count];
        pthread_mutex_unlock(&lock);
    }
}

int64_t timer_files_next_due_ns(void)
{
    int64_t due_ns = NEVER_NS;
    if (!count)
        return due_ns;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        due_ns = LESSER(due_ns, timers[i].due_ns);
    pthread_mutex_unlock(&lock);
    return due_ns;
}

static void expire(TimerFile *timer)
{
    int64_t late_ns = clock_now_ns() - timer->due_ns;
    if (late_ns < 0)
        return;
    int64_t interval_ns = timer->interval_ns;
    eventfd_write(timer->fd, interval_ns ? 1 + late_ns / interval_ns : 1);
    timer->due_ns = interval_ns ? clock_after(interval_ns - late_ns % interval_ns) : NEVER_NS;
}

void timer_files_expire(void)
{
    if (!count)
        return;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        expire(&timers[i]);
    pthread_mutex_unlock(&lock);
}

/* The two kinds have the same flags. */
int hook_timerfd_create(clockid_t clock, int flags)
{
    int fd = eventfd(0, flags);
    if (fd < 0)
        return fd;
    pthread_mutex_lock(&lock);
    RESERVE(timers, capacity, count + 1);
    timers[count] = (TimerFile){fd, clock, NEVER_NS};
    count++;
    pthread_mutex_unlock(&lock);
    return fd;
}

static void describe(const TimerFile *timer, struct itimerspec *setting)
{
    int64_t left_ns = timer->due_ns == NEVER_NS ? 0 : GREATER(timer->due_ns - clock_now_ns(), 1);
    if (setting)
        *setting = (struct itimerspec){timespec_from_ns(timer->interval_ns), timespec_from_ns(left_ns)};
}

int hook_timerfd_gettime(int fd, struct itimerspec *setting)
{
    const TimerFile *timer = take(fd);
    if (!timer)
        return REAL(timerfd_gettime)(fd, setting);
    describe(timer, setting);
    return pthread_mutex_unlock(&lock);
}

int hook_timerfd_settime(int fd, int flags, const struct itimerspec *setting, struct itimerspec *before)
{
    bool is_valid =
        setting && timespec_is_valid(&setting->it_value) && timespec_is_valid(&setting->it_interval);
    TimerFile *timer = is_valid ? take(fd) : NULL;
    if (!timer)
        return REAL(timerfd_settime)(fd, flags, setting, before);
    int64_t value_ns = timespec_to_ns(&setting->it_value),
            interval_ns = timespec_to_ns(&setting->it_interval);
    int64_t due_ns =
        flags & TFD_TIMER_ABSTIME ? clock_deadline(timer->clock, &setting->it_value) : clock_after(value_ns);
    describe(timer, before);
    if (REAL(poll)(&(struct pollfd){fd, POLLIN}, 1, 0) == 1)
        eventfd_read(fd, &(eventfd_t){0});
    timer->due_ns = value_ns ? due_ns : NEVER_NS;
    timer->interval_ns = interval_ns;
    expire(timer);
    return pthread_mutex_unlock(&lock);
}
