/* The tester's own pads while recording. A gamepad is captured by its standard buttons and axes, so that
 * a replay needs no mapping for it. */
#include "common/agent/input/pads.h"
#include "common/agent/input/schedule.h"

typedef struct RealPad {
    SDL_Joystick *joystick;
    SDL_GameController *gamepad; /* or NULL */
    SDL_JoystickID id;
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
    bool is_gamepad = REAL(SDL_WasInit)(SDL_INIT_GAMECONTROLLER) && REAL(SDL_IsGameController)(index);
    real_pads[device] =
        (RealPad){REAL(SDL_JoystickOpen)(index), is_gamepad ? REAL(SDL_GameControllerOpen)(index) : NULL, id};
    return real_pads[device].joystick ? device : -1;
}

int pads_capture_start(void)
{
    int count = 0;
    bool has_gamepads = REAL(SDL_WasInit)(SDL_INIT_GAMECONTROLLER);
    for (int i = 0; i < REAL(SDL_NumJoysticks)(); i++) {
        /* A game that knows only joysticks gets any pad's first axes, buttons and hat. */
        if (!has_gamepads || REAL(SDL_IsGameController)(i))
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

/* SDL reports a gamepad twice, the second time as a joystick. */
static void emit(const SDL_Event *event, Input input)
{
    int device = device_of(event->jdevice.which);
    bool is_gamepad_event = event->type >= SDL_CONTROLLERAXISMOTION;
    if (device < 0 || is_gamepad_event != (real_pads[device].gamepad != NULL))
        return;
    input.device = (uint8_t)device;
    schedule_captured(&input);
}

/* A gamepad's axis and button events are laid out as a joystick's. */
void pads_capture(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_JOYDEVICEADDED:
        return capture_added(event->jdevice.which);
    case SDL_JOYDEVICEREMOVED:
        return capture_removed(event->jdevice.which);
    case SDL_JOYAXISMOTION:
    case SDL_CONTROLLERAXISMOTION:
        return emit(event,
                    (Input){.kind = INPUT_PAD_AXIS, .code = event->jaxis.axis, .x = event->jaxis.value});
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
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
