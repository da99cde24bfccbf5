/* Replaying one script against one run of the game. Host only. Any number of threads may replay at once. */
#pragma once
#include "common/script/term.h"
#include "common/session/session.h"
#include "player/defect.h"

typedef enum Status { STATUS_PASSED, STATUS_FAILED, STATUS_FLAKY, STATUS_SKIPPED, STATUS_ERROR } Status;

/* What is done again after a failure. The replay does it for a step or a checkpoint; for RETRY_FULL the
 * caller runs the test again, with the next ReplayOptions.attempt. */
typedef enum RetryScope { RETRY_NONE, RETRY_STEP, RETRY_CHECKPOINT, RETRY_FULL } RetryScope;

/* What test(TITLE, {...}) says. Lists are NULL-terminated and never NULL. */
typedef struct Header {
    char *title;
    char *description;
    char *owner;
    char **tags;
    char **depends;
    char **args;
    char **env; /* NAME=VALUE */
    char *home; /* absolute, or NULL */
    int players;
    bool has_seed;
    uint64_t seed;
    double settle_seconds, timeout_seconds, hang_seconds; /* negative: the configuration's */
    bool blocker;                                         /* also with the stage "blocker" */
    char *stage;                                          /* "staging", "core", "blocker" or NULL */
    RetryScope retry_scope;
    int max_retries;
    char *known_bug;        /* its ticket, or NULL */
    char *known_bug_expiry; /* YYYY-MM-DD, if there is a ticket */
    char **cases;           /* their names, all different; empty without cases {...} */
} Header;

typedef struct Script {
    char *name;   /* its path under tests/, without .lua */
    char *file;   /* as messages name it: relative to the project */
    char *side;   /* the folder of its side files, tests/NAME.files, absolute */
    char *source; /* without a byte order mark */
    Header header;
} Script;

/* Reads the script at PATH and its header, without starting the game. On a missing or broken script
 * returns NULL and sets ERROR, with file and line. */
Script *script_load(const Config *config, const char *path, GError **error);

/* The same for SOURCE that is not saved yet, with its side files in SIDE. */
Script *script_new(const Config *config, const char *name, const char *source, const char *side,
                   GError **error);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

/* Called between ticks after each mark, so it may use the session's verbs and run it further. */
typedef void MarkHandler(Session *session, MarkKind kind, int step, void *user);

typedef struct ReplayOptions {
    const Conditions *conditions; /* NULL: those of the header's seed */
    int case_index;               /* into Header.cases */
    int attempt;                  /* how many times the test has just failed; if any, on_retry runs */
    bool only_rehearses;          /* starts no game and needs no secret, so it finds only a broken script */
    bool watch;
    bool capture_input;     /* as in SessionOptions, for a person to take over at MARK_END */
    bool draw;              /* draw every frame, though headless */
    uint32_t shortcuts_off; /* of Shortcut */
    const char *build;      /* as in SessionOptions */
    const Secrets *secrets; /* NULL: the configuration's, from the environment */
    /* Goes on, with MARK_MISSED, after a mismatch or a broken guard; a script needs no check. */
    bool lenient;
    double lenient_timeout_share; /* of its timeout that a lenient step waits; 0 is 1 */
    EventHandler *on_event;       /* everything, with marks and injected input: the replay's trace */
    MarkHandler *on_mark;         /* after a failure, MARK_END comes before the teardown and names its step */
    bool only_end_matters; /* on_mark may hear of the other marks late, which saves stopping for them */
    /* Called between ticks, about this often in game time, without changing when anything is done. */
    void (*on_pause)(Session *session, void *user);
    int64_t pause_every_ns;
    DefectHandler *on_defect; /* hears of each defect once, of any kind, in place of its failing the replay */
    /* Called at the script's end and after each step that it returns, for one more as Lua, or NULL. MISSED
     * says that the last one's target was not there, which fails nothing. A script then needs no check. */
    const char *(*improvise)(Session *session, bool missed, void *user);
    void *user;
} ReplayOptions;

typedef enum Cause {
    CAUSE_NONE,
    CAUSE_MISMATCH,
    CAUSE_GUARD,
    CAUSE_TARGET, /* missing, covered, disabled or ambiguous */
    CAUSE_GM_REFUSED,
    CAUSE_DETECTED, /* a Defect */
    CAUSE_CRASH,
    CAUSE_HANG,
    CAUSE_EXIT,
    CAUSE_SCRIPT, /* STATUS_ERROR: broken, stuck, or checks nothing */
    CAUSE_INTERRUPTED,
} Cause;

/* One check that did not hold. Values are written as value_format() and the script would write them. */
typedef struct Mismatch {
    int step;
    int line;      /* of the check itself */
    char *subject; /* a path, or: shows "Text" */
    char *expected;
    char *actual;
    char *before;  /* before the step's action, or NULL */
    Picture *diff; /* for a picture check, or NULL */
    Picture *seen; /* likewise: what was there */
    Cause cause;
    Term *check; /* as it ran; NULL for a guard */
    int client;
} Mismatch;

typedef struct StepRecord {
    int line;
    char *action; /* such as: click "Upgrade"; empty for an expect that stands alone */
    int64_t begin_ns, end_ns;
    bool passed;
    int client;
} StepRecord;

typedef struct Replay {
    Status status; /* never skipped; flaky, with the first failure, if it passed after retries */
    int retries;   /* of steps or from checkpoints */
    Cause cause;
    int step, line;     /* where it went wrong, or 0 */
    char *reason;       /* for a tester, in one or more lines, starting with FILE:LINE; NULL if passed */
    GArray *mismatches; /* Mismatch */
    GArray *steps;      /* StepRecord */
    int checks;
    bool quit_cleanly; /* the game ended by itself with status 0, whether or not that was expected */
    uint64_t seed;
    /* The game read back pixels whose draws were skipped. replay_run() then starts again with `draw`, unless
     * the caller follows the run by on_event, on_pause or improvise, and so must do that itself. */
    bool missed_draws;
    double game_seconds, wall_seconds;
    double load_seconds; /* of wall_seconds, up to the first tick */
    /* Kept unless it passed, without secrets; each may be NULL. */
    State *state;
    char *log; /* the last 60 game-seconds */
    char *backtrace;
    bool frames_on_demand; /* the game can be pictured truly though its draws are skipped */
} Replay;

/* Returns NULL and sets ERROR only if the game cannot be started at all. */
Replay *replay_run(const Config *config, const Script *script, const ReplayOptions *options, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)
