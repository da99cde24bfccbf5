/* One thread decides everything; a pool of others only replays and saves evidence. */
#include "player/suite/suite.h"
#include "player/report/causes.h"
#include "player/report/evidence.h"
#include "player/report/interim.h"
#include "player/suite/schedule.h"
#include "player/suite/sets.h"
#include "player/suite/trial.h"

/* After so many tests in a row whose game did not start, the rest would only say the same. */
enum { MAX_FALSE_STARTS = 5 };

/* A test from when it is handed out until its result is published. */
typedef struct Entrant {
    Subject subject;
    int started, running; /* repetitions */
    Trials trials;
    TestResult *result;
    bool wants_film;
    guint notes_told;
} Entrant;

/* A repetition or, once the entrant has its result, the evidence and then the film. */
typedef struct Job {
    Entrant *entrant;
    int repetition;
    Trials trials;
    bool is_film;
    double film_seconds;
} Job;

typedef struct Run {
    const Config *config;
    const SuiteOptions *options;
    Schedule *schedule;
    Results *results;
    GHashTable *slots; /* PlannedTest -> its place in results->tests */
    Starts *starts;
    GThreadPool *pool;
    GAsyncQueue *done; /* Jobs */
    int busy;
    Entrant *current; /* has repetitions left to start */
    char *stop;       /* why no more tests start */
    bool cut_short;
    int false_starts;
    GHashTable *filmed_causes;
    double film_seconds;
} Run;

static void do_job(void *data, void *done)
{
    Job *job = data;
    Entrant *entrant = job->entrant;
    const Trials *trials = &entrant->trials;
    if (!entrant->result) {
        job->trials = trials_run(&entrant->subject, job->repetition);
    } else if (!job->is_film) {
        evidence_save(entrant->result, trials->failure, trials->screenshot, entrant->subject.options->out);
    } else {
        g_autoptr(GTimer) timer = g_timer_new();
        trials_film(&entrant->subject, trials, entrant->result);
        job->film_seconds = g_timer_elapsed(timer, NULL);
    }
    g_async_queue_push(done, job);
}

static void start_job(Run *run, Job job)
{
    run->busy++;
    g_thread_pool_push(run->pool, g_memdup2(&job, sizeof job), NULL);
}

static void set_trouble(TestResult *result, Status status, const char *kind, const char *reason)
{
    result->status = status;
    result->kind = g_strdup(kind);
    result->reason = g_strdup(reason);
}

static void publish(Run *run, Entrant *entrant)
{
    TestResult **slot = g_hash_table_lookup(run->slots, entrant->subject.test);
    test_result_free(*slot);
    *slot = entrant->result;
    for (guint i = entrant->notes_told; i < (*slot)->notes->len && run->options->on_note; i++)
        run->options->on_note(*slot, (*slot)->notes->pdata[i], run->options->user);
    trials_clear(&entrant->trials);
    g_free(entrant);
}

/* Nobody waits for the film to hear of the failure. */
static void tell_result(Run *run, Entrant *entrant)
{
    if (run->options->on_result)
        run->options->on_result(entrant->result, run->options->user);
    entrant->notes_told = entrant->result->notes->len;
    if (entrant->wants_film)
        start_job(run, (Job){entrant, .is_film = true});
    else
        publish(run, entrant);
}

static void consider_stopping(Run *run, const PlannedTest *test, const TestResult *result)
{
    bool is_blocker = test->script && test->script->header.blocker;
    if (run->stop || !test_fails_build(result))
        return;
    /* A flaky blocker has shown that the build can work. */
    if (is_blocker && result->status != STATUS_FLAKY)
        run->stop = g_strdup_printf("the blocker %s failed", test->name);
    else if (run->options->fail_fast)
        run->stop = g_strdup_printf("%s failed, and --fail-fast is on", test->name);
    else if (run->false_starts >= MAX_FALSE_STARTS)
        run->stop = g_strdup("the game cannot be started");
}

/* Each cause gets a video; its further failures only while the budget lasts. */
static bool grant_film(Run *run, TestResult *result)
{
    if (result->status == STATUS_ERROR || run->options->no_video)
        return false;
    if (g_hash_table_add(run->filmed_causes, cause_id(result)) ||
        run->film_seconds < run->config->video_budget_seconds)
        return true;
    g_ptr_array_add(result->notes, g_strdup("No video: report.video_budget was spent, and this cause had had "
                                            "its turn. Run this test alone to get one."));
    return false;
}

/* A failure in staging fails no build, so skipping for it would leave a build green and untested. */
static bool lets_dependents_run(const TestResult *result)
{
    return result->status == STATUS_PASSED || result->status == STATUS_FLAKY ||
           test_failed_in_staging(result);
}

/* The entrant has its result. */
static void conclude(Run *run, Entrant *entrant)
{
    TestResult *result = entrant->result;
    consider_stopping(run, entrant->subject.test, result);
    schedule_settle(run->schedule, entrant->subject.test, lets_dependents_run(result));
    if (entrant->trials.failure) {
        entrant->wants_film = grant_film(run, result);
        start_job(run, (Job){entrant});
    } else {
        tell_result(run, entrant);
    }
}

static bool is_stopped(Run *run)
{
    if (!run->stop && session_was_interrupted())
        run->stop = g_strdup("the run was interrupted");
    return run->stop != NULL;
}

