#include "common/script/play.h"

#include "common/error.h"
#include "common/script/keys.h"
#include "common/text_file.h"

#include <inttypes.h>

enum { PLAY_VERSION = 1, MAX_TICK = 100000000, MAX_MIB = 256 };

typedef enum FieldType { TYPE_BYTE, TYPE_INT, TYPE_FLOAT, TYPE_TEXT, TYPE_DOWN, TYPE_KEY } FieldType;

typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
} Field;

#define AT(member) offsetof(TimedInput, member)

static const Field FIELDS[] = {
    {"down", TYPE_DOWN, AT(input.down)},     {"key", TYPE_KEY, AT(input)},
    {"code", TYPE_INT, AT(input.code)},      {"x", TYPE_FLOAT, AT(input.x)},
    {"y", TYPE_FLOAT, AT(input.y)},          {"dx", TYPE_FLOAT, AT(input.dx)},
    {"dy", TYPE_FLOAT, AT(input.dy)},        {"text", TYPE_TEXT, AT(input.text)},
    {"count", TYPE_BYTE, AT(input.count)},   {"mods", TYPE_INT, AT(input.mods)},
    {"device", TYPE_BYTE, AT(input.device)}, {"client", TYPE_INT, AT(process)},
};

/* A line is a tick, a kind, the kind's own fields, then NAME=VALUE for any other field that is not zero. */
static const struct {
    const char *name;
    const char *fields[5];
} KINDS[INPUT_KIND_COUNT] = {
    [INPUT_KEY] = {"key", {"down", "key"}},
    [INPUT_TEXT] = {"text", {"text"}},
    [INPUT_COMPOSE] = {"compose", {"text"}},
    [INPUT_MOTION] = {"move", {"x", "y"}},
    [INPUT_LOOK] = {"look", {"dx", "dy"}},
    [INPUT_BUTTON] = {"button", {"down", "code", "x", "y"}},
    [INPUT_WHEEL] = {"wheel", {"dx", "dy", "x", "y"}},
    [INPUT_PAD_ADDED] = {"pad-added", {"text"}},
    [INPUT_PAD_REMOVED] = {"pad-removed", {NULL}},
    [INPUT_PAD_BUTTON] = {"pad-button", {"down", "code"}},
    [INPUT_PAD_AXIS] = {"pad-axis", {"code", "x"}},
    [INPUT_PAD_HAT] = {"pad-hat", {"code", "count"}},
    [INPUT_FINGER] = {"finger", {"down", "code", "x", "y"}},
    [INPUT_FINGER_MOVE] = {"finger-move", {"code", "x", "y"}},
    [INPUT_RESIZE] = {"resize", {"x", "y"}},
    [INPUT_FOCUS] = {"focus", {"down"}},
    [INPUT_CLOSE] = {"close", {NULL}},
    [INPUT_SECRET] = {"secret", {"text"}},
    [INPUT_CLIPBOARD] = {"clipboard", {"text"}},
};

static const Field *field_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        if (g_str_equal(FIELDS[i].name, name))
            return &FIELDS[i];
    return NULL;
}

/* The shortest decimal that reads back as NUMBER. */
static void append_float(GString *out, float number)
{
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if ((float)g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], number), NULL) == number)
            break;
    g_string_append(out, text);
}

static void append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    bool is_utf8 = g_utf8_validate(text, -1, NULL);
    for (const guchar *byte = (const guchar *)text; *byte; byte++)
        if (*byte == '"' || *byte == '\\')
            g_string_append_printf(out, "\\%c", *byte);
        else if (g_ascii_iscntrl(*byte) || (*byte > '~' && !is_utf8))
            g_string_append_printf(out, "\\%03o", *byte);
        else
            g_string_append_c(out, (char)*byte);
    g_string_append_c(out, '"');
}

static void append_value(GString *out, const Field *field, const TimedInput *timed)
{
    const void *value = (const char *)timed + field->offset;
    g_autofree char *text = NULL;
    switch (field->type) {
    case TYPE_BYTE:
        g_string_append_printf(out, "%u", *(const uint8_t *)value);
        break;
    case TYPE_INT:
        g_string_append_printf(out, "%d", *(const int32_t *)value);
        break;
    case TYPE_FLOAT:
        append_float(out, *(const float *)value);
        break;
    case TYPE_DOWN:
        g_string_append(out, *(const uint8_t *)value ? "down" : "up");
        break;
    case TYPE_TEXT:
    case TYPE_KEY:
        text = field->type == TYPE_KEY ? keys_format(value, 1) : g_strndup(value, INPUT_TEXT_SIZE - 1);
        append_quoted(out, text);
        break;
    }
}

