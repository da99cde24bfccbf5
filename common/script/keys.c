#include "common/script/keys.h"

#include "common/error.h"
#include "common/script/sdl_names.h"
#include "common/suggest.h"

#include <SDL.h>

/* What the keys from SDL_SCANCODE_A on type on a US layout. */
static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\033\b\t -=[]\\\0;'`,./";
static const char SHIFTED[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\r\033\b\t _+{}|\0:\"~<>?";
/* The same from SDL_SCANCODE_KP_DIVIDE on. */
static const char KEYPAD[] = "/*-+\r1234567890.";

static const struct {
    const char *name; /* the short one, where there is one */
    SDL_Scancode code;
    SDL_Keymod mod;
} MODIFIERS[] = {
    {"Ctrl", SDL_SCANCODE_LCTRL, KMOD_LCTRL}, {"Shift", SDL_SCANCODE_LSHIFT, KMOD_LSHIFT},
    {"Alt", SDL_SCANCODE_LALT, KMOD_LALT},    {"GUI", SDL_SCANCODE_LGUI, KMOD_LGUI},
    {NULL, SDL_SCANCODE_RCTRL, KMOD_RCTRL},   {NULL, SDL_SCANCODE_RSHIFT, KMOD_RSHIFT},
    {NULL, SDL_SCANCODE_RALT, KMOD_RALT},     {NULL, SDL_SCANCODE_RGUI, KMOD_RGUI},
    {NULL, SDL_SCANCODE_MODE, KMOD_MODE},
};

/* By SDL_GameControllerButton. */
static const char *const PAD_BUTTONS[] = {
    "A",
    "B",
    "X",
    "Y",
    "Back",
    "Guide",
    "Start",
    "LeftStick",
    "RightStick",
    "LeftShoulder",
    "RightShoulder",
    "Up",
    "Down",
    "Left",
    "Right",
};

static int32_t us_keycode(int32_t code)
{
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_SLASH)
        return PLAIN[code - SDL_SCANCODE_A];
    return code == SDL_SCANCODE_DELETE ? SDLK_DELETE : SDL_SCANCODE_TO_KEYCODE(code);
}

/* The key that has KEYCODE on a US layout, or SDL_SCANCODE_UNKNOWN. */
static int32_t us_scancode(int32_t keycode)
{
    for (int32_t code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; code++)
        if (us_keycode(code) == keycode)
            return code;
    return SDL_SCANCODE_UNKNOWN;
}

static Input key_press(int32_t code)
{
    return (Input){.kind = INPUT_KEY, .down = 1, .code = code, .keycode = us_keycode(code)};
}

static int modifier_index(int32_t code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MODIFIERS); i++)
        if ((int32_t)MODIFIERS[i].code == code)
            return (int)i;
    return -1;
}

bool keys_is_modifier(const Input *press)
{
    return press->kind == INPUT_KEY && modifier_index(press->code) >= 0;
}

int32_t keys_keycode(const Input *press)
{
    return press->keycode ? press->keycode : us_keycode(press->code);
}

bool keys_same(const Input *a, const Input *b)
{
    if (a->kind != b->kind)
        return false;
    return a->kind == INPUT_KEY ? a->code == b->code || keys_keycode(a) == keys_keycode(b)
                                : a->code == b->code && a->device == b->device;
}

bool keys_for_character(gunichar character, Input *press, bool *shifted)
{
    if (character == '\n')
        character = '\r';
    if (character == 0 || character > '~')
        return false;
    const char *plain = memchr(PLAIN, (int)character, sizeof PLAIN);
    const char *with_shift = memchr(SHIFTED, (int)character, sizeof SHIFTED);
    if (!plain && !with_shift)
        return false;
    *press = key_press(SDL_SCANCODE_A + (int32_t)(plain ? plain - PLAIN : with_shift - SHIFTED));
    *shifted = !plain;
    press->mods = plain ? KMOD_NONE : KMOD_LSHIFT;
    return true;
}

static gunichar keypad_character(const Input *press)
{
    char character = KEYPAD[press->code - SDL_SCANCODE_KP_DIVIDE];
    bool needs_num_lock = press->code >= SDL_SCANCODE_KP_1;
    return character == '\r' || (needs_num_lock && !(press->mods & KMOD_NUM)) ? 0 : (gunichar)character;
}

