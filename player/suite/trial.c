#include "player/suite/trial.h"
#include "common/error.h"
#include "player/history/stage.h"
#include "player/report/evidence.h"

static uint64_t seed_for(const Subject *subject, int repetition)
{
    const SuiteOptions *options = subject->options;
    const Script *script = subject->test->script;
    if (script && script->header.has_seed && !options->seed_is_forced)
        return script->header.seed;
    return options->seed + (options->vary_seed ? repetition : 0);
}

static ReplayOptions replay_options(const Subject *subject, const Conditions *conditions, int attempt)
{
    return (ReplayOptions){
        .conditions = conditions,
        .case_index = subject->test->case_index,
        .attempt = attempt,
        .watch = subject->options->watch,
        .shortcuts_off = subject->options->no_shortcuts ? UINT32_MAX : 0,
        .build = subject->options->game,
        .secrets = subject->options->secrets,
    };
}

typedef struct Onlookers {
    const SuiteOptions *options;
    Picture **screenshot;
} Onlookers;

static void on_mark(Session *session, MarkKind kind, int step, void *user)
{
    const Onlookers *onlookers = user;
    evidence_catch_screenshot(session, kind, step, onlookers->screenshot);
    if (onlookers->options->on_mark)
        onlookers->options->on_mark(session, kind, step, onlookers->options->mark_user);
}

/* Returns whether the test failed in a way that another attempt might not. */
static bool run_attempt(const Subject *subject, Trials *trials)
{
    const Conditions conditions = conditions_for_seed(seed_for(subject, trials->repetition));
    ReplayOptions options = replay_options(subject, &conditions, trials->attempt);
    options.on_mark = on_mark;
    options.user = &(Onlookers){subject->options, &trials->screenshot};
    options.only_end_matters = !subject->options->on_mark;
    g_autoptr(Replay) replay = replay_run(subject->config, subject->test->script, &options, &trials->problem);
    if (replay ? replay->cause == CAUSE_INTERRUPTED : session_was_interrupted()) {
        g_clear_error(&trials->problem);
        return false;
    }
    if (!replay)
        return false;
    trials->passed_once = replay->status == STATUS_PASSED || replay->status == STATUS_FLAKY;
    trials->attempts = 1 + replay->retries;
    trials->failed_attempts = trials->attempts - trials->passed_once;
    trials->game_seconds = replay->game_seconds;
    trials->wall_seconds = replay->wall_seconds;
    if (replay->status == STATUS_FLAKY) /* the game has moved on since the failure */
        g_clear_pointer(&trials->screenshot, g_free);
    if (replay->status != STATUS_PASSED)
        trials->failure = g_steal_pointer(&replay);
    return trials->failure && trials->failure->status == STATUS_FAILED;
}

static StartKind run_shared(const Subject *subject, Trials *trials, bool *again)
{
    starts_lend(subject->starts);
    *again = run_attempt(subject, trials);
    return starts_reclaim(!trials_went_wrong(trials));
}

/* Whether a test that went wrong from a shared start, and right from a cold one, has the sharing to blame. */
static bool sharing_is_at_fault(const Subject *subject)
{
    Trials trials = {0};
    bool is_at_fault = run_shared(subject, &trials, &(bool){0}) != START_COLD && trials_went_wrong(&trials);
    trials_clear(&trials);
    if (is_at_fault)
        starts_abandon(subject->starts);
    return is_at_fault;
}

/* A failure from a shared start gives way to a cold one, unless it turns out to come and go by itself. */
static bool run_first_attempt(const Subject *subject, Trials *trials)
{
    bool again;
    StartKind kind = run_shared(subject, trials, &again);
    if (kind == START_COLD || (kind == START_SHARED && !trials_went_wrong(trials)))
        return again;
    Trials cold = {0};
    bool cold_again = run_attempt(subject, &cold);
    if (kind == START_SHARED && cold.passed_once && !trials_went_wrong(&cold) &&
        !sharing_is_at_fault(subject)) {
        trials_clear(&cold);
        return again;
    }
    trials_clear(trials);
    *trials = cold;
    return cold_again;
}

Trials trials_run(const Subject *subject, int repetition)
{
    const Header *header = &subject->test->script->header;
    int retries = header->retry_scope == RETRY_FULL ? header->max_retries : 0;
    Trials all = {0};
    for (int attempt = 0, again = true; again && attempt <= retries; attempt++) {
        Trials one = {.repetition = repetition, .attempt = attempt};
        again =
            attempt == 0 && subject->starts ? run_first_attempt(subject, &one) : run_attempt(subject, &one);
        trials_add(&all, &one);
    }
    all.repetitions = all.attempts || all.problem;
    return all;
}

