#include "tools/workflows/prover.h"

#include "common/error.h"
#include "tools/workflows/omissions.h"
#include "tools/workflows/test_files.h"

#include <sys/times.h>
#include <unistd.h>

enum {

    FIRST_SEEDS = 3,
    SEEDS_IF_NOTHING_VARIES = 16,
    SEEDS_A_ROUND = 32,
    MIN_SEED_BUDGET = 5,
    MAX_SEED_BUDGET = 128,
    /* The replays that may go to making the test stronger, and those more that may go to making it pass. */
    ALLOWED_REPLAYS = 12,
    ALLOWED_REPLAYS_A_SEED = 3,
    ALLOWED_REPLAYS_A_STEP = 2,
    CLOSING_REPLAYS = 8,
    CLOSING_REPLAYS_A_STEP = 2,
};

/* What the other seeds may cost in all. Processor time, so that a busy machine writes no weaker a test. */
#define SEED_CPU_SECONDS 10.0

typedef struct Round {
    Prover *prover;
    Rendering *rendering;
    GArray *observations;
} Round;

static void add_replay(Round *round, TakeKind kind)
{
    const Prover *prover = round->prover;
    Observation observation = {prover->draft, round->rendering, .secrets = prover->secrets, .kind = kind,
                               .conditions = conditions_for_seed(prover->draft->seed)};
    g_array_append_val(round->observations, observation);
}

static void add_varied_replay(Round *round, int number)
{
    static const char *const users[] = {"alexandria.kowalczyk", "bo", "tester"};
    static const int64_t lags_ms[] = {120, 0, 35, 0, 300};
    add_replay(round, TAKE_VARIED);
    Observation *observation = &g_array_index(round->observations, Observation, round->observations->len - 1);
    observation->conditions = conditions_for_seed(observation->conditions.seed + 1 + (uint64_t)number);
    observation->conditions.user = users[(size_t)number % G_N_ELEMENTS(users)];
    observation->conditions.lag_ns = lags_ms[(size_t)number % G_N_ELEMENTS(lags_ms)] * NS_PER_MS;
    /* For a game that seeds itself with a constant. */
    observation->conditions.skipped_rands = (uint32_t)number + 1;
}

static void observe_in_pool(void *observation, void *user)
{
    observe(observation);
}

static double children_cpu_seconds(void)
{
    struct tms used;
    times(&used);
    return (double)(used.tms_cutime + used.tms_cstime) / (double)sysconf(_SC_CLK_TCK);
}

Script *prover_script(const Prover *prover, const Rendering *rendering, int step, const char *action,
                      bool whole)
{
    g_auto(GStrv) lines = g_strsplit(rendering->source, "\n", 0);
    int replaced = g_array_index(rendering->lines, int, step) - 1;
    g_autoptr(GString) source = g_string_new(NULL);
    for (int i = 0; lines[i] && (whole || i <= replaced); i++)
        g_string_append_printf(source, "%s\n", i == replaced ? action : lines[i]);
    return script_new(prover->draft->config, prover->name, source->str, prover->side, NULL);
}

/* Under another seed, a step that is known to need its own would only wait for its timeout. May be NULL. */
static Script *part_for_any_seed(const Round *round)
{
    const Draft *draft = round->prover->draft;
    for (int i = 1; i < draft->step_count; i++)
        if (draft->steps[i].seed_bound && draft_take(draft, TAKE_VARIED))
            return prover_script(round->prover, round->rendering, i, "", false);
    return NULL;
}

