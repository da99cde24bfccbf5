#include "tools/workflows/doctor_findings.h"

/* The most CPU time that one trial may take. Drawing everything can be far slower than real time. */
#define TRIAL_SECONDS 6.0
#define DRAWN_TRIAL_SECONDS 2.5

/* A skipped blit is lost if the game never paints that part again, so skipping has to pay for its risk. */
#define BLITS_MIN_GAIN 1.3
#define BLITS_MAX_SPEED 300.0

char *candidate_entry(const Candidate *candidate)
{
    return g_strconcat(candidate->name, candidate->type ? ": " : NULL, candidate->type, NULL);
}

guint candidates_clear_count(const GArray *candidates)
{
    guint count = 0;
    while (count < candidates->len && g_array_index(candidates, Candidate, count).is_clear)
        count++;
    return count;
}

guint candidates_plain_count(const GArray *candidates)
{
    guint count = 0;
    while (count < candidates->len && g_array_index(candidates, Candidate, count).score >= 0)
        count++;
    return count;
}

static void candidate_clear(void *data)
{
    Candidate *candidate = data;
    g_free(candidate->name);
    g_free(candidate->example);
}

static void finding_clear(void *finding)
{
    g_free(((DoctorFinding *)finding)->text);
}

static GArray *array_of(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(false, false, size);
    g_array_set_clear_func(array, clear);
    return array;
}

static Diagnosis *diagnosis_new(void)
{
    Diagnosis diagnosis = {
        .findings = array_of(sizeof(DoctorFinding), finding_clear),
        .symbols = array_of(sizeof(Candidate), candidate_clear),
        .lua_globals = array_of(sizeof(Candidate), candidate_clear),
        .shortcuts = SHORTCUT_SKIP_DRAWS,
    };
    return g_memdup2(&diagnosis, sizeof diagnosis);
}

void diagnosis_free(Diagnosis *diagnosis)
{
    if (!diagnosis)
        return;
    g_array_unref(diagnosis->findings);
    g_array_unref(diagnosis->symbols);
    g_array_unref(diagnosis->lua_globals);
    g_free(diagnosis->next_step);
    g_free(diagnosis);
}

bool diagnosis_has_problem(const Diagnosis *diagnosis)
{
    for (guint i = 0; i < diagnosis->findings->len; i++)
        if (g_array_index(diagnosis->findings, DoctorFinding, i).tone == TONE_PROBLEM)
            return true;
    return false;
}

/* The names that tests will watch: those that are set, else the clear candidates. */
static char **watched_names(char **configured, GArray *candidates)
{
    if (*configured)
        return g_strdupv(configured);
    char **names = g_new0(char *, candidates->len + 1);
    for (guint i = 0; i < candidates_clear_count(candidates); i++)
        names[i] = candidate_entry(&g_array_index(candidates, Candidate, i));
    return names;
}

static Trial *prepare(Examination *examination, TrialRole role, const Config *config, Routine *routine,
                      uint32_t shortcuts)
{
    examination->trials[role] = (Trial){
        .options = {config, conditions_for_seed(DEFAULT_SEED), .shortcuts = shortcuts,
                    .secrets = examination->secrets},
        .routine = routine,
        .cpu_seconds = role == TRIAL_DRAWN ? DRAWN_TRIAL_SECONDS : TRIAL_SECONDS,
    };
    return &examination->trials[role];
}

static void run_in_pool(void *trial, void *user)
{
    trial_run(trial);
}

/* Returns whether the trial in ROLE came out as the base one did. */
static bool compare(Examination *examination, TrialRole role)
{
    examination->differences[role] =
        trials_difference(&examination->trials[TRIAL_BASE], &examination->trials[role]);
    return !examination->differences[role];
}

