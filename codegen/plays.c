/* Which steps keep their exact ticks, and what those count from. */
#include "codegen/stages.h"

static bool is_cheat(const DraftStep *step)
{
    return step->action->kind == ACTION_GM || step->action->kind == ACTION_GM_FUNCTION;
}

/* Whatever a player may do without leaving the game's world. */
static bool stays_in_play(const DraftStep *step)
{
    return step->action &&
           (draft_step_is_real_time(step) || is_cheat(step) || step->action->kind == ACTION_PRESS);
}

/* The first real-time step of the stretch of keys and cheats that INDEX is in, up to INDEX; or 0. */
static int stretch_start(const Draft *draft, int index)
{
    int start = 0;
    for (; stays_in_play(&draft->steps[index]); index--)
        start = draft_step_is_real_time(&draft->steps[index]) ? index : start;
    return start;
}

bool plays_surround(const Draft *draft, int index)
{
    int start = stretch_start(draft, index);
    return draft->steps[index].is_play || (start > 0 && start < index);
}

/* The world runs from the click or key that opened it, so each play counts from there, and a hold on the
 * way must keep its tick too. */
static void anchor(Draft *draft, int index)
{
    DraftStep *steps = draft->steps, *step = &steps[index];
    step->anchor = index - 1;
    while (step->anchor > 0 &&
           (draft_step_is_real_time(&steps[step->anchor]) || is_cheat(&steps[step->anchor])))
        step->anchor--;
    for (int i = step->anchor; i < index; i++) {
        steps[i].timed = true;
        steps[i].patience = PATIENCE_NONE;
    }
    const Action *opener = steps[step->anchor].action;
    int origin = draft->opening ? -draft->opening->idle_ticks : 0;
    step->start_ticks = step->action->first_tick - (opener ? opener->first_tick : origin);
    step->start_corrected = false;
}

void plays_arrange(Draft *draft)
{
    for (int i = draft->step_count - 1; i > 0; i--) {
        DraftStep *step = &draft->steps[i];
        step->is_play |= step->action->kind == ACTION_PLAY || (step->timed && draft_step_is_real_time(step));
        if (step->is_play)
            anchor(draft, i);
    }
    int count = 0;
    for (DraftStep *step = draft->steps; step < draft->steps + draft->step_count; step++) {
        if (!step->is_play)
            continue;
        g_free(step->side_name);
        step->side_name = g_strdup_printf("%splay_%d", draft->opening ? draft->opening->tag : "", ++count);
        step->points = false;
        step->form = 0;
        g_ptr_array_set_size(step->forms, 0);
        forms_list(step, draft->timeline, NULL);
    }
}

bool plays_pin(Draft *draft, int index)
{
    int first = stretch_start(draft, index), last = index;
    for (int i = index + 1; first && i < draft->step_count && stays_in_play(&draft->steps[i]); i++)
        last = draft_step_is_real_time(&draft->steps[i]) ? i : last;
    bool changed = false;
    for (int i = first; first && i <= last; i++) {
        changed |= !draft->steps[i].is_play && !is_cheat(&draft->steps[i]);
        draft->steps[i].is_play = !is_cheat(&draft->steps[i]);
    }
    if (changed)
        plays_arrange(draft);
    return changed;
}
