/* Telling the texts that the pointer brought up, such as tooltips, from those that were there. */
#include "codegen/stages.h"

#include <math.h>

enum { NEARBY = 24 };

typedef struct Sifting {
    const Timeline *timeline;
    int tick;
    State *kept;
} Sifting;

/* The tick before the pointer last came near ACTION's place. */
static int arrival_tick(const Action *action, const Timeline *timeline)
{
    const TimedInput *inputs = (const TimedInput *)timeline->inputs->data;
    guint low = 0, high = timeline->inputs->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (inputs[middle].tick <= action->first_tick)
            low = middle + 1;
        else
            high = middle;
    }
    int tick = action->first_tick;
    for (guint i = low; i-- > 0;) {
        const Input *input = &inputs[i].input;
        bool is_near =
            input->kind == INPUT_MOTION && hypotf(input->x - action->x, input->y - action->y) <= NEARBY;
        if (!is_near && inputs[i].tick < action->first_tick)
            break;
        tick = inputs[i].tick;
    }
    return tick;
}

static void sift(const char *path, const Value *value, void *user)
{
    const Sifting *sifting = user;
    const Value *before = timeline_value(sifting->timeline, path, sifting->tick);
    /* As many as before are the same ones, even if a button has sunk or grown under the pointer. */
    if (path_after(path, PATH_TEXT))
        state_set(sifting->kept, path, before->count < value->count ? before : value);
}

State *unhovered_texts(const Action *action, const Timeline *timeline, const State *state)
{
    Sifting sifting = {timeline, arrival_tick(action, timeline), state_new()};
    state_foreach_place(state, sift, &sifting);
    return sifting.kept;
}
