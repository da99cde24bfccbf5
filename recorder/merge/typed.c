/* Tells typing from other uses of letter keys, for which SDL sends text events too. */
#include "common/script/keys.h"
#include "recorder/merge/merge.h"

enum { TYPING_GAP_MS = 1000, MAX_LAG_CHARACTERS = 32, MAX_REFUSED_CHARACTERS = 4 };

/* What games draw at the cursor, with the white space that drawn text loses. */
static const char *const CARETS = " |_█▌▏│";
static const char *const MASKS = "*•●·";
static const char *const ACCENTS = "^`~'\"";

bool gesture_may_type(const RawGesture *gesture)
{
    if (!gesture || gesture->used)
        return false;
    const Input *input = &gesture->input;
    return gesture->text || gesture->composes || input->kind == INPUT_SECRET || key_is_printable(input) ||
           key_edits(input) || keys_is_modifier(input);
}

static bool is_one_of(const char *character, const char *set)
{
    return g_utf8_strchr(set, -1, g_utf8_get_char(character)) != NULL;
}

/* TEXT in lower case, without carets. The caller frees it. */
static char *plain_text(const char *text)
{
    GString *plain = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        if (!is_one_of(at, CARETS))
            g_string_append_unichar(plain, g_unichar_tolower(g_utf8_get_char(at)));
    return g_string_free(plain, FALSE);
}

static char *gesture_plain_text(const RawGesture *gesture)
{
    char character[8] = "";
    if (!gesture->text)
        g_unichar_to_utf8(keys_character(&gesture->input), character);
    return plain_text(gesture->text ? gesture->text : character);
}

/* Text that came into a field, a string or a drawn text. */
typedef struct Arrival {
    int tick;
    char *text; /* plain */
    bool into_empty;
    Sign sign;
} Arrival;

/* Of the places where AFTER could have gained its extra length, this takes the last. NULL if it did more. */
static char *inserted_text(const char *before, const char *after)
{
    size_t old_size = strlen(before), new_size = strlen(after), same = 0;
    if (new_size <= old_size)
        return NULL;
    while (same < old_size && before[same] == after[same])
        same++;
    while (same > 0 && (after[same] & 0xc0) == 0x80)
        same--;
    return g_str_has_suffix(after, before + same) ? g_strndup(after + same, new_size - old_size) : NULL;
}

static bool add_arrival(GArray *arrivals, const Change *change, const char *before, const char *after)
{
    g_autofree char *plain_before = plain_text(before), *plain_after = plain_text(after);
    Arrival arrival = {change->tick, inserted_text(plain_before, plain_after), !*plain_before};
    if (!arrival.text)
        return false;
    arrival.sign = change_text(change) && g_utf8_strlen(plain_after, -1) == 1 ? SIGN_WEAK : SIGN_STRONG;
    g_array_append_val(arrivals, arrival);
    return true;
}

static void add_drawn_arrivals(const Merge *merge, const Change *change, GArray *arrivals)
{
    bool grew = false;
    FOR_EACH_CHANGE (other, &merge->changes, change->tick - 1, change->tick)
        if (change_text(other) && other->after->count < other->before->count)
            grew |= add_arrival(arrivals, change, change_text(other), change_text(change));
    if (!grew)
        add_arrival(arrivals, change, "", change_text(change));
}

static void add_string_arrival(const Change *change, GArray *arrivals)
{
    const char *before = change->before->kind == VALUE_STRING ? change->before->string : "";
    /* Typing over a selection or a hint replaces it; one letter for another is more likely "the last key". */
    if (!add_arrival(arrivals, change, before, change->after->string) &&
        (strlen(before) > 1 || change_is_widget(change, ".text")) &&
        !g_str_has_prefix(before, change->after->string))
        add_arrival(arrivals, change, "", change->after->string);
}

static void arrival_clear(void *arrival)
{
    g_free(((Arrival *)arrival)->text);
}

static GArray *arrivals_between(const Merge *merge, int after_tick, int until_tick)
{
    GArray *arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    g_array_set_clear_func(arrivals, arrival_clear);
    FOR_EACH_CHANGE (change, &merge->changes, after_tick, until_tick) {
        if (change_text(change) && change->after->count > change->before->count)
            add_drawn_arrivals(merge, change, arrivals);
        else if (change->after->kind == VALUE_STRING)
            add_string_arrival(change, arrivals);
    }
    return arrivals;
}

