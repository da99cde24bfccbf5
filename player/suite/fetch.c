#include "player/suite/fetch.h"
#include "common/error.h"
#include "common/files.h"
#include "common/session/session.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <utime.h>

#define MOVING_LABELS "latest|last|newest|current|head|tip|main|master|trunk|dev|develop|nightly|stable"

enum { UNUSED_DAYS_KEPT = 3, POLL_US = 20000 };

/* A label names a build only within one project and one way of fetching. */
static char *builds_folder(const Config *config)
{
    g_autofree char *command = g_strjoinv("\n", config->fetch);
    g_autofree char *source = g_strconcat(config->root, "\n", command, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1);
    digest[16] = '\0';
    return g_build_filename(g_get_user_cache_dir(), "retake", "builds", digest, NULL);
}

static bool wait_for_lock(int lock, GError **error)
{
    while (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            return FAIL(error, ERROR_MACHINE, "cannot lock the cache of builds: %s", g_strerror(errno));
        if (session_was_interrupted())
            return FAIL(error, ERROR_MACHINE, "interrupted");
        g_usleep(POLL_US);
    }
    return true;
}

static char **fill_command(char **command, const char *label, const char *folder)
{
    char **filled = g_new0(char *, g_strv_length(command) + 1);
    for (int i = 0; command[i]; i++) {
        GString *word = g_string_new(command[i]);
        g_string_replace(word, "{build}", label, 0);
        g_string_replace(word, "{dir}", folder, 0);
        filled[i] = g_string_free(word, false);
    }
    return filled;
}

static bool run_command(const Config *config, const char *label, const char *folder, GError **error)
{
    g_auto(GStrv) command = fill_command(config->fetch, label, folder);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, config->root);
    g_autoptr(GSubprocess) child =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
    while (child && g_subprocess_get_identifier(child)) {
        if (session_was_interrupted())
            g_subprocess_send_signal(child, SIGTERM);
        g_usleep(POLL_US);
    }
    return child && g_subprocess_wait_check(child, NULL, error);
}

/* The folder gets its name only when it is whole. */
static bool fetch_into(const Config *config, const char *label, const char *folder, GError **error)
{
    g_autofree char *partial = g_strconcat(folder, "~partial", NULL);
    folder_remove(partial);
    if (!folder_make(partial, error))
        return false;
    bool fetched = run_command(config, label, partial, error) &&
                   (g_rename(partial, folder) == 0 || FAIL(error, ERROR_MACHINE, "%s", g_strerror(errno)));
    folder_remove(partial);
    if (!fetched)
        g_prefix_error(error, "build.fetch failed for build %s: ", label);
    return fetched;
}

static void remove_unused_builds(const char *builds)
{
    g_autoptr(GDir) listing = g_dir_open(builds, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(builds, name, NULL);
        GStatBuf status;
        if (g_stat(folder, &status) == 0 &&
            time(NULL) - status.st_mtime > (time_t)UNUSED_DAYS_KEPT * 24 * 3600)
            folder_remove(folder);
    }
}

static bool check_label(const char *label, GError **error)
{
    /* The command may well pass it to a shell, or put it into an address. */
    if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9._+@:/-]{0,79}\\z", label, 0, 0) || strstr(label, ".."))
        return FAIL(error, ERROR_USAGE,
                    "the label of a build to fetch may hold only letters, digits and . _ + @ : / -");
    return !g_regex_match_simple("^(\\D*[._:/-])?(" MOVING_LABELS ")$", label, G_REGEX_CASELESS, 0) ||
           FAIL(error, ERROR_USAGE,
                "a fetched build is kept under its label, and \"%s\" will soon mean another; give the "
                "build's number or commit",
                label);
}

char *fetch_build(const Config *config, const char *label, GError **error)
{
    if (!check_label(label, error))
        return NULL;
    g_autofree char *builds = builds_folder(config);
    g_autofree char *name = g_uri_escape_string(label, NULL, false);
    g_autofree char *folder = g_build_filename(builds, name, NULL);
    if (!folder_make(builds, error))
        return NULL;
    int lock = open(builds, O_RDONLY | O_CLOEXEC);
    bool there = wait_for_lock(lock, error) &&
                 (g_file_test(folder, G_FILE_TEST_IS_DIR) || fetch_into(config, label, folder, error));
    if (there) {
        g_utime(folder, NULL);
        remove_unused_builds(builds);
    }
    g_close(lock, NULL);
    return there ? g_steal_pointer(&folder) : NULL;
}
