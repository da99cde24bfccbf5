/* The gamepads and joysticks that the game sees. Game process only.
 *
 * Each is one of SDL's virtual joysticks (2.0.14 and later), worked by Inputs. Real ones are hidden from
 * the game; while recording, the agent opens them itself. RETAKE_PADS=N in the environment attaches N
 * gamepads from the start. */
#pragma once
#include "common/agent/areas.h"

enum { MAX_PADS = 16 };

/* Attaches the pads if SDL's joysticks have started, and forgets SDL's handles if they have quit. */
void pads_follow_subsystem(void);

/* Told of each injected input in turn. Returns whether INPUT works a pad that nothing will have added. */
bool pads_need_adding(const Input *input);

void pads_add(const Input *input);
void pads_remove(const Input *input);
/* Works a button, an axis or a hat. */
void pads_operate(const Input *input);

/* Opens the real gamepads that are already there, as pads 0 and up, and returns how many. */
int pads_capture_start(void);
void pads_capture_stop(void);

/* Turns EVENT into an Input if it comes from a real pad. */
void pads_capture(const SDL_Event *event);

/* Whether the joystick with SDL's instance ID is one of the agent's. */
bool pads_is_virtual(SDL_JoystickID id);
