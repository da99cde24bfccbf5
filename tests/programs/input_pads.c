/* Traces its pads. With the argument "at_start" it looks for them only once, as older games do;
 * with "plugs" it stands in for a person who plugs one in, works it and unplugs it. */
#include "input_trace.h"

#include <pthread.h>

static SDL_GameController *gamepad;
static SDL_Joystick *joystick;

static void open_pad(int index)
{
    gamepad = SDL_GameControllerOpen(index);
    joystick = gamepad ? SDL_GameControllerGetJoystick(gamepad) : SDL_JoystickOpen(index);
}

/* To Retake, a virtual joystick that it did not attach is a person's. */
static void *act_as_a_person(void *user)
{
    static SDL_Joystick *own;
    if (frame == 2)
        own = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2, 15, 0));
    if (frame == 5)
        SDL_JoystickSetVirtualButton(own, SDL_CONTROLLER_BUTTON_B, 1);
    if (frame == 6)
        SDL_JoystickSetVirtualAxis(own, SDL_CONTROLLER_AXIS_LEFTY, 20000);
    if (frame == 9)
        SDL_JoystickDetachVirtual(0);
    return NULL;
}

/* Retake leaves alone a thread whose start it did not see. */
static void play_a_person(void)
{
    __typeof__(pthread_create) *create_unseen = dlsym(dlopen("libc.so.6", RTLD_NOW), "pthread_create");
    pthread_t thread;
    create_unseen(&thread, NULL, act_as_a_person, NULL);
    pthread_join(thread, NULL);
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    SDL_InitSubSystem(SDL_INIT_JOYSTICK);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    int announced =
        SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_CONTROLLERDEVICEADDED, SDL_CONTROLLERDEVICEADDED);
    bool at_start = argc > 1 && strcmp(argv[1], "at_start") == 0;
    if (at_start && SDL_NumJoysticks() > 0)
        open_pad(0);
    for (;;) {
        if (argc > 1 && !at_start)
            play_a_person();
        for (SDL_Event event; SDL_PollEvent(&event);) {
            trace_event(&event);
            if (event.type == SDL_JOYDEVICEADDED && !at_start)
                open_pad(event.jdevice.which);
        }
        retake_int("announced", announced);
        retake_int("pads", SDL_NumJoysticks());
        retake_int("id", SDL_JoystickInstanceID(joystick));
        retake_string("name", joystick ? SDL_JoystickName(joystick) : NULL);
        retake_int("a", SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_A));
        retake_int("trigger", SDL_GameControllerGetAxis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT));
        trace_present(renderer);
    }
}
