#include "tools/workflows/prove.h"

#include "common/error.h"
#include "common/journal.h"
#include "common/printable.h"
#include "common/work_folder.h"
#include "player/history/stage.h"
#include "recorder/recorder.h"
#include "tools/workflows/prover.h"
#include "tools/workflows/test_files.h"

static char *step_title(const Proof *proof, const Draft *draft, const Rendering *rendering, int index)
{
    const DraftStep *step = &draft->steps[index];
    if (!step->action)
        return g_strdup_printf("tests/%s.lua: at the start", proof->name);
    return g_strdup_printf("tests/%s.lua:%d: %s", proof->name, g_array_index(rendering->lines, int, index),
                           (char *)step->forms->pdata[step->form]);
}

/* What is weak about the step, to follow its action in a sentence; or NULL. */
static const char *weakness_of(const Draft *draft, int index)
{
    const DraftStep *step = &draft->steps[index];
    if (!step->proves && draft_gave_up_picture(step))
        return "shows only in a picture that differs from replay to replay, so its effect is not checked";
    if (step->proves ? step->is_blind : step->omission_passes && step->checks->len)
        return "could be left out, and the test would still pass";
    if (step->seed_bound)
        return "depends on the seed, so the test keeps its own";
    if (step->checks->len == 0)
        return step->varies ? "varies too much to be checked"
                            : "changes nothing that Retake can see, so it is not checked";
    return draft->is_closing && draft_wants_omission(draft, index)
               ? "may have no check of its effect: proving used up its replays before trying that"
               : NULL;
}

