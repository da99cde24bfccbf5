#include "player/report/results.h"
#include "common/error.h"
#include "player/report/record.h"

enum { REAL_DIGITS = 15 };

static const char *const status_names[STATUS_COUNT + 1] = {
    [STATUS_PASSED] = "passed",   [STATUS_FAILED] = "failed", [STATUS_FLAKY] = "flaky",
    [STATUS_SKIPPED] = "skipped", [STATUS_ERROR] = "error",
};

#define FIELD(Type, member, ...)                     \
    {                                                \
#member, offsetof(Type, member), __VA_ARGS__ \
    }

#define RECORD_TYPE(Type, name, ...)                            \
    static const RecordType name##_type;                        \
    static void name##_destroy(void *record)                    \
    {                                                           \
        record_free(&name##_type, record);                      \
    }                                                           \
    static const Field name##_fields[] = {__VA_ARGS__, {NULL}}; \
    static const RecordType name##_type = {sizeof(Type), name##_fields, name##_destroy}

/* clang-format off */
RECORD_TYPE(StepResult, step,
    FIELD(StepResult, line, FIELD_INT),
    FIELD(StepResult, action, FIELD_TEXT),
    FIELD(StepResult, begin_seconds, FIELD_REAL),
    FIELD(StepResult, end_seconds, FIELD_REAL),
    FIELD(StepResult, passed, FIELD_BOOL),
    FIELD(StepResult, picture, FIELD_TEXT));

RECORD_TYPE(Difference, difference,
    FIELD(Difference, subject, FIELD_TEXT, PRESENCE_REQUIRED),
    FIELD(Difference, line, FIELD_INT),
    FIELD(Difference, expected, FIELD_TEXT),
    FIELD(Difference, actual, FIELD_TEXT),
    FIELD(Difference, before, FIELD_TEXT),
    FIELD(Difference, picture, FIELD_TEXT));

RECORD_TYPE(Attachments, attachments,
    FIELD(Attachments, screenshot, FIELD_TEXT),
    FIELD(Attachments, video, FIELD_TEXT),
    FIELD(Attachments, log, FIELD_TEXT),
    FIELD(Attachments, state, FIELD_TEXT),
    FIELD(Attachments, backtrace, FIELD_TEXT));

RECORD_TYPE(TestResult, test,
    FIELD(TestResult, name, FIELD_TEXT, PRESENCE_REQUIRED),
    FIELD(TestResult, file, FIELD_TEXT, PRESENCE_ALWAYS),
    FIELD(TestResult, status, FIELD_WORD, PRESENCE_REQUIRED, .words = status_names),
    FIELD(TestResult, reason, FIELD_TEXT, PRESENCE_ALWAYS),
    FIELD(TestResult, line, FIELD_INT, PRESENCE_ALWAYS),
    FIELD(TestResult, attempts, FIELD_INT, PRESENCE_ALWAYS),
    FIELD(TestResult, game_seconds, FIELD_REAL),
    FIELD(TestResult, wall_seconds, FIELD_REAL),
    FIELD(TestResult, attachments, FIELD_INLINE, .record = &attachments_type),
    FIELD(TestResult, title, FIELD_TEXT),
    FIELD(TestResult, owner, FIELD_TEXT),
    FIELD(TestResult, tags, FIELD_TEXTS),
    FIELD(TestResult, seed, FIELD_INT64, PRESENCE_ALWAYS),
    FIELD(TestResult, failed_attempts, FIELD_INT),
    FIELD(TestResult, known_bug, FIELD_TEXT),
    FIELD(TestResult, stage, FIELD_TEXT),
    FIELD(TestResult, since, FIELD_TEXT),
    FIELD(TestResult, since_build, FIELD_TEXT),
    FIELD(TestResult, last_pass, FIELD_TEXT),
    FIELD(TestResult, recent_runs, FIELD_INT),
    FIELD(TestResult, recent_flaky, FIELD_INT),
    FIELD(TestResult, notes, FIELD_TEXTS),
    FIELD(TestResult, kind, FIELD_TEXT),
    FIELD(TestResult, step, FIELD_INT),
    FIELD(TestResult, backtrace, FIELD_TEXT),
    FIELD(TestResult, reproduce, FIELD_TEXT),
    FIELD(TestResult, steps, FIELD_RECORDS, .record = &step_type),
    FIELD(TestResult, differences, FIELD_RECORDS, .record = &difference_type));

RECORD_TYPE(CauseGroup, cause,
    FIELD(CauseGroup, summary, FIELD_TEXT, PRESENCE_REQUIRED),
    FIELD(CauseGroup, tests, FIELD_TEXTS, PRESENCE_REQUIRED),
    FIELD(CauseGroup, id, FIELD_TEXT));

RECORD_TYPE(ScreenResult, screen,
    FIELD(ScreenResult, name, FIELD_TEXT, PRESENCE_REQUIRED),
    FIELD(ScreenResult, picture, FIELD_TEXT),
    FIELD(ScreenResult, moves, FIELD_INT, PRESENCE_ALWAYS),
    FIELD(ScreenResult, is_untested, FIELD_BOOL, PRESENCE_ALWAYS),
    FIELD(ScreenResult, leads_to, FIELD_TEXTS, PRESENCE_ALWAYS));

RECORD_TYPE(Results, results,
    FIELD(Results, project, FIELD_TEXT),
    FIELD(Results, build, FIELD_TEXT),
    FIELD(Results, started, FIELD_TEXT),
    FIELD(Results, wall_seconds, FIELD_REAL),
    FIELD(Results, stopped, FIELD_TEXT),
    FIELD(Results, shard, FIELD_TEXT),
    FIELD(Results, tests, FIELD_RECORDS, PRESENCE_REQUIRED, &test_type),
    FIELD(Results, causes, FIELD_RECORDS, PRESENCE_ALWAYS, &cause_type),
    FIELD(Results, actions, FIELD_INT),
    FIELD(Results, screens, FIELD_RECORDS, .record = &screen_type),
    FIELD(Results, warnings, FIELD_TEXTS),
    FIELD(Results, selected, FIELD_TEXTS));
/* clang-format on */

StepResult *step_result_new(void)
{
    return record_new(&step_type);
}

Difference *difference_new(void)
{
    return record_new(&difference_type);
}

CauseGroup *cause_group_new(void)
{
    return record_new(&cause_type);
}

ScreenResult *screen_result_new(void)
{
    return record_new(&screen_type);
}

TestResult *test_result_new(void)
{
    return record_new(&test_type);
}

void test_result_free(TestResult *test)
{
    test_destroy(test);
}

Results *results_new(void)
{
    return record_new(&results_type);
}

void results_free(Results *results)
{
    results_destroy(results);
}

json_t *results_to_json(const Results *results)
{
    json_t *json = json_pack("{si}", "version", RESULTS_VERSION);
    json_object_update_new(json, record_to_json(&results_type, results));
    return json;
}

static void append_json(GString *text, json_t *json)
{
    g_autofree char *dumped = json_dumps(json, JSON_REAL_PRECISION(REAL_DIGITS));
    g_string_append(text, dumped);
    json_decref(json);
}

/* A test at a time, since a tree of them all takes twenty times the memory of their text. */
GString *results_dump(const Results *results)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Results facts = *results;
    facts.tests = none;
    json_t *head = results_to_json(&facts);
    json_object_del(head, "tests");
    GString *text = g_string_new(NULL);
    append_json(text, head);
    g_string_append(g_string_truncate(text, text->len - strlen("}")), ",\n\"tests\": [");
    for (guint i = 0; i < results->tests->len; i++)
        append_json(g_string_append(text, i ? ",\n" : "\n"),
                    record_to_json(&test_type, results->tests->pdata[i]));
    return g_string_append(text, "\n]}\n");
}