static void try_shortcuts(Examination *examination, const Config *config, Routine *routine)
{
    /* A server may listen on a fixed port. */
    int threads = config->server.command[0] ? 1 : (int)g_get_num_processors();
    GThreadPool *pool = g_thread_pool_new(run_in_pool, NULL, threads, false, NULL);
    g_thread_pool_push(pool, prepare(examination, TRIAL_DRAWN, config, routine, 0), NULL);
    g_thread_pool_push(pool, prepare(examination, TRIAL_BASE, config, routine, SHORTCUT_SKIP_DRAWS), NULL);
    g_thread_pool_push(pool, prepare(examination, TRIAL_AGAIN, config, routine, SHORTCUT_SKIP_DRAWS), NULL);
    g_thread_pool_push(
        pool, prepare(examination, TRIAL_SILENT, config, routine, SHORTCUT_SKIP_DRAWS | SHORTCUT_SKIP_AUDIO),
        NULL);
    g_thread_pool_free(pool, false, true);

    /* Where runs differ anyway, nothing can be blamed on a shortcut, nor cleared: the defaults stay. */
    bool repeats = compare(examination, TRIAL_AGAIN);
    bool skips_draws = compare(examination, TRIAL_DRAWN) || !repeats;
    bool skips_audio = compare(examination, TRIAL_SILENT);
    uint32_t *shortcuts = &examination->diagnosis->shortcuts;
    *shortcuts = (skips_draws ? SHORTCUT_SKIP_DRAWS : 0) | (skips_audio ? SHORTCUT_SKIP_AUDIO : 0);
    if (!skips_draws || g_strcmp0(trial_fact(&examination->trials[TRIAL_BASE], "draws"), "opengl") == 0)
        return;
    Trial *no_blits = prepare(examination, TRIAL_NO_BLITS, config, routine, *shortcuts | SHORTCUT_SKIP_BLITS);
    trial_run(no_blits);
    double speed = examination->trials[skips_audio ? TRIAL_SILENT : TRIAL_BASE].speed;
    if (compare(examination, TRIAL_NO_BLITS) && speed < BLITS_MAX_SPEED &&
        no_blits->speed > BLITS_MIN_GAIN * speed)
        *shortcuts |= SHORTCUT_SKIP_BLITS;
}

/* What follows once the census has shown what there is to watch. */
static void examine_further(Examination *examination, Routine *routine)
{
    const Trial *first = &examination->trials[TRIAL_CENSUS];
    Diagnosis *diagnosis = examination->diagnosis;
    diagnosis->ended_at_once = first->ending && !first->input_ns;
    if (diagnosis->ended_at_once)
        return;
    census_rank(examination->census, diagnosis);
    routine->length = first->look_count;
    routine->is_decided = true;

    Config watching = *examination->config;
    g_auto(GStrv) symbols = watching.symbols = watched_names(watching.symbols, diagnosis->symbols);
    g_auto(GStrv) lua_globals = watching.lua_globals =
        watched_names(watching.lua_globals, diagnosis->lua_globals);
    try_shortcuts(examination, &watching, routine);
}

static bool take_error(Examination *examination, GError **error)
{
    for (int role = 0; role < TRIAL_COUNT; role++) {
        if (examination->trials[role].error) {
            g_propagate_error(error, g_steal_pointer(&examination->trials[role].error));
            return true;
        }
    }
    return false;
}

Diagnosis *doctor_examine(const Config *config, bool is_new, GError **error)
{
    g_autoptr(Secrets) secrets = secrets_new(config->secrets);
    Examination examination = {config, is_new, secrets, .diagnosis = diagnosis_new()};
    Routine routine = {TRIAL_STEPS};
    Trial *first = prepare(&examination, TRIAL_CENSUS, config, &routine, SHORTCUT_SKIP_DRAWS);
    Census *census = census_new(first);
    examination.census = census;
    trial_run(first);
    if (!first->error)
        examine_further(&examination, &routine);
    if (take_error(&examination, error))
        g_clear_pointer(&examination.diagnosis, diagnosis_free);
    else
        findings_write(&examination);

    census_free(census);
    for (int role = 0; role < TRIAL_COUNT; role++) {
        trial_clear(&examination.trials[role]);
        g_free(examination.differences[role]);
    }
    return examination.diagnosis;
}
