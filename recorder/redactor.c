#include "recorder/redactor.h"

#include "common/script/keys.h"
#include "recorder/censor.h"
#include "recorder/kept_event.h"
#include "recorder/keystrokes.h"
#include "recorder/likeness.h"

#include <SDL_keycode.h>

/* Hiding a shorter value wherever it stands would garble the game's words and the tester's. */
enum { MIN_HIDDEN_BYTES = 4 };

/* How much of a secret's beginning is kept off the disk while it is typed, and how much is a secret of its
 * own if the line is broken off there. */
enum { UNSHOWN_BEGINNING_BYTES = 3, TELLING_BEGINNING_BYTES = 6 };

/* How long a line is held back, since its last key and since its first. */
static const struct {
    int64_t idle_ms, age_ms;
} PATIENCE[] = {
    [RISK_NONE] = {1000, 3000},
    [RISK_INITIAL] = {10000, 30000},
    [RISK_PREFIX] = {60000, 120000},
    [RISK_SECRET] = {60000, 120000},
};

struct Redactor {
    Secrets *secrets;
    Censor *censor;
    void *user;
    GHashTable *secret_widgets, *focused_widgets; /* sets of paths, up to the last dot */
    int64_t now_ns;
    bool tabbed; /* in this tick, so the focus is not where the state says */

    /* The line that is held back. */
    GQueue held;     /* Event */
    GArray *strokes; /* Input */
    Reading reading;
    char *field; /* the secret widget that it goes into, or NULL */
    int64_t first_ns, last_ns;
    bool has_seen_tick;
    char *last_line; /* if it was passed on as it was typed; else NULL */

    Preview preview;
    Censor *preview_censor; /* NULL while nothing is shown */
    GList *last_shown;      /* in `held` */
    guint shown_strokes, safe_strokes;
};

Redactor *redactor_new(Secrets *secrets, EventHandler *handle, void *user)
{
    Redactor *redactor = g_new0(Redactor, 1);
    redactor->secrets = secrets;
    redactor->user = user;
    redactor->censor = censor_new(secrets, handle, user);
    redactor->secret_widgets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    redactor->focused_widgets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    redactor->strokes = g_array_new(FALSE, FALSE, sizeof(Input));
    return redactor;
}

void redactor_set_preview(Redactor *redactor, Preview preview)
{
    redactor->preview = preview;
}

void redactor_free(Redactor *redactor)
{
    g_queue_clear_full(&redactor->held, (GDestroyNotify)event_free);
    censor_free(redactor->censor);
    g_hash_table_unref(redactor->secret_widgets);
    g_hash_table_unref(redactor->focused_widgets);
    g_array_unref(redactor->strokes);
    g_clear_pointer(&redactor->preview_censor, censor_free);
    g_free(redactor->last_line);
    g_free(redactor->field);
    g_free(redactor);
}

static void track_flag(GHashTable *widgets, const Event *change, const char *flag)
{
    const char *path = change->change.path;
    if (!g_str_has_suffix(path, flag) || !strstr(path, PATH_WIDGET))
        return;
    g_autofree char *widget = g_strndup(path, strlen(path) - strlen(flag));
    if (change->change.value->kind == VALUE_BOOL && change->change.value->integer)
        g_hash_table_add(widgets, g_steal_pointer(&widget));
    else
        g_hash_table_remove(widgets, widget);
}

static void find_field(Redactor *redactor, bool wherever_the_focus_is)
{
    GHashTableIter widgets;
    void *widget;
    g_hash_table_iter_init(&widgets, redactor->secret_widgets);
    while (!redactor->field && g_hash_table_iter_next(&widgets, &widget, NULL))
        if (wherever_the_focus_is || g_hash_table_contains(redactor->focused_widgets, widget))
            redactor->field = g_strdup(widget);
}

static gboolean has_value(void *name, void *value, void *wanted)
{
    return g_str_equal(value, wanted);
}

