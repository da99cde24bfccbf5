#include "tests/fuzz/fuzz.h"

#include "common/script/syntax.h"
#include "common/work_folder.h"

#include <sys/mman.h>
#include <unistd.h>

static WorkFolder *folder;

const char *fuzz_file(const void *bytes, size_t size)
{
    static char *path;
    static int file;
    if (!path) {
        file = memfd_create("input", 0);
        path = g_strdup_printf("/proc/self/fd/%d", file);
    }
    g_assert_true(ftruncate(file, 0) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size);
    return path;
}

static void remove_folder(void)
{
    work_folder_free(folder);
}

const Config *fuzz_config(void)
{
    static Config *config;
    if (config)
        return config;
    folder = work_folder_new(NULL);
    atexit(remove_folder);
    return config = config_parse(folder->path,
                                 "game: {command: game}\n"
                                 "state: {ignore: ['*.frame', 'server.{a,b}']}\n"
                                 "gm: {console: {open: F1, submit: Return}, cheats: [idkfa],\n"
                                 "     setup_only: [add_gold], forbidden: [teleport]}",
                                 NULL);
}

void fuzz_assert_lua(char *source, const char *maker)
{
    g_autoptr(GError) error = NULL;
    syntax_free(source ? syntax_parse(source, &(Span){0}, &error) : NULL);
    if (error)
        g_error("%s made a script that is not Lua (%s):\n%s", maker, error->message, source);
    g_free(source);
}
