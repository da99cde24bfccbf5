/* A program that executes another loses its memory, and with it all that the link has yet to send. */
#include "common/agent/hooks.h"
#include "common/agent/link.h"

int hook_execv(const char *path, char *const *argv)
{
    link_settle();
    RETURN_AS_GAME(execv, path, argv);
}

int hook_execve(const char *path, char *const *argv, char *const *env)
{
    link_settle();
    RETURN_AS_GAME(execve, path, argv, env);
}

int hook_execvp(const char *name, char *const *argv)
{
    link_settle();
    RETURN_AS_GAME(execvp, name, argv);
}

int hook_execvpe(const char *name, char *const *argv, char *const *env)
{
    link_settle();
    RETURN_AS_GAME(execvpe, name, argv, env);
}
