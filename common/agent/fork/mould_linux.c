#include "common/agent/fork/mould.h"

#include "common/agent/fork/files.h"
#include "common/agent/time/threads.h"
#include "common/session/keeper.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

enum { MAX_TRIES = 200, RETRY_US = 1000 };

/* A thread is running, or is not one of SDL's. A new one of SDL's has yet to take its name. */
enum { NOT_ASLEEP = -1 };

static sigset_t game_mask;
static struct sigaction game_on_child;

static void answer(int link_fd, int32_t number)
{
    send(link_fd, &number, sizeof number, MSG_NOSIGNAL);
}

static bool is_listed(pid_t id)
{
    for (const Thread *thread = threads; thread; thread = thread->next)
        if (thread->id == id)
            return true;
    return false;
}

/* Headless, SDL's own threads for sound and timers have nothing to do, so a copy can go without them. */
static long sdl_thread_switches(const char *id)
{
    char path[300], status[4096] = "";
    snprintf(path, sizeof path, "/proc/self/task/%s/status", id);
    int fd = REAL(open)(path, O_RDONLY | O_CLOEXEC, 0);
    bool is_read = read(fd, status, sizeof status - 1) > 0;
    close(fd);
    const char *switches = strstr(status, "\nvoluntary_ctxt_switches:");
    bool is_sdls =
        fnmatch("Name:\tSDLAudioP*", status, 0) == 0 || fnmatch("Name:\tSDLTimer\n*", status, 0) == 0;
    return is_read && switches && is_sdls && strstr(status, "\nState:\tS")
               ? strtol(strchr(switches, ':') + 1, NULL, 10)
               : NOT_ASLEEP;
}

/* How often the threads that the agent does not run have gone to sleep. */
static long sdl_threads_switches(void)
{
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return NOT_ASLEEP;
    long total = 0;
    for (const struct dirent *task; total >= 0 && (task = readdir(tasks));) {
        pid_t id = (pid_t)strtol(task->d_name, NULL, 10);
        long switches = id > 0 && !is_listed(id) ? sdl_thread_switches(task->d_name) : 0;
        total = switches < 0 ? switches : total + switches;
    }
    closedir(tasks);
    return total;
}

/* A thread that slept all through the fork held none of SDL's locks. Returns as fork() does. */
static pid_t fork_while_sdl_sleeps(void)
{
    for (int tries = 0; tries < MAX_TRIES; tries++, usleep(RETRY_US)) {
        long before = sdl_threads_switches();
        if (before == NOT_ASLEEP)
            continue;
        pid_t pid = fork();
        if (pid <= 0 || sdl_threads_switches() == before)
            return pid;
        kill(pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    return -1;
}

/* A copy would have no wrapper, children or alarms. */
static bool stands_alone(void)
{
    bool has_alarm = false;
    for (int which = ITIMER_REAL; which <= ITIMER_PROF; which++) {
        struct itimerval timer;
        has_alarm |= getitimer(which, &timer) != 0 || timerisset(&timer.it_value);
    }
    return !has_alarm && gettid() == agent_settings.launched_pid &&
           waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) != 0;
}

static void keep(pid_t copy, int control_fd)
{
    sigset_t ends;
    sigemptyset(&ends);
    sigaddset(&ends, SIGCHLD);
    struct pollfd sources[] = {{control_fd, POLLIN}, {signalfd(-1, &ends, 0), POLLIN}};
    struct signalfd_siginfo received;
    int status;
    while (poll(sources, COUNT_OF(sources), -1) > 0 && !sources[0].revents &&
           read(sources[1].fd, &received, sizeof received) > 0)
        if (waitpid(copy, &status, WNOHANG) == copy)
            send(control_fd, &(KeeperReport){KEEPER_COMMAND_ENDED, copy, status}, sizeof(KeeperReport),
                 MSG_NOSIGNAL);
    kill(-copy, SIGKILL);
    waitpid(copy, NULL, 0);
    close(sources[1].fd);
    close(control_fd);
}

static void become_copy(int link_fd, Descriptors *order)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (dup2(order->fds[FORK_LINK], link_fd) < 0 || !files_reopen(order))
        _exit(1);
    descriptors_close(order);
    agent_inherit_claim();
    sigaction(SIGCHLD, &game_on_child, NULL);
    pthread_sigmask(SIG_SETMASK, &game_mask, NULL);
    threads_revive();
}

static void cast_copies(int link_fd)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (;;) {
        Descriptors order = {0};
        pid_t copy = descriptors_receive(link_fd, &(int32_t){0}, sizeof(int32_t), &order) > 0 ? fork() : -1;
        if (copy < 0)
            _exit(0);
        if (copy == 0) {
            become_copy(link_fd, &order);
            return;
        }
        setpgid(copy, copy);
        int control_fd = dup(order.fds[FORK_CONTROL]);
        descriptors_close(&order);
        answer(link_fd, copy);
        keep(copy, control_fd);
    }
}

static bool hand_over_sockets(int link_fd)
{
    Descriptors sockets = {0};
    int32_t can_copy = stands_alone() && threads_suspend() && files_note(&sockets);
    descriptors_send(link_fd, &can_copy, sizeof can_copy, &sockets);
    files_vacate_sockets();
    return can_copy;
}

/* The mould is a child with one thread, so that only the first fork has others to mind. */
void mould_serve(int link_fd)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &game_mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &game_on_child);
    agent_release_claim();
    pid_t mould = hand_over_sockets(link_fd) ? fork_while_sdl_sleeps() : -1;
    if (mould == 0) {
        cast_copies(link_fd);
        return;
    }
    answer(link_fd, mould > 0);
    if (mould > 0)
        waitpid(mould, NULL, 0);
    _exit(0);
}