/* Takes NOTE over. A text that two clients show gives the same note twice. */
static void add_note(Proof *proof, char *note)
{
    if (g_ptr_array_find_with_equal_func(proof->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(proof->notes, note);
}

static void add_notes(Proof *proof, const Draft *draft, const Rendering *rendering)
{
    for (int i = 1; i < draft->step_count; i++) {
        const DraftStep *step = &draft->steps[i];
        int line = g_array_index(rendering->lines, int, i);
        for (guint j = 0; j < step->checks->len; j++) {
            g_autofree char *why =
                check_is_loose(step->checks->pdata[j]) ? check_explain(step->checks->pdata[j]) : NULL;
            if (why)
                add_note(proof, g_strdup_printf("line %d: %s", line, why));
        }
        if (step->action->kind == ACTION_SECRET && !g_getenv(step->action->text))
            add_note(proof, g_strdup_printf("line %d: set the variable %s to run this test", line,
                                            step->action->text));
        const char *weakness = weakness_of(draft, i);
        if (weakness)
            add_note(proof, g_strdup_printf("line %d: %s %s", line, (char *)step->forms->pdata[step->form],
                                            weakness));
    }
}

/* Whether TAKE's failure counts against the script as it stands. */
static bool tells_against(const Prover *prover, const Take *take)
{
    if (!take->failure || take->failed_step < 0 || take->kind == TAKE_SLOW)
        return false;
    for (int i = 0; take->kind == TAKE_VARIED && i <= take->failed_step; i++)
        if (prover->draft->steps[i].seed_bound)
            return false;
    /* An earlier version's mismatch has been learnt from; a crash or a lost target has not gone away. */
    return take->version == prover->version || !take->windows[take->failed_step].missed;
}

static char *find_problem(const Proof *proof, const Prover *prover, const Rendering *rendering)
{
    const Draft *draft = prover->draft;
    for (guint i = draft->takes->len; i-- > 1;) {
        const Take *take = draft->takes->pdata[i];
        if (take->kind == TAKE_PLAIN && take->version == prover->version && tells_against(prover, take))
            return g_strdup(take->failure);
    }
    for (int i = 1; i < draft->step_count; i++) {
        g_autofree char *title = draft->steps[i].doubt ? step_title(proof, draft, rendering, i) : NULL;
        if (title)
            return g_strdup_printf("%s\n  %s", title, draft->steps[i].doubt);
    }
    for (guint i = draft->takes->len; i-- > 1;) {
        const Take *take = draft->takes->pdata[i];
        if (!tells_against(prover, take))
            continue;
        g_autofree char *title = step_title(proof, draft, rendering, take->failed_step);
        const char *details = strchr(take->failure, '\n');
        return g_strdup_printf("%s\n  fails in a replay with seed %" G_GUINT64_FORMAT ":%s%s", title,
                               take->seed, details ? "" : " ", details ?: take->failure);
    }
    return NULL;
}

static void judge(Proof *proof, const Prover *prover, const Rendering *rendering, bool settled,
                  const GError *obstacle)
{
    proof->steps = prover->draft->step_count - 1;
    proof->replays = prover->replays;
    proof->verdict = obstacle ? VERDICT_UNPROVEN : VERDICT_UNSTABLE;
    proof->problem = obstacle ? g_strdup(obstacle->message) : find_problem(proof, prover, rendering);
    if (!proof->problem && !settled)
        proof->problem = g_strdup("the game behaves differently on every replay");
    if (!proof->problem && !draft_checks_anything(prover->draft)) {
        proof->verdict = VERDICT_CHECKLESS;
        proof->problem = g_strdup("nothing that was done changed anything that holds from run to run; "
                                  "`retake doctor` says what Retake can see in this game");
    }
    if (!proof->problem)
        proof->verdict = VERDICT_STABLE;
    if (!obstacle)
        add_notes(proof, prover->draft, rendering);
}

/* How many seeds there was time for depends on the machine, and the same journal must give the same script.
 */
static void note_seed_budget(const char *journal, int budget)
{
    JournalWriter *writer = budget ? journal_reopen(journal, NULL) : NULL;
    if (!writer)
        return;
    g_autofree char *number = g_strdup_printf("%d", budget);
    journal_write(&(Event){EVENT_FACT, .fact = {FACT_PROOF_SEEDS, number}}, writer);
    journal_close(writer, NULL);
}

static void start_in_staging(Rendering *rendering)
{
    g_autofree char *unstaged = rendering->source;
    rendering->source = stage_rewrite(unstaged, STAGE_STAGING, NULL) ?: g_strdup(unstaged);
}

static bool prove_draft(Proof *proof, Draft *draft, const ProveOptions *options, GError **error)
{
    const char *saves = g_hash_table_lookup(draft->timeline->facts, FACT_TEST_HOME);
    const char *budget = g_hash_table_lookup(draft->timeline->facts, FACT_PROOF_SEEDS);
    g_autoptr(WorkFolder) side = work_folder_new(error);
    if (!side)
        return false;
    saves = saves && *saves ? saves : NULL;
    Prover prover = {draft,      proof->name,      saves,
                     side->path, options->secrets, budget ? (int)g_ascii_strtoll(budget, NULL, 10) : 0};
    g_autoptr(GError) obstacle = NULL;
    bool settled = (!draft->opening || side_files_link(draft->opening->side, side->path, &obstacle)) &&
                   prover_run(&prover, &obstacle);
    if (obstacle) {
        g_ptr_array_set_size(draft->takes, 1);
        draft_learn(draft);
    }
    if (options->is_fresh)
        note_seed_budget(options->journal, prover.seed_budget);

    g_autofree char *title = test_title(proof->name);
    g_autofree char *home = saves ? g_strconcat("tests/", proof->name, SAVES_SUFFIX, NULL) : NULL;
    g_autoptr(Rendering) rendering = draft_render(draft, title, home, false);
    judge(proof, &prover, rendering, settled, obstacle);
    if (proof->verdict == VERDICT_CHECKLESS) {
        /* What the launch shows would let a test that checks nothing pass. */
        draft_drop_checks(draft);
        rendering_free(rendering);
        rendering = draft_render(draft, title, home, false);
    }
    if (options->config->uses_stages && !options->replace && !options->opening)
        start_in_staging(rendering);
    proof->checks = rendering->checks;
    proof->source = g_strdup(rendering->source);
    proof->side_files = g_hash_table_ref(rendering->side_files);
    /* Asked again, since a recording takes long enough for the name to be taken meanwhile. */
    return !options->save || (test_check_free(options->config, proof->name, options->replace, error) &&
                              test_save(options->config, proof->name, rendering, saves, error));
}

Proof *prove_recording(const ProveOptions *options, GError **error)
{
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(Timeline) timeline = timeline_load(options->journal, error);
    if (!timeline)
        return NULL;
    if (!options->opening && g_hash_table_contains(timeline->facts, FACT_TEST_CONTINUES)) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s was recorded with --from, and is no whole test",
                    options->journal);
        return NULL;
    }
    g_autoptr(Proof) proof = g_new0(Proof, 1);
    proof->notes = g_ptr_array_new_with_free_func(g_free);
    proof->name = test_name_clean(options->name ?: g_hash_table_lookup(timeline->facts, FACT_TEST_NAME) ?: "", error);
    if (!proof->name ||
        (options->save && !test_check_free(options->config, proof->name, options->replace, error)))
        return NULL;
    g_autoptr(Draft) draft = draft_new(options->config, options->journal, timeline,
                                       actions_merge(options->config, timeline), options->opening, error);
    if (!draft || !prove_draft(proof, draft, options, error))
        return NULL;
    proof->seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    return g_steal_pointer(&proof);
}

void proof_free(Proof *proof)
{
    g_free(proof->name);
    g_free(proof->source);
    g_clear_pointer(&proof->side_files, g_hash_table_unref);
    g_free(proof->problem);
    g_ptr_array_unref(proof->notes);
    g_free(proof);
}

char *proof_describe(const Proof *proof)
{
    static const char *const verdicts[] = {"stable", "unstable", "checks nothing", "not proven"};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "tests/%s.lua: %s, %d check%s in %d step%s (%d replays in %.1f s)\n", proof->name,
                    verdicts[proof->verdict], proof->checks, proof->checks == 1 ? "" : "s", proof->steps,
                    proof->steps == 1 ? "" : "s", proof->replays, proof->seconds);
    for (guint i = 0; i < proof->notes->len; i++)
        g_string_append_printf(text, "  %s\n", (char *)proof->notes->pdata[i]);
    if (proof->problem)
        g_string_append_printf(text, "%s\n", proof->problem);
    return printable(text->str);
}
