/* What a game asks of its windows. A handle that is not a window's goes to SDL, for its error. */
#include "common/agent/input/events.h"
#include "common/agent/input/windows.h"

enum {
    GRAB_FLAGS = SDL_WINDOW_MOUSE_GRABBED | SDL_WINDOW_KEYBOARD_GRABBED,
    /* Flags that would make the real window depend on the machine, or take over the tester's desktop. */
    PRETENDED_FLAGS = SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED |
                      SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_ALWAYS_ON_TOP | GRAB_FLAGS,
};

static bool wants_vulkan; /* and has no other window */

static int refuse_vulkan(void)
{
    wants_vulkan = !windows_at(0);
    return REAL(SDL_SetError)("Vulkan is not available under Retake");
}

__attribute__((destructor)) static void report_vulkan_only(void)
{
    if (wants_vulkan)
        agent_fault(
            "the game draws only with Vulkan; Retake needs OpenGL, SDL's renderer or a window surface");
}

int hook_SDL_Vulkan_LoadLibrary(const char *path)
{
    return refuse_vulkan();
}

static SDL_Point size_for(Uint32 flags, SDL_Point plain_size, SDL_Point mode_size)
{
    if ((flags & SDL_WINDOW_FULLSCREEN_DESKTOP) == SDL_WINDOW_FULLSCREEN)
        return mode_size.x ? mode_size : plain_size;
    if (flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))
        return (SDL_Point){agent_settings.screen_width, agent_settings.screen_height};
    return plain_size;
}

static int place_on_axis(int wanted, int length, int screen_length)
{
    bool is_free = SDL_WINDOWPOS_ISCENTERED(wanted) || SDL_WINDOWPOS_ISUNDEFINED(wanted);
    return is_free ? (screen_length - length) / 2 : wanted;
}

static SDL_Point place_on_screen(int x, int y, SDL_Point size)
{
    return (SDL_Point){place_on_axis(x, size.x, agent_settings.screen_width),
                       place_on_axis(y, size.y, agent_settings.screen_height)};
}

static void set_flags(Window *window, Uint32 mask, Uint32 flags)
{
    window->flags = (window->flags & ~mask) | (flags & mask);
}

/* Side by side and then in rows, overlapping where the real display is too small. */
static SDL_Point place_of_seat(SDL_Point size)
{
    SDL_Rect display;
    int seat = (int)agent_settings.seat;
    if (seat == 0 || !agent_settings.visible || REAL(SDL_GetDisplayBounds)(0, &display) != 0)
        return (SDL_Point){0, 0};
    int columns = (display.w + size.x - 1) / size.x;
    return (SDL_Point){SDL_max(0, SDL_min(seat % columns * size.x, display.w - size.x)),
                       SDL_max(0, SDL_min(seat / columns * size.y, display.h - size.y))};
}

SDL_Window *hook_SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags)
{
    if (flags & SDL_WINDOW_VULKAN) {
        refuse_vulkan();
        return NULL;
    }
    SDL_Point plain_size = {w > 0 ? w : agent_settings.screen_width,
                            h > 0 ? h : agent_settings.screen_height};
    SDL_Point size = size_for(flags, plain_size, (SDL_Point){0, 0});
    SDL_Point position = place_on_screen(x, y, plain_size);
    SDL_Point real = windows_at(0) ? position : place_of_seat(size);
    Uint32 pretended = PRETENDED_FLAGS | (agent_settings.capture_input ? 0 : SDL_WINDOW_RESIZABLE);

    SDL_Window *handle = REAL(SDL_CreateWindow)(title, real.x, real.y, size.x, size.y, flags & ~pretended);
    Window *window = handle ? windows_add(handle, flags & ~SDL_WINDOW_MINIMIZED) : NULL;
    if (!window)
        return handle;
    wants_vulkan = false;
    window->plain_size = plain_size;
    window->plain_position = position;
    if (flags & SDL_WINDOW_MOUSE_GRABBED)
        hook_SDL_SetWindowGrab(handle, SDL_TRUE);
    window_set_shown(window, !(flags & SDL_WINDOW_HIDDEN));
    if (size.x != w || size.y != h)
        window_post_resized(window);
    return handle;
}

