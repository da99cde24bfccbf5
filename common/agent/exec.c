/* A program that executes another loses its memory, and with it all that the link has yet to send. */
#include "common/agent/hooks.h"
#include "common/agent/link.h"

#include <alloca.h>
#include <stdarg.h>
#include <unistd.h>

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

/* The forms that take a list fit no row of the table, and libc's own would pass its hooks by. They use no
 * heap, since a child of vfork() may call them. */

typedef enum ListForm { LIST_OF_PATH, LIST_OF_NAME, LIST_AND_ENV } ListForm;

static int exec_list(ListForm form, const char *program, const char *first, va_list *rest)
{
    size_t count = 0;
    va_list counted;
    va_copy(counted, *rest);
    for (const char *word = first; word; word = va_arg(counted, const char *))
        count++;
    va_end(counted);
    char **argv = alloca((count + 1) * sizeof *argv);
    argv[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        argv[i] = va_arg(*rest, char *);
    if (form == LIST_AND_ENV)
        return execve(program, argv, va_arg(*rest, char *const *));
    return form == LIST_OF_NAME ? execvp(program, argv) : execv(program, argv);
}

/* As with the table's stubs, the assembler name keeps each clear of libc's declaration. */
#define LIST_STUB(name, form)                                                                 \
    AGENT_EXPORT int stub_##name(const char *program, const char *first, ...) __asm__(#name); \
    int stub_##name(const char *program, const char *first, ...)                              \
    {                                                                                         \
        va_list rest;                                                                         \
        va_start(rest, first);                                                                \
        int result = exec_list(form, program, first, &rest);                                  \
        va_end(rest);                                                                         \
        return result;                                                                        \
    }

LIST_STUB(execl, LIST_OF_PATH)
LIST_STUB(execlp, LIST_OF_NAME)
LIST_STUB(execle, LIST_AND_ENV)