static bool needs_naming(const Field *field, const TimedInput *timed)
{
    const char *value = (const char *)timed + field->offset;
    if (field->type == TYPE_KEY || g_strv_contains(KINDS[timed->input.kind].fields, field->name))
        return false;
    if (timed->input.kind == INPUT_KEY && field == field_named("code"))
        return false;
    static const int32_t zero;
    bool is_wide = field->type == TYPE_INT || field->type == TYPE_FLOAT;
    return memcmp(value, &zero, is_wide ? sizeof zero : 1) != 0;
}

static void append_line(GString *out, const TimedInput *timed)
{
    g_string_append_printf(out, "%d %s", timed->tick, KINDS[timed->input.kind].name);
    for (const char *const *name = KINDS[timed->input.kind].fields; *name; name++)
        append_value(g_string_append_c(out, ' '), field_named(*name), timed);
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        if (needs_naming(&FIELDS[i], timed)) {
            g_string_append_printf(out, " %s=", FIELDS[i].name);
            append_value(out, &FIELDS[i], timed);
        }
    g_string_append_c(out, '\n');
}

char *play_format(const Play *play)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "retake-play %d\nanchor %d\nstart %d\n", PLAY_VERSION, play->anchor_steps,
                    play->start_ticks);
    for (guint i = 0; i < play->inputs->len; i++)
        append_line(out, &g_array_index(play->inputs, TimedInput, i));
    return g_string_free(out, FALSE);
}

static bool parse_int(const char *word, int64_t min, int64_t max, int *number, GError **error)
{
    gint64 parsed;
    if (!g_ascii_string_to_signed(word, 10, min, max, &parsed, NULL))
        return FAIL(error, ERROR_USAGE, "\"%s\" is not a whole number from %" PRId64 " to %" PRId64, word,
                    min, max);
    *number = (int)parsed;
    return true;
}

static bool parse_float(const char *word, float *number, GError **error)
{
    char *end;
    *number = (float)g_ascii_strtod(word, &end);
    return (end != word && !*end && coordinate_is_sound(*number)) ||
           FAIL(error, ERROR_USAGE, "\"%s\" is not a number from %d to %d", word, -MAX_COORDINATE,
                MAX_COORDINATE);
}

static bool parse_key(const char *word, Input *input, GError **error)
{
    g_autoptr(GArray) presses = keys_parse(word, error);
    if (!presses)
        return false;
    const Input *press = &g_array_index(presses, Input, 0);
    if (presses->len != 1 || press->kind != INPUT_KEY)
        return FAIL(error, ERROR_USAGE, "\"%s\" is not one key of the keyboard", word);
    input->code = press->code;
    input->keycode = press->keycode;
    return true;
}

static bool parse_value(const char *word, const Field *field, TimedInput *timed, GError **error)
{
    void *value = (char *)timed + field->offset;
    int byte = 0;
    switch (field->type) {
    case TYPE_BYTE:
        if (!parse_int(word, 0, UINT8_MAX, &byte, error))
            return false;
        *(uint8_t *)value = (uint8_t)byte;
        return true;
    case TYPE_INT:
        return parse_int(word, INT32_MIN, INT32_MAX, value, error);
    case TYPE_FLOAT:
        return parse_float(word, value, error);
    case TYPE_DOWN:
        *(uint8_t *)value = g_str_equal(word, "down");
        return *(uint8_t *)value || g_str_equal(word, "up") ||
               FAIL(error, ERROR_USAGE, "expected down or up, not \"%s\"", word);
    case TYPE_TEXT:
        return g_strlcpy(value, word, INPUT_TEXT_SIZE) < INPUT_TEXT_SIZE ||
               FAIL(error, ERROR_USAGE, "a text can have at most %d bytes", INPUT_TEXT_SIZE - 1);
    case TYPE_KEY:
        return parse_key(word, value, error);
    }
    return false;
}

static bool parse_named_value(char *word, TimedInput *timed, GError **error)
{
    char *equals = strchr(word, '=');
    if (equals)
        *equals = '\0';
    const Field *field = field_named(word);
    if (!equals || !field)
        return FAIL(error, ERROR_USAGE, "unexpected \"%s\"", word);
    return parse_value(equals + 1, field, timed, error);
}