Uint32 hook_SDL_GetWindowFlags(SDL_Window *handle)
{
    const Window *window = windows_find(handle);
    if (!window)
        return REAL(SDL_GetWindowFlags)(handle);
    return window->flags | (window == windows_keyboard_focus() ? SDL_WINDOW_INPUT_FOCUS : 0) |
           (window == windows_mouse_focus() ? SDL_WINDOW_MOUSE_FOCUS : 0);
}

static SDL_Window *handle_of(const Window *window)
{
    return window ? window->handle : NULL;
}

SDL_Window *hook_SDL_GetKeyboardFocus(void)
{
    return handle_of(windows_keyboard_focus());
}

SDL_Window *hook_SDL_GetMouseFocus(void)
{
    return handle_of(windows_mouse_focus());
}

void hook_SDL_ShowWindow(SDL_Window *handle)
{
    Window *window = windows_find(handle);
    REAL(SDL_ShowWindow)(handle);
    if (window)
        window_set_shown(window, true);
}

void hook_SDL_HideWindow(SDL_Window *handle)
{
    Window *window = windows_find(handle);
    REAL(SDL_HideWindow)(handle);
    if (window)
        window_set_shown(window, false);
}

void hook_SDL_RaiseWindow(SDL_Window *handle)
{
    Window *window = windows_find(handle);
    if (!window || agent_settings.capture_input)
        REAL(SDL_RaiseWindow)(handle);
    if (window && window->flags & SDL_WINDOW_SHOWN)
        windows_set_keyboard_focus(window);
}

int hook_SDL_SetWindowInputFocus(SDL_Window *handle)
{
    hook_SDL_RaiseWindow(handle);
    return windows_find(handle) ? 0 : -1;
}

void hook_SDL_SetWindowSize(SDL_Window *handle, int w, int h)
{
    Window *window = windows_find(handle);
    if (!window || w <= 0 || h <= 0) {
        REAL(SDL_SetWindowSize)(handle, w, h);
        return;
    }
    window->plain_size = (SDL_Point){w, h};
    set_flags(window, SDL_WINDOW_MAXIMIZED, 0);
    if (window_set_size(window, size_for(window->flags, window->plain_size, window->mode_size))) {
        window_post(window, SDL_WINDOWEVENT_SIZE_CHANGED, window->size);
        window_post(window, SDL_WINDOWEVENT_EXPOSED, (SDL_Point){0, 0});
    }
}

static void fit(Window *window)
{
    if (window_set_size(window, size_for(window->flags, window->plain_size, window->mode_size)))
        window_post_resized(window);
}

void hook_SDL_SetWindowMinimumSize(SDL_Window *handle, int w, int h)
{
    Window *window = windows_find(handle);
    REAL(SDL_SetWindowMinimumSize)(handle, w, h);
    if (window)
        fit(window);
}

void hook_SDL_SetWindowMaximumSize(SDL_Window *handle, int w, int h)
{
    Window *window = windows_find(handle);
    REAL(SDL_SetWindowMaximumSize)(handle, w, h);
    if (window)
        fit(window);
}

int hook_SDL_SetWindowFullscreen(SDL_Window *handle, Uint32 flags)
{
    Window *window = windows_find(handle);
    if (!window)
        return REAL(SDL_SetWindowFullscreen)(handle, flags);
    set_flags(window, SDL_WINDOW_FULLSCREEN_DESKTOP, flags);
    fit(window);
    return 0;
}

int hook_SDL_SetWindowDisplayMode(SDL_Window *handle, const SDL_DisplayMode *mode)
{
    Window *window = windows_find(handle);
    if (!window)
        return REAL(SDL_SetWindowDisplayMode)(handle, mode);
    window->mode_size = mode ? (SDL_Point){mode->w, mode->h} : (SDL_Point){0, 0};
    fit(window);
    return 0;
}

static void set_maximized(SDL_Window *handle, Uint32 flag, SDL_WindowEventID event)
{
    Window *window = windows_find(handle);
    if (!window || !(window->flags & SDL_WINDOW_RESIZABLE) || (window->flags & SDL_WINDOW_MAXIMIZED) == flag)
        return;
    set_flags(window, SDL_WINDOW_MAXIMIZED, flag);
    window_post(window, event, (SDL_Point){0, 0});
    fit(window);
}