static void judge(Run *run, Entrant *entrant)
{
    Trials *trials = &entrant->trials;
    bool is_whole = trials_went_wrong(trials) || trials->repetitions == run->options->repeat;
    trials->passed_once &= is_whole;
    entrant->result = trials_judge(&entrant->subject, trials);
    if (!is_whole && is_stopped(run)) {
        set_trouble(entrant->result, STATUS_SKIPPED, KIND_NOT_RUN, run->stop);
        run->cut_short = true;
    }
    conclude(run, entrant);
}

/* The line in a message that starts with FILE:LINE, or 0. */
static int line_of(const char *message, const char *file)
{
    size_t length = strlen(file);
    return strncmp(message, file, length) == 0 && message[length] == ':'
               ? (int)strtol(message + length + 1, NULL, 10)
               : 0;
}

/* Makes TEST the current one, or concludes it at once if it cannot run. */
static void admit(Run *run, const PlannedTest *test, const PlannedTest *failed_need)
{
    Entrant *entrant = g_new0(Entrant, 1);
    entrant->subject = (Subject){run->config, run->options, test, run->starts};
    if (!test->problem && !failed_need) {
        run->current = entrant;
        return;
    }
    entrant->result = trials_judge(&entrant->subject, &entrant->trials);
    if (test->problem) {
        set_trouble(entrant->result, STATUS_ERROR, cause_name(CAUSE_SCRIPT), test->problem);
        entrant->result->line = line_of(test->problem, test->file);
    } else {
        g_autofree char *reason = g_strdup_printf("it depends on %s, which did not pass", failed_need->name);
        set_trouble(entrant->result, STATUS_SKIPPED, KIND_DEPENDENCY, reason);
    }
    conclude(run, entrant);
}

static bool is_hopeless(const Run *run, const Trials *trials)
{
    return trials->problem ||
           (trials->failure && (trials->failure->status == STATUS_ERROR || run->options->fail_fast));
}

static void advance_current(Run *run)
{
    Entrant *entrant = run->current;
    bool goes_on = !is_stopped(run) && !is_hopeless(run, &entrant->trials);
    if (goes_on) {
        entrant->running++;
        start_job(run, (Job){entrant, entrant->started++});
    }
    if (goes_on && entrant->started < run->options->repeat)
        return;
    run->current = NULL;
    if (!entrant->running)
        judge(run, entrant);
}

static void fill_pool(Run *run)
{
    while (run->busy < run->options->jobs) {
        const PlannedTest *failed_need, *test;
        if (run->current)
            advance_current(run);
        else if ((test = schedule_next(run->schedule, &failed_need)))
            admit(run, test, failed_need);
        else
            return;
    }
}

static void take_job(Run *run)
{
    g_autofree Job *job = g_async_queue_pop(run->done);
    Entrant *entrant = job->entrant;
    run->busy--;
    run->film_seconds += job->film_seconds;
    if (entrant->result) {
        (job->is_film ? publish : tell_result)(run, entrant);
        return;
    }
    run->false_starts = job->trials.problem ? run->false_starts + 1 : 0;
    trials_add(&entrant->trials, &job->trials);
    if (--entrant->running == 0 && entrant != run->current)
        judge(run, entrant);
}

/* What the report says if this process is killed. */
static Results *unfinished_results(const Config *config, const Plan *plan, const SuiteOptions *options)
{
    Results *results = results_new();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    results->project = g_path_get_basename(config->root);
    results->build = g_strdup(options->label);
    results->started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    results->stopped = g_strdup("the run has not finished");
    results->shard = g_strdup(plan->shard);
    for (guint i = 0; i < plan->selected->len; i++)
        g_ptr_array_add(results->selected, g_strdup(plan->selected->pdata[i]));
    for (guint i = 0; i < plan->tests->len; i++) {
        TestResult *result = trials_judge(&(Subject){config, options, plan->tests->pdata[i]}, &(Trials){0});
        set_trouble(result, STATUS_SKIPPED, KIND_NOT_RUN, results->stopped);
        g_ptr_array_add(results->tests, result);
    }
    return results;
}

Results *suite_run(const Config *config, const Plan *plan, const SuiteOptions *options, GError **error)
{
    g_autoptr(Results) results = unfinished_results(config, plan, options);
    Interim *interim = interim_begin(results, options->out, error);
    if (!interim)
        return NULL;
    g_autoptr(Schedule) schedule = schedule_new(plan);
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    g_autoptr(GHashTable) slots = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) filmed_causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->tests->len; i++)
        g_hash_table_insert(slots, plan->tests->pdata[i], &results->tests->pdata[i]);
    Run run = {config, options, schedule, results, slots, .done = done, .filmed_causes = filmed_causes};
    /* A repetition is there to run everything again, and an onlooker needs a game to look at. */
    bool shares_starts = plan->tests->len > 1 && options->repeat == 1 && !options->on_mark;
    g_autoptr(Starts) starts = run.starts = shares_starts ? starts_new(options->jobs) : NULL;
    run.pool = g_thread_pool_new(do_job, done, options->jobs, false, NULL);
    for (fill_pool(&run); run.busy; fill_pool(&run)) {
        interim_refresh(interim);
        take_job(&run);
    }
    g_thread_pool_free(run.pool, false, true);

    g_free(results->stopped);
    results->stopped = run.cut_short ? g_steal_pointer(&run.stop) : NULL;
    g_free(run.stop);
    last_failed_save(config, results);
    return interim_finish(interim, error) ? g_steal_pointer(&results) : NULL;
}
