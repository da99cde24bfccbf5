#include "player/drawing.h"
#include "player/step_internal.h"

Step *step_new(Player *player, Term *action)
{
    Gesture *gesture = action ? gesture_new(player, action) : NULL;
    if (action && !gesture)
        return NULL;
    Step *step = g_new(Step, 1);
    *step = (Step){player, .action = action ? term_ref(action) : NULL, .gesture = gesture,
                   .description = action ? term_format(action) : g_strdup(""),
                   .discrepancies = discrepancies_new()};
    return step;
}

void step_free(Step *step)
{
    if (step->player->step == step)
        step->player->step = step->interrupted;
    term_unref(step->action);
    term_unref(step->expect);
    g_clear_pointer(&step->gesture, gesture_free);
    g_clear_pointer(&step->checks, checks_free);
    g_clear_pointer(&step->before, state_free);
    g_array_unref(step->discrepancies);
    g_free(step->description);
    g_free(step);
}

bool step_expect(Step *step, Term *expect)
{
    step->expect = term_ref(expect);
    step->checks = checks_new(step->player, expect, "checks");
    return step->checks != NULL;
}

Step *step_repeat(const Step *step)
{
    Step *again = step_new(step->player, step->action);
    if (again && step->expect && !step_expect(again, step->expect))
        g_clear_pointer(&again, step_free);
    return again;
}

int step_number(const Step *step)
{
    return step->number;
}

Location step_location(const Step *step)
{
    return (step->action ?: step->expect)->location;
}

const char *step_action(const Step *step)
{
    return step->description;
}

int step_count_checks(const Step *step)
{
    return step->checks ? checks_count(step->checks) : 0;
}

WireRect step_picture_region(const Step *step)
{
    if (term_find(step->action, CALL_PICTURE))
        return DRAWING_ALL;
    return step->checks ? checks_picture_region(step->checks) : (WireRect){0};
}

bool step_checks_path(const Step *step, const char *path)
{
    return step && ((step->checks && step->phase != PHASE_OVER && checks_cover(step->checks, path)) ||
                    step_checks_path(step->interrupted, path));
}

bool step_contradicts_text(const Step *step, const char *path)
{
    return step->checks && step->phase != PHASE_OVER && checks_contradict_text(step->checks, path);
}

bool step_awaits_checks(const Step *step)
{
    return step && (step->is_open || step_awaits_checks(step->interrupted));
}
