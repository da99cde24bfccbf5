#include "codegen/stages.h"

/* A quick tester's next action may come before the game has answered this one. */
#define RECORDING_GRACE_NS (2 * NS_PER_SECOND)
/* Longer than the blink of a caret. */
#define STILL_PICTURE_NS (1100 * NS_PER_MS)
/* Ticks between a step's settling and the play after it. */
enum { TIMED_MARGIN_TICKS = 3 };

static GArray *whole_window(const Trace *trace, int step)
{
    const Window *window = &trace->windows[step];
    Span span = {MIN(window->taken, window->end), window->end};
    if (trace->kind == TRACE_RECORDING)
        span = (Span){window->acting + 1, trace_tick_after(trace, window->end, RECORDING_GRACE_NS)};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Span)), &span, 1);
}

bool evidence_gather(Evidence *evidence, const Draft *draft, int step, unsigned kinds, double settle_seconds)
{
    *evidence = (Evidence){
        draft,
        step,
        (int64_t)(settle_seconds * NS_PER_SECOND),
        .traces = g_ptr_array_new(),
        .spans = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
    };
    for (guint i = 0; i < draft->traces->len; i++) {
        Trace *trace = draft->traces->pdata[i];
        if (!(trace->kind & kinds) || step >= trace->usable_steps)
            continue;
        g_ptr_array_add(evidence->traces, trace);
        g_ptr_array_add(evidence->spans, whole_window(trace, step));
        if (!evidence->reference || trace->kind == TRACE_PACED)
            evidence->reference = trace;
    }
    bool has_reference = evidence->reference && evidence->reference->changes;
    if (!has_reference)
        evidence_clear(evidence);
    return has_reference;
}

void evidence_clear(Evidence *evidence)
{
    g_ptr_array_unref(evidence->traces);
    g_ptr_array_unref(evidence->spans);
}

/* The first span in which the step would have settled, or NULL. */
static const Span *settling_span(const Evidence *evidence, const Trace *trace, const GArray *spans, bool is_picture)
{
    const Window *window = &trace->windows[evidence->step];
    bool timed = evidence->draft->steps[evidence->step].timed;
    bool is_probe = trace->kind == TRACE_PACED || trace->kind == TRACE_SLOW;
    int64_t needed_ns = is_picture && trace->kind == TRACE_SLOW && !timed ? STILL_PICTURE_NS : evidence->settle_ns;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        int last = timed && is_probe ? MIN(span->last, window->end - TIMED_MARGIN_TICKS) : span->last;
        /* A run that did not wait for this check may have moved on while it held. */
        bool cut_short = span->last == window->end && !timed && !is_picture;
        if (trace->kind == TRACE_RECORDING || cut_short || trace_span_ns(trace, span->first, last) >= needed_ns)
            return span;
    }
    return NULL;
}

static bool allowed_in(const Evidence *evidence, guint index, const Check *check)
{
    const Trace *trace = evidence->traces->pdata[index];
    const Window *window = &trace->windows[evidence->step];
    if (trace->kind == TRACE_RECORDING && check->rule == RULE_LOOKS_LIKE)
        return true;
    /* A value that only passes through is no outcome. In the recording the next action may have changed it. */
    bool is_recording = trace->kind == TRACE_RECORDING;
    if (!check->fleeting && !is_recording && !check_holds(check, trace, window->acting, window->end))
        return false;
    g_autoptr(GArray) whole = is_recording ? whole_window(trace, evidence->step) : NULL;
    g_autoptr(GArray) spans = check_narrow(check, trace, window->acting, whole ?: evidence->spans->pdata[index]);
    return settling_span(evidence, trace, spans, check->rule == RULE_LOOKS_LIKE) != NULL;
}

bool evidence_allows(const Evidence *evidence, const Check *check)
{
    for (guint i = 0; i < evidence->traces->len; i++)
        if (!allowed_in(evidence, i, check))
            return false;
    return true;
}

bool evidence_is_proof(const Evidence *evidence, const Check *check)
{
    for (guint i = 0; i < evidence->traces->len; i++) {
        const Trace *trace = evidence->traces->pdata[i];
        int acting = trace->windows[evidence->step].acting;
        if ((trace->kind != TRACE_RECORDING || trace == evidence->reference) &&
            check_holds(check, trace, acting, acting))
            return false;
    }
    return true;
}

void evidence_accept(Evidence *evidence, const Check *check)
{
    for (guint i = 0; i < evidence->traces->len; i++) {
        const Trace *trace = evidence->traces->pdata[i];
        g_autoptr(GArray) wider = evidence->spans->pdata[i];
        evidence->spans->pdata[i] = check_narrow(check, trace, trace->windows[evidence->step].acting, wider);
    }
}

int64_t evidence_delay_ns(const Evidence *evidence)
{
    int64_t longest_ns = 0;
    for (guint i = 0; i < evidence->traces->len; i++) {
        const Trace *trace = evidence->traces->pdata[i];
        const Span *span = settling_span(evidence, trace, evidence->spans->pdata[i], false);
        if (span)
            longest_ns = MAX(longest_ns, trace_span_ns(trace, trace->windows[evidence->step].taken, span->first));
    }
    return longest_ns;
}
