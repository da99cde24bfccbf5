#include "common/agent/input/pads.h"

#include "common/agent/input/events.h"

enum { STICK_AXES = 8, STICK_BUTTONS = 32, STICK_HATS = 4, GAMEPAD_BUTTONS = 15 };

typedef struct Pad {
    bool is_plugged;
    bool is_gamepad;
    bool is_open; /* by the game */
    char name[INPUT_TEXT_SIZE];
    SDL_Joystick *joystick; /* the agent's own handle, while attached */
    SDL_JoystickID real_id;
    SDL_JoystickID id; /* what the game knows it by: real pads must not shift these */
} Pad;

static Pad pads[MAX_PADS];
static SDL_JoystickID next_id;
static bool is_running, has_gamepad_subsystem;

#define EACH_ATTACHED(pad)                              \
    for (Pad *pad = pads; pad < pads + MAX_PADS; pad++) \
        if (pad->joystick)

static Pad *find_by_real_id(SDL_JoystickID real_id)
{
    EACH_ATTACHED(pad)
    {
        if (pad->real_id == real_id)
            return pad;
    }
    return NULL;
}

static Pad *find_by_index(int index)
{
    EACH_ATTACHED(pad)
    {
        if (index-- == 0)
            return pad;
    }
    return NULL;
}

static int count_before(const Pad *limit)
{
    int count = 0;
    EACH_ATTACHED(pad)
    count += pad < limit;
    return count;
}

/* SDL's index for PAD, or -1, which makes SDL report its own error. */
static int real_index(const Pad *pad)
{
    for (int i = pad ? REAL(SDL_NumJoysticks)() - 1 : -1; i >= 0; i--) {
        if (REAL(SDL_JoystickGetDeviceInstanceID)(i) == pad->real_id)
            return i;
    }
    return -1;
}

static SDL_JoystickID real_id_for(SDL_JoystickID id)
{
    EACH_ATTACHED(pad)
    {
        if (pad->id == id)
            return pad->real_id;
    }
    return -1;
}

bool pads_is_virtual(SDL_JoystickID id)
{
    return find_by_real_id(id) != NULL;
}

static void post_device(const Pad *pad, Uint32 joystick_type, Uint32 gamepad_type, Sint32 which)
{
    if (pad->is_gamepad && has_gamepad_subsystem)
        events_post(&(SDL_Event){.cdevice = {.type = gamepad_type, .which = which}});
    events_post(&(SDL_Event){.jdevice = {.type = joystick_type, .which = which}});
}