void hook_SDL_MaximizeWindow(SDL_Window *handle)
{
    set_maximized(handle, SDL_WINDOW_MAXIMIZED, SDL_WINDOWEVENT_MAXIMIZED);
}

void hook_SDL_RestoreWindow(SDL_Window *handle)
{
    set_maximized(handle, 0, SDL_WINDOWEVENT_RESTORED);
}

/* Refused, as a window manager may: no replay could bring the window back. */
void hook_SDL_MinimizeWindow(SDL_Window *handle)
{
}

void hook_SDL_SetWindowResizable(SDL_Window *handle, SDL_bool resizable)
{
    Window *window = windows_find(handle);
    if (!window || agent_settings.capture_input)
        REAL(SDL_SetWindowResizable)(handle, resizable);
    if (window)
        set_flags(window, SDL_WINDOW_RESIZABLE, resizable ? SDL_WINDOW_RESIZABLE : 0);
}

void hook_SDL_SetWindowBordered(SDL_Window *handle, SDL_bool bordered)
{
    Window *window = windows_find(handle);
    REAL(SDL_SetWindowBordered)(handle, bordered);
    if (window)
        set_flags(window, SDL_WINDOW_BORDERLESS, bordered ? 0 : SDL_WINDOW_BORDERLESS);
}

void hook_SDL_SetWindowPosition(SDL_Window *handle, int x, int y)
{
    Window *window = windows_find(handle);
    if (!window)
        return;
    SDL_Point old = window_position(window);
    window->plain_position = place_on_screen(x, y, window->plain_size);
    SDL_Point position = window_position(window);
    if (position.x != old.x || position.y != old.y)
        window_post(window, SDL_WINDOWEVENT_MOVED, position);
}

void hook_SDL_GetWindowPosition(SDL_Window *handle, int *x, int *y)
{
    const Window *window = windows_find(handle);
    SDL_Point position = window ? window_position(window) : (SDL_Point){0, 0};
    SET_IF_WANTED(x, position.x);
    SET_IF_WANTED(y, position.y);
}

int hook_SDL_GetWindowBordersSize(SDL_Window *handle, int *top, int *left, int *bottom, int *right)
{
    SET_IF_WANTED(top, 0);
    SET_IF_WANTED(left, 0);
    SET_IF_WANTED(bottom, 0);
    SET_IF_WANTED(right, 0);
    return 0;
}

void hook_SDL_SetWindowGrab(SDL_Window *handle, SDL_bool grabbed)
{
    Window *window = windows_find(handle);
    if (!window || agent_settings.capture_input)
        REAL(SDL_SetWindowGrab)(handle, grabbed);
    if (window)
        set_flags(window, SDL_WINDOW_MOUSE_GRABBED, grabbed ? GRAB_FLAGS : 0);
}

void hook_SDL_SetWindowMouseGrab(SDL_Window *handle, SDL_bool grabbed)
{
    hook_SDL_SetWindowGrab(handle, grabbed);
}

void hook_SDL_SetWindowKeyboardGrab(SDL_Window *handle, SDL_bool grabbed)
{
    Window *window = windows_find(handle);
    if (window)
        set_flags(window, SDL_WINDOW_KEYBOARD_GRABBED, grabbed ? GRAB_FLAGS : 0);
}

SDL_bool hook_SDL_GetWindowGrab(SDL_Window *handle)
{
    return (hook_SDL_GetWindowFlags(handle) & GRAB_FLAGS) != 0;
}

SDL_bool hook_SDL_GetWindowMouseGrab(SDL_Window *handle)
{
    return (hook_SDL_GetWindowFlags(handle) & SDL_WINDOW_MOUSE_GRABBED) != 0;
}

SDL_bool hook_SDL_GetWindowKeyboardGrab(SDL_Window *handle)
{
    return (hook_SDL_GetWindowFlags(handle) & SDL_WINDOW_KEYBOARD_GRABBED) != 0;
}

SDL_Window *hook_SDL_GetGrabbedWindow(void)
{
    const Window *window = windows_keyboard_focus();
    return window && window->flags & GRAB_FLAGS ? window->handle : NULL;
}

int hook_SDL_SetWindowMouseRect(SDL_Window *handle, const SDL_Rect *rect)
{
    return agent_settings.capture_input ? REAL(SDL_SetWindowMouseRect)(handle, rect) : 0;
}
