#include "common/agent/input/windows.h"

#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"
#include "common/agent/tree.h"

#include <stdio.h>

enum { MAX_WINDOWS = 64, MAX_SIDE = 16384 };

static Window slots[MAX_WINDOWS];
static Window *windows[MAX_WINDOWS]; /* in order of creation */
static int window_count;
static Window *keyboard_focus, *mouse_focus;

Window *windows_at(int number)
{
    return number >= 0 && number < window_count ? windows[number] : NULL;
}

static int number_of(const SDL_Window *handle)
{
    for (int i = 0; i < window_count; i++) {
        if (windows[i]->handle == handle)
            return i;
    }
    return -1;
}

int windows_number(SDL_Window *window)
{
    return number_of(window);
}

Window *windows_find(const SDL_Window *handle)
{
    return windows_at(number_of(handle));
}

Window *windows_keyboard_focus(void)
{
    return keyboard_focus;
}

Window *windows_mouse_focus(void)
{
    return mouse_focus;
}

Uint32 window_id(const Window *window)
{
    return window ? window->id : 0;
}

Window *windows_add(SDL_Window *handle, Uint32 flags)
{
    if (window_count == MAX_WINDOWS)
        return NULL;
    Window *window = slots;
    while (window->handle)
        window++;
    *window = (Window){.handle = handle, .id = REAL(SDL_GetWindowID)(handle)};
    window->flags = (flags & ~(SDL_WINDOW_SHOWN | SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS));
    window->flags |= SDL_WINDOW_HIDDEN;
    REAL(SDL_GetWindowSize)(handle, &window->size.x, &window->size.y);
    window->plain_size = window->size;
    window_measure(window);
    windows[window_count++] = window;
    return window;
}

void window_post(const Window *window, SDL_WindowEventID what, SDL_Point data)
{
    events_post(&(SDL_Event){.window = {
                                 .type = SDL_WINDOWEVENT,
                                 .windowID = window->id,
                                 .event = what,
                                 .data1 = data.x,
                                 .data2 = data.y,
                             }});
}

static void move_focus(Window **focus, Window *window, SDL_WindowEventID lost, SDL_WindowEventID gained)
{
    Window *old = *focus;
    if (window == old)
        return;
    *focus = window;
    if (old)
        window_post(old, lost, (SDL_Point){0, 0});
    if (window)
        window_post(window, gained, (SDL_Point){0, 0});
}

void windows_set_keyboard_focus(Window *window)
{
    if (!window)
        keyboard_release_all();
    move_focus(&keyboard_focus, window, SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_FOCUS_GAINED);
}

void windows_set_mouse_focus(Window *window)
{
    move_focus(&mouse_focus, window, SDL_WINDOWEVENT_LEAVE, SDL_WINDOWEVENT_ENTER);
}

static Window *newest_shown(void)
{
    for (int i = window_count - 1; i >= 0; i--) {
        if (windows[i]->flags & SDL_WINDOW_SHOWN)
            return windows[i];
    }
    return NULL;
}

static void show(Window *window)
{
    window_post(window, SDL_WINDOWEVENT_SHOWN, (SDL_Point){0, 0});
    window_post(window, SDL_WINDOWEVENT_EXPOSED, (SDL_Point){0, 0});
    if (window->flags & (SDL_WINDOW_TOOLTIP | SDL_WINDOW_POPUP_MENU))
        return;
    windows_set_keyboard_focus(window);
    if (!mouse_focus)
        windows_set_mouse_focus(window);
}

static void hide(Window *window)
{
    window_post(window, SDL_WINDOWEVENT_HIDDEN, (SDL_Point){0, 0});
    if (keyboard_focus == window)
        windows_set_keyboard_focus(newest_shown());
    if (mouse_focus == window)
        windows_set_mouse_focus(newest_shown());
}

void window_set_shown(Window *window, bool shown)
{
    if (shown == !(window->flags & SDL_WINDOW_HIDDEN))
        return;
    window->flags ^= SDL_WINDOW_SHOWN | SDL_WINDOW_HIDDEN;
    (shown ? show : hide)(window);
}

static void forget(int number)
{
    Window *window = windows[number];
    draw_forget_window(window->handle);
    window_count--;
    for (int i = number; i < window_count; i++)
        windows[i] = windows[i + 1];
    window->handle = NULL;
    if (keyboard_focus == window) {
        keyboard_focus = NULL;
        windows_set_keyboard_focus(newest_shown());
    }
    if (mouse_focus == window) {
        mouse_focus = NULL;
        windows_set_mouse_focus(newest_shown());
    }
}

void hook_SDL_DestroyWindow(SDL_Window *window)
{
    int number = number_of(window);
    if (number >= 0)
        forget(number);
    REAL(SDL_DestroyWindow)(window);
}

void windows_refresh(void)
{
    for (int i = window_count - 1; i >= 0; i--) {
        if (REAL(SDL_GetWindowFromID)(windows[i]->id) != windows[i]->handle)
            forget(i);
    }
}

SDL_Point window_position(const Window *window)
{
    bool fills_screen = window->flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED);
    return fills_screen ? (SDL_Point){0, 0} : window->plain_position;
}