static bool is_trigger(const Pad *pad, int axis)
{
    return pad->is_gamepad &&
           (axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT || axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
}

/* A gamepad's trigger rests at 0, but the joystick axis behind it at its minimum. */
static void set_axis(const Pad *pad, int axis, int value)
{
    if (is_trigger(pad, axis))
        value = value > 0 ? 2 * value + SDL_JOYSTICK_AXIS_MIN + 1 : SDL_JOYSTICK_AXIS_MIN;
    value = SDL_clamp(value, SDL_JOYSTICK_AXIS_MIN, SDL_JOYSTICK_AXIS_MAX);
    REAL(SDL_JoystickSetVirtualAxis)(pad->joystick, axis, (Sint16)value);
}

static int take_if_virtual(void *taken, SDL_Event *event)
{
    bool is_operation = (event->type >= SDL_JOYAXISMOTION && event->type <= SDL_JOYBUTTONUP) ||
                        (event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERBUTTONUP);
    SDL_Event *slot = taken;
    if (slot->type || !is_operation || !find_by_real_id(event->jdevice.which))
        return 1;
    *slot = *event;
    return 0;
}

/* Has SDL apply what was set, and passes on the events that it makes. */
static void update(void)
{
    REAL(SDL_JoystickUpdate)();
    for (;;) {
        SDL_Event event = {0};
        REAL(SDL_FilterEvents)(take_if_virtual, &event);
        if (!event.type)
            return;
        const Pad *pad = find_by_real_id(event.jdevice.which);
        event.jdevice.which = pad->id;
        if (pad->is_open)
            events_post(&event);
    }
}

static void attach(Pad *pad)
{
    /* The real window may have no focus, or there may be no real window. */
    REAL(SDL_SetHintWithPriority)(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", SDL_HINT_OVERRIDE);
    int index = pad->is_gamepad ? REAL(SDL_JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                                  SDL_CONTROLLER_AXIS_MAX, GAMEPAD_BUTTONS, 1)
                                : REAL(SDL_JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_UNKNOWN, STICK_AXES,
                                                                  STICK_BUTTONS, STICK_HATS);
    pad->joystick = REAL(SDL_JoystickOpen)(index);
    if (!pad->joystick)
        return;
    pad->real_id = REAL(SDL_JoystickInstanceID)(pad->joystick);
    pad->id = next_id++;
    pad->is_open = false;
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    update();
    post_device(pad, SDL_JOYDEVICEADDED, SDL_CONTROLLERDEVICEADDED, count_before(pad));
}

void pads_add(const Input *input)
{
    if (input->device >= MAX_PADS || pads[input->device].is_plugged)
        return;
    if (!REAL(SDL_JoystickAttachVirtual)) {
        agent_fault("gamepads need SDL 2.0.14 or later, and the game's is older");
        return;
    }
    Pad *pad = &pads[input->device];
    *pad = (Pad){.is_plugged = true, .is_gamepad = input->code};
    memcpy(pad->name, input->text, sizeof pad->name);
    if (is_running)
        attach(pad);
}

void pads_remove(const Input *input)
{
    if (input->device >= MAX_PADS)
        return;
    Pad old = pads[input->device];
    pads[input->device] = (Pad){0};
    if (!old.joystick)
        return;
    REAL(SDL_JoystickDetachVirtual)(real_index(&old));
    REAL(SDL_JoystickClose)(old.joystick);
    post_device(&old, SDL_JOYDEVICEREMOVED, SDL_CONTROLLERDEVICEREMOVED, old.id);
}

void pads_operate(const Input *input)
{
    const Pad *pad = input->device < MAX_PADS ? &pads[input->device] : NULL;
    if (!pad || !pad->joystick)
        return;
    if (input->kind == INPUT_PAD_BUTTON)
        REAL(SDL_JoystickSetVirtualButton)(pad->joystick, input->code, input->down != 0);
    else if (input->kind == INPUT_PAD_HAT)
        REAL(SDL_JoystickSetVirtualHat)(pad->joystick, input->code, input->count);
    else
        set_axis(pad, input->code, (int)input->x);
    update();
}

static long count_at_start(void)
{
    const char *wanted = getenv("RETAKE_PADS");
    return wanted ? strtol(wanted, NULL, 10) : 0;
}

bool pads_need_adding(const Input *input)
{
    static enum { AS_AT_START, ADDED, REMOVED } fates[MAX_PADS];
    if (input->kind < INPUT_PAD_ADDED || input->kind > INPUT_PAD_HAT || input->device >= MAX_PADS)
        return false;
    bool is_there = fates[input->device] == AS_AT_START ? input->device < count_at_start()
                                                        : fates[input->device] == ADDED;
    fates[input->device] = input->kind == INPUT_PAD_REMOVED ? REMOVED : ADDED;
    return !is_there && input->kind != INPUT_PAD_ADDED && input->kind != INPUT_PAD_REMOVED;
}

static void start(void)
{
    long count = count_at_start();
    if (agent_settings.capture_input && REAL(SDL_JoystickAttachVirtual)) {
        int present = pads_capture_start();
        count = SDL_max(count, present);
        agent_fact(FACT_PADS_AT_START, "%ld", count);
    }
    for (int i = 0; i < MAX_PADS; i++) {
        if (pads[i].is_plugged)
            attach(&pads[i]);
        else if (i < count)
            pads_add(&(Input){.device = (uint8_t)i, .code = 1});
    }
}

/* As in SDL, a game that starts gamepads after joysticks hears of those that are there. */
static void follow_gamepad_subsystem(void)
{
    bool had = has_gamepad_subsystem;
    has_gamepad_subsystem = REAL(SDL_WasInit)(SDL_INIT_GAMECONTROLLER);
    for (const Pad *pad = pads; has_gamepad_subsystem && !had && pad < pads + MAX_PADS; pad++)
        if (pad->joystick && pad->is_gamepad)
            events_post(
                &(SDL_Event){.cdevice = {.type = SDL_CONTROLLERDEVICEADDED, .which = count_before(pad)}});
}

void pads_follow_subsystem(void)
{
    follow_gamepad_subsystem();
    if (is_running == (REAL(SDL_WasInit)(SDL_INIT_JOYSTICK) != 0))
        return;
    is_running = !is_running;
    if (is_running) {
        start();
        return;
    }
    pads_capture_stop();
    EACH_ATTACHED(pad)
    pad->joystick = NULL;
}

int hook_SDL_NumJoysticks(void)
{
    return count_before(pads + MAX_PADS);
}

/* Any that SDL finds belong to the hidden pads. */
int hook_SDL_NumHaptics(void)
{
    return 0;
}

static const char *name_of(const Pad *pad)
{
    if (!pad)
        return NULL;
    return *pad->name ? pad->name : pad->is_gamepad ? "Gamepad" : "Joystick";
}

const char *hook_SDL_JoystickNameForIndex(int index)
{
    return name_of(find_by_index(index));
}

const char *hook_SDL_GameControllerNameForIndex(int index)
{
    return name_of(find_by_index(index));
}

const char *hook_SDL_JoystickName(SDL_Joystick *joystick)
{
    return name_of(find_by_real_id(REAL(SDL_JoystickInstanceID)(joystick)))
               ?: REAL(SDL_JoystickName)(joystick);
}

const char *hook_SDL_GameControllerName(SDL_GameController *gamepad)
{
    return hook_SDL_JoystickName(REAL(SDL_GameControllerGetJoystick)(gamepad));
}

SDL_bool hook_SDL_IsGameController(int index)
{
    const Pad *pad = find_by_index(index);
    return pad && pad->is_gamepad;
}

/* The game keeps its handle after a pad is gone, and asks for its ID to match the removal's event. */
typedef struct Opened {
    const SDL_Joystick *joystick;
    SDL_JoystickID id;
} Opened;

static Opened opened[4 * MAX_PADS];

static int open_index(int index)
{
    Pad *pad = find_by_index(index);
    if (!pad)
        return -1;
    for (size_t i = 0; i < COUNT_OF(opened); i++) {
        if (opened[i].joystick == pad->joystick)
            opened[i].joystick = NULL;
    }
    opened[(size_t)pad->id % COUNT_OF(opened)] = (Opened){pad->joystick, pad->id};
    pad->is_open = true;
    return real_index(pad);
}

SDL_Joystick *hook_SDL_JoystickOpen(int index)
{
    return REAL(SDL_JoystickOpen)(open_index(index));
}

SDL_GameController *hook_SDL_GameControllerOpen(int index)
{
    return REAL(SDL_GameControllerOpen)(hook_SDL_IsGameController(index) ? open_index(index) : -1);
}

SDL_JoystickID hook_SDL_JoystickInstanceID(SDL_Joystick *joystick)
{
    for (size_t i = 0; joystick && i < COUNT_OF(opened); i++) {
        if (opened[i].joystick == joystick)
            return opened[i].id;
    }
    return -1;
}

SDL_JoystickID hook_SDL_JoystickGetDeviceInstanceID(int index)
{
    const Pad *pad = find_by_index(index);
    return pad ? pad->id : -1;
}

SDL_Joystick *hook_SDL_JoystickFromInstanceID(SDL_JoystickID id)
{
    return REAL(SDL_JoystickFromInstanceID)(real_id_for(id));
}

SDL_GameController *hook_SDL_GameControllerFromInstanceID(SDL_JoystickID id)
{
    return REAL(SDL_GameControllerFromInstanceID)(real_id_for(id));
}

#define BY_REAL_INDEX(type, name)                            \
    type hook_##name(int index)                              \
    {                                                        \
        return REAL(name)(real_index(find_by_index(index))); \
    }

BY_REAL_INDEX(SDL_JoystickGUID, SDL_JoystickGetDeviceGUID)
BY_REAL_INDEX(Uint16, SDL_JoystickGetDeviceVendor)
BY_REAL_INDEX(Uint16, SDL_JoystickGetDeviceProduct)
BY_REAL_INDEX(Uint16, SDL_JoystickGetDeviceProductVersion)
BY_REAL_INDEX(SDL_JoystickType, SDL_JoystickGetDeviceType)
BY_REAL_INDEX(SDL_GameControllerType, SDL_GameControllerTypeForIndex)
BY_REAL_INDEX(char *, SDL_GameControllerMappingForDeviceIndex)

/* SDL's own queue must go on getting these events, whatever the game wants in its. */
static int set_event_state(Uint32 first_type, Uint32 last_type, int state)
{
    bool any_enabled = false;
    for (Uint32 type = first_type; type <= last_type; type++)
        any_enabled |= hook_SDL_EventState(type, state);
    return state == SDL_QUERY ? any_enabled : state;
}

int hook_SDL_JoystickEventState(int state)
{
    return set_event_state(SDL_JOYAXISMOTION, SDL_JOYDEVICEREMOVED, state);
}

int hook_SDL_GameControllerEventState(int state)
{
    return set_event_state(SDL_CONTROLLERAXISMOTION, SDL_CONTROLLERDEVICEREMAPPED, state);
}
