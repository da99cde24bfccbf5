#include "tests/support/sketch.h"

#include "common/script/keys.h"
#include "recorder/recorder.h"
#include "recorder/redactor.h"
#include "tests/support/actions_text.h"
#include "tests/support/unit.h"

#include <SDL_keycode.h>

enum { TICK_MS = 10, TAP_MS = 60 };

static struct {
    Config *config;
    Secrets *secrets;
    Redactor *redactor;
    State *state;
    Timeline *timeline;
    GPtrArray *actions;
    GString *words, *spelt;
    char *summary;
    int ticks;
    uint32_t mods;
    float x, y;
    const char *animated;
    FieldView view;
    char field[1024], drawn[1024];
    size_t cursor;
} sketch;

static void note_words(const Event *event)
{
    if (event->kind == EVENT_CHANGE) {
        g_autofree char *value = value_format(event->change.value);
        g_string_append_printf(sketch.words, "%s=%s\n", event->change.path, value);
    } else if (event->kind == EVENT_GM) {
        g_string_append_printf(sketch.words, "%s: %s\n", event->gm.command, event->gm.reply);
    } else if (event->kind == EVENT_LOG) {
        g_string_append_printf(sketch.words, "%s\n", event->log);
    } else if (event->kind == EVENT_INPUT && event->input.kind != INPUT_KEY) {
        g_string_append(sketch.words, event->input.text);
    } else if (event->kind == EVENT_INPUT && event->input.down && keys_character(&event->input)) {
        g_string_append_unichar(sketch.spelt, keys_character(&event->input));
    }
}

static void on_redacted(const Event *event, void *user)
{
    note_words(event);
    timeline_add(event, sketch.timeline);
}

static void sketch_clear(void)
{
    if (!sketch.config)
        return;
    config_free(sketch.config);
    redactor_free(sketch.redactor);
    secrets_free(sketch.secrets);
    state_free(sketch.state);
    timeline_free(sketch.timeline);
    g_clear_pointer(&sketch.actions, g_ptr_array_unref);
    g_string_free(sketch.words, TRUE);
    g_string_free(sketch.spelt, TRUE);
    g_free(sketch.summary);
    memset(&sketch, 0, sizeof sketch);
}

void sketch_begin(const char *settings, const char *secret)
{
    sketch_clear();
    g_autofree char *yaml = g_strconcat("game: {command: [game]}\n", settings, NULL);
    sketch.config = config_parse("/", yaml, NULL);
    ck_assert_ptr_nonnull(sketch.config);
    sketch.secrets = secrets_new(NULL);
    secrets_add(sketch.secrets, "PASSWORD", secret);
    sketch.redactor = redactor_new(sketch.secrets, on_redacted, NULL);
    sketch.state = state_new();
    sketch.timeline = timeline_new();
    sketch.words = g_string_new(NULL);
    sketch.spelt = g_string_new(NULL);
    sketch_wait(TICK_MS);
}

void sketch_event(Event event)
{
    redactor_add(&event, sketch.redactor);
}

static void set(const char *path, Value value)
{
    Value before = value_copy(state_get(sketch.state, path));
    state_set(sketch.state, path, &value);
    if (!value_equal(&before, &value))
        sketch_event((Event){EVENT_CHANGE, .change = {path, &value, &before}});
    value_clear(&before);
}

void sketch_number(const char *path, double number)
{
    set(path, (Value){VALUE_FLOAT, .real = number});
}

void sketch_flag(const char *path, bool flag)
{
    set(path, (Value){VALUE_BOOL, .integer = flag});
}

void sketch_string(const char *path, const char *string)
{
    set(path, (Value){VALUE_STRING, .string = (char *)string});
}

void sketch_show(const char *text, int x, int y)
{
    g_autofree char *path = g_strconcat(PATH_TEXT, text, NULL);
    set(path, (Value){VALUE_PLACES, 1, .places = &(Place){x, y, 80, 20}});
}

void sketch_hide(const char *text)
{
    g_autofree char *path = g_strconcat(PATH_TEXT, text, NULL);
    set(path, value_absent);
}

