/* One run of a game: its processes under one scheduler and one clock, with a private HOME. Host only.
 * A session belongs to one thread; any number can run side by side. No process outlives it. */
#pragma once
#include "common/config.h"
#include "common/event.h"
#include "common/picture.h"
#include "common/secrets.h"

/* What a game's behaviour may depend on, though a test's verdict should not. */
typedef struct Conditions {
    uint64_t seed;
    int64_t epoch_seconds;
    const char *user;
    int64_t lag_ns;
    uint32_t skipped_rands;
} Conditions;

/* The date follows the seed, since many games seed themselves from it. */
Conditions conditions_for_seed(uint64_t seed);
enum { DEFAULT_SEED = 1 };

typedef struct SessionOptions {
    const Config *config;
    Conditions conditions;
    bool visible;           /* a real window, at real speed */
    bool capture_input;     /* a person plays in it */
    uint32_t shortcuts;     /* of Shortcut; none apply when visible */
    int players;            /* 0 is 1 */
    char **args;            /* added to the game's command; may be NULL */
    char **env;             /* NAME=VALUE, over the configuration's; may be NULL */
    const char *home;       /* instead of game.home; may be NULL */
    const char *build;      /* a folder with another build of the programs; may be NULL */
    double hang_seconds;    /* 0: the configuration's */
    const Secrets *secrets; /* kept out of the log and of messages; may be NULL */
    EventHandler *on_event; /* sees a change after the state has it; must not call the session's verbs */
    void *user;
} SessionOptions;

typedef enum Ending {
    ENDING_NONE,
    ENDING_EXITED, /* by itself, with any status */
    ENDING_CRASHED,
    ENDING_HUNG,
    ENDING_BROKEN,      /* the agent cannot drive it, or it sent nonsense */
    ENDING_INTERRUPTED, /* session_interrupt_all() */
} Ending;

typedef struct Outcome {
    Ending ending;
    int process;
    int status;      /* the exit status or the signal */
    char *reason;    /* such as "the game crashed (Segmentation fault)" */
    char *backtrace; /* or NULL */
} Outcome;

static inline bool outcome_is_clean_quit(const Outcome *outcome)
{
    return outcome->ending == ENDING_EXITED && outcome->status == 0 && outcome->process == 0;
}

typedef struct Session Session;

/* Starts the server, then the clients, and runs to the end of the first tick. Returns NULL and sets ERROR
 * if the game is missing or cannot be driven. A game that crashes, hangs or exits once SDL has started
 * gives a session that has ended. OPTIONS' pointers must outlive the session. */
Session *session_start(const SessionOptions *options, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Runs at least one tick, up to the first that ends at or after UNTIL_NS. Every tick on the way reaches
 * on_event, so run as far as nothing could need doing. Returns false once the run has ended. */
bool session_run(Session *session, int64_t until_ns);

/* The same, but for no more than TICKS ticks, which must be at least one. */
bool session_run_at_most(Session *session, int64_t until_ns, uint32_t ticks);

const Outcome *session_outcome(const Session *session);
const State *session_state(const Session *session);
int64_t session_now_ns(const Session *session);
int session_tick(const Session *session);
GPid session_pid(const Session *session, int process);

/* The last value that any process gave for KEY, or NULL. */
const char *session_fact(const Session *session, const char *key);
/* key -> value. */
GHashTable *session_facts(const Session *session);

/* What the processes printed from SINCE_NS on, each line with its game time. The caller frees it. */
char *session_log(Session *session, int64_t since_ns);

/* As in its options. */
const Secrets *session_secrets(const Session *session);

/* As secrets_hide(), with the session's secrets. */
char *session_hide_secrets(const Session *session, const char *text);

/* The folder that is the game's HOME. */
const char *session_home(const Session *session);

/* Verbs. They take effect from the next tick on. */

void session_inject(Session *session, int client, const WireInject *inject);

/* Whether the client has yet to take some injected input. */
bool session_input_is_pending(const Session *session, int client);

/* Gives COMMAND to the retake_on_gm() callback of the client, else of the server. SOURCE, unless NULL, is
 * what retake_gm_function(COMMAND) returns. Returns false if neither has a callback. */
bool session_gm(Session *session, int client, const char *command, const char *source);

/* Kills a client other than the first, without ending the run. Its state stays as it last was. */
void session_drop(Session *session, int client);

/* Sends any other message of wire.h. */
void session_send(Session *session, int process, WireType type, const void *payload, size_t size);

/* REGION (NULL: all) of the client's last drawn frame, or NULL if there is none. Use WIRE_DRAW first. */
Picture *session_picture(Session *session, int client, const WireRect *region);

/* Sends the events to another handler from now on; NULL for none. It is first told the facts and the state,
 * as if they were new. */
void session_redirect(Session *session, EventHandler *on_event, void *user);

/* Stops or resumes pacing to real time, to fast-forward a visible game. */
void session_set_paced(Session *session, bool paced);

/* Ends every session's run, present and future. Safe in a signal handler. */
void session_interrupt_all(void);
bool session_was_interrupted(void);
/* Lets sessions run again, when the interrupt only meant "stop recording". */
void session_clear_interrupt(void);