static bool is_masked(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (!is_one_of(text, MASKS))
            return false;
    return true;
}

/* The first of the gestures up to LAST that together typed TEXT, or -1. */
static int spelling_start(const Merge *merge, int first, int last, const char *text)
{
    g_autoptr(GString) spelt = g_string_new(NULL);
    for (int i = last; i >= first; i--) {
        g_autofree char *typed = gesture_plain_text(merge_gesture(merge, i));
        if (i == last && !*typed)
            return -1;
        g_string_prepend(spelt, typed);
        if (is_masked(text) ? g_utf8_strlen(spelt->str, -1) >= g_utf8_strlen(text, -1)
                            : g_str_has_suffix(spelt->str, text))
            return i;
        if (spelt->len >= strlen(text))
            break;
    }
    return -1;
}

/* The latest gestures of RUN that explain ARRIVAL; their `first` is -1 if none do. */
static Range find_spelling(const Merge *merge, Range run, const Arrival *arrival)
{
    int latest = MIN(run.last, merge_last_begun(merge, arrival->tick - 1));
    for (int last = latest; last >= MAX(run.first, latest - MAX_LAG_CHARACTERS); last--) {
        if (merge_elapsed_ms(merge, merge_gesture(merge, last)->last_tick, arrival->tick) > ANSWER_MS)
            break;
        int first = spelling_start(merge, run.first, last, arrival->text);
        if (first >= 0)
            return (Range){first, last};
    }
    return (Range){-1, -1};
}

static bool is_tap(const Merge *merge, const RawGesture *gesture)
{
    return merge_duration_ms(merge, gesture) < HOLD_MS;
}

static bool follows_at_pace(const Merge *merge, int index)
{
    return merge_elapsed_ms(merge, merge_gesture(merge, index - 1)->last_tick,
                            merge_gesture(merge, index)->first_tick) < TYPING_GAP_MS;
}

/* Text that no key typed, or that an IME made, is typing wherever it goes. */
static bool is_surely_typed(const RawGesture *gesture)
{
    return gesture->input.kind != INPUT_KEY || gesture->composes;
}

/* Spaces, letters that a full field refused and the last corrections show no arrival. */
static bool continues_typing(const Merge *merge, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    return key_edits(&gesture->input) || gesture_is_key(gesture, ' ') ||
           (is_tap(merge, gesture) && follows_at_pace(merge, index));
}

static bool is_textless(const RawGesture *gesture)
{
    return gesture && !gesture->text && !gesture->composes && key_is_printable(&gesture->input);
}

/* No letter is a dead key. What follows one is an accented letter, or the accent alone. */
static bool is_dead_key(const Merge *merge, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index), *next = merge_gesture(merge, index + 1);
    return is_textless(gesture) && !g_unichar_isalpha(keys_character(&gesture->input)) && next &&
           next->text && (!g_str_is_ascii(next->text) || is_one_of(next->text, ACCENTS));
}

/* Whether the game took no text when this key went down, as when it is the one that opens the chat.
 * An input method may send a key's text later, by itself. */
static bool is_mute(const Merge *merge, int index)
{
    int next = index;
    while (is_textless(merge_gesture(merge, next)))
        next++;
    const RawGesture *after = merge_gesture(merge, next);
    return next > index && !is_dead_key(merge, index) && !(after && after->input.kind == INPUT_TEXT);
}

/* A text has no letter for a mute key, so that stays a press; unless the game reads keys, and no text. */
static void mark(Merge *merge, Range range)
{
    bool keys_type = typing_lacks_text_events(merge, range);
    for (int i = range.first; i <= range.last; i++)
        merge_gesture(merge, i)->typed = keys_type || !is_mute(merge, i);
}

static void find_signs(Merge *merge, Range run)
{
    for (int i = run.first; i <= run.last; i++)
        if (is_surely_typed(merge_gesture(merge, i)))
            merge_gesture(merge, i)->sign = SIGN_STRONG;
    int until = merge_tick_after(merge, merge_gesture(merge, run.last)->last_tick, ANSWER_MS);
    g_autoptr(GArray) arrivals = arrivals_between(merge, merge_gesture(merge, run.first)->first_tick, until);
    for (guint i = 0; i < arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        Range spelling = find_spelling(merge, run, arrival);
        for (int j = spelling.first; j >= 0 && j <= spelling.last; j++)
            merge_gesture(merge, j)->sign = MAX(merge_gesture(merge, j)->sign, arrival->sign);
    }
}

