#include "tools/studio/studio.h"
#include "common/files.h"
#include "tools/retake/command.h"
#include "tools/retake/console.h"
#include "tools/studio/signpost.h"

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

/* SIGNPOST is NULL if no browser is to be opened. */
static bool serve(const char *root, Signpost *signpost, GError **error)
{
    bool was_signalled = false;
    g_unix_signal_add(SIGINT, note_signal, &was_signalled);
    g_unix_signal_add(SIGTERM, note_signal, &was_signalled);
    Studio *server = studio_start(root, port, error);
    if (!server)
        return false;
    printf("Retake studio is at %s\nCtrl+C ends it.\n", studio_address(server));
    bool is_up = !signpost || signpost_point(signpost, studio_address(server), error);
    if (signpost && is_up)
        console_open_in_browser(signpost->path);
    g_timeout_add(QUIT_POLL_MS, wake, NULL);
    while (is_up && !was_signalled && !studio_was_quit(server))
        g_main_context_iteration(NULL, TRUE);
    studio_stop(server);
    return is_up;
}

/* A tester who has closed the tab has no way back but the desktop's menu. */
static void return_to(const Signpost *signpost)
{
    g_autofree char *address = signpost_address(signpost);
    printf("Retake studio is already %s%s\n", address ? "at " : "starting", address ?: "");
    if (address)
        console_open_in_browser(signpost->path);
}

static int studio(char **operands, GError **error)
{
    const char *start = operands[0] ?: ".";
    if (port < 0 || port > G_MAXUINT16)
        return FAIL(error, ERROR_USAGE, "--port must be from 1 to %d", G_MAXUINT16);
    if (!g_file_test(start, G_FILE_TEST_IS_DIR))
        return FAIL(error, ERROR_USAGE, "%s: there is no such folder", start);
    g_autofree char *root = find_root(start, error);
    bool opens = root && !no_open && console_has_display();
    g_autoptr(GError) problem = NULL;
    g_autoptr(Signpost) signpost = opens ? signpost_open(root, port, &problem) : NULL;
    if (!root)
        return ERROR_MACHINE;
    if (problem)
        fprintf(stderr, "retake: no browser is opened: %s\n", problem->message);
    if (!signpost || signpost->is_ours)
        return serve(root, signpost, error) ? 0 : ERROR_MACHINE;
    return_to(signpost);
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
