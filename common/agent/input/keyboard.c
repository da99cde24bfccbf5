#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"

enum { LOCK_MODS = KMOD_NUM | KMOD_CAPS | KMOD_SCROLL };

static Uint8 held[SDL_NUM_SCANCODES];
static SDL_Keycode held_as[SDL_NUM_SCANCODES];
static SDL_Keymod mods;

/* Always the US layout, so that the answer does not depend on the machine. */
SDL_Keycode hook_SDL_GetKeyFromScancode(SDL_Scancode scancode)
{
    static const char from_a[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\033\b\t -=[]\\#;'`,./";
    if (scancode < SDL_SCANCODE_A || scancode >= SDL_NUM_SCANCODES)
        return SDLK_UNKNOWN;
    if (scancode <= SDL_SCANCODE_SLASH)
        return from_a[scancode - SDL_SCANCODE_A];
    return scancode == SDL_SCANCODE_DELETE ? SDLK_DELETE : SDL_SCANCODE_TO_KEYCODE(scancode);
}

SDL_Scancode hook_SDL_GetScancodeFromKey(SDL_Keycode key)
{
    for (SDL_Scancode scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
        if (hook_SDL_GetKeyFromScancode(scancode) == key)
            return scancode;
    }
    return SDL_SCANCODE_UNKNOWN;
}

static SDL_Keymod modifier_of(SDL_Keycode key)
{
    static const SDL_Keymod from_left_ctrl[] = {KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LGUI,
                                                KMOD_RCTRL, KMOD_RSHIFT, KMOD_RALT, KMOD_RGUI};
    if (key >= SDLK_LCTRL && key <= SDLK_RGUI)
        return from_left_ctrl[key - SDLK_LCTRL];
    return key == SDLK_MODE ? KMOD_MODE : KMOD_NONE;
}

/* Keys go where the focus is, as a person's do. */
static Uint32 target_id(const Input *input)
{
    return window_id(windows_keyboard_focus() ?: windows_at(input->device));
}

void keyboard_press(const Input *input)
{
    int scancode = input->code;
    if (scancode < 0 || scancode >= SDL_NUM_SCANCODES || (!input->down && !held[scancode]))
        return;
    SDL_Keycode key = input->keycode ?: hook_SDL_GetKeyFromScancode(scancode);
    bool repeat = input->down && (input->count || held[scancode]);
    mods = input->down ? mods | modifier_of(key) : mods & ~modifier_of(held_as[scancode]);
    mods = (mods & ~LOCK_MODS) | (input->mods & LOCK_MODS);
    held[scancode] = input->down != 0;
    held_as[scancode] = key;
    events_post(&(SDL_Event){.key = {
                                 .type = input->down ? SDL_KEYDOWN : SDL_KEYUP,
                                 .windowID = target_id(input),
                                 .state = held[scancode],
                                 .repeat = repeat,
                                 .keysym = {.scancode = scancode, .sym = key, .mod = mods},
                             }});
}

void keyboard_release_all(void)
{
    for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++)
        keyboard_press(&(Input){.code = scancode, .keycode = held_as[scancode], .mods = mods});
}

void keyboard_type(const Input *input)
{
    if ((unsigned char)input->text[0] < ' ' || input->text[0] == SDLK_DELETE)
        return;
    size_t taken = 1;
    for (const char *rest = input->text; *rest && taken; rest += taken) {
        SDL_Event event = {.text = {.type = SDL_TEXTINPUT, .windowID = target_id(input)}};
        taken = REAL(SDL_utf8strlcpy)(event.text.text, rest, sizeof event.text.text);
        events_post(&event);
    }
}

void keyboard_compose(const Input *input)
{
    SDL_Event event = {.edit = {.type = SDL_TEXTEDITING,
                                .windowID = target_id(input),
                                .start = input->code,
                                .length = input->count}};
    REAL(SDL_utf8strlcpy)(event.edit.text, input->text, sizeof event.edit.text);
    events_post(&event);
}

const Uint8 *hook_SDL_GetKeyboardState(int *count)
{
    SET_IF_WANTED(count, SDL_NUM_SCANCODES);
    return held;
}

SDL_Keymod hook_SDL_GetModState(void)
{
    return mods;
}

void hook_SDL_SetModState(SDL_Keymod state)
{
    mods = state;
}

void hook_SDL_ResetKeyboard(void)
{
    keyboard_release_all();
}

void hook_SDL_StartTextInput(void)
{
    events_enable(SDL_TEXTINPUT, true);
    events_enable(SDL_TEXTEDITING, true);
}

void hook_SDL_StopTextInput(void)
{
    events_enable(SDL_TEXTINPUT, false);
    events_enable(SDL_TEXTEDITING, false);
}

SDL_bool hook_SDL_IsTextInputActive(void)
{
    return events_are_enabled(SDL_TEXTINPUT);
}
