/* Turns a stretch of real-time play into actions that each begin and end with nothing held. */
#include "recorder/merge/merge.h"

typedef struct Writer {
    Merge *merge;
    Action *piece;   /* or NULL */
    GArray *held;    /* Input */
    int resume_tick; /* when the latest action within the stretch ended */
} Writer;

static void append(Writer *writer, int tick, const Input *input)
{
    TimedInput timed = {MAX(tick, writer->piece->last_tick), writer->merge->client, *input};
    g_array_append_val(writer->piece->inputs, timed);
    writer->piece->last_tick = timed.tick;
}

static void track(GArray *held, const Input *input)
{
    if (input->kind == INPUT_FINGER_MOVE || (input->kind == INPUT_KEY && input->count))
        return;
    for (guint i = held->len; i-- > 0;)
        if (input_same_control(&g_array_index(held, Input, i), input))
            g_array_remove_index(held, i);
    if (input_holds(input))
        g_array_append_vals(held, input, 1);
}

static void end_piece(Writer *writer, int tick)
{
    for (guint i = writer->held->len; writer->piece && i-- > 0;) {
        Input release = input_release(&g_array_index(writer->held, Input, i));
        append(writer, tick, &release);
    }
    writer->piece = NULL;
}

static void write_input(Writer *writer, guint index)
{
    const TimedInput *timed = merge_input(writer->merge, index);
    if (!writer->piece) {
        int tick = writer->held->len ? writer->resume_tick : MAX(timed->tick, writer->resume_tick);
        guint position = writer->resume_tick ? AFTER_ALL_INPUT : index;
        writer->piece = merge_add_empty(writer->merge, ACTION_PLAY, tick, position);
        for (guint i = 0; i < writer->held->len; i++)
            append(writer, tick, &g_array_index(writer->held, Input, i));
    }
    append(writer, timed->tick, &timed->input);
    track(writer->held, &timed->input);
}

/* What belongs to no gesture, but matters to a game that is being played. */
static bool is_background(const Input *input)
{
    return input->kind == INPUT_MOTION || input->kind == INPUT_PAD_ADDED ||
           input->kind == INPUT_PAD_REMOVED || (input->kind == INPUT_PAD_AXIS && !input_holds(input));
}

/* The pointer may be aiming, so play begins with it where it was, if it has moved since SINCE_TICK. */
static void place_pointer(Writer *writer, guint first, int since_tick)
{
    for (guint i = first; i-- > 0 && merge_input(writer->merge, i)->tick > since_tick;) {
        TimedInput motion = *merge_input(writer->merge, i);
        if (motion.input.kind == INPUT_MOTION) {
            motion.tick = writer->piece->first_tick;
            g_array_prepend_val(writer->piece->inputs, motion);
            return;
        }
    }
}

static bool comes_before(const PlacedAction *placed, const Merge *merge, guint index)
{
    int tick = merge_input(merge, index)->tick;
    return placed->action->first_tick < tick ||
           (placed->action->first_tick == tick && placed->position <= index);
}

void merge_play(Merge *merge, const GArray *stretch)
{
    g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(Input));
    Writer writer = {merge, .held = held};
    const guint *members = (const guint *)stretch->data;
    guint other = 0, others = merge->actions->len;
    int since_tick = 0;
    for (guint index = members[0], member = 0; member < stretch->len; index++) {
        if (index == members[member])
            member++;
        else if (!is_background(&merge_input(merge, index)->input))
            continue;
        for (; other < others &&
               comes_before(&g_array_index(merge->actions, PlacedAction, other), merge, index);
             other++) {
            const Action *action = g_array_index(merge->actions, PlacedAction, other).action;
            since_tick = action->last_tick;
            if (index > members[0])
                writer.resume_tick = MAX(writer.resume_tick, action->last_tick);
            end_piece(&writer, action->first_tick);
        }
        write_input(&writer, index);
        if (index == members[0] && merge_input(merge, index)->input.kind != INPUT_MOTION)
            place_pointer(&writer, index, since_tick);
    }
    end_piece(&writer, 0);
}
