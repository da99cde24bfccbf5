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
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct OpenFile {
    int fd, flags;
    bool closes_on_exec, is_log;
    off_t offset;
    char path[512];
} OpenFile;

static OpenFile files[128];
static size_t file_count;
static char folder[PATH_MAX];

/* Two descriptors that write to one file may share an offset. */
static bool is_written_twice(const OpenFile *file)
{
    for (const OpenFile *other = files; other < file; other++)
        if (strcmp(other->path, file->path) == 0 && ((other->flags | file->flags) & O_ACCMODE) != O_RDONLY)
            return true;
    return false;
}

/* SDL listens for new devices, which a headless game is never shown. */
static bool is_device_monitor(int fd)
{
    int domain = 0, protocol = 0;
    getsockopt(fd, SOL_SOCKET, SO_DOMAIN, &domain, &(socklen_t){sizeof domain});
    getsockopt(fd, SOL_SOCKET, SO_PROTOCOL, &protocol, &(socklen_t){sizeof protocol});
    return domain == AF_NETLINK && protocol == NETLINK_KOBJECT_UEVENT;
}

static bool note_file(int listing, const char *name)
{
    int fd = (int)strtol(name, NULL, 10);
    struct stat info;
    if (*name == '.' || fd == listing || fd == KEEPER_LINK_FD || fd == KEEPER_SETTINGS_FD ||
        is_device_monitor(fd))
        return true;
    if (file_count == COUNT_OF(files) || fstat(fd, &info) != 0)
        return false;
    OpenFile *file = &files[file_count++];
    *file = (OpenFile){fd, fcntl(fd, F_GETFL), fcntl(fd, F_GETFD) & FD_CLOEXEC,
                       S_ISFIFO(info.st_mode) && (fd == STDOUT_FILENO || fd == STDERR_FILENO),
                       lseek(fd, 0, SEEK_CUR)};
    if ((size_t)readlinkat(listing, name, file->path, sizeof file->path) >= sizeof file->path)
        return false;
    return file->is_log || strcmp(file->path, "/dev/null") == 0 ||
           (S_ISREG(info.st_mode) && info.st_nlink == 1 && !is_written_twice(file));
}

static bool shares_memory(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return true;
    bool shares = false;
    for (char access[5]; !shares && fscanf(maps, "%*s %4s%*[^\n]", access) == 1;)
        shares = access[1] == 'w' && access[3] == 's';
    fclose(maps);
    return shares;
}

bool files_note(void)
{
    DIR *listing = opendir("/proc/self/fd");
    if (!listing)
        return false;
    bool can_copy = true;
    for (const struct dirent *entry; can_copy && (entry = readdir(listing));)
        can_copy = note_file(dirfd(listing), entry->d_name);
    closedir(listing);
    return can_copy && getcwd(folder, sizeof folder) && !shares_memory();
}

static bool reopen(const OpenFile *file, int log_fd)
{
    int fd = file->is_log ? dup(log_fd) : open(file->path, file->flags);
    bool is_open = fd >= 0 && (file->is_log || lseek(fd, file->offset, SEEK_SET) == file->offset) &&
                   dup3(fd, file->fd, file->closes_on_exec ? O_CLOEXEC : 0) == file->fd;
    close(fd);
    return is_open;
}

bool files_reopen(int log_fd)
{
    for (size_t i = 0; i < file_count; i++)
        if (!reopen(&files[i], log_fd))
            return false;
    return chdir(folder) == 0;
}
