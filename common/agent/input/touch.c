#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"

enum { MAX_FINGERS = 16, TOUCH_ID = 1 };

static SDL_Finger fingers[MAX_FINGERS];
static int finger_count;
static bool was_touched; /* until then, there is no touch screen */

static bool leader_is_down; /* the finger that also works the mouse */
static SDL_FingerID leader;

static SDL_Finger *find(SDL_FingerID id)
{
    for (int i = 0; i < finger_count; i++) {
        if (fingers[i].id == id)
            return &fingers[i];
    }
    return NULL;
}

static SDL_Finger finger_at(const Window *window, SDL_FingerID id, float x, float y)
{
    return (SDL_Finger){id, SDL_clamp(x / (float)window->logical_size.x, 0, 1),
                        SDL_clamp(y / (float)window->logical_size.y, 0, 1), .pressure = 1};
}

static void post(Uint32 type, SDL_TouchID touch, const Window *window, SDL_Finger from, SDL_Finger to)
{
    bool moves = type == SDL_FINGERMOTION;
    events_post(&(SDL_Event){.tfinger = {
                                 .type = type,
                                 .touchId = touch,
                                 .fingerId = to.id,
                                 .x = to.x,
                                 .y = to.y,
                                 .dx = moves ? to.x - from.x : 0,
                                 .dy = moves ? to.y - from.y : 0,
                                 .pressure = to.pressure,
                                 .windowID = window->id,
                             }});
}

static void work_mouse(const Input *input)
{
    if (input->kind == INPUT_FINGER && input->down && !leader_is_down) {
        leader = input->code;
        leader_is_down = hint_is_set(SDL_HINT_TOUCH_MOUSE_EVENTS, true);
    }
    if (!leader_is_down || leader != input->code)
        return;
    mouse_follow_finger(input);
    leader_is_down = input->kind != INPUT_FINGER || input->down;
}

void touch_press(const Input *input)
{
    const Window *window = windows_at(input->device);
    SDL_Finger *finger = find(input->code);
    if (!window || (input->down ? finger || finger_count == MAX_FINGERS : !finger))
        return;
    SDL_Finger at = finger_at(window, input->code, input->x, input->y);
    if (input->down)
        fingers[finger_count++] = at;
    else
        *finger = fingers[--finger_count];
    was_touched = true;
    work_mouse(input);
    post(input->down ? SDL_FINGERDOWN : SDL_FINGERUP, TOUCH_ID, window, at, at);
}

void touch_move(const Input *input)
{
    const Window *window = windows_at(input->device);
    SDL_Finger *finger = find(input->code);
    if (!window || !finger)
        return;
    SDL_Finger from = *finger;
    *finger = finger_at(window, input->code, input->x, input->y);
    work_mouse(input);
    post(SDL_FINGERMOTION, TOUCH_ID, window, from, *finger);
}

void touch_follow_mouse(Uint32 type, Window *window, SDL_Point logical)
{
    static SDL_Finger last;
    if (!hint_is_set(SDL_HINT_MOUSE_TOUCH_EVENTS, false))
        return;
    SDL_Finger from = last;
    last = finger_at(window, 0, (float)logical.x, (float)logical.y);
    post(type, SDL_MOUSE_TOUCHID, window, from, last);
}

int hook_SDL_GetNumTouchDevices(void)
{
    return was_touched;
}

SDL_TouchID hook_SDL_GetTouchDevice(int index)
{
    return was_touched && index == 0 ? TOUCH_ID : 0;
}

SDL_TouchDeviceType hook_SDL_GetTouchDeviceType(SDL_TouchID touch)
{
    return touch == TOUCH_ID ? SDL_TOUCH_DEVICE_DIRECT : SDL_TOUCH_DEVICE_INVALID;
}

int hook_SDL_GetNumTouchFingers(SDL_TouchID touch)
{
    return touch == TOUCH_ID ? finger_count : 0;
}

SDL_Finger *hook_SDL_GetTouchFinger(SDL_TouchID touch, int index)
{
    return index >= 0 && index < hook_SDL_GetNumTouchFingers(touch) ? &fingers[index] : NULL;
}
