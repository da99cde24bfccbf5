/* What the parts of a replay share. Host only; private to this folder.
 *
 * flow.c turns a script's calls into steps; step_machine.c takes one step through its phases, with a gesture
 * for its action and checks for its expect; guards.c and detectors.c watch every tick meanwhile. A part that
 * finds a failure records it here, and everything above it then unwinds. */
#pragma once
#include "player/runtime.h"

typedef struct Step Step;
typedef struct Flow Flow;
typedef struct Guards Guards;
typedef struct Detectors Detectors;
typedef struct Trace Trace;
typedef struct Drawing Drawing;

typedef struct Failure {
    Cause cause;
    int step, line;
    char *reason;
} Failure;

/* What one client's mouse has done. */
typedef struct Mouse {
    int window;
    float x, y;
    int64_t next_click_ns;
} Mouse;

typedef struct Player {
    const Config *config;
    const Script *script;
    const ReplayOptions *options;
    Replay *replay;
    Secrets *secrets;
    Runtime *runtime;
    Session *session; /* NULL during the rehearsal, and until the first tick is over */
    Flow *flow;
    Step *step; /* the innermost one under way, or NULL */
    Guards *guards;
    Detectors *detectors;
    Trace *trace;
    Drawing *drawing;

    Failure failure;     /* stops the run */
    Failure passed_over; /* the first one that a lenient run or a retry went on from */

    Mouse mice[MAX_CLIENTS];
    uint32_t pads[MAX_CLIENTS]; /* a bit for each that has been plugged in */
    bool is_dropped[MAX_CLIENTS];
    GArray *action_ticks; /* int by step: the last tick before its first input */
    uint64_t shape;       /* grows when a path other than a text comes or goes */
    bool has_drawn_text;
    bool exit_was_expected;
    int64_t next_pause_ns;
} Player;

static inline int64_t seconds_to_ns(double seconds)
{
    return (int64_t)(seconds * NS_PER_SECOND + 0.5);
}

/* To a hundredth of a second, for "%g" in a message. */
static inline double ns_to_rough_seconds(int64_t ns)
{
    int64_t hundredths = (ns + 5 * NS_PER_MS) / (10 * NS_PER_MS);
    return (double)hundredths / 100;
}

static inline double ns_to_seconds(int64_t ns)
{
    return (double)ns / NS_PER_SECOND;
}

/* player.c */

View player_view(const Player *player, int client);
int64_t player_now_ns(const Player *player);

/* As session_run(). */
void player_run(Player *player, int64_t until_ns);
/* The same, but not past LAST_TICK, which is yet to come, or 0. */
void player_run_to_tick(Player *player, int64_t until_ns, int last_tick);

/* Puts a mark in the trace and tells on_mark. Only between ticks. */
void player_mark(Player *player, MarkKind kind, int step, const char *text);

/* Makes the secret NAME known, from the environment if need be. Fails the script if it is not set. */
const char *player_secret(Player *player, const char *name, Location location);

/* The path of the side file that CALL's "name" and SUFFIX make. Fails the script and returns NULL if there
 * is none. The caller frees it. */
char *player_side_file(Player *player, const Term *call, const char *suffix);
Picture *player_side_picture(Player *player, const Term *call);

/* failure.c. Only the first failure counts. Each returns false. */

bool player_has_failed(const Player *player);
void failure_clear(Failure *failure);

/* The game did wrong during the current step, which is named at LOCATION. */
G_GNUC_PRINTF(4, 5) bool player_fail(Player *player, Cause cause, Location location, const char *format, ...);

/* The script is wrong. */
G_GNUC_PRINTF(3, 4) bool player_refuse(Player *player, Location location, const char *format, ...);

/* Fails with how the session ended, or with a grave fault in Lua; true if there is neither. */
bool player_check_game(Player *player, Location location);
bool player_check_lua(Player *player);

/* Goes on from the failure, which is remembered if it is the first. */
void player_pass_over(Player *player);

/* A Mismatch on its way to the report. */
typedef struct Discrepancy {
    Mismatch mismatch;
    Location location; /* the line to blame */
    char *sentence;    /* what follows the subject */
} Discrepancy;

GArray *discrepancies_new(void);
GArray *mismatches_new(void);

/* Fails with DISCREPANCIES and empties them; a lenient run goes on. CIRCUMSTANCE follows the first of them,
 * and ADVICE, unless NULL, the last. */
void player_miss(Player *player, Cause cause, GArray *discrepancies, const char *circumstance,
                 const char *advice);

/* As value_format(), without secrets. */
char *player_format(const Player *player, const Value *value);
