/* What the agent's areas ask of each other. Game process only; all are called inside a hook. */
#pragma once
#include "common/agent/hooks.h"

/* Time: the virtual clock, threads, timers, sound, entropy and sockets. */

/* Called once, as soon as this process is known to be the game or to be on its way there. */
void time_start(void);
/* SDL has been asked to shut down the subsystems in FLAGS. */
void time_on_sdl_quit(Uint32 flags);
int64_t clock_now_ns(void);
/* Moves the clock forward to NOW_NS, as granted by the host. */
void clock_advance_to(int64_t now_ns);
/* The real monotonic clock. */
int64_t clock_wall_ns(void);
/* The game has shown a frame: gives it a frame's time if it took none, and ends the tick. */
void clock_on_present(void);
/* The game is asking for events: a safe point for timers and sound, and a sign of a loop that spins. */
void clock_on_pump(void);
/* The game waits for an event and has none: lets up to a frame, but no more than LIMIT_NS, pass. */
void clock_idle(int64_t limit_ns);
/* Whether code at ADDRESS belongs to SDL, a graphics driver or the like, which keep the real clock. */
bool caller_is_system(const void *address);
void net_set_lag(int64_t lag_ns);

/* Input: events, polled state, windows and displays. */

/* SDL's video, events or joysticks may just have started. Called after every SDL_Init and its kin. */
void input_on_sdl_init(void);
void input_inject(const WireInject *inject);
/* While a script plays up to where the person takes over. */
void input_hold_capture(bool held);

/* A tick is starting: captures a person's input, and readies the injected input that is due. */
void input_begin_tick(void);
bool input_is_pending(void);
/* Publishes PATH_WINDOW. */
void windows_publish(void);
/* WINDOW's number for Input.device and Place.window, or -1. */
int windows_number(SDL_Window *window);

/* Drawing: skipping, text and pictures. */

/* Publishes the text and picture hashes of the frames presented since the last call. */
void draw_publish(void);
/* Obeys the messages about drawing and pictures. PAYLOAD is aligned and has the right size. */
void draw_obey(WireType type, const void *payload);
/* The game is asking for events. */
void draw_on_pump(void);
/* WINDOW is about to get another size, and so to lose its pixels. */
void draw_before_resize(SDL_Window *window);
/* The game is destroying WINDOW. */
void draw_forget_window(SDL_Window *window);

/* State from the game's memory. */

void symbols_watch(const void *plan, size_t size);
void symbols_publish(void);
void lua_globals_watch(const char *names, size_t size);
void lua_globals_publish(void);

/* The SDK's side in the agent. */

void sdk_publish(bool frame_is_whole);
void sdk_queue_gm(const char *command);
void sdk_store_gm_function(const char *command, const char *source);
bool sdk_has_queued_gm(void);
/* Hands queued GM commands to the game. */
void sdk_run_gm(void);

/* Reports fatal signals with a backtrace. */
void crash_watch(void);