void sketch_widget(const char *id, const char *label, Place place)
{
    g_autofree char *rect = g_strconcat(PATH_WIDGET, id, ".rect", NULL);
    g_autofree char *visible = g_strconcat(PATH_WIDGET, id, ".visible", NULL);
    g_autofree char *caption = g_strconcat(PATH_WIDGET, id, ".label", NULL);
    set(rect, (Value){VALUE_PLACES, 1, .places = &place});
    sketch_flag(visible, true);
    if (label)
        sketch_string(caption, label);
}

void sketch_animate(const char *path)
{
    sketch.animated = path;
}

/* With a blinking caret, as games draw it. */
static void draw_field(void)
{
    g_autofree char *line = g_strconcat(sketch.field, sketch.ticks / 40 % 2 ? "|" : "", NULL);
    if (!g_str_equal(g_strstrip(line), sketch.drawn))
        sketch_hide(sketch.drawn);
    if (*line)
        sketch_show(line, 0, 500);
    g_strlcpy(sketch.drawn, line, sizeof sketch.drawn);
}

static void publish_field(void)
{
    if (sketch.view == FIELD_WIDGET)
        sketch_string("ui.login.field.text", sketch.field);
    else if (sketch.view == FIELD_STRING)
        sketch_string("line", sketch.field);
    else if (sketch.view == FIELD_DRAWN)
        draw_field();
}

void sketch_wait(int ms)
{
    for (; ms > 0; ms -= TICK_MS) {
        publish_field();
        if (sketch.animated)
            sketch_number(sketch.animated, -sketch.ticks);
        sketch_event((Event){EVENT_TICK, .tick = {++sketch.ticks * TICK_MS * NS_PER_MS}});
    }
}

void sketch_field(FieldView view, const char *text)
{
    sketch.view = view;
    sketch.cursor = g_strlcpy(sketch.field, text, sizeof sketch.field);
    if (view == FIELD_SECRET)
        sketch_flag("ui.login.field.secret", true);
    if (view != FIELD_DRAWN && view != FIELD_STRING)
        sketch_flag("ui.login.field.focused", view != FIELD_CLOSED);
    sketch_wait(TICK_MS);
}

const char *sketch_field_text(void)
{
    return sketch.field;
}

/* The field knows only ASCII when it edits. */
static void edit_field(const Input *input)
{
    g_autoptr(GString) text = g_string_new(sketch.field);
    int code = input->kind == INPUT_KEY && input->down ? input->code : 0;
    if (input->kind == INPUT_TEXT || input->kind == INPUT_CLIPBOARD) {
        g_string_insert(text, (gssize)sketch.cursor, input->text);
        sketch.cursor += strlen(input->text);
    }
    if (code == SDL_SCANCODE_BACKSPACE && sketch.cursor > 0)
        g_string_erase(text, (gssize)--sketch.cursor, 1);
    if (code == SDL_SCANCODE_DELETE && sketch.cursor < text->len)
        g_string_erase(text, (gssize)sketch.cursor, 1);
    sketch.cursor -= code == SDL_SCANCODE_LEFT && sketch.cursor > 0;
    sketch.cursor += code == SDL_SCANCODE_RIGHT && sketch.cursor < text->len;
    if (code == SDL_SCANCODE_HOME || code == SDL_SCANCODE_END)
        sketch.cursor = code == SDL_SCANCODE_END ? text->len : 0;
    if (code == SDL_SCANCODE_RETURN)
        sketch.cursor = g_string_truncate(text, 0)->len;
    g_strlcpy(sketch.field, text->str, sizeof sketch.field);
}

void sketch_input(Input input)
{
    sketch_event((Event){EVENT_INPUT, .input = input});
    if (sketch.view != FIELD_CLOSED)
        edit_field(&input);
}

void sketch_text(InputKind kind, const char *text)
{
    Input input = {(uint8_t)kind};
    g_strlcpy(input.text, text, sizeof input.text);
    sketch_input(input);
}