void trials_add(Trials *trials, Trials *more)
{
    Trials sum = *trials, rest = *more;
    if (trials_went_wrong(more) && (!trials_went_wrong(trials) || more->repetition < trials->repetition)) {
        sum = *more;
        rest = *trials;
    }
    sum.repetitions += rest.repetitions;
    sum.attempts += rest.attempts;
    sum.failed_attempts += rest.failed_attempts;
    sum.passed_once |= rest.passed_once;
    sum.game_seconds += rest.game_seconds;
    sum.wall_seconds += rest.wall_seconds;
    trials_clear(&rest);
    *trials = sum;
    *more = (Trials){0};
}

void trials_clear(Trials *trials)
{
    g_clear_pointer(&trials->failure, replay_free);
    g_clear_pointer(&trials->screenshot, g_free);
    g_clear_error(&trials->problem);
}

static void append_word(GString *command, const char *option, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./:+@";
    g_autofree char *quoted = word[strspn(word, plain)] ? g_shell_quote(word) : g_strdup(word);
    g_string_append_printf(command, "%s %s", option, quoted);
}

static char *reproducing_command(const Subject *subject, uint64_t seed)
{
    const SuiteOptions *options = subject->options;
    GString *command = g_string_new(NULL);
    g_string_printf(command, "retake run --seed %" G_GUINT64_FORMAT, seed);
    if (options->no_shortcuts)
        g_string_append(command, " --no-shortcuts");
    if (options->label)
        append_word(command, " --build", options->label);
    if (options->game && !options->game_was_fetched)
        append_word(command, " --game", options->game);
    const PlannedTest *test = subject->test;
    append_word(command, test->name[0] == '-' ? " --" : "", planned_test_selector(test));
    return g_string_free(command, false);
}

static void apply_known_bug(TestResult *result, const Header *header)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *today = g_date_time_format(now, "%Y-%m-%d");
    if (result->status == STATUS_PASSED)
        g_ptr_array_add(result->notes, g_strdup_printf("It passes now: if %s is fixed, remove its known_bug.",
                                                       header->known_bug));
    else if (strcmp(today, header->known_bug_expiry) > 0)
        g_ptr_array_add(result->notes, g_strdup_printf("The known bug %s excused this failure only until %s.",
                                                       header->known_bug, header->known_bug_expiry));
    else if (result->status != STATUS_ERROR)
        result->known_bug = g_strdup(header->known_bug);
}

static void set_verdict(TestResult *result, const Trials *trials)
{
    if (trials->problem) {
        bool is_usage = g_error_matches(trials->problem, RETAKE_ERROR, ERROR_USAGE);
        result->status = STATUS_ERROR;
        result->kind = g_strdup(is_usage ? KIND_START : KIND_MACHINE);
        result->reason = g_strdup(trials->problem->message);
    } else if (trials->failure) {
        bool is_broken = trials->failure->status == STATUS_ERROR;
        result->status = is_broken ? STATUS_ERROR : trials->passed_once ? STATUS_FLAKY : STATUS_FAILED;
        evidence_describe(result, trials->failure);
    } else {
        result->status = trials->passed_once ? STATUS_PASSED : STATUS_SKIPPED;
    }
}

TestResult *trials_judge(const Subject *subject, const Trials *trials)
{
    const PlannedTest *test = subject->test;
    TestResult *result = test_result_new();
    result->name = g_strdup(test->name);
    result->file = g_strdup(test->file);
    result->attempts = trials->attempts;
    result->failed_attempts = trials->failed_attempts;
    result->game_seconds = trials->game_seconds;
    result->wall_seconds = trials->wall_seconds;
    result->seed = (int64_t)seed_for(subject, trials->repetition);
    set_verdict(result, trials);
    if (trials_went_wrong(trials))
        result->reproduce = reproducing_command(subject, (uint64_t)result->seed);
    if (!test->script)
        return result;
    const Header *header = &test->script->header;
    result->title = g_strdup(header->title);
    result->owner = g_strdup(header->owner);
    result->stage = g_strdup(stage_of(subject->config, header));
    for (char **tag = header->tags; *tag; tag++)
        g_ptr_array_add(result->tags, g_strdup(*tag));
    if (header->known_bug && result->status != STATUS_SKIPPED)
        apply_known_bug(result, header);
    return result;
}

void trials_film(const Subject *subject, const Trials *trials, TestResult *result)
{
    const Conditions conditions = conditions_for_seed(seed_for(subject, trials->repetition));
    ReplayOptions options = replay_options(subject, &conditions, trials->attempt);
    options.draw = !trials->failure->frames_on_demand;
    evidence_film(result, subject->config, subject->test->script, options, subject->options->out);
}
