/* What the agent and the host say to each other. Both sides; plain data, never stored.
 *
 * Each process has one stream socket. A message is a WireHeader and `size` bytes. Exactly one side runs
 * at a time: the host sends messages ending in RUN, the agent answers with messages ending in YIELD. */
#pragma once
#include "common/input.h"

#include <stdint.h>

#define WIRE_VERSION 1
#define WIRE_LINK_VARIABLE "RETAKE_LINK" /* "SOCKET_FD,SETTINGS_FD" */

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)
#define NEVER_NS INT64_MAX

#define WIRE_MAX_CACHE_BYTES (UINT64_C(2) << 30)

enum {
    WIRE_MAX_MESSAGE = 80 << 20, /* a 4K frame fits twice */
    WIRE_MAX_SIDE = 1 << 16,     /* of a frame; libpng writes no picture of over a million */
    WIRE_MAX_PATH = 4096,
    WIRE_MAX_VALUE = 65536,
    WIRE_MAX_PATHS = 2000000,
};

/* Clients are numbered from 0. The first one's ticks are the run's ticks, and its paths have no prefix;
 * the next one's begin with "client2.". */
enum { MAX_CLIENTS = 8, PROCESS_SERVER = MAX_CLIENTS, MAX_PROCESSES };

/* Ways to save time that can change what some games do. */
typedef enum Shortcut {
    SHORTCUT_SKIP_DRAWS = 1 << 0,
    SHORTCUT_SKIP_AUDIO = 1 << 1, /* sounds take their time, but are not mixed */
    SHORTCUT_SKIP_BLITS = 1 << 2, /* surface blits and texture uploads too, while draws are skipped */
    SHORTCUT_CACHE_DECODING = 1 << 3,
    SHORTCUT_FORK = 1 << 4,
    SHORTCUT_HAND_OVER = 1 << 5,
} Shortcut;

/* Read from a file at load time, since a game may ask for the time before it starts SDL. */
typedef struct WireSettings {
    uint32_t version;
    int32_t launched_pid; /* the command's own process, as opposed to its children */
    uint8_t is_server;
    uint8_t capture_input; /* a person is playing */
    uint8_t visible;       /* there is a real window, and real sound */
    uint8_t has_peers;     /* other processes share the scheduler */
    uint32_t seat;         /* which client it is, so that windows open side by side */
    uint32_t shortcuts;
    uint64_t seed;
    uint32_t skipped_rands; /* as if the game had called rand() this many more times */
    int32_t screen_width, screen_height;
    int64_t epoch_seconds; /* the date at game time 0 */
    int64_t lag_ns;        /* added to each send on a socket */
    char user[64];
    char home[1024];
    char cache[1024]; /* the folder for SHORTCUT_CACHE_DECODING, or empty */
} WireSettings;

typedef enum WireType {
    /* From the agent. */
    WIRE_HELLO,     /* WireHello; again after an exec */
    WIRE_DEFINE,    /* uint32 id, path. Ids are small, and are reused after REMOVE */
    WIRE_SET,       /* WireSet, the value's bytes */
    WIRE_REMOVE,    /* uint32 id */
    WIRE_TICK,      /* WireTick; the changes before it are now whole */
    WIRE_CAPTURED,  /* Input from a person, which the game gets in the tick that is starting */
    WIRE_GM_RAN,    /* WireGmRan, command, NUL, reply, NUL */
    WIRE_FACT,      /* key, NUL, value, NUL */
    WIRE_FAULT,     /* why the agent cannot go on, NUL */
    WIRE_BACKTRACE, /* uint64s: a fatal signal or SIGQUIT, then addresses, innermost first */
    WIRE_PIXELS,    /* WireRect, then XRGB8888 rows; an empty rectangle if nothing has been drawn */
    WIRE_YIELD,     /* WireYield */
    WIRE_PEER_SAID, /* WirePeer, then messages from a process that the first client has let run */
    WIRE_TURNS,     /* Turns of turns.h, which the host leaves to the first client, and it hands back */
    /* From the host. */
    WIRE_RUN,           /* WireRun */
    WIRE_INJECT,        /* WireInject */
    WIRE_GM,            /* command, NUL: for the game's retake_on_gm() callback */
    WIRE_GM_FUNCTION,   /* command, NUL, Lua source, NUL: what retake_gm_function() returns */
    WIRE_DRAW,          /* uint32: whether to draw from now on, though draws may be skipped */
    WIRE_GET_PIXELS,    /* WireRect (empty: all) of the last frame; answered at once with PIXELS */
    WIRE_WATCH_PICTURE, /* WireRect whose hash to publish on each frame; empty: stop watching any */
    WIRE_WATCH_CELLS,   /* uint32: whether to publish the hash of each cell of the frame */
    WIRE_WATCH_SYMBOLS, /* a plan: see symbols_plan.h */
    WIRE_WATCH_LUA,     /* names of globals, each ending in NUL */
    WIRE_IGNORE,        /* patterns of paths not to publish, each ending in NUL */
    WIRE_LAG,           /* int64: the new lag_ns */
    WIRE_HOLD_CAPTURE,  /* uint32: whether to drop a person's input from now on */
    WIRE_WATCH_LAYOUT,  /* from now on, publish PATH_CUT_TEXT and DEPTH_VEILED */
    WIRE_STOP_AFTER,  /* uint32: so many ticks from now, end the run, whatever the horizon; 0 cancels that */
    WIRE_LEND,        /* uint32 with a bit for each process; the host's ends of their links come with it */
    WIRE_FORK,        /* see wire_fork.h */
    WIRE_DRAW_REGION, /* WireRect: to draw from now on, as DRAW asks for all; empty: none */
    WIRE_TYPE_COUNT
} WireType;