Results *results_from_json(const json_t *json, GError **error)
{
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    g_autoptr(Results) results = results_new();
    if (version < 1)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "these are not the results of a run");
    else if (version > RESULTS_VERSION)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "a newer Retake wrote these results (version %lld)",
                    version);
    else if (record_read(&results_type, results, json, error))
        return g_steal_pointer(&results);
    return NULL;
}

Results *results_load(const char *path, GError **error)
{
    g_autofree char *file =
        g_build_filename(path, g_file_test(path, G_FILE_TEST_IS_DIR) ? RESULTS_FILE : NULL, NULL);
    g_autoptr(json_t) json = json_file_load(file, error);
    Results *results = json ? results_from_json(json, error) : NULL;
    if (json && !results)
        g_prefix_error(error, "%s: ", file);
    return results;
}

const char *status_name(Status status)
{
    return status_names[status];
}

const char *cause_name(Cause cause)
{
    static const char *const names[] = {
        [CAUSE_NONE] = "none",
        [CAUSE_MISMATCH] = "mismatch",
        [CAUSE_GUARD] = "guard",
        [CAUSE_TARGET] = "target",
        [CAUSE_GM_REFUSED] = "gm_refused",
        [CAUSE_DETECTED] = "detected",
        [CAUSE_CRASH] = "crash",
        [CAUSE_HANG] = "hang",
        [CAUSE_EXIT] = "exit",
        [CAUSE_SCRIPT] = "script",
        [CAUSE_INTERRUPTED] = "interrupted",
    };
    return cause < G_N_ELEMENTS(names) && names[cause] ? names[cause] : "other";
}

