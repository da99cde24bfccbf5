#include "tests/support/stage.h"

#include "common/files.h"
#include "common/work_folder.h"
#include "tests/support/probe.h"

ReplayOptions stage_options;
const char *stage_yaml = "", *stage_header = "";

static WorkFolder *root;
static char *last_path;
static Config *config;
static Replay *replay;
static GError *load_error;

static void remove_project(void)
{
    work_folder_free(root);
}

static const char *project(void)
{
    if (!root) {
        root = work_folder_new(NULL);
        atexit(remove_project);
    }
    return root->path;
}

const char *stage_file(const char *name, const char *contents)
{
    g_free(last_path);
    last_path = g_build_filename(project(), name, NULL);
    ck_assert(file_save(last_path, contents, -1, NULL));
    return last_path;
}

const Config *stage_config(void)
{
    g_autoptr(Config) programs = probe_config("game: {command: [./puppet]}");
    g_autofree char *yaml = g_strdup_printf("game: {command: ['%s/puppet']}\n%s", programs->root, stage_yaml);
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&config, config_free);
    config = config_parse(project(), yaml, &error);
    ck_assert_msg(config, "%s", error ? error->message : "");
    return config;
}

static Script *load(const char *source)
{
    g_clear_error(&load_error);
    return script_load(stage_config(), stage_file("tests/t.lua", source), &load_error);
}

const char *stage_load_error(const char *source)
{
    g_autoptr(Script) script = load(source);
    return script ? NULL : load_error->message;
}

const Replay *stage_replay(const char *source, const char *orders)
{
    g_autoptr(Script) script = load(source);
    ck_assert_msg(script, "%s", load_error ? load_error->message : "");
    g_strfreev(script->header.args);
    script->header.args = g_strsplit(orders, ";", -1);
    g_clear_pointer(&replay, replay_free);
    replay = replay_run(config, script, &stage_options, &load_error);
    ck_assert_msg(replay, "%s", load_error ? load_error->message : "");
    return replay;
}

const Replay *stage_run(const char *orders, const char *body)
{
    g_autofree char *source = g_strdup_printf("test('T', { %s })\n%s", stage_header, body);
    return stage_replay(source, orders);
}
