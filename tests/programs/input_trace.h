/* Publishes the events that a program got: "trace" has them in words, and "timed" adds each one's frame
 * and timestamp, and the polled state. */
#pragma once
#include "program.h"

static char trace[60000], timed[60000];
static int frame;
static const Uint8 *kept_keys; /* asked for once, as many games do */

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static inline void trace_window(const SDL_WindowEvent *event)
{
    static const char *const names[] = {"none",    "shown",        "hidden",    "exposed",   "moved",
                                        "resized", "size-changed", "minimized", "maximized", "restored",
                                        "enter",   "leave",        "focus",     "blur",      "close"};
    APPEND(trace, "%s", event->event < SDL_arraysize(names) ? names[event->event] : "other");
    if (event->data1 || event->data2)
        APPEND(trace, " %dx%d", event->data1, event->data2);
}

static inline void trace_pad(const SDL_Event *event)
{
    const char *kind = event->type >= SDL_CONTROLLERAXISMOTION ? "pad" : "stick";
    Uint32 type = event->type;
    APPEND(trace, "%s%d ", kind, event->jdevice.which);
    if (type == SDL_JOYDEVICEADDED || type == SDL_CONTROLLERDEVICEADDED)
        APPEND(trace, "added");
    else if (type == SDL_JOYDEVICEREMOVED || type == SDL_CONTROLLERDEVICEREMOVED)
        APPEND(trace, "removed");
    else if (type == SDL_JOYAXISMOTION || type == SDL_CONTROLLERAXISMOTION)
        APPEND(trace, "axis %d=%d", event->jaxis.axis, event->jaxis.value);
    else if (type == SDL_JOYHATMOTION)
        APPEND(trace, "hat %d=%d", event->jhat.hat, event->jhat.value);
    else
        APPEND(trace, "button %d=%d", event->jbutton.button, event->jbutton.state);
}

static inline void trace_words(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        APPEND(trace, "%s %s/%s mod=%x",
               event->key.repeat  ? "repeat"
               : event->key.state ? "down"
                                  : "up",
               SDL_GetScancodeName(event->key.keysym.scancode), SDL_GetKeyName(event->key.keysym.sym),
               event->key.keysym.mod);
        break;
    case SDL_TEXTINPUT:
        APPEND(trace, "text %s", event->text.text);
        break;
    case SDL_TEXTEDITING:
        APPEND(trace, "compose %s %d+%d", event->edit.text, event->edit.start, event->edit.length);
        break;
    case SDL_MOUSEMOTION:
        APPEND(trace, "move %d,%d by %d,%d buttons=%u", event->motion.x, event->motion.y, event->motion.xrel,
               event->motion.yrel, event->motion.state);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        APPEND(trace, "%s %d x%d %d,%d%s", event->button.state ? "press" : "release", event->button.button,
               event->button.clicks, event->button.x, event->button.y,
               event->button.which == SDL_TOUCH_MOUSEID ? " touch" : "");
        break;
    case SDL_MOUSEWHEEL:
        APPEND(trace, "wheel %d %g%s", event->wheel.y, event->wheel.preciseY,
               event->wheel.direction ? " flipped" : "");
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        APPEND(trace, "finger%d %s %g,%g", (int)event->tfinger.fingerId,
               (const char *[]){"down", "up", "move"}[event->type - SDL_FINGERDOWN], event->tfinger.x,
               event->tfinger.y);
        break;
    case SDL_WINDOWEVENT:
        trace_window(&event->window);
        break;
    case SDL_JOYAXISMOTION ... SDL_CONTROLLERDEVICEREMOVED:
        trace_pad(event);
        break;
    default:
        APPEND(trace, event->type == SDL_QUIT ? "quit" : "event %x", event->type);
    }
}

static inline const char *polled_state(void)
{
    static char text[256];
    int x, y;
    Uint32 buttons = SDL_GetMouseState(&x, &y);
    snprintf(text, sizeof text, "mouse=%d,%d buttons=%u mod=%x keys=", x, y, buttons, SDL_GetModState());
    kept_keys = kept_keys ?: SDL_GetKeyboardState(NULL);
    for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
        if (kept_keys[scancode])
            APPEND(text, "[%s]", SDL_GetScancodeName(scancode));
    }
    return text;
}

static inline void trace_event(const SDL_Event *event)
{
    size_t start = strlen(trace);
    trace_words(event);
    bool has_window = event->type >= SDL_WINDOWEVENT && event->type <= SDL_MOUSEWHEEL;
    SDL_Window *window = has_window ? SDL_GetWindowFromID(event->window.windowID) : NULL;
    if (window && strcmp(SDL_GetWindowTitle(window), "second") == 0)
        APPEND(trace, " in second");
    if (SDL_GetTicks() - event->common.timestamp > 500)
        APPEND(trace, " at another time");
    APPEND(trace, "; ");
    APPEND(timed, "%d %u %s%s\n", frame, event->common.timestamp, trace + start, polled_state());
}

/* Ends a frame. */
static inline void trace_present(SDL_Renderer *renderer)
{
    retake_string("trace", trace);
    retake_string("timed", timed);
    retake_string("polled", polled_state());
    retake_int("frame", frame++);
    SDL_RenderPresent(renderer);
}
