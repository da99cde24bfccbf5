#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"

enum { MAX_BUTTON = 32 };

static SDL_Point position; /* in the window, as polled */
static SDL_Point logical;  /* the same, as events carry it */
static bool has_position;
static Uint32 buttons;
static bool relative;

static SDL_Point unpolled_motion;
/* The fractions that have yet to add up to a whole. */
static SDL_FPoint look_rest, motion_rest, wheel_rest;

static int take_whole(float *rest, float amount)
{
    *rest += amount;
    int whole = (int)*rest;
    *rest -= (float)whole;
    return whole;
}

static SDL_Point clamp_to(const Window *window, SDL_Point point)
{
    return (SDL_Point){SDL_clamp(point.x, 0, window->size.x - 1), SDL_clamp(point.y, 0, window->size.y - 1)};
}

static void place_in_window(Window *window, SDL_Point point)
{
    position = clamp_to(window, point);
    logical = window_to_logical(window, position);
    has_position = true;
}

/* MOVED is in the window's pixels. */
static void post_motion(Window *window, SDL_Point moved, Uint32 mouse_id)
{
    bool scales = hint_is_set(SDL_HINT_MOUSE_RELATIVE_SCALING, true);
    SDL_FPoint scale = scales ? window->scale : (SDL_FPoint){1, 1};
    unpolled_motion.x += moved.x;
    unpolled_motion.y += moved.y;
    if (mouse_id != SDL_TOUCH_MOUSEID && !relative && buttons & SDL_BUTTON_LMASK)
        touch_follow_mouse(SDL_FINGERMOTION, window, logical);
    events_post(&(SDL_Event){.motion = {
                                 .type = SDL_MOUSEMOTION,
                                 .windowID = window->id,
                                 .which = mouse_id,
                                 .state = buttons,
                                 .x = logical.x,
                                 .y = logical.y,
                                 .xrel = take_whole(&motion_rest.x, (float)moved.x / scale.x),
                                 .yrel = take_whole(&motion_rest.y, (float)moved.y / scale.y),
                             }});
}

static void move_to(Window *window, const Input *input, Uint32 mouse_id)
{
    SDL_Point target = {(int)input->x, (int)input->y};
    bool is_first = !has_position || window != windows_mouse_focus();
    windows_set_mouse_focus(window);
    window_measure(window);
    SDL_Point from = position;
    SDL_Point to = window_from_logical(window, target);
    if (!is_first && target.x == logical.x && target.y == logical.y)
        return;

    /* SDL follows a drag out of the window, but not a free pointer. */
    place_in_window(window, to);
    if (buttons || (position.x == to.x && position.y == to.y)) {
        position = to;
        logical = target;
    }
    post_motion(window, is_first ? (SDL_Point){0, 0} : (SDL_Point){to.x - from.x, to.y - from.y}, mouse_id);
}

/* In relative mode, a button or the wheel acts wherever the pointer is. */
static Window *arrive(const Input *input, Uint32 mouse_id)
{
    Window *window = windows_at(input->device);
    if (window && !relative)
        move_to(window, input, mouse_id);
    return window;
}

static void press(const Input *input, Uint32 mouse_id)
{
    Window *window = arrive(input, mouse_id);
    if (!window || input->code < 1 || input->code > MAX_BUTTON)
        return;
    Uint32 mask = 1U << (input->code - 1);
    if (!input->down == !(buttons & mask))
        return;
    if (input->down)
        windows_set_keyboard_focus(window);
    buttons ^= mask;
    if (mouse_id != SDL_TOUCH_MOUSEID && input->code == SDL_BUTTON_LEFT)
        touch_follow_mouse(input->down ? SDL_FINGERDOWN : SDL_FINGERUP, window, logical);
    events_post(&(SDL_Event){.button = {
                                 .type = input->down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                 .windowID = window->id,
                                 .which = mouse_id,
                                 .button = (Uint8)input->code,
                                 .state = input->down != 0,
                                 .clicks = input->count ?: 1,
                                 .x = logical.x,
                                 .y = logical.y,
                             }});
}

void mouse_move(const Input *input)
{
    Window *window = windows_at(input->device);
    if (window)
        move_to(window, input, 0);
}

