/* First use: choosing a game, and the doctor's findings. */
#include "tools/studio/job.h"
#include "tools/workflows/doctor_init.h"

#define INSTALLED_GAMES "/usr/games"

/* Each as a command, which begins with PREFIX. */
static json_t *list_programs(const char *folder, const char *prefix)
{
    json_t *programs = json_array();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            json_array_append_new(programs, json_take_text(g_strconcat(prefix, name, NULL)));
    }
    return programs;
}

bool setup_get_games(HttpRequest *request, void *studio, GError **error)
{
    return http_reply_json(request, STATUS_OK,
                           json_pack("{so so}", "here", list_programs(((Studio *)studio)->root, "./"),
                                     "installed", list_programs(INSTALLED_GAMES, INSTALLED_GAMES "/")));
}

static bool show_diagnosis(Job *job, const Diagnosis *diagnosis)
{
    static const char *const tones[] = {
        [TONE_GOOD] = "good", [TONE_NOTE] = "note", [TONE_PROBLEM] = "problem"};
    for (guint i = 0; diagnosis && i < diagnosis->findings->len; i++) {
        const DoctorFinding *finding = &g_array_index(diagnosis->findings, DoctorFinding, i);
        job_add_item(job, json_pack("{ss ss so}", "topic", finding->topic, "tone", tones[finding->tone],
                                    "text", json_text(finding->text)));
    }
    return diagnosis != NULL;
}

static bool init(Job *job, GError **error)
{
    g_auto(GStrv) command = NULL;
    if (!g_shell_parse_argv(member_text(job->request, "command"), NULL, &command, NULL))
        return FAIL(error, ERROR_USAGE,
                    "the game's command is empty, or a quotation mark in it is not closed");
    g_autoptr(Diagnosis) diagnosis = project_init(job->studio->root, command, false, error);
    return show_diagnosis(job, diagnosis);
}

static bool examine(Job *job, GError **error)
{
    g_autoptr(Diagnosis) diagnosis = doctor_examine(job->config, false, error);
    return show_diagnosis(job, diagnosis);
}

bool setup_start_init(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "doctor", NEEDS_NOTHING, init, error);
}

bool setup_start_doctor(HttpRequest *request, void *studio, GError **error)
{
    return job_start(studio, request, "doctor", NEEDS_PROJECT, examine, error);
}
