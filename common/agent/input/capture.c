#include "common/agent/input/capture.h"

#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"
#include "common/agent/input/pads.h"
#include "common/agent/input/schedule.h"

typedef struct Hotkey {
    SDL_Scancode scancode;
    const char *name;
    bool is_held;
} Hotkey;

static Hotkey hotkeys[] = {{SDL_SCANCODE_F12, "stop"}, {SDL_SCANCODE_F11, "pause"}};

static SDL_FPoint pointer; /* where the last real mouse event was */
static bool closed_this_tick, is_held;

void input_hold_capture(bool held)
{
    is_held = held;
}

static bool is_capturing(void)
{
    return agent_settings.capture_input && !is_held;
}

/* Events for no window, or for one that is gone, go to the first. */
static uint8_t number_for(Uint32 id)
{
    int number = windows_number(REAL(SDL_GetWindowFromID)(id));
    return number < 0 ? 0 : (uint8_t)number;
}

static void emit(Uint32 id, Input input)
{
    input.device = number_for(id);
    schedule_captured(&input);
}

static void emit_text(Uint32 id, Input input, const char *text)
{
    REAL(SDL_utf8strlcpy)(input.text, text, sizeof input.text);
    emit(id, input);
}

/* Swallows the hotkey's repeats and release too, whatever the modifiers do meanwhile. */
static bool take_hotkey(const SDL_KeyboardEvent *key)
{
    static int presses;
    for (Hotkey *hotkey = hotkeys; hotkey < hotkeys + COUNT_OF(hotkeys); hotkey++) {
        if (key->keysym.scancode != hotkey->scancode)
            continue;
        if (hotkey->is_held) {
            hotkey->is_held = key->state;
            return true;
        }
        hotkey->is_held = key->state && key->keysym.mod & KMOD_CTRL && key->keysym.mod & KMOD_SHIFT;
        if (hotkey->is_held)
            agent_fact("hotkey", "%s %d", hotkey->name, ++presses);
        return hotkey->is_held;
    }
    return false;
}

static void capture_key(const SDL_KeyboardEvent *key)
{
    if (take_hotkey(key))
        return;
    emit(key->windowID, (Input){.kind = INPUT_KEY,
                                .code = key->keysym.scancode,
                                .keycode = key->keysym.sym,
                                .down = key->state,
                                .count = key->repeat != 0,
                                .mods = key->keysym.mod});
}

static void capture_motion(const SDL_MouseMotionEvent *motion)
{
    if (motion->which == SDL_TOUCH_MOUSEID)
        return;
    pointer = (SDL_FPoint){(float)motion->x, (float)motion->y};
    if (!mouse_is_relative()) {
        emit(motion->windowID, (Input){.kind = INPUT_MOTION, .x = pointer.x, .y = pointer.y});
        return;
    }
    /* The event's own motion has been scaled and rounded by the renderer. */
    SDL_Point moved;
    REAL(SDL_GetRelativeMouseState)(&moved.x, &moved.y);
    if (moved.x || moved.y)
        emit(motion->windowID, (Input){.kind = INPUT_LOOK, .dx = (float)moved.x, .dy = (float)moved.y});
}

static void capture_button(const SDL_MouseButtonEvent *button)
{
    if (button->which == SDL_TOUCH_MOUSEID)
        return;
    pointer = (SDL_FPoint){(float)button->x, (float)button->y};
    emit(button->windowID, (Input){.kind = INPUT_BUTTON,
                                   .code = button->button,
                                   .down = button->state,
                                   .count = button->clicks,
                                   .x = pointer.x,
                                   .y = pointer.y});
}

static void capture_wheel(const SDL_MouseWheelEvent *wheel)
{
    SDL_version version;
    REAL(SDL_GetVersion)(&version);
    bool is_precise = version.minor > 0 || version.patch >= 18;
    emit(wheel->windowID, (Input){.kind = INPUT_WHEEL,
                                  .code = wheel->direction == SDL_MOUSEWHEEL_FLIPPED,
                                  .dx = is_precise ? wheel->preciseX : (float)wheel->x,
                                  .dy = is_precise ? wheel->preciseY : (float)wheel->y,
                                  .x = pointer.x,
                                  .y = pointer.y});
}

