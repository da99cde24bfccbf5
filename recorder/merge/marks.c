/* What the tester said from outside the game: GM commands to send, and steps to leave out. */
#include "recorder/merge/merge.h"

enum { MAX_REPORT_DELAY_MS = 5000 };

/* The game's own report of the command, if it makes one, is the better record: it tells of a refusal. */
static bool was_reported(const Merge *merge, const TimedMark *mark)
{
    for (guint i = 0; i < merge->timeline->gms->len; i++) {
        int tick = g_array_index(merge->timeline->gms, TimedGm, i).tick;
        if (tick >= mark->tick && merge_elapsed_ms(merge, mark->tick, tick) < MAX_REPORT_DELAY_MS)
            return true;
    }
    return false;
}

void merge_sent_commands(Merge *merge)
{
    for (guint i = 0; merge->client == 0 && i < merge->timeline->marks->len; i++) {
        const TimedMark *mark = &g_array_index(merge->timeline->marks, TimedMark, i);
        if (mark->kind == MARK_GM && !was_reported(merge, mark))
            merge_add_empty(merge, ACTION_GM, mark->tick, 0)->text = g_strdup(mark->text);
    }
}

bool merge_follows_sent_command(const Merge *merge, int from_tick, int to_tick)
{
    for (guint i = 0; i < merge->timeline->marks->len; i++) {
        const TimedMark *mark = &g_array_index(merge->timeline->marks, TimedMark, i);
        if (mark->kind == MARK_GM && mark->tick >= from_tick && mark->tick <= to_tick)
            return true;
    }
    return false;
}

void merge_drop_undone(const Timeline *recording, GPtrArray *actions)
{
    for (guint i = 0; i < recording->marks->len; i++) {
        const TimedMark *mark = &g_array_index(recording->marks, TimedMark, i);
        for (guint j = actions->len; mark->kind == MARK_UNDO && j-- > 0;) {
            int tick = ((Action *)actions->pdata[j])->first_tick;
            if (tick >= mark->step && tick < mark->tick)
                g_ptr_array_remove_index(actions, j);
        }
    }
}
