#include "common/session/scratch.h"

#include "common/error.h"
#include "common/session/keeper.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

char *private_file(const char *name)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *installed = g_build_filename(folder, PRIVATE_DIR_FROM_BIN, name, NULL);
    if (g_file_test(installed, G_FILE_TEST_EXISTS))
        return g_canonicalize_filename(installed, NULL);
    /* Every program in the build tree is two folders deep. */
    return g_build_filename(folder, "../../common", name, NULL);
}

bool scratch_run_tool(const char *const *argv, GError **error)
{
    g_autofree char *complaint = NULL;
    int status;
    /* To close descriptors GLib would fork, which a large host feels. */
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    return g_spawn_sync(NULL, (char **)argv, NULL, flags, NULL, NULL, NULL, &complaint, &status, error) &&
           (status == 0 || FAIL(error, ERROR_MACHINE, "%s", g_strchomp(complaint)));
}

WorkFolder *scratch_create(GError **error)
{
    g_autoptr(WorkFolder) scratch = work_folder_new(error);
    if (!scratch)
        return NULL;
    g_autofree char *agent = private_file(AGENT_FILE);
    g_autofree char *alias = g_build_filename(scratch->path, AGENT_FILE, NULL);
    g_autofree char *temporary = g_build_filename(scratch->path, "tmp", NULL);
    if (access(agent, R_OK) == 0 && symlink(agent, alias) == 0 && g_mkdir(temporary, 0700) == 0)
        return g_steal_pointer(&scratch);
    g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot link %s into %s: %s", agent, scratch->path,
                g_strerror(errno));
    return NULL;
}

static const char *const xdg_folders[][2] = {
    {"XDG_CONFIG_HOME", ".config"},
    {"XDG_DATA_HOME", ".local/share"},
    {"XDG_STATE_HOME", ".local/state"},
    {"XDG_CACHE_HOME", ".cache"},
};

bool saves_copy(const char *saves, const char *copy, GError **error)
{
    if (!g_file_test(saves, G_FILE_TEST_IS_DIR))
        return FAIL(error, ERROR_USAGE, "the folder of saves %s does not exist", saves);
    /* Links are followed, or the game would write through them to the tester's own files. */
    return scratch_run_tool((const char *[]){"cp", "-RLT", "--no-preserve=mode", "--preserve=timestamps",
                                             "--", saves, copy, NULL},
                            error);
}

bool scratch_make_home(const char *home, const char *saves, GError **error)
{
    if (saves && !saves_copy(saves, home, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(xdg_folders); i++) {
        g_autofree char *folder = g_build_filename(home, xdg_folders[i][1], NULL);
        if (g_mkdir_with_parents(folder, 0700) != 0)
            return FAIL(error, ERROR_MACHINE, "cannot create %s: %s", folder, g_strerror(errno));
    }
    return true;
}

/* What would make a game behave differently for another person, or reach their desktop. */
static bool is_personal(const char *entry, bool visible)
{
    static const char *const always[] = {"LC_", "LANGUAGE=", "LD_PRELOAD="};
    static const char *const headless[] = {
        "DISPLAY=", "WAYLAND_DISPLAY=", "DBUS_SESSION_BUS_ADDRESS=", "SDL_"};
    bool personal = false;
    for (size_t i = 0; i < G_N_ELEMENTS(always); i++)
        personal |= g_str_has_prefix(entry, always[i]);
    for (size_t i = 0; !visible && i < G_N_ELEMENTS(headless); i++)
        personal |= g_str_has_prefix(entry, headless[i]);
    return personal;
}

static char **set_path(char **env, const char *name, const char *folder, const char *below, bool overwrite)
{
    g_autofree char *path = g_build_filename(folder, below, NULL);
    return g_environ_setenv(env, name, path, overwrite);
}

static char **set_devices(char **env, const char *scratch, bool visible)
{
    /* One renderer everywhere, so that a picture is the same with a window and without. */
    env = g_environ_setenv(env, "SDL_RENDER_DRIVER", "software", TRUE);
    env = g_environ_setenv(env, "SDL_FRAMEBUFFER_ACCELERATION", "0", TRUE);
    env = set_path(env, "MESA_SHADER_CACHE_DIR", g_get_user_cache_dir(), "retake-shaders", FALSE);
    if (visible) {
        env = g_environ_setenv(env, "SDL_AUDIODRIVER", "pulseaudio,pipewire,dummy", FALSE);
        return set_path(env, "XAUTHORITY", g_get_home_dir(), ".Xauthority", FALSE);
    }
    env = g_environ_setenv(env, "SDL_VIDEODRIVER", "offscreen", TRUE);
    env = g_environ_setenv(env, "SDL_AUDIODRIVER", "dummy", TRUE);
    env = g_environ_setenv(env, "ALSOFT_DRIVERS", "null", TRUE);
    return set_path(env, "XDG_RUNTIME_DIR", scratch, "tmp", TRUE);
}

char **scratch_environment(const char *scratch, const char *home, const SessionOptions *options)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    g_auto(GStrv) own = g_get_environ();
    for (char **entry = own; *entry; entry++)
        if (!is_personal(*entry, options->visible))
            g_strv_builder_add(kept, *entry);
    char **env = set_devices(g_strv_builder_end(kept), scratch, options->visible);

    g_autofree char *link = g_strdup_printf("%d,%d", KEEPER_LINK_FD, KEEPER_SETTINGS_FD);
    const char *const settings[][2] = {
        {"HOME", home},
        {"USER", options->conditions.user},
        {"LOGNAME", options->conditions.user},
        {"TZ", "UTC"},
        {"LANG", "C.UTF-8"},
        {"PYTHONUNBUFFERED", "1"},

        {WIRE_LINK_VARIABLE, link},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        env = g_environ_setenv(env, settings[i][0], settings[i][1], TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(xdg_folders); i++)
        env = set_path(env, xdg_folders[i][0], home, xdg_folders[i][1], TRUE);
    return set_path(env, "TMPDIR", scratch, "tmp", TRUE);
}
