#include "common/agent/fork/files.h"

#include "common/agent/agent.h"
#include "common/session/keeper.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/netlink.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum FileKind { FILE_UNFIT, FILE_NAMED, FILE_LOG, FILE_SOCKET, FILE_EPOLL } FileKind;

typedef struct OpenFile {
    int fd, flags;
    bool closes_on_exec;
    FileKind kind;
    off_t offset;
    char path[512];
} OpenFile;

typedef struct Interest {
    int epoll_fd, fd;
    struct epoll_event event;
} Interest;

static OpenFile files[128];
static size_t file_count;
static Interest interests[COUNT_OF(files)];
static size_t interest_count;
static char folder[PATH_MAX], scratch[PATH_MAX];

/* Two descriptors that write to one file may share an offset. */
static bool is_written_twice(const OpenFile *file)
{
    for (const OpenFile *other = files; other < file; other++)
        if (strcmp(other->path, file->path) == 0 && ((other->flags | file->flags) & O_ACCMODE) != O_RDONLY)
            return true;
    return false;
}

/* Only the scratch folder is put back for each copy. A database elsewhere would no longer match its memory.
 */
static bool is_outside_store(const OpenFile *file)
{
    return (file->flags & O_ACCMODE) == O_RDWR && strncmp(file->path, scratch, strlen(scratch)) != 0;
}

/* SDL listens for new devices, which a headless game is never shown. */
static bool is_device_monitor(int fd)
{
    int domain = 0, protocol = 0;
    getsockopt(fd, SOL_SOCKET, SO_DOMAIN, &domain, &(socklen_t){sizeof domain});
    getsockopt(fd, SOL_SOCKET, SO_PROTOCOL, &protocol, &(socklen_t){sizeof protocol});
    return domain == AF_NETLINK && protocol == NETLINK_KOBJECT_UEVENT;
}

static bool note_interests(int epoll_fd)
{
    char path[64], line[256];
    snprintf(path, sizeof path, "/proc/self/fdinfo/%d", epoll_fd);
    FILE *info = fopen(path, "re");
    if (!info)
        return false;
    while (interest_count < COUNT_OF(interests) && fgets(line, sizeof line, info)) {
        const char *events = strstr(line, "events:"), *data = strstr(line, "data:");
        if (events && data)
            interests[interest_count++] = (Interest){
                epoll_fd,
                (int)strtol(line + strlen("tfd:"), NULL, 10),
                {strtoul(events + strlen("events:"), NULL, 16),
                 {.u64 = strtoul(data + strlen("data:"), NULL, 16)}},
            };
    }
    fclose(info);
    return interest_count < COUNT_OF(interests);
}

static FileKind kind_of(const OpenFile *file, const struct stat *info)
{
    if (S_ISFIFO(info->st_mode) && (file->fd == STDOUT_FILENO || file->fd == STDERR_FILENO))
        return FILE_LOG;
    if (strcmp(file->path, "/dev/null") == 0)
        return FILE_NAMED;
    if (is_written_twice(file))
        return FILE_UNFIT;
    if (S_ISSOCK(info->st_mode))
        return FILE_SOCKET;
    if (strcmp(file->path, "anon_inode:[eventpoll]") == 0)
        return note_interests(file->fd) ? FILE_EPOLL : FILE_UNFIT;
    return S_ISREG(info->st_mode) && info->st_nlink == 1 && !is_outside_store(file) ? FILE_NAMED : FILE_UNFIT;
}

static bool note_file(int listing, const char *name, Descriptors *sockets)
{
    int fd = (int)strtol(name, NULL, 10);
    struct stat info;
    if (*name == '.' || fd == listing || fd == KEEPER_LINK_FD || fd == KEEPER_SETTINGS_FD ||
        is_device_monitor(fd))
        return true;
    if (file_count == COUNT_OF(files) || sockets->count == FORK_MAX_SOCKETS || fstat(fd, &info) != 0)
        return false;
    OpenFile *file = &files[file_count++];
    *file =
        (OpenFile){fd, fcntl(fd, F_GETFL), fcntl(fd, F_GETFD) & FD_CLOEXEC, .offset = lseek(fd, 0, SEEK_CUR)};
    if ((size_t)readlinkat(listing, name, file->path, sizeof file->path) >= sizeof file->path)
        return false;
    file->kind = kind_of(file, &info);
    if (file->kind == FILE_SOCKET)
        sockets->fds[sockets->count++] = fd;
    return file->kind != FILE_UNFIT;
}

/* A file of the scratch folder that is mapped would show each copy what the last one wrote there. */
static bool shares_memory(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return true;
    bool shares = false;
    for (char access[5], rest[512]; !shares && fscanf(maps, "%*s %4s%511[^\n]%*[^\n]", access, rest) == 2;)
        shares = (access[1] == 'w' && access[3] == 's') || strstr(rest, scratch);
    fclose(maps);
    return shares;
}

bool files_note(Descriptors *sockets)
{
    char above_home[sizeof agent_settings.home + sizeof "/.."];
    snprintf(above_home, sizeof above_home, "%s/..", agent_settings.home);
    DIR *listing = realpath(above_home, scratch) ? opendir("/proc/self/fd") : NULL;
    if (!listing)
        return false;
    bool can_copy = true;
    for (const struct dirent *entry; can_copy && (entry = readdir(listing));)
        can_copy = note_file(dirfd(listing), entry->d_name, sockets);
    closedir(listing);
    return can_copy && getcwd(folder, sizeof folder) && !shares_memory();
}

void files_vacate_sockets(void)
{
    for (size_t i = 0; i < file_count; i++)
        if (files[i].kind == FILE_SOCKET)
            dup2(KEEPER_LINK_FD, files[i].fd);
}

static int open_again(const OpenFile *file, int log_fd, const int **next_socket)
{
    switch (file->kind) {
    case FILE_LOG:
        return dup(log_fd);
    case FILE_SOCKET:
        return dup(*(*next_socket)++);
    case FILE_EPOLL:
        return epoll_create1(0);
    default:
        return open(file->path, file->flags);
    }
}

static bool put_in_place(const OpenFile *file, int fd)
{
    bool is_there = fd >= 0 && fcntl(fd, F_SETFL, file->flags) == 0 &&
                    (file->kind != FILE_NAMED || lseek(fd, file->offset, SEEK_SET) == file->offset) &&
                    dup3(fd, file->fd, file->closes_on_exec ? O_CLOEXEC : 0) == file->fd;
    close(fd);
    return is_there;
}

bool files_reopen(const Descriptors *order)
{
    const int *next_socket = order->fds + FORK_CHANNELS;
    for (size_t i = 0; i < file_count; i++)
        if (!put_in_place(&files[i], open_again(&files[i], order->fds[FORK_LOG], &next_socket)))
            return false;
    for (size_t i = 0; i < interest_count; i++)
        if (epoll_ctl(interests[i].epoll_fd, EPOLL_CTL_ADD, interests[i].fd, &interests[i].event) != 0)
            return false;
    return chdir(folder) == 0;
}
