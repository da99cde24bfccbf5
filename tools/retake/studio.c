#include "tools/studio/studio.h"
#include "common/files.h"
#include "tools/retake/command.h"
#include "tools/retake/console.h"

#include <gio/gio.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>

/* A desktop starts programs in the home folder, which is no place for a project. */
#define DESKTOP_PROJECT "Retake"

enum { QUIT_POLL_MS = 100 };

static int port;
static gboolean no_open;

static const GOptionEntry options[] = {
    {"port", 'p', 0, G_OPTION_ARG_INT, &port, "Listen on this port of 127.0.0.1, not on a free one", "N"},
    {"no-open", 0, 0, G_OPTION_ARG_NONE, &no_open, "Only print the address"},
    {NULL},
};

/* The nearest folder from START upward that has a project, whether or not its settings load; else START. */
static char *find_root(const char *start, GError **error)
{
    g_autoptr(GFile) first = g_file_new_for_path(start);
    for (g_autoptr(GFile) folder = g_object_ref(first); folder;) {
        g_autoptr(GFile) file = g_file_get_child(folder, CONFIG_FILE);
        if (g_file_query_exists(file, NULL))
            return g_file_get_path(folder);
        g_autoptr(GFile) child = folder;
        folder = g_file_get_parent(child);
    }
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    if (!g_file_equal(first, home))
        return g_file_get_path(first);
    g_autofree char *root = g_build_filename(g_get_home_dir(), DESKTOP_PROJECT, NULL);
    return folder_make(root, error) ? g_steal_pointer(&root) : NULL;
}

static gboolean note_signal(void *was_signalled)
{
    *(bool *)was_signalled = true;
    return G_SOURCE_CONTINUE;
}

static gboolean wake(void *unused)
{
    return G_SOURCE_CONTINUE;
}

static int studio(char **operands, GError **error)
{
    const char *start = operands[0] ?: ".";
    if (port < 0 || port > G_MAXUINT16)
        return FAIL(error, ERROR_USAGE, "--port must be from 1 to %d", G_MAXUINT16);
    if (!g_file_test(start, G_FILE_TEST_IS_DIR))
        return FAIL(error, ERROR_USAGE, "%s: there is no such folder", start);
    bool was_signalled = false;
    g_unix_signal_add(SIGINT, note_signal, &was_signalled);
    g_unix_signal_add(SIGTERM, note_signal, &was_signalled);
    g_autofree char *root = find_root(start, error);
    Studio *server = root ? studio_start(root, port, error) : NULL;
    if (!server)
        return ERROR_MACHINE;
    printf("Retake studio is at %s\nCtrl+C ends it.\n", studio_address(server));
    if (!no_open)
        console_open_in_browser(studio_address(server));
    g_timeout_add(QUIT_POLL_MS, wake, NULL);
    while (!was_signalled && !studio_was_quit(server))
        g_main_context_iteration(NULL, TRUE);
    studio_stop(server);
    return 0;
}

const Command studio_command = {
    .name = "studio",
    .operands = "[FOLDER]",
    .summary = "Record, understand, fix and run tests in a web page",
    .details = "The page is for this machine only, and needs the token in the address that is printed.\n"
               "In a folder with no project it begins by asking for the game.\n",
    .options = options,
    .max_operands = 1,
    .run = studio,
};
