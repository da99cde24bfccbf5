/* Whether pictures repeat. A game with racing threads draws other frames on the same input, and among a
 * frame's many cells some always agree by chance in a few replays. */
#include "codegen/stages.h"

enum {
    MAX_PICTURE_MISSES = 3,
    PASSES_IF_FRAMES_REPEAT = 2,
    PASSES_IF_FRAMES_DIFFER = 4,
};

static bool has_chosen_picture(const DraftStep *step)
{
    for (guint i = 0; i < step->checks->len; i++)
        if (((DraftCheck *)step->checks->pdata[i])->cells)
            return true;
    return false;
}

void repeats_note_miss(Draft *draft, const Take *take)
{
    int index = take->failed_step;
    if (index < 0 || !take->windows[index].missed || !has_chosen_picture(&draft->steps[index]))
        return;
    /* A picture that only a slower pace has shown so far may well miss. */
    const Take *before = draft_take(draft, TAKE_PLAIN);
    if (before && index < before->usable_steps)
        draft->steps[index].picture_misses += draft->is_closing ? MAX_PICTURE_MISSES : 1;
}

bool draft_gave_up_picture(const DraftStep *step)
{
    return step->picture_misses >= MAX_PICTURE_MISSES;
}

/* The ticks may differ, as when loading took longer. */
static bool shows_the_same(const Take *a, const Take *b, int step, const char *path)
{
    const GArray *ours = take_history(a, path), *theirs = take_history(b, path);
    guint our_first = history_count_until(ours, a->windows[step].taken);
    guint their_first = history_count_until(theirs, b->windows[step].taken);
    guint count = history_count_until(ours, a->windows[step].end) - our_first;
    bool is_same = count == history_count_until(theirs, b->windows[step].end) - their_first;
    for (guint i = 0; is_same && i < count; i++)
        is_same = value_equal(&g_array_index(ours, Sample, our_first + i).value,
                              &g_array_index(theirs, Sample, their_first + i).value);
    return is_same;
}

bool repeats_denied(const Draft *draft, int step, const char *path)
{
    const Take *before = NULL;
    for (guint i = 0; i < draft->takes->len; i++) {
        const Take *take = draft->takes->pdata[i];
        if (take->kind != TAKE_PLAIN || step >= take->usable_steps)
            continue;
        if (before && before->version == take->version && !shows_the_same(before, take, step, path))
            return true;
        before = take;
    }
    return false;
}

static bool frames_differ(const Draft *draft, int step)
{
    for (int i = 0; i < CELL_ROWS * CELL_COLUMNS; i++) {
        g_autofree char *path = cell_path(&draft->steps[step], i % CELL_COLUMNS, i / CELL_COLUMNS);
        if (repeats_denied(draft, step, path))
            return true;
    }
    return false;
}

int draft_passes_wanted(const Draft *draft)
{
    int passes = 1;
    for (int i = 0; i < draft->step_count && passes < PASSES_IF_FRAMES_DIFFER; i++)
        if (has_chosen_picture(&draft->steps[i]))
            passes = frames_differ(draft, i) ? PASSES_IF_FRAMES_DIFFER : PASSES_IF_FRAMES_REPEAT;
    return passes;
}