static void send_key(Input key, bool down, bool is_repeat)
{
    if (keys_is_modifier(&key)) {
        uint32_t own = key.mods & ~(down ? sketch.mods : 0);
        sketch.mods = down ? sketch.mods | own : sketch.mods & ~own;
    }
    key.down = down;
    key.count = is_repeat;
    key.mods = sketch.mods;
    sketch_input(key);
    char text[8] = "";
    g_unichar_to_utf8(down ? keys_character(&key) : 0, text);
    if (*text)
        sketch_text(INPUT_TEXT, text);
}

static Input key_named(const char *name)
{
    g_autoptr(GArray) presses = keys_parse(name, NULL);
    ck_assert_ptr_nonnull(presses);
    return g_array_index(presses, Input, 0);
}

void sketch_down(const char *key)
{
    send_key(key_named(key), true, false);
}

void sketch_repeat(const char *key, int count)
{
    while (count-- > 0) {
        send_key(key_named(key), true, true);
        sketch_wait(30);
    }
}

void sketch_up(const char *key)
{
    send_key(key_named(key), false, false);
}

void sketch_hold(const char *chord, int ms)
{
    g_autoptr(GArray) presses = keys_parse(chord, NULL);
    ck_assert_ptr_nonnull(presses);
    for (guint i = 0; i < presses->len; i++)
        send_key(g_array_index(presses, Input, i), true, false);
    sketch_wait(ms);
    for (guint i = presses->len; i-- > 0;)
        send_key(g_array_index(presses, Input, i), false, false);
    sketch_wait(TAP_MS);
}

void sketch_tap(const char *chord)
{
    sketch_hold(chord, TAP_MS);
}

void sketch_type(const char *ascii)
{
    for (; *ascii; ascii++) {
        char name[] = {'S', 'h', 'i', 'f', 't', '+', *ascii, '\0'};
        sketch_tap(*ascii == ' ' ? "Space" : g_ascii_isupper(*ascii) ? name : name + strlen("Shift+"));
    }
}

void sketch_move(float x, float y)
{
    sketch_input((Input){INPUT_MOTION, .x = sketch.x = x, .y = sketch.y = y});
    sketch_wait(TICK_MS);
}

void sketch_glide(float x, float y, int ms)
{
    for (int left = ms / TICK_MS; left > 0; left--)
        sketch_move(sketch.x + (x - sketch.x) / (float)left, sketch.y + (y - sketch.y) / (float)left);
}

void sketch_button(bool down, int clicks)
{
    sketch_input((Input){INPUT_BUTTON, .down = down, .count = (uint8_t)clicks, .code = 1, .x = sketch.x,
                         .y = sketch.y});
    sketch_wait(TAP_MS);
}

void sketch_click(float x, float y)
{
    sketch_move(x, y);
    sketch_button(true, 1);
    sketch_button(false, 1);
}

void sketch_wheel(float dy)
{
    sketch_input((Input){INPUT_WHEEL, .dy = dy, .x = sketch.x, .y = sketch.y});
}

void sketch_gm(const char *command, bool is_code, bool accepted)
{
    sketch_event((Event){EVENT_GM, PROCESS_SERVER, .gm = {500, is_code, accepted, command, command}});
    sketch_wait(TICK_MS);
}

void sketch_fact(const char *key, const char *value)
{
    sketch_event((Event){EVENT_FACT, .fact = {key, value}});
}

GPtrArray *sketch_actions(void)
{
    if (!sketch.actions) {
        sketch_wait(5 * TICK_MS);
        redactor_flush(sketch.redactor);
        sketch.actions = actions_merge(sketch.config, sketch.timeline);
    }
    return sketch.actions;
}

const char *sketch_summary(void)
{
    if (!sketch.summary)
        sketch.summary = actions_text(sketch_actions());
    return sketch.summary;
}

const char *sketch_words(void)
{
    sketch_actions();
    g_string_append(sketch.words, sketch.spelt->str);
    return sketch.words->str;
}

const Secrets *sketch_secrets(void)
{
    sketch_actions();
    return sketch.secrets;
}

int sketch_ticks_written(void)
{
    return timeline_last_tick(sketch.timeline);
}

int sketch_ticks(void)
{
    return sketch.ticks;
}