typedef struct WireHeader {
    uint32_t type;
    uint32_t size;
} WireHeader;

typedef struct WireHello {
    uint32_t version;
    int32_t pid;
} WireHello;

/* Stored in journals: add at the end. */
typedef enum ValueKind {
    VALUE_ABSENT,
    VALUE_BOOL,   /* int64 0 or 1 */
    VALUE_INT,    /* int64 */
    VALUE_FLOAT,  /* double */
    VALUE_STRING, /* bytes without NUL; the host makes them valid UTF-8 */
    VALUE_PLACES, /* an array of Place */
} ValueKind;

typedef struct WireSet {
    uint32_t id;
    uint32_t kind;
} WireSet;

typedef struct WireRect {
    int32_t x, y, w, h;
} WireRect;

/* Where a widget, an entity or a text is, in logical coordinates. */
typedef struct Place {
    int32_t x, y, w, h;
    int16_t window;
    int16_t depth; /* among widgets and entities, a higher one covers a lower one; 0 for text */
} Place;

/* The depth of a text that shows through something other than text, once layout is watched. */
enum { DEPTH_VEILED = -1 };

/* Paths with a fixed meaning. Widgets and entities follow retake.h, and have their Place in ".rect". */
#define PATH_TEXT "text:"       /* + a whole visible text, white space normalised: its places, top first */
#define PATH_CUT_TEXT "cut:"    /* + a text that the window's edge cuts off, once layout is watched */
#define PATH_PICTURE "picture:" /* + "X,Y,W,H": a watched region's hash */
#define PATH_CELL "cell:"       /* + "COLUMN,ROW": the hash of one cell of the frame */
#define PATH_WINDOW "window:"   /* + its number from 0: a place with its logical size */
#define PATH_WIDGET "ui."
#define PATH_ENTITY "world."
#define PATH_TILES "tiles." /* rect, and the numbers of retake_tile_grid */
#define PATH_EVENTS "events."
#define PATH_ME "me"
#define PATH_SERVER "server."

enum { CELL_COLUMNS = 16, CELL_ROWS = 12 };

/* Facts with a fixed meaning. Others are for people to read. */
#define FACT_SDK "sdk"                   /* the version of retake.h that it uses */
#define FACT_DRAWS_MISSED "draws.missed" /* it has read back pixels of draws that were skipped */
#define FACT_PADS_AT_START "pads.at_start"
#define FACT_GM_HANDLER "gm.handler"    /* the process has a retake_on_gm() callback */
#define FACT_GM_DECLARED "gm.declared." /* + a command's name: its parameters */
#define FACT_LUA "lua"         /* the version of the game's own Lua, once WIRE_WATCH_LUA has found it */
#define FACT_OUTSIDE "outside" /* it has heard from a program that is no part of the run */
#define FACT_SYMBOL_CUT "symbols.cut" /* a name that has more values than are published */

/* In WIRE_WATCH_LUA: a shallow listing of all the game's own globals. */
#define LUA_ALL_GLOBALS "*"

enum {
    TICK_PRESENTED = 1 << 0,
    TICK_INPUT_PENDING = 1 << 1, /* the game has yet to take some injected input */
};

typedef struct WireTick {
    int64_t now_ns;
    uint32_t flags;
    uint32_t unused;
} WireTick;

typedef struct WireYield {
    int64_t now_ns;  /* filled in by the link */
    int64_t wake_ns; /* when it next has work, or NEVER_NS */
    uint8_t at_tick; /* a client that stopped between two ticks */
    uint8_t waits_for_io;
    uint8_t sent;  /* it wrote to, opened or closed a socket: wake whoever waits for I/O */
    uint8_t stops; /* as WIRE_STOP_AFTER said */
    uint8_t unused[4];
} WireYield;

typedef struct WirePeer {
    uint32_t process;
    uint32_t is_running; /* it has yet to yield */
} WirePeer;

typedef struct WireRun {
    int64_t now_ns;
    int64_t horizon_ns; /* yield at the first tick at or after this, or before waiting past it */
} WireRun;

/* Each injected input waits for the one before it; the first counts from the tick that is starting. */
typedef struct WireInject {
    Input input;
    uint32_t delay_ticks; /* 0 (with no delay_ns): in the same tick as the one before */
    uint32_t exact;       /* if not, the delays count from when the game took the one before */
    int64_t delay_ns;
} WireInject;

typedef struct WireGmRan {
    int64_t player;
    uint32_t is_code;
    uint32_t accepted;
} WireGmRan;