static bool parse_input(char **words, TimedInput *timed, GError **error)
{
    if (!parse_int(*words++, 0, MAX_TICK, &timed->tick, error))
        return false;
    int kind = 0;
    while (kind < INPUT_KIND_COUNT && g_strcmp0(*words, KINDS[kind].name) != 0)
        kind++;
    if (kind == INPUT_KIND_COUNT)
        return FAIL(error, ERROR_USAGE, "no kind of input is called \"%s\"", *words ? *words : "");
    timed->input.kind = (uint8_t)kind;
    words++;
    for (const char *const *name = KINDS[kind].fields; *name; name++) {
        if (!*words)
            return FAIL(error, ERROR_USAGE, "this %s has no %s", KINDS[kind].name, *name);
        if (!parse_value(*words++, field_named(*name), timed, error))
            return false;
    }
    for (; *words; words++)
        if (!parse_named_value(*words, timed, error))
            return false;
    return (timed->process >= 0 && timed->process < MAX_CLIENTS) ||
           FAIL(error, ERROR_USAGE, "there is no client %d", timed->process);
}

/* The word at *CURSOR, with its quoted parts unescaped, or NULL if a quote is left open. */
static char *take_word(const char **cursor)
{
    g_autoptr(GString) word = g_string_new(NULL);
    bool quoted = false;
    const char *at = *cursor;
    for (; *at && (quoted || !g_ascii_isspace(*at)); at++) {
        if (*at == '"')
            quoted = !quoted;
        else if (*at != '\\')
            g_string_append_c(word, *at);
        else if (at[1])
            g_string_append_len(word, at++, 2);
    }
    *cursor = at;
    return quoted ? NULL : g_strcompress(word->str);
}

/* The words before any comment. */
static char **split_words(const char *line, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    while (*(line += strspn(line, " \t\r\f\v")) && *line != '#') {
        g_autofree char *word = take_word(&line);
        if (!word) {
            g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "a quote is not closed");
            return NULL;
        }
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

static bool parse_version(char **words, int *version, GError **error)
{
    if (g_strv_length(words) != 2 || !g_str_equal(words[0], "retake-play"))
        return FAIL(error, ERROR_USAGE, "a play file begins with \"retake-play %d\"", PLAY_VERSION);
    return parse_int(words[1], 1, INT32_MAX, version, error) &&
           (*version <= PLAY_VERSION ||
            FAIL(error, ERROR_USAGE, "version %d of play files needs a newer Retake", *version));
}

static bool parse_line(Play *play, const char *line, int *version, GError **error)
{
    g_auto(GStrv) words = split_words(line, error);
    if (!words || !words[0])
        return words != NULL;
    if (!*version)
        return parse_version(words, version, error);
    if (g_strv_length(words) == 2 && g_str_equal(words[0], "anchor"))
        return parse_int(words[1], 0, INT32_MAX, &play->anchor_steps, error);
    if (g_strv_length(words) == 2 && g_str_equal(words[0], "start"))
        return parse_int(words[1], 0, MAX_TICK, &play->start_ticks, error);

    TimedInput timed = {0};
    if (!parse_input(words, &timed, error))
        return false;
    guint count = play->inputs->len;
    if (count > 0 && timed.tick < g_array_index(play->inputs, TimedInput, count - 1).tick)
        return FAIL(error, ERROR_USAGE, "tick %d is earlier than the one above it", timed.tick);
    g_array_append_val(play->inputs, timed);
    return true;
}

static bool parse_file(Play *play, const char *path, GError **error)
{
    g_autofree char *text = text_file_read(path, path, MAX_MIB, error);
    if (!text)
        return false;
    g_autoptr(GError) cause = NULL;
    int version = 0;
    char *rest = text;
    for (int number = 1; rest; number++)
        if (!parse_line(play, strsep(&rest, "\n"), &version, &cause))
            return FAIL(error, ERROR_USAGE, "%s:%d: %s", path, number, cause->message);
    return version || FAIL(error, ERROR_USAGE, "%s:1: the play file is empty", path);
}

Play *play_load(const char *path, GError **error)
{
    g_autoptr(Play) play = g_new0(Play, 1);
    play->inputs = g_array_new(FALSE, FALSE, sizeof(TimedInput));
    return parse_file(play, path, error) ? g_steal_pointer(&play) : NULL;
}

void play_free(Play *play)
{
    if (!play)
        return;
    g_clear_pointer(&play->inputs, g_array_unref);
    g_free(play);
}
