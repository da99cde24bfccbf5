/* Traces its input. Each argument changes one thing about the window or the mouse. */
#include "input_trace.h"

static char **arguments;

static bool has(const char *option)
{
    for (char **argument = arguments; *argument; argument++) {
        if (strcmp(*argument, option) == 0)
            return true;
    }
    return false;
}

static void publish_window(SDL_Window *window)
{
    static SDL_Point looked;
    SDL_Point size, moved;
    SDL_GetWindowSize(window, &size.x, &size.y);
    SDL_GetRelativeMouseState(&moved.x, &moved.y);
    looked = (SDL_Point){looked.x + moved.x, looked.y + moved.y};
    retake_int("width", size.x);
    retake_int("flags", SDL_GetWindowFlags(window));
    retake_int("looked", looked.x);
    retake_int("key_of_q", SDL_GetKeyFromScancode(SDL_SCANCODE_Q));
    SDL_DisplayMode mode;
    SDL_GetDesktopDisplayMode(0, &mode);
    retake_int("screen_width", mode.w);
}

static void handle(SDL_Window *window, const SDL_Event *event)
{
    trace_event(event);
    if (event->type == SDL_MOUSEMOTION && has("warp"))
        SDL_WarpMouseInWindow(window, 200, 100);
    if (event->type != SDL_KEYDOWN)
        return;
    if (event->key.keysym.sym == SDLK_F1)
        SDL_SetWindowFullscreen(window, ~SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (event->key.keysym.sym == SDLK_F2)
        SDL_StopTextInput();
    if (event->key.keysym.sym == SDLK_F3)
        SDL_DestroyWindow(SDL_GetKeyboardFocus());
    if (event->key.keysym.sym == SDLK_c && event->key.keysym.mod & KMOD_CTRL)
        SDL_SetClipboardText("copied");
    if (event->key.keysym.sym == SDLK_v && event->key.keysym.mod & KMOD_CTRL) {
        char *text = SDL_GetClipboardText();
        APPEND(trace, "pasted '%s'; ", text);
        SDL_free(text);
    }
}

int main(int argc, char **argv)
{
    arguments = argv;
    SDL_Init(SDL_INIT_VIDEO);
    Uint32 flags = SDL_WINDOW_RESIZABLE | (has("fullscreen") ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *window =
        SDL_CreateWindow("first", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 400, 200, flags);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    if (has("logical"))
        SDL_RenderSetLogicalSize(renderer, 100, 80);
    if (has("second"))
        SDL_CreateWindow("second", 500, 0, 100, 100, 0);
    SDL_SetRelativeMouseMode(has("relative"));
    for (;;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle(window, &event);
        publish_window(window);
        trace_present(renderer);
    }
}
