/* The tester's own pads while recording. A gamepad is captured by its standard buttons and axes, so that
 * a replay needs no mapping for it. */
#include "common/agent/input/pads.h"
#include "common/agent/input/schedule.h"

typedef struct RealPad {
    SDL_Joystick *joystick;
    SDL_GameController *gamepad; /* or NULL */
    SDL_JoystickID id;
    Uint8 buttons[SDL_CONTROLLER_BUTTON_MAX]; /* a gamepad's, as last captured */
    Sint16 axes[SDL_CONTROLLER_AXIS_MAX];
} RealPad;

static RealPad real_pads[MAX_PADS]; /* by Input.device */

static int device_of(SDL_JoystickID id)
{
    for (int i = 0; i < MAX_PADS; i++) {
        if (real_pads[i].joystick && real_pads[i].id == id)
            return i;
    }
    return -1;
}

/* Returns the pad's device, or -1 if it is not a real pad that is new. */
static int open_pad(int index)
{
    SDL_JoystickID id = REAL(SDL_JoystickGetDeviceInstanceID)(index);
    int device = 0;
    while (device < MAX_PADS && real_pads[device].joystick)
        device++;
    if (device == MAX_PADS || id < 0 || pads_is_virtual(id) || device_of(id) >= 0)
        return -1;
    bool is_gamepad = REAL(SDL_IsGameController)(index);
    real_pads[device] =
        (RealPad){REAL(SDL_JoystickOpen)(index), is_gamepad ? REAL(SDL_GameControllerOpen)(index) : NULL, id};
    return real_pads[device].joystick ? device : -1;
}

int pads_capture_start(void)
{
    int count = 0;
    for (int i = 0; i < REAL(SDL_NumJoysticks)(); i++) {
        if (REAL(SDL_IsGameController)(i))
            count += open_pad(i) >= 0;
    }
    return count;
}

void pads_capture_stop(void)
{
    memset(real_pads, 0, sizeof real_pads);
}

static void capture_added(int index)
{
    int device = REAL(SDL_JoystickAttachVirtual) ? open_pad(index) : -1;
    if (device < 0)
        return;
    const RealPad *pad = &real_pads[device];
    Input input = {.kind = INPUT_PAD_ADDED, .device = (uint8_t)device, .code = pad->gamepad != NULL};
    REAL(SDL_utf8strlcpy)(input.text, REAL(SDL_JoystickName)(pad->joystick) ?: "", sizeof input.text);
    schedule_captured(&input);
}

static void capture_removed(SDL_JoystickID id)
{
    int device = device_of(id);
    if (device < 0)
        return;
    if (real_pads[device].gamepad)
        REAL(SDL_GameControllerClose)(real_pads[device].gamepad);
    REAL(SDL_JoystickClose)(real_pads[device].joystick);
    real_pads[device] = (RealPad){0};
    schedule_captured(&(Input){.kind = INPUT_PAD_REMOVED, .device = (uint8_t)device});
}

/* Polled, since SDL makes no gamepad events for a game that has started only its joysticks. */
static void capture_gamepad(uint8_t device)
{
    RealPad *pad = &real_pads[device];
    for (int i = 0; i < SDL_CONTROLLER_BUTTON_MAX; i++) {
        Uint8 down = REAL(SDL_GameControllerGetButton)(pad->gamepad, i);
        if (down != pad->buttons[i])
            schedule_captured(&(Input){.kind = INPUT_PAD_BUTTON, .device = device, .code = i, .down = down});
        pad->buttons[i] = down;
    }
    for (int i = 0; i < SDL_CONTROLLER_AXIS_MAX; i++) {
        Sint16 value = REAL(SDL_GameControllerGetAxis)(pad->gamepad, i);
        if (value != pad->axes[i])
            schedule_captured(&(Input){.kind = INPUT_PAD_AXIS, .device = device, .code = i, .x = value});
        pad->axes[i] = value;
    }
}

static void emit(const SDL_Event *event, Input input)
{
    int device = device_of(event->jdevice.which);
    if (device < 0)
        return;
    input.device = (uint8_t)device;
    if (real_pads[device].gamepad)
        capture_gamepad(input.device);
    else
        schedule_captured(&input);
}

void pads_capture(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_JOYDEVICEADDED:
        return capture_added(event->jdevice.which);
    case SDL_JOYDEVICEREMOVED:
        return capture_removed(event->jdevice.which);
    case SDL_JOYAXISMOTION:
        return emit(event,
                    (Input){.kind = INPUT_PAD_AXIS, .code = event->jaxis.axis, .x = event->jaxis.value});
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        return emit(
            event,
            (Input){.kind = INPUT_PAD_BUTTON, .code = event->jbutton.button, .down = event->jbutton.state});
    case SDL_JOYHATMOTION:
        return emit(event,
                    (Input){.kind = INPUT_PAD_HAT, .code = event->jhat.hat, .count = event->jhat.value});
    default:
        return;
    }
}