void mouse_look(const Input *input)
{
    Window *window = windows_at(input->device);
    SDL_Point moved = {take_whole(&look_rest.x, input->dx), take_whole(&look_rest.y, input->dy)};
    if (!window || (!moved.x && !moved.y))
        return;
    windows_set_mouse_focus(window);
    place_in_window(window, (SDL_Point){position.x + moved.x, position.y + moved.y});
    post_motion(window, moved, 0);
}

void mouse_press(const Input *input)
{
    press(input, 0);
}

void mouse_follow_finger(const Input *input)
{
    Input button = *input;
    button.code = SDL_BUTTON_LEFT;
    if (input->kind == INPUT_FINGER)
        press(&button, SDL_TOUCH_MOUSEID);
    else
        arrive(input, SDL_TOUCH_MOUSEID);
}

/* As in SDL, turning back forgets the part of a notch that was left. */
static int take_notches(float *rest, float amount)
{
    if (*rest * amount < 0)
        *rest = 0;
    return take_whole(rest, amount);
}

void mouse_scroll(const Input *input)
{
    Window *window = arrive(input, 0);
    if (!window || (input->dx == 0 && input->dy == 0))
        return;
    events_post(&(SDL_Event){.wheel = {
                                 .type = SDL_MOUSEWHEEL,
                                 .windowID = window->id,
                                 .x = take_notches(&wheel_rest.x, input->dx),
                                 .y = take_notches(&wheel_rest.y, input->dy),
                                 .direction = input->code ? SDL_MOUSEWHEEL_FLIPPED : SDL_MOUSEWHEEL_NORMAL,
                                 .preciseX = input->dx,
                                 .preciseY = input->dy,
                                 .mouseX = position.x,
                                 .mouseY = position.y,
                             }});
}

bool mouse_is_relative(void)
{
    return relative;
}

static Uint32 report(SDL_Point point, int *x, int *y)
{
    SET_IF_WANTED(x, point.x);
    SET_IF_WANTED(y, point.y);
    return buttons;
}

static SDL_Point window_origin(void)
{
    const Window *window = windows_mouse_focus();
    return window ? window_position(window) : (SDL_Point){0, 0};
}

Uint32 hook_SDL_GetMouseState(int *x, int *y)
{
    return report(position, x, y);
}

Uint32 hook_SDL_GetGlobalMouseState(int *x, int *y)
{
    SDL_Point origin = window_origin();
    return report((SDL_Point){origin.x + position.x, origin.y + position.y}, x, y);
}

Uint32 hook_SDL_GetRelativeMouseState(int *x, int *y)
{
    SDL_Point moved = unpolled_motion;
    unpolled_motion = (SDL_Point){0, 0};
    return report(moved, x, y);
}

void hook_SDL_WarpMouseInWindow(SDL_Window *handle, int x, int y)
{
    Window *window = handle ? windows_find(handle) : windows_mouse_focus();
    if (!window)
        return;
    if (agent_settings.capture_input)
        REAL(SDL_WarpMouseInWindow)(window->handle, x, y);
    SDL_Point from = position;
    windows_set_mouse_focus(window);
    window_measure(window);
    place_in_window(window, (SDL_Point){x, y});
    if (!relative && (position.x != from.x || position.y != from.y))
        post_motion(window, (SDL_Point){0, 0}, 0);
}

int hook_SDL_WarpMouseGlobal(int x, int y)
{
    SDL_Point origin = window_origin();
    hook_SDL_WarpMouseInWindow(NULL, x - origin.x, y - origin.y);
    return 0;
}

int hook_SDL_SetRelativeMouseMode(SDL_bool enabled)
{
    if (relative == (enabled != SDL_FALSE))
        return 0;
    relative = !relative;
    if (agent_settings.capture_input) {
        REAL(SDL_SetRelativeMouseMode)(enabled);
        REAL(SDL_GetRelativeMouseState)(NULL, NULL);
    }
    hook_SDL_FlushEvent(SDL_MOUSEMOTION);
    return 0;
}

SDL_bool hook_SDL_GetRelativeMouseMode(void)
{
    return relative;
}

int hook_SDL_CaptureMouse(SDL_bool enabled)
{
    if (agent_settings.capture_input)
        REAL(SDL_CaptureMouse)(enabled);
    return 0;
}