bool test_went_wrong(const TestResult *test)
{
    return test->status != STATUS_PASSED && test->status != STATUS_SKIPPED;
}

bool test_fails_build(const TestResult *test)
{
    bool is_staging = g_strcmp0(test->stage, STAGE_STAGING) == 0;
    if (test->status == STATUS_ERROR)
        return !is_staging || g_strcmp0(test->kind, cause_name(CAUSE_SCRIPT)) != 0;
    return test_went_wrong(test) && !test->known_bug && !is_staging;
}

bool test_failed_in_staging(const TestResult *test)
{
    return test_went_wrong(test) && !test_fails_build(test) && !test->known_bug;
}

StepResult *test_step(const TestResult *test, int number)
{
    return number >= 1 && number <= (int)test->steps->len ? test->steps->pdata[number - 1] : NULL;
}

static void add_path(GPtrArray *paths, char **path)
{
    if (*path)
        g_ptr_array_add(paths, path);
}

GPtrArray *test_attachment_paths(TestResult *test)
{
    GPtrArray *paths = g_ptr_array_new();
    for (const Field *field = attachments_fields; field->name; field++)
        add_path(paths, G_STRUCT_MEMBER_P(&test->attachments, field->offset));
    for (guint i = 0; i < test->steps->len; i++)
        add_path(paths, &((StepResult *)test->steps->pdata[i])->picture);
    for (guint i = 0; i < test->differences->len; i++)
        add_path(paths, &((Difference *)test->differences->pdata[i])->picture);
    return paths;
}

Tally results_tally(const Results *results)
{
    Tally tally = {0};
    for (guint i = 0; i < results->tests->len; i++) {
        const TestResult *test = results->tests->pdata[i];
        if (test_went_wrong(test) && !test_fails_build(test))
            ++*(test->known_bug ? &tally.known_bugs : &tally.staging);
        else
            tally.by_status[test->status]++;
    }
    return tally;
}

static int test_exit_status(const TestResult *test)
{
    if (test->status == STATUS_ERROR && test_fails_build(test))
        return g_strcmp0(test->kind, KIND_MACHINE) == 0 ? ERROR_MACHINE : ERROR_USAGE;
    return test_fails_build(test) ? ERROR_FAILED : 0;
}

int results_exit_status(const Results *results)
{
    int status = 0;
    for (guint i = 0; i < results->tests->len; i++)
        status = MAX(status, test_exit_status(results->tests->pdata[i]));
    return !status && results->stopped ? ERROR_MACHINE : status;
}
