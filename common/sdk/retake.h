/* Retake's SDK: lets a game publish its state and GM commands to the tests that drive it.
 *
 * One header for C99 and C++11, with nothing to link. Without Retake every call returns at once;
 * define RETAKE_DISABLE and they compile to nothing. Strings are UTF-8 and are copied. Coordinates
 * are those of the game's mouse events. Call it from the thread that runs the game's loop.
 *
 * Publish everything on every frame, from the retake_on_state() callback or from anywhere in the
 * frame: Retake finds what changed, and what is no longer published is absent.
 *
 * SPDX-License-Identifier: MIT */
#ifndef RETAKE_H
#define RETAKE_H

#include <stddef.h>

enum retake_widget_flag {
    RETAKE_HIDDEN = 1 << 0,
    RETAKE_DISABLED = 1 << 1,
    RETAKE_FOCUSED = 1 << 2,
    RETAKE_SECRET = 1 << 3, /* a password field: what is typed into it is never stored */
    RETAKE_SCROLLS = 1 << 4 /* `scroll` holds a position */
};

typedef struct retake_rect {
    int x, y, w, h;
} retake_rect;

/* Published as ui.ID.label, .text, .visible, .enabled, .focused and .scroll. Publish widgets back to
 * front, each with the part of its rectangle that is not clipped away: later ones cover earlier ones. */
typedef struct retake_widget_info {
    const char *id;    /* the same on every run, such as "shop.buy" */
    const char *label; /* its caption, or NULL */
    retake_rect rect;
    unsigned flags;   /* of retake_widget_flag */
    const char *text; /* the contents of an input field; NULL for any other widget */
    double scroll;    /* 0 at the top, 1 at the bottom */
} retake_widget_info;

/* Where the map's tiles are on screen, so that a script can say tile(3, 7) wherever the camera is. */
typedef struct retake_tile_grid {
    retake_rect view;            /* the part of the window that shows the map */
    double x, y;                 /* the centre of tile (0, 0) */
    double column_dx, column_dy; /* from one column to the next */
    double row_dx, row_dy;       /* from one row to the next */
} retake_tile_grid;

typedef void retake_state_callback(void *user);
typedef void retake_gm_callback(const char *command, void *user);

/* The calls as Retake implements them. It only ever grows at its end. */
typedef struct retake_api {
    void (*on_state)(retake_state_callback *callback, void *user);
    void (*set_bool)(const char *name, int value);
    void (*set_int)(const char *name, long long value);
    void (*set_number)(const char *name, double value);
    void (*set_string)(const char *name, const char *value);
    void (*enter)(const char *name);
    void (*enter_index)(long long index);
    void (*leave)(void);
    void (*widget)(const retake_widget_info *widget);
    void (*entity)(const char *id, const char *label, retake_rect rect);
    void (*tiles)(const retake_tile_grid *grid);
    void (*event_begin)(const char *list);
    void (*event_end)(void);
    void (*player)(long long id);
    void (*gm_declare)(const char *name, const char *parameters);
    void (*on_gm)(retake_gm_callback *callback, void *user);
    void (*gm_ran)(long long player, const char *command, int is_code, int accepted, const char *reply);
    const char *(*gm_function)(const char *command);
} retake_api;

#define RETAKE_API_VERSION 1

#ifdef RETAKE_DISABLE
#define retake_find_api() ((const retake_api *)NULL)
#else
#include <dlfcn.h>
static inline const retake_api *retake_find_api(void)
{
    static const retake_api *api;
    static int searched;
    if (!searched) {
        union {
            void *symbol;
            const retake_api *(*open)(int version);
        } entry;
        entry.symbol = dlsym(NULL, "retake_open_api");
        api = entry.symbol ? entry.open(RETAKE_API_VERSION) : NULL;
        searched = 1;
    }
    return api;
}
#endif

#define RETAKE_CALL(call)                          \
    do {                                           \
        const retake_api *api = retake_find_api(); \
        if (api)                                   \
            api->call;                             \
    } while (0)

/* Whether Retake is driving this process. */
static inline int retake_active(void)
{
    return retake_find_api() != NULL;
}

/* CALLBACK publishes the state: after each frame in a client, before each wait in a server. */
static inline void retake_on_state(retake_state_callback *callback, void *user)
{
    RETAKE_CALL(on_state(callback, user));
}

/* Values. NAME may hold dots, as in "player.gold"; NULL names the entered path itself. */
static inline void retake_bool(const char *name, int value)
{
    RETAKE_CALL(set_bool(name, value));
}

static inline void retake_int(const char *name, long long value)
{
    RETAKE_CALL(set_int(name, value));
}

static inline void retake_number(const char *name, double value)
{
    RETAKE_CALL(set_number(name, value));
}

/* A NULL value is absent. */
static inline void retake_string(const char *name, const char *value)
{
    RETAKE_CALL(set_string(name, value));
}

/* Puts "NAME." or "[INDEX]." before the names that follow, until the matching retake_leave(). */
static inline void retake_enter(const char *name)
{
    RETAKE_CALL(enter(name));
}

static inline void retake_enter_index(long long index)
{
    RETAKE_CALL(enter_index(index));
}

static inline void retake_leave(void)
{
    RETAKE_CALL(leave());
}

static inline void retake_widget(const retake_widget_info *widget)
{
    RETAKE_CALL(widget(widget));
}

/* Something in the world that can be clicked, published as world.ID. ID may differ between runs. */
static inline void retake_entity(const char *id, const char *label, retake_rect rect)
{
    RETAKE_CALL(entity(id, label, rect));
}

static inline void retake_tiles(const retake_tile_grid *grid)
{
    RETAKE_CALL(tiles(grid));
}

/* Adds an event, once, when it happens. The values published until retake_event_end() become
 * events.LIST[N].NAME, counting from 1, and events.LIST.count is N. The last 256 are kept. */
static inline void retake_event_begin(const char *list)
{
    RETAKE_CALL(event_begin(list));
}

static inline void retake_event_end(void)
{
    RETAKE_CALL(event_end());
}

/* The local player's id, which scripts write as {me}. Publish it like a value. */
static inline void retake_player(long long id)
{
    RETAKE_CALL(player(id));
}

/* Names a GM command's parameters, as in ("add_gold", "player amount"). Only arguments to a parameter
 * called "player" become {me}. In GM code this also covers NAME(...) and NAME[...]. */
static inline void retake_gm_declare(const char *name, const char *parameters)
{
    RETAKE_CALL(gm_declare(name, parameters));
}

/* CALLBACK gets a script's GM command, between frames, and sends it the way a typed one goes. */
static inline void retake_on_gm(retake_gm_callback *callback, void *user)
{
    RETAKE_CALL(on_gm(callback, user));
}

/* Call where a GM command has been run, or refused, for PLAYER. REPLY is the answer, or NULL. */
static inline void retake_gm_ran(long long player, const char *command, int accepted, const char *reply)
{
    RETAKE_CALL(gm_ran(player, command, 0, accepted, reply));
}

/* The same for a command that is Lua code. */
static inline void retake_gm_code_ran(long long player, const char *code, int accepted, const char *reply)
{
    RETAKE_CALL(gm_ran(player, code, 1, accepted, reply));
}

/* If COMMAND asks for a function stored with the running test, returns a Lua chunk that returns that
 * function: call it with the player's id, then retake_gm_ran(). Always NULL without Retake. */
static inline const char *retake_gm_function(const char *command)
{
    const retake_api *api = retake_find_api();
    return api ? api->gm_function(command) : NULL;
}

#endif
