#include "common/session/keeper.h"
#include "common/wire.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCRATCH = 1, CWD, PROGRAM, ARGV };

static void report(KeeperNews news, pid_t pid, int status)
{
    send(KEEPER_CONTROL_FD, &(KeeperReport){news, pid, status}, sizeof(KeeperReport),
         MSG_NOSIGNAL | MSG_DONTWAIT);
}

/* These variables are lists, so a folder with one of their separators is reached as the keeper's own. */
static bool name_agent(const char *scratch)
{
    char agent[PATH_MAX], *preload;
    if (strpbrk(scratch, " :,$"))
        snprintf(agent, sizeof agent, "/proc/%d/cwd/" AGENT_FILE, getppid());
    else
        snprintf(agent, sizeof agent, "%s/" AGENT_FILE, scratch);
    return asprintf(&preload, "%s %s", agent, getenv("LD_PRELOAD") ?: "") > 0 &&
           setenv("LD_PRELOAD", preload, true) == 0 && setenv("SDL_DYNAMIC_API", agent, true) == 0;
}

static void become_program(char **argv, const sigset_t *blocked)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A setgid game then runs as its user, which lets LD_PRELOAD in and keeps it out of shared scores. */
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    /* Games order things by address, as Lua does its tables. */
    personality(ADDR_NO_RANDOMIZE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigprocmask(SIG_UNBLOCK, blocked, NULL);

    int32_t pid = getpid();
    if (name_agent(argv[SCRATCH]) &&
        pwrite(KEEPER_SETTINGS_FD, &pid, sizeof pid, offsetof(WireSettings, launched_pid)) > 0 &&
        chdir(argv[CWD]) == 0)
        execvp(argv[PROGRAM], argv + ARGV);
    report(KEEPER_CANNOT_START, pid, errno);
    _exit(127);
}

static void reap(pid_t command)
{
    int status;
    pid_t pid;
    while ((pid = waitpid(-1, &status, WNOHANG)) > 0)
        report(pid == command ? KEEPER_COMMAND_ENDED : KEEPER_ORPHAN_ENDED, pid, status);
    if (pid < 0)
        report(KEEPER_ALL_ENDED, 0, 0);
}

static void watch(pid_t command, const sigset_t *signals)
{
    struct pollfd sources[] = {{KEEPER_CONTROL_FD, POLLIN}, {signalfd(-1, signals, 0), POLLIN}};
    struct signalfd_siginfo received;
    while (poll(sources, 2, -1) > 0 && !sources[0].revents &&
           read(sources[1].fd, &received, sizeof received) > 0 && received.ssi_signo == SIGCHLD)
        reap(command);
}

static pid_t parent_of(const char *pid)
{
    char path[300], line[512] = "";
    snprintf(path, sizeof path, "/proc/%s/stat", pid);
    int fd = open(path, O_RDONLY);
    const char *name_end = read(fd, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(fd);
    return name_end ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10) : 0;
}

static void kill_children(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        exit(1);
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && parent_of(entry->d_name) == getpid())
            kill(pid, SIGKILL);
    }
    closedir(processes);
}

/* As a subreaper the keeper inherits each orphan, so killing children until none is left ends them all. */
static void end_descendants(pid_t command)
{
    if (waitpid(command, NULL, WNOHANG) == 0) {
        kill(-command, SIGKILL);
        kill(command, SIGKILL);
        waitpid(command, NULL, 0);
    }
    for (pid_t pid; (pid = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (pid == 0) {
            kill_children();
            wait(NULL);
        }
    }
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *position)
{
    remove(path);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc <= ARGV || fcntl(KEEPER_CONTROL_FD, F_SETFD, FD_CLOEXEC) != 0) {
        fputs("retake-keeper is started by retake\n", stderr);
        return 2;
    }
    /* Whatever started Retake may have left it descriptors, which a game could not be forked with. */
    close_range(STDERR_FILENO + 1, KEEPER_LINK_FD - 1, 0);
    /* A session of its own, so that a signal to the host's group leaves it to clean up. */
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    pid_t command = chdir(argv[SCRATCH]) == 0 ? fork() : -1;
    if (command == 0)
        become_program(argv, &signals);
    if (command < 0)
        report(KEEPER_CANNOT_START, 0, errno);
    close(KEEPER_LINK_FD);
    if (command > 0) {
        report(KEEPER_STARTED, command, 0);
        watch(command, &signals);
        end_descendants(command);
    }
    if (recv(KEEPER_CONTROL_FD, &(char){0}, 1, MSG_DONTWAIT) <= 0)
        nftw(argv[SCRATCH], remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    return 0;
}
