#include "codegen/stages.h"

/* Longer than the blink of a caret. */
#define STILL_PICTURE_NS (1100 * NS_PER_MS)
/* Ticks between a step's settling and the play after it. */
enum { TIMED_MARGIN_TICKS = 3 };

static GArray *spans_of(int first, int last)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Ticks)), &(Ticks){first, last}, 1);
}

static GArray *whole_window(const Take *take, int step)
{
    const Window *window = &take->windows[step];
    if (take->kind == TAKE_RECORDING)
        return spans_of(window->acting + 1, take_tick_after(take, window->end, GRACE_NS));
    return spans_of(MIN(window->taken, window->end), window->end);
}

bool evidence_gather(Evidence *evidence, const Draft *draft, int step, unsigned kinds, double settle_seconds)
{
    *evidence = (Evidence){
        draft,
        step,
        (int64_t)(settle_seconds * NS_PER_SECOND),
        .takes = g_ptr_array_new(),
        .spans = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
    };
    for (guint i = 0; i < draft->takes->len; i++) {
        Take *take = draft->takes->pdata[i];
        if (!(take->kind & kinds) || step >= take->usable_steps)
            continue;
        evidence->sees_rest |= take->kind == TAKE_SLOW && !draft->steps[step].timed;
        g_ptr_array_add(evidence->takes, take);
        g_ptr_array_add(evidence->spans, whole_window(take, step));
        if (!evidence->reference || take->kind == TAKE_PACED)
            evidence->reference = take;
    }
    bool has_reference = evidence->reference && evidence->reference->changes;
    if (!has_reference)
        evidence_clear(evidence);
    return has_reference;
}

void evidence_clear(Evidence *evidence)
{
    g_ptr_array_unref(evidence->takes);
    g_ptr_array_unref(evidence->spans);
}

const Take *evidence_has(const Evidence *evidence, TakeKind kind)
{
    const Take *take = draft_take(evidence->draft, kind);
    return take && g_ptr_array_find(evidence->takes, take, NULL) ? take : NULL;
}

/* The first span in which the step would have settled, or NULL. */
static const Ticks *settling_span(const Evidence *evidence, const Take *take, const GArray *spans,
                                  bool is_picture)
{
    const Window *window = &take->windows[evidence->step];
    bool timed = evidence->draft->steps[evidence->step].timed;
    bool is_probe = take->kind == TAKE_PACED || take->kind == TAKE_SLOW;
    int64_t needed_ns =
        is_picture && take->kind == TAKE_SLOW && !timed ? STILL_PICTURE_NS : evidence->settle_ns;
    /* A step that passed has moved on before its cells, which take some frames to come, were watched as long.
     */
    if (is_picture && !is_probe && !window->missed)
        needed_ns /= 2;
    for (guint i = 0; i < spans->len; i++) {
        const Ticks *span = &g_array_index(spans, Ticks, i);
        int last = timed && is_probe ? MIN(span->last, window->end - TIMED_MARGIN_TICKS) : span->last;
        /* A run that did not wait for this check may have moved on while it held. */
        bool cut_short = span->last == window->end && !timed && !is_picture;
        if (take->kind == TAKE_RECORDING || cut_short || take_span_ns(take, span->first, last) >= needed_ns)
            return span;
    }
    return NULL;
}

static bool allowed_in(const Evidence *evidence, guint index, const DraftCheck *check)
{
    const Take *take = evidence->takes->pdata[index];
    const Window *window = &take->windows[evidence->step];
    /* A version with no check for this step went on at once, and saw nothing for or against a picture. */
    bool went_on = (take->kind & (TAKE_PLAIN | TAKE_VARIED)) && take != evidence->reference &&
                   window->end <= window->taken + 1;
    if ((take->kind == TAKE_RECORDING || went_on) && check->rule == RULE_LOOKS_LIKE)
        return true;
    if (check->outlasts_tester && take->kind == TAKE_PACED)
        return true;
    /* A value that only passes through is no outcome. In the recording the next action may have changed it.
     */
    bool is_recording = take->kind == TAKE_RECORDING;
    if (!check->fleeting && !is_recording && !check_holds(check, take, window->acting, window->end))
        return false;
    g_autoptr(GArray) whole = is_recording ? whole_window(take, evidence->step) : NULL;
    g_autoptr(GArray) spans =
        check_narrow(check, take, window->acting, whole ?: evidence->spans->pdata[index]);
    return settling_span(evidence, take, spans, check->rule == RULE_LOOKS_LIKE) != NULL;
}

bool evidence_allows(const Evidence *evidence, const DraftCheck *check)
{
    for (guint i = 0; i < evidence->takes->len; i++)
        if (!allowed_in(evidence, i, check))
            return false;
    return true;
}

static bool comes_by_itself(const Evidence *evidence, const DraftCheck *check)
{
    const Take *control = evidence->draft->steps[evidence->step].control;
    if (!control || evidence->step >= control->usable_steps)
        return false;
    g_autoptr(GArray) whole = whole_window(control, evidence->step);
    g_autoptr(GArray) spans = check_narrow(check, control, control->windows[evidence->step].acting, whole);
    return spans->len > 0;
}

bool evidence_is_proof(const Evidence *evidence, const DraftCheck *check)
{
    if (comes_by_itself(evidence, check))
        return false;
    for (guint i = 0; i < evidence->takes->len; i++) {
        const Take *take = evidence->takes->pdata[i];
        int acting = take->windows[evidence->step].acting;
        if ((take->kind != TAKE_RECORDING || take == evidence->reference) &&
            check_holds(check, take, acting, acting))
            return false;
    }
    return true;
}

void evidence_accept(Evidence *evidence, const DraftCheck *check)
{
    for (guint i = 0; i < evidence->takes->len; i++) {
        const Take *take = evidence->takes->pdata[i];
        if (check->outlasts_tester && take->kind == TAKE_PACED)
            continue;
        g_autoptr(GArray) wider = evidence->spans->pdata[i];
        evidence->spans->pdata[i] = check_narrow(check, take, take->windows[evidence->step].acting, wider);
    }
}

int64_t evidence_delay_ns(const Evidence *evidence)
{
    int64_t longest_ns = 0;
    for (guint i = 0; i < evidence->takes->len; i++) {
        const Take *take = evidence->takes->pdata[i];
        const Ticks *span = settling_span(evidence, take, evidence->spans->pdata[i], false);
        if (span && take->kind != TAKE_SLOW)
            longest_ns =
                MAX(longest_ns, take_span_ns(take, take->windows[evidence->step].taken, span->first));
    }
    return longest_ns;
}
