/* A script in the making: the recorded actions, and what the evidence so far says to check. Host only.
 *
 * A draft starts no process. Whoever proves it renders a version, replays that into a Take, hands the take
 * over, and lets the draft learn, until the script stops changing. The same evidence gives the same bytes. */
#pragma once
#include "codegen/check.h"
#include "common/action.h"
#include "common/config.h"

/* What it took to make the next step work when thinking time is left out. */
typedef enum Patience { PATIENCE_NONE, PATIENCE_WAITS, PATIENCE_RECORDED_TIME } Patience;

typedef struct DraftStep {
    const Action *action; /* NULL for the first, which stands for the launch */
    GPtrArray *forms;     /* the action as Lua, best first */
    guint form;
    char *widget; /* the id of the widget that it acts on, or NULL */

    char *side_name; /* of its play, GM function or icon */

    bool points;
    bool has_sought_icon;
    Picture *icon; /* what its target looks like, for the form `icon_form`; or NULL */
    guint icon_form;
    bool is_play;
    int anchor;      /* of a play: the step that its start counts from */
    int start_ticks; /* after that step's input */
    bool start_corrected;
    bool timed; /* a play's start depends on it, so it may not run late */
    bool exits;
    bool wants_picture;
    int picture_misses; /* in plain replays, though each picture was chosen to fit the one before */
    bool omission_tried, omission_passes; /* with its action left out, does the test still pass? */
    bool is_blind;                        /* it does, whatever was tried */
    guint checks_hash;                    /* of the checks that those three tell of */
    Take *control;                        /* what happens without its action, or NULL */
    double timeout_limit_seconds;         /* soon after this its checks would come true by themselves; or 0 */
    Patience patience;

    GPtrArray *checks, *waits; /* DraftCheck */
    bool proves;               /* some check was false before the action */
    bool varies;               /* its outcome depends on the seed, and nothing about it held */
    bool seed_bound;           /* its checks hold with this seed only */
    double settle_seconds, timeout_seconds;
    GPtrArray *guards, *unguards; /* patterns; guards start after it, unguards come before it */
    char *doubt;                  /* why it cannot be trusted, or NULL */
} DraftStep;

/* The part of an existing script that a recording goes on from. */
typedef struct Opening {
    const char *source; /* its last step prints HANDOVER_NOTE; no line end follows */
    const char *side;   /* its side files */
    const char *tag;    /* put before the names of new ones */
    int idle_ticks;     /* from its last input to the recording's start */
    bool has_sequel;    /* steps follow, which new guards would know nothing of */
} Opening;

#define HANDOVER_NOTE "the recording goes on from here"

typedef struct Draft {
    const Config *config;
    const Timeline *timeline; /* the recording, with its places */
    GPtrArray *actions;
    DraftStep *steps;
    int step_count;
    GPtrArray *takes;             /* the first is the recording */
    GHashTable *restless;         /* a family of paths -> how it changes by itself */
    GHashTable *restless_in_play; /* the same from the first real-time step on */
    int first_in_play;
    int setup_steps; /* up to the last setup-only GM command */
    uint64_t seed;
    bool shows_text, has_sdk;
    bool draws_slowly; /* with OpenGL, for which a replay has no GPU */
    bool is_closing;   /* there are no replays to spare: it asks for no picture, and drops one that misses */
    const Opening *opening; /* or NULL; then the first step stands for it, and has no checks */
} Draft;

/* Takes ACTIONS over. JOURNAL is the file that TIMELINE came from; CONFIG and TIMELINE must outlive it. */
Draft *draft_new(const Config *config, const char *journal, const Timeline *timeline, GPtrArray *actions,
                 const Opening *opening, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* Takes a finished TAKE over. */
void draft_add_take(Draft *draft, Take *take);

/* Chooses checks and guards anew. Returns false if it had to change how the steps are done: the takes are
 * then dropped, and proving starts again from a paced and a slow one. */
bool draft_learn(Draft *draft);

/* Whether the test is yet to be tried without STEP's action. A step with nothing to show, such as a click
 * that gives a field the focus, needs no picture if a later step then fails. */
bool draft_wants_omission(const Draft *draft, int step);

/* Whether only its place is known of what STEP points at, so that the frame before it is needed. */
bool draft_step_wants_icon(const DraftStep *step);

bool draft_wants_pictures(const Draft *draft);

/* How many plain replays the script must pass as it stands. One is no proof of a picture. */
int draft_passes_wanted(const Draft *draft);

/* Whether STEP's effect may show in a picture, but none held from replay to replay. */
bool draft_gave_up_picture(const DraftStep *step);

/* Whether some action has an effect that is checked, or is aimed at something and checked to have none. */
bool draft_checks_anything(const Draft *draft);

/* Leaves the draft with no `expect`. */
void draft_drop_checks(Draft *draft);

/* The latest take of KIND, or NULL. */
const Take *draft_take(const Draft *draft, TakeKind kind);

/* How long a paced replay stays on STEP after its input, and how long a slow one then idles. A timed step
 * counts from before its input, which a game that is loading may be slow to take. */
int64_t draft_dwell_ns(const Draft *draft, int step);
int64_t draft_idle_ns(const Draft *draft, int step);

/* A quick tester's next action may come this long before the game has finished answering the last. */
#define GRACE_NS (2 * NS_PER_SECOND)

int draft_step_client(const DraftStep *step);

/* "" for the first client, "client2." for the next. */
const char *draft_step_prefix(const DraftStep *step);
bool draft_step_is_real_time(const DraftStep *step);

/* A version of the script. */
typedef struct Rendering {
    char *source;
    GHashTable *side_files; /* file name -> GBytes */
    GArray *draft_steps;    /* int by the replay's step number: the draft's step, or -1 for a wait */
    GArray *lines;          /* int by the draft's step: the line of its action */
    int checks;
} Rendering;

/* HOME is for the header, or NULL. A BARE script has actions only, for the paced and slow replays. */
Rendering *draft_render(const Draft *draft, const char *title, const char *home, bool bare);
void rendering_free(Rendering *rendering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rendering, rendering_free)