static bool run_round(Round *round, GError **error)
{
    Prover *prover = round->prover;
    if (!side_files_save(prover->side, round->rendering->side_files, error))
        return false;
    g_autoptr(Script) script =
        script_new(prover->draft->config, prover->name, round->rendering->source, prover->side, error);
    if (!script)
        return false;
    g_autoptr(Script) part = part_for_any_seed(round);
    Observation *all = (Observation *)round->observations->data;
    GThreadPool *pool = g_thread_pool_new(observe_in_pool, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < round->observations->len; i++) {
        all[i].script = part && all[i].kind == TAKE_VARIED ? part : script;
        g_thread_pool_push(pool, &all[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    bool whole = !session_was_interrupted() || FAIL(error, ERROR_MACHINE, "proving was interrupted");
    for (guint i = 0; i < round->observations->len; i++) {
        if (whole && all[i].error)
            g_propagate_error(error, g_steal_pointer(&all[i].error));
        g_clear_error(&all[i].error);
        whole &= all[i].take != NULL;
        if (!all[i].take)
            continue;
        all[i].take->version = prover->version;
        draft_add_take(prover->draft, all[i].take);
        g_debug("version %d, take of kind %d, seed %d: %s", prover->version, all[i].kind,
                (int)all[i].take->seed, all[i].take->failure ?: "passed");
    }
    prover->replays += (int)round->observations->len;
    return whole;
}

/* With WHOLE, not those that were cut short when a step was mended. */
static int count_varied(const Draft *draft, bool whole)
{
    int count = 0;
    for (guint i = 0; i < draft->takes->len; i++) {
        const Take *take = draft->takes->pdata[i];
        count += take->kind == TAKE_VARIED &&
                 (!whole || take->usable_steps == take->step_count || take->failed_step >= 0);
    }
    return count;
}

static bool anything_varies(const Draft *draft)
{
    bool varies = false;
    for (guint i = 0; i < draft->takes->len; i++)
        varies |= ((Take *)draft->takes->pdata[i])->kind == TAKE_VARIED &&
                  ((Take *)draft->takes->pdata[i])->failure;
    for (const DraftStep *step = draft->steps; step < draft->steps + draft->step_count; step++) {
        varies |= step->varies;
        for (guint i = 0; i < step->checks->len; i++)
            varies |= check_is_loose(step->checks->pdata[i]);
    }
    return varies;
}

/* Where chance plays a part, a rule that held under a few seeds says little about the next. */
static int seeds_wanted(const Prover *prover)
{
    /* The budget may be from before any frame was drawn. */
    bool is_dear = prover->draft->draws_slowly && draft_wants_pictures(prover->draft);
    int budget = is_dear ? MIN_SEED_BUDGET : prover->seed_budget;
    if (anything_varies(prover->draft))
        return budget;
    return CLAMP(budget / 4, FIRST_SEEDS, SEEDS_IF_NOTHING_VARIES);
}

static int allowed_replays(const Prover *prover)
{
    return ALLOWED_REPLAYS + ALLOWED_REPLAYS_A_SEED * MAX(prover->seed_budget, MIN_SEED_BUDGET) +
           ALLOWED_REPLAYS_A_STEP * (prover->draft->step_count - 1);
}

static int most_replays(const Prover *prover)
{
    return allowed_replays(prover) + CLOSING_REPLAYS +
           CLOSING_REPLAYS_A_STEP * (prover->draft->step_count - 1);
}

int prover_spare_replays(const Prover *prover)
{
    return MAX(allowed_replays(prover) - prover->replays, 0);
}

static int count_plain(const Prover *prover)
{
    int count = 0;
    for (guint i = 0; i < prover->draft->takes->len; i++) {
        const Take *take = prover->draft->takes->pdata[i];
        count += take->kind == TAKE_PLAIN && take->version == prover->version;
    }
    return count;
}

/* A version that is new gets a plain replay and at least one varied. One that has stood the other seeds gets
 * as many plain ones as its pictures need. */
static void plan_full_round(Round *round)
{
    const Prover *prover = round->prover;
    int done = count_varied(prover->draft, true), tried = count_varied(prover->draft, false);
    bool is_new = count_plain(prover) == 0;
    int seeds = done == 0 ? FIRST_SEEDS : CLAMP(seeds_wanted(prover) - done, is_new, SEEDS_A_ROUND);
    seeds = MIN(seeds, MAX(prover_spare_replays(prover), tried == 0));
    bool wants_more = seeds == 0 && !is_new && !draft_take(prover->draft, TAKE_PLAIN)->failure &&
                      count_plain(prover) < draft_passes_wanted(prover->draft);
    if (is_new || wants_more)
        add_replay(round, TAKE_PLAIN);
    for (int i = 0; i < seeds; i++)
        add_varied_replay(round, tried + i);
}

static bool side_files_equal(GHashTable *a, GHashTable *b)
{
    GHashTableIter iterator;
    void *name, *bytes;
    g_hash_table_iter_init(&iterator, a);
    while (g_hash_table_iter_next(&iterator, &name, &bytes))
        if (!g_hash_table_contains(b, name) || !g_bytes_equal(bytes, g_hash_table_lookup(b, name)))
            return false;
    return true;
}

static bool is_same_version(const Rendering *a, const Rendering *b)
{
    return a && g_str_equal(a->source, b->source) && side_files_equal(a->side_files, b->side_files);
}

/* A bare replay, or one that ended early, says little about their cost, and serves only when it must. */
static void set_seed_budget(Prover *prover, double replay_seconds)
{
    const Take *varied = draft_take(prover->draft, TAKE_VARIED);
    if (!prover->seed_budget &&
        ((varied && !varied->lost_target) || prover_spare_replays(prover) < FIRST_SEEDS))
        prover->seed_budget = (int)CLAMP(SEED_CPU_SECONDS / replay_seconds, MIN_SEED_BUDGET, MAX_SEED_BUDGET);
}

typedef enum Progress { PROGRESS_GOES_ON, PROGRESS_SETTLED, PROGRESS_STOPPED } Progress;

static Progress take_round(Prover *prover, Rendering *rendering, bool bare, GError **error)
{
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(Observation));
    Round round = {prover, rendering, observations};
    if (bare) {
        add_replay(&round, TAKE_SLOW);
        add_replay(&round, TAKE_PACED);
    } else {
        plan_full_round(&round);
    }
    if (observations->len == 0)
        return omissions_try(prover, rendering) ? PROGRESS_GOES_ON : PROGRESS_SETTLED;
    double cpu_seconds = children_cpu_seconds();
    if (prover->replays + (int)observations->len > most_replays(prover) || !run_round(&round, error))
        return PROGRESS_STOPPED;
    set_seed_budget(prover, (children_cpu_seconds() - cpu_seconds) / observations->len);
    return PROGRESS_GOES_ON;
}

bool prover_run(Prover *prover, GError **error)
{
    Draft *draft = prover->draft;
    g_autoptr(Rendering) last = NULL;
    for (;;) {
        bool bare = !draft_take(draft, TAKE_PACED);
        Rendering *rendering = draft_render(draft, prover->name, prover->home, bare);
        prover->version += !is_same_version(last, rendering);
        g_clear_pointer(&last, rendering_free);
        last = rendering;
        Progress progress = take_round(prover, rendering, bare, error);
        if (progress != PROGRESS_GOES_ON)
            return progress == PROGRESS_SETTLED;
        draft->is_closing = prover_spare_replays(prover) == 0;
        draft_learn(draft);
    }
}