gunichar keys_character(const Input *press)
{
    if (press->kind != INPUT_KEY || press->mods & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return 0;
    if (press->code >= SDL_SCANCODE_KP_DIVIDE && press->code <= SDL_SCANCODE_KP_PERIOD)
        return keypad_character(press);
    gunichar character = (gunichar)keys_keycode(press);
    if (!g_unichar_validate(character) || !g_unichar_isprint(character))
        return 0;
    bool shift = press->mods & KMOD_SHIFT;
    if (g_unichar_isalpha(character))
        return shift != !!(press->mods & KMOD_CAPS) ? g_unichar_toupper(character) : character;
    const char *plain = character <= '~' ? memchr(PLAIN, (int)character, sizeof PLAIN) : NULL;
    return shift && plain ? (gunichar)SHIFTED[plain - PLAIN] : character;
}

/* The number in a NAME that is PREFIX and a number up to MAX, or -1. */
static int32_t numbered(const char *name, const char *prefix, int32_t max)
{
    size_t length = strlen(prefix);
    gint64 number;
    if (g_ascii_strncasecmp(name, prefix, length) != 0 ||
        !g_ascii_string_to_signed(name + length, 10, 0, max, &number, NULL))
        return -1;
    return (int32_t)number;
}

static int32_t index_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count && *name; i++)
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return (int32_t)i;
    return -1;
}

#define INDEX_OF(name, names) index_of(name, names, G_N_ELEMENTS(names))

static int32_t scancode_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MODIFIERS); i++)
        if (MODIFIERS[i].name && g_ascii_strcasecmp(name, MODIFIERS[i].name) == 0)
            return MODIFIERS[i].code;
    int32_t code = INDEX_OF(name, SDL_KEY_NAMES);
    return code > 0 ? code : numbered(name, "Scancode ", SDL_NUM_SCANCODES - 1);
}

static int32_t keycode_named(const char *name)
{
    if (g_utf8_strlen(name, -1) == 1)
        return (int32_t)g_unichar_tolower(g_utf8_get_char(name));
    int32_t code = scancode_named(name);
    return code >= 0 ? us_keycode(code) : numbered(name, "Keycode ", INT32_MAX);
}

static bool parse_pad_button(const char *name, Input *press)
{
    if (g_ascii_strncasecmp(name, "Pad", 3) != 0)
        return false;
    name += 3;
    int device = *name >= '1' && *name <= '9' ? *name++ - '1' : 0;
    if (*name++ != ' ')
        return false;
    int32_t ours = INDEX_OF(name, PAD_BUTTONS), sdls = INDEX_OF(name, SDL_BUTTON_NAMES);
    int32_t code = ours >= 0 ? ours : sdls >= 0 ? sdls : numbered(name, "Button ", UINT8_MAX);
    *press = (Input){.kind = INPUT_PAD_BUTTON, .device = (uint8_t)device, .down = 1, .code = code};
    return code >= 0;
}

static bool parse_key(const char *name, Input *press)
{
    int32_t code = scancode_named(name);
    if (code >= 0) {
        *press = key_press(code);
        return true;
    }
    /* Either side may hold an "@" of its own. */
    for (const char *at = strchr(name, '@'); at; at = strchr(at + 1, '@')) {
        g_autofree char *typed = g_strndup(name, (gsize)(at - name));
        *press = key_press(scancode_named(at + 1));
        press->keycode = keycode_named(typed);
        if (press->code >= 0 && press->keycode >= 0)
            return true;
    }
    return false;
}

/* Appends the presses for NAME: two for a character such as "?" that needs Shift. */
static bool append_presses(GArray *presses, const char *name)
{
    Input press;
    bool shifted = false;
    if (!parse_key(name, &press) && !parse_pad_button(name, &press) &&
        !(strlen(name) == 1 && keys_for_character((gunichar)*name, &press, &shifted)))
        return false;
    if (shifted) {
        Input shift = key_press(SDL_SCANCODE_LSHIFT);
        g_array_append_val(presses, shift);
    }
    g_array_append_val(presses, press);
    return true;
}