/* Makes VALUE a secret, named after WORDS, unless it is one. Returns whether it did. */
static bool add_secret(Redactor *redactor, const char *words, const char *value)
{
    GHashTable *known = secrets_values(redactor->secrets);
    if (!*value || g_hash_table_find(known, has_value, (void *)value))
        return false;
    g_autofree char *stem = g_ascii_strup(words, (gssize)MIN(strlen(words), INPUT_TEXT_SIZE - 16));
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autofree char *name = g_strdup(stem);
    for (int number = 2; g_hash_table_contains(known, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", stem, number);
    }
    secrets_add(redactor->secrets, name, value);
    if (strlen(value) >= MIN_HIDDEN_BYTES)
        censor_add(redactor->censor, name, value);
    return true;
}

static void pass_input(Redactor *redactor, int process, Input input)
{
    censor_pass(redactor->censor, &(Event){EVENT_INPUT, process, .input = input});
}

/* The longest secret that TEXT begins with, or NULL. */
static const char *secret_at(const Redactor *redactor, const char *text, size_t *length)
{
    const char *found = NULL;
    GHashTableIter values;
    void *name, *value;
    const Secrets *secrets = redactor->field ? redactor->secrets : censor_secrets(redactor->censor);
    g_hash_table_iter_init(&values, secrets_values(secrets));
    while (g_hash_table_iter_next(&values, &name, &value))
        if (g_str_has_prefix(text, value) && (!found || strlen(value) > *length)) {
            found = name;
            *length = strlen(value);
        }
    return found;
}

static void pass_outline(Redactor *redactor, int process, const Outline *outline)
{
    for (int i = 0; i < 2 * outline->erased; i++)
        pass_input(redactor, process, (Input){INPUT_KEY, .down = i % 2 == 0, .code = SDL_SCANCODE_BACKSPACE});
    for (const char *text = outline->text; *text;) {
        size_t length = (size_t)(g_utf8_next_char(text) - text);
        const char *name = secret_at(redactor, text, &length);
        Input input = {name ? INPUT_SECRET : INPUT_TEXT};
        g_strlcpy(input.text, name ?: text, name ? sizeof input.text : length + 1);
        pass_input(redactor, process, input);
        text += length;
    }
}

static bool is_stroke(const Event *event)
{
    return event->kind == EVENT_INPUT && keystroke_continues_line(&event->input);
}

static void take_back_preview(Redactor *redactor)
{
    if (redactor->preview_censor)
        redactor->preview.take_back(redactor->user);
    g_clear_pointer(&redactor->preview_censor, censor_free);
    redactor->last_shown = NULL;
    redactor->shown_strokes = 0;
}

static void show_preview(Redactor *redactor)
{
    guint safe = redactor->field ? 0 : redactor->safe_strokes;
    if (redactor->shown_strokes > safe)
        take_back_preview(redactor);
    GList *next = redactor->last_shown ? redactor->last_shown->next : redactor->held.head;
    for (; next && !(is_stroke(next->data) && redactor->shown_strokes == safe); next = next->next) {
        if (!redactor->preview_censor)
            redactor->preview_censor = censor_copy(redactor->censor, redactor->preview.show);
        censor_pass(redactor->preview_censor, next->data);
        redactor->shown_strokes += is_stroke(next->data);
        redactor->last_shown = next;
    }
}

/* Passes on the held events, with OUTLINE for the strokes that it sums up. */
static void release(Redactor *redactor, const Outline *outline)
{
    take_back_preview(redactor);
    guint stroke = 0;
    for (Event *event; (event = g_queue_pop_head(&redactor->held)); event_free(event)) {
        if (!is_stroke(event) || stroke++ < outline->first) {
            censor_pass(redactor->censor, event);
            continue;
        }
        censor_freeze(redactor->censor);
        if (stroke == redactor->strokes->len) {
            pass_outline(redactor, event->process, outline);
            censor_thaw_soon(redactor->censor);
        }
    }
}

/* Makes that stretch of TEXT a secret of its own. Returns false if there is none, or it was one. */
static bool adopt(Redactor *redactor, const char *text, Likeness likeness)
{
    if (!likeness.name)
        return false;
    g_autofree char *value = g_strndup(text + likeness.start, likeness.length);
    bool is_part = strstr(g_hash_table_lookup(secrets_values(redactor->secrets), likeness.name), value);
    g_autofree char *words = g_strconcat(likeness.name, is_part ? "_PART" : "_MISTYPED", NULL);
    return add_secret(redactor, words, value);
}

/* What a click or a pause has cut off the secret that the last line began, if it is long enough to hide. */
static Likeness find_rest(const Redactor *redactor, const char *line)
{
    Likeness rest = likeness_find_rest(redactor->last_line ?: "", line, censor_secrets(redactor->censor));
    return rest.length >= MIN_HIDDEN_BYTES ? rest : (Likeness){0};
}

/* Makes secrets of all in LINE that would give one away. Returns where the first sign of any is, or SIZE_MAX.
 */
static size_t adopt_all(Redactor *redactor, const char *line, bool is_broken_off)
{
    const Secrets *hidden = censor_secrets(redactor->censor);
    size_t position = redactor->reading.risk == RISK_SECRET ? redactor->reading.position : SIZE_MAX;
    Likeness beginning = likeness_find_beginning(line, hidden);
    if (adopt(redactor, line, find_rest(redactor, line)))
        position = 0;
    while (adopt(redactor, line, likeness_find(line, hidden)))
        continue;
    if (is_broken_off && beginning.length >= TELLING_BEGINNING_BYTES && adopt(redactor, line, beginning))
        position = MIN(position, redactor->reading.position);
    return position;
}

static void end_line(Redactor *redactor, bool is_broken_off)
{
    if (redactor->strokes->len == 0)
        return;
    if (!redactor->has_seen_tick)
        find_field(redactor, redactor->tabbed);
    g_autofree char *line = keystrokes_text(redactor->strokes);
    size_t position = redactor->field ? 0 : adopt_all(redactor, line, is_broken_off);
    Outline outline = keystrokes_outline(redactor->strokes, position);
    if (redactor->field)
        add_secret(redactor, strstr(redactor->field, PATH_WIDGET) + strlen(PATH_WIDGET), outline.text);
    release(redactor, &outline);
    g_free(outline.text);
    g_free(redactor->last_line);
    redactor->last_line = position == SIZE_MAX ? g_steal_pointer(&line) : NULL;
    g_array_set_size(redactor->strokes, 0);
    g_clear_pointer(&redactor->field, g_free);
    redactor->has_seen_tick = false;
}

void redactor_flush(Redactor *redactor)
{
    end_line(redactor, true);
}

static bool has_waited_enough(const Redactor *redactor)
{
    if (!g_hash_table_size(secrets_values(redactor->secrets)) &&
        !g_hash_table_size(redactor->secret_widgets) && !redactor->field)
        return true;
    Risk risk = redactor->field ? RISK_SECRET : redactor->reading.risk;
    return redactor->now_ns - redactor->last_ns >= PATIENCE[risk].idle_ms * NS_PER_MS ||
           redactor->now_ns - redactor->first_ns >= PATIENCE[risk].age_ms * NS_PER_MS;
}

/* Only now does the state show where the tick's keys went. */
static void on_tick(Redactor *redactor, int64_t now_ns)
{
    redactor->now_ns = now_ns;
    redactor->tabbed = false;
    if (redactor->strokes->len == 0)
        return;
    redactor->has_seen_tick = true;
    find_field(redactor, false);
    if (has_waited_enough(redactor))
        end_line(redactor, true);
}

/* How many of the line's strokes came before any that may begin a secret. */
static guint count_safe_strokes(const Redactor *redactor)
{
    g_autofree char *line = keystrokes_text(redactor->strokes);
    Likeness beginning = likeness_find_beginning(line, censor_secrets(redactor->censor));
    bool is_unsafe = redactor->reading.risk == RISK_SECRET || beginning.length >= UNSHOWN_BEGINNING_BYTES;
    size_t position = find_rest(redactor, line).name ? 0 : is_unsafe ? redactor->reading.position : SIZE_MAX;
    Outline outline = keystrokes_outline(redactor->strokes, position);
    g_free(outline.text);
    return outline.first;
}

static void on_input(Redactor *redactor, const Input *input)
{
    if (keystroke_ends_line(input)) {
        bool is_key = input->kind == INPUT_KEY;
        end_line(redactor, is_key && keys_keycode(input) == SDLK_ESCAPE);
        redactor->tabbed |= is_key && keys_keycode(input) == SDLK_TAB;
    } else if (keystroke_continues_line(input)) {
        if (redactor->strokes->len == 0)
            redactor->first_ns = redactor->now_ns;
        redactor->last_ns = redactor->now_ns;
        g_array_append_vals(redactor->strokes, input, 1);
        redactor->reading = keystrokes_read(redactor->strokes, censor_secrets(redactor->censor));
        redactor->safe_strokes = count_safe_strokes(redactor);
    }
}

void redactor_add(const Event *event, void *user)
{
    Redactor *redactor = user;
    if (event->kind == EVENT_CHANGE) {
        track_flag(redactor->secret_widgets, event, ".secret");
        track_flag(redactor->focused_widgets, event, ".focused");
    } else if (event->kind == EVENT_INPUT) {
        on_input(redactor, &event->input);
    } else if (event_is_run_tick(event)) {
        on_tick(redactor, event->tick.now_ns);
    }
    if (redactor->strokes->len > 0)
        g_queue_push_tail(&redactor->held, event_keep(event));
    else
        censor_pass(redactor->censor, event);
    if (redactor->preview.show && event_is_run_tick(event))
        show_preview(redactor);
}