bool window_set_size(Window *window, SDL_Point size)
{
    SDL_Point old = window->size;
    if (size.x <= 0 || size.y <= 0 || size.x > MAX_SIDE || size.y > MAX_SIDE)
        return false;
    if (size.x != old.x || size.y != old.y)
        draw_before_resize(window->handle);
    REAL(SDL_SetWindowSize)(window->handle, size.x, size.y);
    REAL(SDL_GetWindowSize)(window->handle, &window->size.x, &window->size.y);
    if (!(window->flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)))
        window->plain_size = window->size;
    window_measure(window);
    return old.x != window->size.x || old.y != window->size.y;
}

void window_post_resized(const Window *window)
{
    window_post(window, SDL_WINDOWEVENT_SIZE_CHANGED, window->size);
    window_post(window, SDL_WINDOWEVENT_RESIZED, window->size);
    window_post(window, SDL_WINDOWEVENT_EXPOSED, (SDL_Point){0, 0});
}

/* SDL_RenderWindowToLogical is exact, but SDL before 2.0.18 lacks it. */
static void measure_transform(Window *window, SDL_Renderer *renderer)
{
    SDL_FPoint origin;
    if (REAL(SDL_RenderWindowToLogical)) {
        SDL_FPoint corner;
        REAL(SDL_RenderWindowToLogical)(renderer, 0, 0, &origin.x, &origin.y);
        REAL(SDL_RenderWindowToLogical)(renderer, MAX_SIDE, MAX_SIDE, &corner.x, &corner.y);
        window->scale = (SDL_FPoint){MAX_SIDE / (corner.x - origin.x), MAX_SIDE / (corner.y - origin.y)};
    } else {
        SDL_Rect viewport;
        REAL(SDL_RenderGetViewport)(renderer, &viewport);
        REAL(SDL_RenderGetScale)(renderer, &window->scale.x, &window->scale.y);
        origin = (SDL_FPoint){(float)-viewport.x, (float)-viewport.y};
    }
    window->offset = (SDL_FPoint){-origin.x * window->scale.x, -origin.y * window->scale.y};
}

void window_measure(Window *window)
{
    SDL_Renderer *renderer = REAL(SDL_GetRenderer)(window->handle);
    /* While a texture is the target, the renderer answers for that. */
    if (renderer && REAL(SDL_GetRenderTarget)(renderer))
        return;
    SDL_Point logical = {0, 0};
    if (renderer)
        REAL(SDL_RenderGetLogicalSize)(renderer, &logical.x, &logical.y);
    if (logical.x > 0 && logical.y > 0) {
        window->logical_size = logical;
        measure_transform(window, renderer);
    } else {
        window->logical_size = window->size;
        window->scale = (SDL_FPoint){1, 1};
        window->offset = (SDL_FPoint){0, 0};
    }
}

/* Keeps a rounding error in the scale from moving a point by a whole pixel. */
static const float SLACK = 0.01F;

static int round_up(float value)
{
    int whole = (int)value;
    return whole + ((float)whole < value);
}

SDL_Point window_to_logical(const Window *window, SDL_Point point)
{
    return (SDL_Point){(int)(((float)point.x - window->offset.x + SLACK) / window->scale.x),
                       (int)(((float)point.y - window->offset.y + SLACK) / window->scale.y)};
}

SDL_Point window_from_logical(const Window *window, SDL_Point point)
{
    return (SDL_Point){round_up((float)point.x * window->scale.x + window->offset.x - SLACK),
                       round_up((float)point.y * window->scale.y + window->offset.y - SLACK)};
}

void windows_publish(void)
{
    static Node nodes[MAX_WINDOWS];
    windows_refresh();
    for (int i = 0; i < window_count; i++) {
        if (nodes[i] == TREE_ROOT) {
            char path[32];
            int length = snprintf(path, sizeof path, PATH_WINDOW "%d", i);
            nodes[i] = tree_keep(tree_child(TREE_ROOT, path, (size_t)length));
        }
        window_measure(windows[i]);
        Place place = {
            .w = windows[i]->logical_size.x, .h = windows[i]->logical_size.y, .window = (int16_t)i};
        tree_set(SOURCE_WINDOWS, nodes[i], VALUE_PLACES, &place, sizeof place);
    }
    tree_sweep(SOURCE_WINDOWS);
}

void windows_resize(const Input *input)
{
    Window *window = windows_at(input->device);
    if (window)
        window_set_size(window, (SDL_Point){(int)input->x, (int)input->y});
}

void windows_announce_resize(const Input *input)
{
    const Window *window = windows_at(input->device);
    if (window)
        window_post_resized(window);
}

void windows_change_focus(const Input *input)
{
    Window *window = windows_at(input->device);
    if (window && (input->down || window == keyboard_focus))
        windows_set_keyboard_focus(input->down ? window : NULL);
}

void windows_close(const Input *input)
{
    const Window *window = windows_at(input->device);
    bool is_last = true;
    for (int i = 0; i < window_count; i++)
        is_last &= windows[i] == window || windows[i]->flags & SDL_WINDOW_HIDDEN;
    if (window)
        window_post(window, SDL_WINDOWEVENT_CLOSE, (SDL_Point){0, 0});
    if (!window || (is_last && hint_is_set(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, true)))
        events_post(&(SDL_Event){.type = SDL_QUIT});
}
