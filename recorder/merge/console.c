/* GM commands in games that do not report them: lines typed into a console, and cheat words. */
#include "common/script/keys.h"
#include "recorder/merge/merge.h"

enum { CHEAT_GAP_MS = 3000 };

static const char *submit_key(const Config *config)
{
    return config->console_submit ? config->console_submit : "Return";
}

static bool is_unused_chord(const Merge *merge, int index, const char *chord)
{
    return merge_unused(merge, index) && gesture_is_chord(merge_gesture(merge, index), chord);
}

/* The index of the submit key that ends a line which begins at FIRST, or -1. */
static int line_end(const Merge *merge, int first)
{
    int end = first;
    while (gesture_may_type(merge_gesture(merge, end)) &&
           !is_unused_chord(merge, end, merge->config->console_close))
        end++;
    return end > first && is_unused_chord(merge, end, submit_key(merge->config)) ? end : -1;
}

/* NULL if the line is empty, or lacks the console's prefix and so is chat. */
static char *command_of(const Merge *merge, int first, int submit)
{
    g_autofree char *line = typing_text(merge, (Range){first, submit - 1});
    const char *prefix = merge->config->console_prefix ? merge->config->console_prefix : "";
    if (!g_str_has_prefix(line, prefix) || !*g_strstrip(line + strlen(prefix)))
        return NULL;
    return g_strdup(line + strlen(prefix));
}

/* The end of the last of the commands that follow each other from FIRST on, or the index before FIRST. */
static int commands_end(const Merge *merge, int first)
{
    for (int submit; (submit = line_end(merge, first)) >= 0; first = submit + 1) {
        g_autofree char *command = command_of(merge, first, submit);
        if (!command)
            break;
    }
    return first - 1;
}

/* A gm step closes the console, so it cannot stand for an opening in which the tester did more. */
static bool is_closed_later(const Merge *merge, int index)
{
    for (; index < merge_count(merge); index++)
        if (is_unused_chord(merge, index, merge->config->console_close))
            return true;
    return false;
}

/* Returns the index of the opening's last gesture. */
static int merge_opening(Merge *merge, int open)
{
    int end = commands_end(merge, open + 1);
    if (end == open)
        return MAX(open, line_end(merge, open + 1));
    bool is_closed = is_unused_chord(merge, end + 1, merge->config->console_close);
    if (!is_closed && is_closed_later(merge, end + 1) &&
        g_strcmp0(merge->config->console_close, merge->config->console_open) == 0)
        return end;
    for (int first = open + 1; first < end;) {
        int submit = line_end(merge, first);
        char *command = command_of(merge, first, submit);
        Range range = {first == open + 1 ? open : first, submit + (submit == end && is_closed)};
        merge_add(merge, ACTION_GM, range)->text = command;
        first = submit + 1;
    }
    return end;
}

void merge_console(Merge *merge)
{
    if (merge->timeline->gms->len > 0 || g_hash_table_contains(merge->timeline->facts, FACT_GM_HANDLER))
        return;
    for (int i = 0; i < merge_count(merge); i++)
        if (is_unused_chord(merge, i, merge->config->console_open))
            i = merge_opening(merge, i);
}

static gunichar letter_of(const RawGesture *gesture)
{
    Input key = gesture->input;
    key.mods = 0;
    return gesture->used || gesture->typed
               ? 0
               : g_unichar_tolower(gesture->text ? g_utf8_get_char(gesture->text) : keys_character(&key));
}

/* The indexes of the keys that spell WORD from FIRST on, or NULL. Moving and firing may go on meanwhile. */
static GArray *spelling_of(const Merge *merge, int first, const char *word)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(int));
    int tick = merge_gesture(merge, first)->first_tick;
    for (int i = first; *word && i < merge_count(merge); i++) {
        const RawGesture *gesture = merge_gesture(merge, i);
        if (i > first && !letter_of(gesture))
            continue;
        if (letter_of(gesture) != g_unichar_tolower(g_utf8_get_char(word)) ||
            merge_elapsed_ms(merge, tick, gesture->first_tick) > CHEAT_GAP_MS)
            return NULL;
        g_array_append_val(keys, i);
        tick = gesture->first_tick;
        word = g_utf8_next_char(word);
    }
    return *word || keys->len == 0 ? NULL : g_steal_pointer(&keys);
}

static void add_cheat(Merge *merge, const GArray *keys, const char *word)
{
    Range all = {g_array_index(keys, int, 0), g_array_index(keys, int, keys->len - 1)};
    /* What came between its letters is hidden from merge_add(), and stays unused. */
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (int i = all.first; i <= all.last; i++)
        if (merge_unused(merge, i) && !letter_of(merge_gesture(merge, i))) {
            merge_gesture(merge, i)->used = true;
            g_ptr_array_add(others, merge_gesture(merge, i));
        }
    merge_add(merge, ACTION_GM, all)->text = g_strdup(word);
    for (guint i = 0; i < others->len; i++)
        ((RawGesture *)others->pdata[i])->used = false;
}

void merge_cheats(Merge *merge)
{
    for (int i = 0; i < merge_count(merge); i++) {
        const char *longest = NULL;
        g_autoptr(GArray) keys = NULL;
        for (char **word = merge->config->cheats; *word; word++) {
            GArray *found = !longest || strlen(*word) > strlen(longest) ? spelling_of(merge, i, *word) : NULL;
            if (found) {
                g_clear_pointer(&keys, g_array_unref);
                keys = found;
                longest = *word;
            }
        }
        if (longest)
            add_cheat(merge, keys, longest);
    }
}
