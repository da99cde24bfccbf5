/* The one display that a game sees, whatever the machine has. */
#include "common/agent/input/events.h"
#include "common/agent/input/windows.h"

enum { REFRESH_HZ = 60, DOTS_PER_INCH = 96 };

/* The modes on offer, largest first, are the screen's own and those of these that are smaller. */
static const SDL_Point common_sizes[] = {{3840, 2160}, {2560, 1440}, {1920, 1080}, {1600, 900}, {1280, 1024},
                                         {1280, 720},  {1024, 768},  {800, 600},   {640, 480}};

static SDL_Point screen_size(void)
{
    return (SDL_Point){agent_settings.screen_width, agent_settings.screen_height};
}

static int list_modes(SDL_Point sizes[static COUNT_OF(common_sizes) + 1])
{
    SDL_Point screen = screen_size();
    int count = 0;
    sizes[count++] = screen;
    for (size_t i = 0; i < COUNT_OF(common_sizes); i++) {
        SDL_Point size = common_sizes[i];
        if (size.x <= screen.x && size.y <= screen.y && (size.x < screen.x || size.y < screen.y))
            sizes[count++] = size;
    }
    return count;
}

static int check_display(int display)
{
    return display == 0 ? 0 : REAL(SDL_SetError)("displayIndex must be in the range 0 - 0");
}

static int describe(int display, SDL_Point size, SDL_DisplayMode *mode)
{
    SET_IF_WANTED(mode, ((SDL_DisplayMode){SDL_PIXELFORMAT_RGB888, size.x, size.y, REFRESH_HZ}));
    return check_display(display);
}

int hook_SDL_GetNumVideoDisplays(void)
{
    return 1;
}

const char *hook_SDL_GetDisplayName(int display)
{
    return check_display(display) < 0 ? NULL : "Display";
}

int hook_SDL_GetDisplayBounds(int display, SDL_Rect *bounds)
{
    SET_IF_WANTED(bounds, ((SDL_Rect){0, 0, screen_size().x, screen_size().y}));
    return check_display(display);
}

int hook_SDL_GetDisplayUsableBounds(int display, SDL_Rect *bounds)
{
    return hook_SDL_GetDisplayBounds(display, bounds);
}

int hook_SDL_GetDisplayDPI(int display, float *diagonal, float *horizontal, float *vertical)
{
    SET_IF_WANTED(diagonal, DOTS_PER_INCH);
    SET_IF_WANTED(horizontal, DOTS_PER_INCH);
    SET_IF_WANTED(vertical, DOTS_PER_INCH);
    return check_display(display);
}

SDL_DisplayOrientation hook_SDL_GetDisplayOrientation(int display)
{
    return SDL_ORIENTATION_UNKNOWN;
}

int hook_SDL_GetNumDisplayModes(int display)
{
    SDL_Point sizes[COUNT_OF(common_sizes) + 1];
    return check_display(display) ?: list_modes(sizes);
}

int hook_SDL_GetDisplayMode(int display, int index, SDL_DisplayMode *mode)
{
    SDL_Point sizes[COUNT_OF(common_sizes) + 1];
    int count = list_modes(sizes);
    if (index < 0 || index >= count)
        return REAL(SDL_SetError)("index must be in the range of 0 - %d", count - 1);
    return describe(display, sizes[index], mode);
}

int hook_SDL_GetDesktopDisplayMode(int display, SDL_DisplayMode *mode)
{
    return describe(display, screen_size(), mode);
}

int hook_SDL_GetCurrentDisplayMode(int display, SDL_DisplayMode *mode)
{
    const Window *window = windows_at(0);
    return describe(display, window && window->flags & SDL_WINDOW_FULLSCREEN ? window->size : screen_size(),
                    mode);
}

SDL_DisplayMode *hook_SDL_GetClosestDisplayMode(int display, const SDL_DisplayMode *wanted,
                                                SDL_DisplayMode *closest)
{
    SDL_Point sizes[COUNT_OF(common_sizes) + 1];
    for (int i = list_modes(sizes) - 1; wanted && i >= 0; i--) {
        if (sizes[i].x >= wanted->w && sizes[i].y >= wanted->h)
            return describe(display, sizes[i], closest) < 0 ? NULL : closest;
    }
    REAL(SDL_SetError)("Couldn't find display mode match");
    return NULL;
}

int hook_SDL_GetWindowDisplayMode(SDL_Window *handle, SDL_DisplayMode *mode)
{
    const Window *window = windows_find(handle);
    if (!window)
        return REAL(SDL_GetWindowDisplayMode)(handle, mode);
    return describe(0, window->mode_size.x ? window->mode_size : window->size, mode);
}

int hook_SDL_GetWindowDisplayIndex(SDL_Window *handle)
{
    return windows_find(handle) ? 0 : REAL(SDL_GetWindowDisplayIndex)(handle);
}

int hook_SDL_GetPointDisplayIndex(const SDL_Point *point)
{
    return 0;
}

int hook_SDL_GetRectDisplayIndex(const SDL_Rect *rect)
{
    return 0;
}

/* Gamma is the whole monitor's, and a game that is killed would leave it changed. */
int hook_SDL_SetWindowBrightness(SDL_Window *handle, float brightness)
{
    return 0;
}

int hook_SDL_SetWindowGammaRamp(SDL_Window *handle, const Uint16 *red, const Uint16 *green,
                                const Uint16 *blue)
{
    return 0;
}
