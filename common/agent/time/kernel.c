#include "common/agent/time/kernel.h"
#include "common/agent/time/clock.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/resource.h>
#include <sys/syscall.h>

/* Enough for the id, the name and the state that begin a stat file. */
enum { HEAD_SIZE = 64 };

static int open_task_file(pid_t id, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/task/%d/%s", id, name);
    return REAL(open)(path, O_RDONLY | O_CLOEXEC, 0);
}

static bool read_head(int fd, char head[HEAD_SIZE])
{
    ssize_t size = pread(fd, head, HEAD_SIZE - 1, 0);
    head[GREATER(size, 0)] = '\0';
    return size > 0;
}

static bool read_task_head(pid_t id, const char *name, char head[HEAD_SIZE])
{
    int fd = open_task_file(id, name);
    bool was_read = read_head(fd, head);
    REAL(close)(fd);
    return was_read;
}

static bool stat_says_running(const char *head)
{
    const char *name_end = strrchr(head, ')');
    return name_end && name_end[1] && name_end[2] != 'S' && name_end[2] != 'Z';
}

bool kernel_is_blocked(Thread *thread)
{
    char head[HEAD_SIZE];
    if (thread->stat_fd < 0)
        thread->stat_fd = open_task_file(thread->id, "stat");
    return read_head(thread->stat_fd, head) && !stat_says_running(head);
}

bool kernel_waits_for_thread(const Thread *thread)
{
    char head[HEAD_SIZE];
    return !read_task_head(thread->id, "syscall", head) || atoi(head) == SYS_futex;
}

bool kernel_has_other_runner(void)
{
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return false;
    pid_t own_id = gettid();
    bool found = false;
    for (struct dirent *task; !found && (task = readdir(tasks));) {
        char head[HEAD_SIZE];
        pid_t id = atoi(task->d_name);
        found = id > 0 && id != own_id && read_task_head(id, "stat", head) && stat_says_running(head);
    }
    closedir(tasks);
    return found;
}

int64_t kernel_cpu_ns(const Thread *thread)
{
    clockid_t id;
    struct timespec used = {0};
    if (thread->id && pthread_getcpuclockid(thread->handle, &id) == 0)
        REAL(clock_gettime)(id, &used);
    return timespec_to_ns(&used);
}

int64_t kernel_page_faults(void)
{
    struct rusage used = {0};
    getrusage(RUSAGE_SELF, &used);
    return used.ru_minflt + used.ru_majflt;
}

void kernel_nap(Thread *thread, uint32_t rung, int64_t wall_ns)
{
    struct timespec span = timespec_from_ns(wall_ns);
    REAL(syscall)(SYS_futex, (long)&thread->bell, FUTEX_WAIT_PRIVATE, rung, (long)&span, 0, 0);
}

void kernel_ring(Thread *thread)
{
    REAL(syscall)(SYS_futex, (long)&thread->bell, FUTEX_WAKE_PRIVATE, 1, 0, 0, 0);
}