static void capture_finger(const SDL_TouchFingerEvent *finger)
{
    const Window *window = windows_at(number_for(finger->windowID));
    if (!window || finger->touchId == SDL_MOUSE_TOUCHID)
        return;
    emit(window->id, (Input){.kind = finger->type == SDL_FINGERMOTION ? INPUT_FINGER_MOVE : INPUT_FINGER,
                             .code = (int32_t)finger->fingerId,
                             .down = finger->type == SDL_FINGERDOWN,
                             .x = finger->x * (float)window->logical_size.x,
                             .y = finger->y * (float)window->logical_size.y});
}

/* SDL follows the last window's close button with SDL_QUIT, and so will the Input. */
static void capture_close(Uint32 id)
{
    if (!closed_this_tick)
        emit(id, (Input){.kind = INPUT_CLOSE});
    closed_this_tick = true;
}

static void capture(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return capture_key(&event->key);
    case SDL_TEXTINPUT:
        return emit_text(event->text.windowID, (Input){.kind = INPUT_TEXT}, event->text.text);
    case SDL_TEXTEDITING:
        return emit_text(
            event->edit.windowID,
            (Input){.kind = INPUT_COMPOSE, .code = event->edit.start, .count = (uint8_t)event->edit.length},
            event->edit.text);
    case SDL_MOUSEMOTION:
        return capture_motion(&event->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return capture_button(&event->button);
    case SDL_MOUSEWHEEL:
        return capture_wheel(&event->wheel);
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        return capture_finger(&event->tfinger);
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_CLOSE)
            capture_close(event->window.windowID);
        return;
    case SDL_QUIT:
        return capture_close(0);
    default:
        return pads_capture(event);
    }
}

/* Looks at where the focus ended up, since SDL loses and regains it when it remakes a window. */
static void capture_focus(void)
{
    static SDL_Window *last;
    SDL_Window *focus = REAL(SDL_GetKeyboardFocus)();
    const Window *window = windows_find(focus ?: last);
    bool is_news = focus != last && window && (window == windows_keyboard_focus()) == !focus;
    if (is_news)
        emit(window->id, (Input){.kind = INPUT_FOCUS, .down = focus != NULL});
    last = focus;
}

/* A person's resize is input while recording, and is undone in a watched replay. */
static void follow_real_size(Window *window)
{
    SDL_Point size;
    REAL(SDL_GetWindowSize)(window->handle, &size.x, &size.y);
    if (size.x == window->size.x && size.y == window->size.y)
        return;
    if (is_capturing())
        emit(window->id, (Input){.kind = INPUT_RESIZE, .x = (float)size.x, .y = (float)size.y});
    else
        window_set_size(window, window->size);
}

static void follow_text_input(void)
{
    if (hook_SDL_IsTextInputActive() == REAL(SDL_IsTextInputActive)())
        return;
    if (hook_SDL_IsTextInputActive())
        REAL(SDL_StartTextInput)();
    else
        REAL(SDL_StopTextInput)();
}

static void pump_real_window(void)
{
    if (agent_settings.capture_input)
        follow_text_input();
    REAL(SDL_PumpEvents)();
    for (int i = 0; windows_at(i); i++)
        follow_real_size(windows_at(i));
    if (is_capturing())
        capture_focus();
}

/* A shaped or foreign window is not made by SDL_CreateWindow, so its first event is the first sign of it. */
static void adopt_window(Uint32 id)
{
    SDL_Window *handle = REAL(SDL_GetWindowFromID)(id);
    if (!handle || windows_find(handle))
        return;
    Uint32 flags = REAL(SDL_GetWindowFlags)(handle);
    Window *window = windows_add(handle, flags);
    if (window)
        window_set_shown(window, flags & SDL_WINDOW_SHOWN);
}

void capture_begin_tick(void)
{
    if (!REAL(SDL_WasInit) || !REAL(SDL_WasInit)(SDL_INIT_EVENTS))
        return;
    if (agent_settings.visible)
        pump_real_window();
    closed_this_tick = false;
    SDL_Event event;
    while (REAL(SDL_PeepEvents)(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        if (event.type == SDL_WINDOWEVENT)
            adopt_window(event.window.windowID);
        /* The game's own, pushed from a thread on which the hooks do not act. */
        if (event.type >= SDL_USEREVENT)
            hook_SDL_PushEvent(&event);
        else if (is_capturing())
            capture(&event);
    }
}