/* The gestures with signs from FIRST on, until letters stop arriving. Raises BEST to their best sign. */
static Range signed_from(const Merge *merge, int first, int limit, Sign *best)
{
    Range seen = {first, first};
    for (int i = first, refused = 0; i <= limit && refused <= MAX_REFUSED_CHARACTERS; i++) {
        const RawGesture *gesture = merge_gesture(merge, i);
        g_autofree char *text = gesture_plain_text(gesture);
        if (!gesture->sign && *text && !is_tap(merge, gesture))
            break;
        refused = gesture->sign ? 0 : refused + (*text != '\0');
        seen.last = gesture->sign ? i : seen.last;
        *best = MAX(*best, gesture->sign);
    }
    return seen;
}

static Range with_unseen_ends(const Merge *merge, Range seen, Range run)
{
    if (seen.first > run.first && is_dead_key(merge, seen.first - 1))
        seen.first--;
    while (seen.last < run.last && continues_typing(merge, seen.last + 1))
        seen.last++;
    return seen;
}

static void mark_seen_in(Merge *merge, Range run)
{
    find_signs(merge, run);
    for (int i = run.first; i <= run.last; i++) {
        if (!merge_gesture(merge, i)->sign)
            continue;
        Sign best = SIGN_NONE;
        Range seen = signed_from(merge, i, run.last, &best);
        if (best == SIGN_STRONG)
            mark(merge, with_unseen_ends(merge, seen, run));
        i = seen.last;
    }
}

void typed_mark_seen(Merge *merge)
{
    for (Range run = {0, 0}; run.first < merge_count(merge); run.first = ++run.last) {
        if (!gesture_may_type(merge_gesture(merge, run.first)))
            continue;
        while (gesture_may_type(merge_gesture(merge, run.last + 1)))
            run.last++;
        mark_seen_in(merge, run);
    }
}

bool typed_into_empty(const Merge *merge, int index)
{
    /* A field that holds only spaces looks empty. */
    for (int i = index - 1; gesture_may_type(merge_gesture(merge, i)); i--)
        if (gesture_is_key(merge_gesture(merge, i), ' '))
            return false;
    const RawGesture *gesture = merge_gesture(merge, index);
    g_autofree char *typed = gesture_plain_text(gesture);
    g_autoptr(GArray) arrivals =
        arrivals_between(merge, gesture->first_tick, merge_tick_after(merge, gesture->first_tick, ANSWER_MS));
    for (guint i = 0; *typed && i < arrivals->len; i++)
        if (g_str_has_prefix(g_array_index(arrivals, Arrival, i).text, typed))
            return g_array_index(arrivals, Arrival, i).into_empty;
    return false;
}

/* Steering and firing use few keys, over and over. */
static bool reads_like_text(const Merge *merge, Range range)
{
    g_autofree char *text = typing_text(merge, range);
    g_autofree char *plain = plain_text(text);
    for (const char *at = plain; *at; at = g_utf8_next_char(at))
        if (g_utf8_get_char(at) != g_utf8_get_char(plain))
            return plain[strspn(plain, "wasd")] != '\0';
    return false;
}

static bool is_blind_keystroke(const Merge *merge, int index)
{
    const RawGesture *gesture = merge_gesture(merge, index);
    return gesture_may_type(gesture) && (is_tap(merge, gesture) || key_erases(&gesture->input));
}

void typed_mark_unseen(Merge *merge)
{
    int held_until = -1;
    for (Range run = {0, 0}; !merge->changes.shows_text && run.first < merge_count(merge);
         run.first = ++run.last) {
        const RawGesture *first = merge_gesture(merge, run.first);
        if (!is_blind_keystroke(merge, run.first) || !key_is_printable(&first->input)) {
            if (!is_tap(merge, first))
                held_until = MAX(held_until, first->last_tick);
            continue;
        }
        while (is_blind_keystroke(merge, run.last + 1) && follows_at_pace(merge, run.last + 1))
            run.last++;
        if (first->first_tick >= held_until && reads_like_text(merge, run))
            mark(merge, run);
    }
}
