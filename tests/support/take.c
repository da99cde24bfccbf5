/* For developers: `take JOURNAL` prints the actions that a recording merges into. If there is no such file,
 * it first records the nearest project's game into it. */
#include "recorder/recorder.h"
#include "tests/support/actions_text.h"

#include <stdio.h>

static bool record(const Config *config, const char *path, GError **error)
{
    Recorder *recorder = recorder_start(&(RecordOptions){config, path, .seed = DEFAULT_SEED}, error);
    if (!recorder)
        return false;
    puts("recording");
    fflush(stdout);
    while (recorder_tick(recorder))
        continue;
    return recorder_finish(recorder, error);
}

static bool take(const char *path, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    if (!config || (!g_file_test(path, G_FILE_TEST_EXISTS) && !record(config, path, error)))
        return false;
    g_autoptr(Timeline) recording = timeline_load(path, error);
    if (!recording)
        return false;
    g_autoptr(GPtrArray) actions = actions_merge(config, recording);
    g_autofree char *text = actions_text(actions);
    puts(text);
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc == 2 && take(argv[1], &error))
        return 0;
    fprintf(stderr, "%s\n", error ? error->message : "usage: take JOURNAL");
    return 2;
}
