#include "tools/workflows/doctor_init.h"

#include "common/error.h"
#include "common/files.h"
#include "common/wire.h"
#include "tools/workflows/editor_files.h"

#include <jansson.h>
#include <stdlib.h>

enum { MAX_OTHERS = 6, AT_ONCE_US = 5 * G_USEC_PER_SEC };

#define IGNORED_FOLDER ".retake/"

/* A JSON string is also a YAML one. */
static void append_scalar(GString *yaml, const char *text)
{
    if (g_regex_match_simple("^(?!(null|true|false)$|-+$)[\\w./+=-]+\\z", text, G_REGEX_CASELESS, 0)) {
        g_string_append(yaml, text);
        return;
    }
    json_auto_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(yaml, quoted);
    free(quoted);
}

static GString *game_section(char *const *command, const char *cwd)
{
    GString *yaml =
        g_string_new(EDITOR_SCHEMA_LINE
                     "# Retake's settings for this game. `retake doctor` checks them.\ngame:\n  command: [");
    for (char *const *word = command; *word; word++) {
        g_string_append(yaml, word == command ? "" : ", ");
        append_scalar(yaml, *word);
    }
    g_string_append(yaml, "]\n");
    if (cwd) {
        g_string_append(yaml, "  cwd: ");
        append_scalar(yaml, cwd);
        g_string_append(yaml, "\n");
    }
    return g_string_append(yaml,
                           "  # home: saves  # a folder of saves and settings that each test starts from\n");
}

/* The clear candidates as settings, and the next best as comments. */
static void append_candidates(GString *yaml, const char *key, GArray *candidates, bool is_in_use)
{
    guint others = 0;
    for (guint i = 0; i < candidates_plain_count(candidates) && others < MAX_OTHERS; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (i == 0)
            g_string_append_printf(yaml, "%s%s:\n",
                                   candidate->is_clear ? "  "
                                   : is_in_use         ? "  # "
                                                       : "#   ",
                                   key);
        g_string_append(yaml, candidate->is_clear ? "    - " : is_in_use ? "    # - " : "#     - ");
        append_scalar(yaml, candidate->name);
        g_string_append_printf(yaml, "%s%s\n", candidate->type ? ": " : "", candidate->type ?: "");
        others += !candidate->is_clear;
    }
}

static void append_findings(GString *yaml, const Diagnosis *diagnosis)
{
    bool is_in_use =
        candidates_clear_count(diagnosis->symbols) + candidates_clear_count(diagnosis->lua_globals) > 0;
    if (candidates_plain_count(diagnosis->symbols) + candidates_plain_count(diagnosis->lua_globals) > 0)
        g_string_append_printf(
            yaml, "\n# The game's own variables, for tests to check. `retake doctor` lists more.\n%sstate:\n",
            is_in_use ? "" : "# ");
    append_candidates(yaml, "symbols", diagnosis->symbols, is_in_use);
    append_candidates(yaml, "lua", diagnosis->lua_globals, is_in_use);
    if (diagnosis->ended_at_once)
        return;
    const char *truth[] = {"false", "true"};
    g_string_append_printf(
        yaml,
        "\n# Ways to replay faster. One that changes this game's state or picture is off.\n"
        "replay:\n  skip_draws: %s\n  skip_audio: %s\n  skip_blits: %s\n",
        truth[!!(diagnosis->shortcuts & SHORTCUT_SKIP_DRAWS)],
        truth[!!(diagnosis->shortcuts & SHORTCUT_SKIP_AUDIO)],
        truth[!!(diagnosis->shortcuts & SHORTCUT_SKIP_BLITS)]);
}

static Diagnosis *examine(const char *root, char *const *command, const char *cwd, GError **error)
{
    g_autoptr(GString) yaml = game_section(command, cwd);
    g_autoptr(Config) config = config_parse(root, yaml->str, error);
    Diagnosis *diagnosis = config ? doctor_examine(config, true, error) : NULL;
    if (!config || diagnosis || !error)
        return diagnosis;
    /* The file that the message points into was never written. */
    g_autofree char *place = g_strdup_printf("%s:%d: ", config->file, config->game.command_line);
    if (g_str_has_prefix((*error)->message, place))
        memmove((*error)->message, (*error)->message + strlen(place),
                strlen((*error)->message) - strlen(place) + 1);
    return NULL;
}

/* Many games find their data only from their own folder, so one that ends at once is also tried there. */
static Diagnosis *examine_anywhere(const char *root, char *const *command, char **cwd, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    int64_t start_us = g_get_monotonic_time();
    Diagnosis *here = examine(root, command, NULL, &refusal);
    g_autofree char *folder = g_path_get_dirname(command[0]);
    bool gave_up = (!here || here->ended_at_once) && g_get_monotonic_time() - start_us < AT_ONCE_US;
    if (gave_up && !g_str_equal(folder, ".")) {
        g_autoptr(Diagnosis) there = examine(root, command, folder, NULL);
        if (there && !there->ended_at_once) {
            diagnosis_free(here);
            *cwd = g_steal_pointer(&folder);
            return g_steal_pointer(&there);
        }
    }
    if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return here;
}

static bool ignore_working_folder(const char *root, GError **error)
{
    g_autofree char *path = g_build_filename(root, ".gitignore", NULL);
    g_autofree char *old = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &old, NULL, error))
        return false;
    if (old && g_regex_match_simple("^/?\\.retake/?\\s*$", old, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        return true;
    g_autofree char *text = g_strconcat(old ?: "", old && *old && !g_str_has_suffix(old, "\n") ? "\n" : "",
                                        IGNORED_FOLDER "\n", NULL);
    return file_save(path, text, -1, error);
}

static bool may_write(const char *path, char *const *command, bool replace, GError **error)
{
    if (!replace && (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
        return FAIL(error, ERROR_USAGE,
                    "there is a " CONFIG_FILE
                    " here already; `retake doctor` checks it, and --force replaces it");
    for (char *const *word = command; *word; word++)
        if (!g_utf8_validate(*word, -1, NULL))
            return FAIL(error, ERROR_USAGE,
                        "the game's command is not UTF-8, so " CONFIG_FILE " cannot hold it");
    return true;
}

Diagnosis *project_init(const char *root, char *const *command, bool replace, GError **error)
{
    g_autofree char *path = g_build_filename(root, CONFIG_FILE, NULL);
    g_autofree char *tests = g_build_filename(root, "tests", NULL);
    g_autofree char *cwd = NULL;
    g_autoptr(Diagnosis) diagnosis =
        may_write(path, command, replace, error) ? examine_anywhere(root, command, &cwd, error) : NULL;
    if (!diagnosis)
        return NULL;
    g_autoptr(GString) yaml = game_section(command, cwd);
    append_findings(yaml, diagnosis);
    bool written = folder_make(tests, error) && ignore_working_folder(root, error) &&
                   editor_files_write(root, error) && file_save(path, yaml->str, -1, error);
    return written ? g_steal_pointer(&diagnosis) : NULL;
}
