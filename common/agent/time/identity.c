/* The player is the same on every machine, and lives in the run's private HOME. */
#include "common/agent/hooks.h"

#include <errno.h>

static struct passwd *describe_player(struct passwd *entry)
{
    *entry = (struct passwd){.pw_name = agent_settings.user,
                             .pw_passwd = "x",
                             .pw_uid = getuid(),
                             .pw_gid = getgid(),
                             .pw_gecos = agent_settings.user,
                             .pw_dir = agent_settings.home,
                             .pw_shell = "/bin/sh"};
    return entry;
}

static bool is_player(uid_t uid)
{
    return uid == getuid() || uid == geteuid();
}

struct passwd *hook_getpwuid(uid_t uid)
{
    static struct passwd entry;
    return is_player(uid) ? describe_player(&entry) : REAL(getpwuid)(uid);
}

struct passwd *hook_getpwnam(const char *name)
{
    return strcmp(name, agent_settings.user) == 0 ? hook_getpwuid(getuid()) : REAL(getpwnam)(name);
}

int hook_getpwuid_r(uid_t uid, struct passwd *entry, char *buffer, size_t size, struct passwd **result)
{
    if (!is_player(uid))
        return REAL(getpwuid_r)(uid, entry, buffer, size, result);
    *result = describe_player(entry);
    return 0;
}

int hook_getpwnam_r(const char *name, struct passwd *entry, char *buffer, size_t size, struct passwd **result)
{
    if (strcmp(name, agent_settings.user) != 0)
        return REAL(getpwnam_r)(name, entry, buffer, size, result);
    return hook_getpwuid_r(getuid(), entry, buffer, size, result);
}

char *hook_getlogin(void)
{
    return agent_settings.user;
}

int hook_getlogin_r(char *buffer, size_t size)
{
    return (size_t)snprintf(buffer, size, "%s", agent_settings.user) < size ? 0 : ERANGE;
}