/* Takes the longest name at the start of CHORD, since "Keypad +" is one. Returns its end, or NULL. */
static const char *take_name(GArray *presses, const char *chord)
{
    for (const char *end = chord + strlen(chord); end > chord; end--) {
        if (*end != '+' && *end != '\0')
            continue;
        g_autofree char *name = g_strndup(chord, (gsize)(end - chord));
        if (append_presses(presses, g_strstrip(name)))
            return end;
    }
    return NULL;
}

static void set_mods(GArray *presses)
{
    uint32_t mods = KMOD_NONE;
    for (guint i = 0; i < presses->len; i++) {
        Input *press = &g_array_index(presses, Input, i);
        if (keys_is_modifier(press))
            mods |= MODIFIERS[modifier_index(press->code)].mod;
        if (press->kind == INPUT_KEY)
            press->mods = mods;
    }
}

/* For the name that CHORD starts with. */
static void refuse_name(const char *chord, GError **error)
{
    g_autofree char *name = g_strndup(chord, strcspn(chord, "+"));
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(SDL_KEY_NAMES); i++)
        if (SDL_KEY_NAMES[i])
            g_ptr_array_add(names, (char *)SDL_KEY_NAMES[i]);
    g_autofree char *suggestion = suggest_phrase(name, (const char *const *)names->pdata);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "no key is called \"%s\"%s", name,
                *suggestion ? suggestion : "; names are like \"Return\", \"Ctrl+S\" and \"Pad A\"");
}

GArray *keys_parse(const char *chord, GError **error)
{
    enum { MAX_CHORD = 256 };
    if (strlen(chord) > MAX_CHORD || !g_utf8_validate(chord, -1, NULL)) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "keys are named in up to %d bytes of UTF-8", MAX_CHORD);
        return NULL;
    }
    g_autoptr(GArray) presses = g_array_new(FALSE, FALSE, sizeof(Input));
    for (const char *name = chord;;) {
        const char *end = take_name(presses, name);
        if (!end) {
            refuse_name(name, error);
            return NULL;
        }
        if (*end == '\0')
            break;
        name = end + 1;
    }
    set_mods(presses);
    return g_steal_pointer(&presses);
}

static void append_scancode(GString *chord, int32_t code)
{
    int modifier = modifier_index(code);
    const char *name = modifier >= 0 ? MODIFIERS[modifier].name : NULL;
    if (!name)
        name = code >= 0 && code < SDL_NUM_SCANCODES ? SDL_KEY_NAMES[code] : "";
    /* SDL leaves some keys unnamed, and gives two keys the name "Return". */
    if (scancode_named(name) == code)
        g_string_append(chord, name);
    else
        g_string_append_printf(chord, "Scancode %d", code);
}

static void append_keycode(GString *chord, int32_t keycode)
{
    gunichar character = (gunichar)keycode;
    if (us_scancode(keycode))
        append_scancode(chord, us_scancode(keycode));
    else if (g_unichar_isgraph(character) && g_unichar_tolower(character) == character)
        g_string_append_unichar(chord, character);
    else
        g_string_append_printf(chord, "Keycode %d", keycode);
}

static void append_key(GString *chord, const Input *press)
{
    if (keys_keycode(press) != us_keycode(press->code)) {
        append_keycode(chord, press->keycode);
        g_string_append_c(chord, '@');
    }
    append_scancode(chord, press->code);
}

static void append_pad_button(GString *chord, const Input *press)
{
    g_string_append(chord, "Pad");
    if (press->device)
        g_string_append_printf(chord, "%d", press->device + 1);
    if ((size_t)press->code < G_N_ELEMENTS(PAD_BUTTONS))
        g_string_append_printf(chord, " %s", PAD_BUTTONS[press->code]);
    else
        g_string_append_printf(chord, " Button %d", press->code);
}

char *keys_format(const Input *presses, size_t count)
{
    GString *chord = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(chord, '+');
        if (presses[i].kind == INPUT_PAD_BUTTON)
            append_pad_button(chord, &presses[i]);
        else
            append_key(chord, &presses[i]);
    }
    return g_string_free(chord, FALSE);
}
