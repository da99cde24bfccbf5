#include "tools/workflows/splice.h"

#include "codegen/edit/document.h"
#include "codegen/edit/seam.h"
#include "common/error.h"
#include "common/work_folder.h"
#include "player/replay.h"
#include "tools/workflows/test_files.h"

#define LATE_PLAY_ADVICE \
    "\nA `play` after the new steps now meets the game at another moment. Record it too, with a later --to."

struct Splice {
    const Config *config;
    Secrets *secrets;
    Original *file;
    Script *script;
    Syntax *syntax;
    int step;
    size_t seam, resume;
    int idle_ticks;
};

void splice_free(Splice *splice)
{
    if (!splice)
        return;
    original_free(splice->file);
    script_free(splice->script);
    g_clear_pointer(&splice->syntax, syntax_free);
    g_free(splice);
}

int splice_step(const Splice *splice)
{
    return splice->step;
}

static Replay *replay_version(const Splice *splice, char *source, const char *side, ReplayOptions options,
                              GError **error)
{
    Script script = *splice->script;
    script.source = source;
    script.side = (char *)side;
    options.secrets = splice->secrets;
    return replay_run(splice->config, &script, &options, error);
}

/* STEPS gets the number of steps before each seam that is reached. */
static void note_seam(const Event *event, void *steps)
{
    if (event->kind == EVENT_MARK && event->mark.kind == MARK_NOTE &&
        g_str_has_prefix(event->mark.text, SEAM_NOTE) &&
        g_ascii_strtoull(event->mark.text + strlen(SEAM_NOTE), NULL, 10) == ((GArray *)steps)->len)
        g_array_append_val(steps, event->mark.step);
}

/* The first seam after step FROM; before the first step, the last one, which follows the header. -1 if none.
 */
static int choose_seam(const GArray *steps, guint seam_count, int from)
{
    int count = (int)steps->len, index = 0;
    if (from == STEP_END)
        return steps->len == seam_count ? count - 1 : -1;
    while (index < count && g_array_index(steps, int, index) < MAX(from, 1))
        index++;
    return from == 0 ? index - 1 : index < count ? index : -1;
}

static bool find_seam(Splice *splice, int from, GError **error)
{
    g_autoptr(GArray) seams = seams_find(splice->syntax);
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(int));
    g_autofree char *source = seams_announce(splice->syntax, seams);
    g_autoptr(Replay) replay =
        replay_version(splice, source, splice->script->side,
                       (ReplayOptions){.lenient = true, .on_event = note_seam, .user = steps}, error);
    if (!replay)
        return false;
    int index = choose_seam(steps, seams->len, from);
    if (index < 0 && replay->status == STATUS_PASSED)
        return FAIL(error, ERROR_USAGE, "%s has only %d steps", splice->script->file,
                    g_array_index(steps, int, steps->len - 1));
    splice->step = index < 0 ? 0 : g_array_index(steps, int, index);
    bool is_sound = index >= 0 && replay->status != STATUS_ERROR;
    for (int i = 0; i < splice->step; i++)
        is_sound &= g_array_index(replay->steps, StepRecord, i).passed;
    if (!is_sound)
        return FAIL(error, replay->status == STATUS_ERROR ? ERROR_USAGE : ERROR_FAILED,
                    "the test does not get that far; mend it, or record from an earlier step\n%s",
                    replay->reason);
    splice->seam = g_array_index(seams, size_t, index);
    return true;
}

static bool find_resume(Splice *splice, int from, int to, GError **error)
{
    int plain = seam_count_plain_steps(splice->syntax, splice->seam);
    int count = to == from ? 0 : to == STEP_END ? plain : MAX(to - splice->step, 0);
    splice->resume = seam_after_steps(splice->syntax, splice->seam, MIN(count, plain));
    if (count <= plain && (to != STEP_END || !seam_has_sequel(splice->syntax, splice->resume)))
        return true;
    if (!seam_has_sequel(splice->syntax, splice->resume))
        return FAIL(error, ERROR_USAGE, "%s has only %d steps", splice->script->file, splice->step + plain);
    return FAIL(error, ERROR_USAGE,
                "after step %d, %s takes steps in a loop or a function; remove those by hand",
                splice->step + plain, splice->script->file);
}

Splice *splice_new(const Config *config, const char *name, int from, int to, Secrets *secrets, GError **error)
{
    g_autoptr(Splice) splice = g_new(Splice, 1);
    *splice = (Splice){config, secrets};
    g_autofree char *path = test_path(config, name, ".lua");
    bool is_found = (splice->script = script_load(config, path, error)) &&
                    (splice->file = original_read(path, splice->script->file, error)) &&
                    original_may_be_replaced(splice->file, error) &&
                    (splice->syntax = syntax_parse(splice->script->source, &(Span){0}, error)) &&
                    find_seam(splice, from, error) && find_resume(splice, from, to, error);
    return is_found ? g_steal_pointer(&splice) : NULL;
}

typedef struct Handover {
    Splice *splice;
    RecordOptions options;
    RecordingTask *task;
    GError **error;
    int acting_tick;
    bool has_begun, is_recorded;
} Handover;

static void set_fast_forward(Session *session, int players, uint32_t is_fast)
{
    session_set_paced(session, !is_fast);
    for (int i = 0; i < players; i++)
        session_send(session, i, WIRE_HOLD_CAPTURE, &is_fast, sizeof is_fast);
}

static void hand_over_at_end(Session *session, MarkKind kind, int step, void *user)
{
    Handover *handover = user;
    if (kind == MARK_STEP || kind == MARK_END)
        set_fast_forward(session, handover->options.players, kind == MARK_STEP);
    if (kind == MARK_STEP || kind == MARK_ACTING)
        handover->acting_tick = session_tick(session);
    if (kind != MARK_END || step != 0 || session_outcome(session)->ending)
        return;
    handover->splice->idle_ticks = session_tick(session) - handover->acting_tick;
    handover->options.session = session;
    handover->has_begun = true;
    handover->is_recorded = handover->task(&handover->options, handover->error);
}

bool splice_record(Splice *splice, RecordOptions options, RecordingTask *task, GError **error)
{
    options.seed = splice->script->header.seed;
    options.players = splice->script->header.players;
    options.is_past_setup = seam_is_past_setup(splice->syntax, splice->seam);
    Handover handover = {splice, options, task, error};
    g_autofree char *source = seam_opening(splice->syntax, splice->seam, HANDOVER_NOTE);
    ReplayOptions how = {.watch = true,
                         .capture_input = true,
                         .lenient = true,
                         .on_mark = hand_over_at_end,
                         .user = &handover};
    g_autoptr(Replay) replay = replay_version(splice, source, splice->script->side, how, error);
    if (replay && !handover.has_begun)
        return FAIL(error, ERROR_FAILED, "in a window, the test does not get to step %d\n%s", splice->step,
                    replay->reason ?: "the game has ended by then");
    return handover.is_recorded;
}

static bool has_file_like(const char *folder, const char *prefix)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));)
        if (g_str_has_prefix(name, prefix))
            return true;
    return false;
}

static char *unused_tag(const char *side)
{
    for (int number = 2;; number++) {
        g_autofree char *tag = g_strdup_printf("part%d_", number);
        if (!has_file_like(side, tag))
            return g_steal_pointer(&tag);
    }
}

/* The script with the new STEPS. LIFTED is the arguments of a guard that must not watch them, or empty. */
static char *compose(const Splice *splice, const char *steps, const char *lifted)
{
    g_autoptr(Syntax) added = syntax_parse(steps, &(Span){0}, NULL);
    int last_player = added ? seam_player(added, strlen(steps)) : 0;
    g_autoptr(GString) lines = g_string_new(steps);
    if (*lifted) {
        g_string_printf(lines, "\nunguard(%s)%s", lifted, steps);
        g_string_append_printf(lines, "guard(%s)\n", lifted);
    }
    int player = seam_player(splice->syntax, splice->seam);
    if (player != 1 && !g_str_has_prefix(steps + strspn(steps, "\n"), "player("))
        g_string_prepend(lines, "\nplayer(1)");
    if (player != last_player && seam_has_sequel(splice->syntax, splice->resume))
        g_string_append_printf(lines, "\nplayer(%d)\n", player);
    return seam_splice(splice->syntax, splice->seam, splice->resume, lines->str);
}

/* The paths that the script guards, though the COUNT new steps change them without checking them. */
static char *broken_guards(const Splice *splice, const Replay *replay, int count)
{
    GString *paths = g_string_new(NULL);
    for (guint i = 0; i < replay->mismatches->len; i++) {
        const Mismatch *mismatch = &g_array_index(replay->mismatches, Mismatch, i);
        bool needs_owner = splice->script->header.players > 1 && path_process(mismatch->subject) == 0;
        g_autofree char *path = g_strconcat(needs_owner ? "client1." : "", mismatch->subject, NULL);
        g_autofree char *quoted = lua_quote(path);
        if (!mismatch->check && mismatch->step > splice->step && mismatch->step <= splice->step + count &&
            !strstr(paths->str, quoted))
            g_string_append_printf(paths, "%s%s", paths->len ? ", " : "", quoted);
    }
    return g_string_free(paths, false);
}

static bool has_play_after(const Replay *replay, int step)
{
    for (guint i = (guint)step; i < replay->steps->len; i++)
        if (g_str_has_prefix(g_array_index(replay->steps, StepRecord, i).action, "play"))
            return true;
    return false;
}

/* Always fails, but loses none of the play. */
static bool keep_misfit(const Splice *splice, const Proof *proof, const char *reason, GError **error)
{
    g_autofree char *kept = test_keep_version(splice->config, splice->script->name, proof->source, error);
    return kept && side_files_save(splice->script->side, proof->side_files, error) &&
           FAIL(error, ERROR_USAGE,
                "the new steps do not fit into the script; the version with them is %s\n%s", kept, reason);
}

/* Puts the whole script into PROOF, and replays it with the side files in SIDE. */
static bool prove_whole(const Splice *splice, Proof *proof, const char *steps, const char *side,
                        GError **error)
{
    g_autofree char *source = compose(splice, steps, "");
    g_autoptr(Replay) trial = replay_version(splice, source, side, (ReplayOptions){.lenient = true}, error);
    if (!trial)
        return false;
    g_autofree char *lifted = broken_guards(splice, trial, proof->steps);
    g_free(proof->source);
    proof->source = compose(splice, steps, lifted);
    g_autoptr(Replay) replay = replay_version(splice, proof->source, side, (ReplayOptions){0}, error);
    if (!replay)
        return false;
    if (replay->status == STATUS_ERROR)
        return keep_misfit(splice, proof, replay->reason, error);
    if (replay->reason && !proof->problem) {
        proof->verdict = VERDICT_UNSTABLE;
        proof->problem =
            g_strdup_printf("with the new steps, the test fails:\n%s%s", replay->reason,
                            has_play_after(replay, splice->step + proof->steps) ? LATE_PLAY_ADVICE : "");
    }
    return true;
}

static bool prove_in_place(const Splice *splice, Proof *proof, const Opening *opening, GError **error)
{
    if (proof->steps == 0)
        return FAIL(error, ERROR_FAILED, "nothing was recorded, so %s is left as it is",
                    splice->script->file);
    g_autofree char *steps = g_strdup(proof->source + strlen(opening->source) + 1);
    g_autoptr(WorkFolder) side = work_folder_new(error);
    return side && side_files_save(side->path, proof->side_files, error) &&
           side_files_link(opening->side, side->path, error) &&
           prove_whole(splice, proof, steps, side->path, error);
}

/* Whichever version does not end up as the test is kept, so that neither edits nor play are lost. */
static bool save(const Splice *splice, const Proof *proof, GError **error)
{
    const Script *script = splice->script;
    g_autoptr(GError) conflict = NULL;
    original_may_be_replaced(splice->file, &conflict);
    g_autofree char *kept =
        test_keep_version(splice->config, script->name, conflict ? proof->source : script->source, error);
    if (!kept || !side_files_save(script->side, proof->side_files, error))
        return false;
    if (conflict)
        return FAIL(error, ERROR_USAGE, "%s; the version with the new steps is %s", conflict->message, kept);
    return original_replace_text(splice->file, proof->source, error);
}

Proof *splice_finish(Splice *splice, const char *journal, GError **error)
{
    const Script *script = splice->script;
    g_autofree char *source = seam_opening(splice->syntax, splice->seam, HANDOVER_NOTE),
                    *tag = unused_tag(script->side);
    Opening opening = {source, script->side, tag, splice->idle_ticks,
                       seam_has_sequel(splice->syntax, splice->resume)};
    ProveOptions options = {splice->config, journal, script->name, .secrets = splice->secrets,
                            .opening = &opening};
    g_autoptr(Proof) proof = prove_recording(&options, error);
    return proof && prove_in_place(splice, proof, &opening, error) && save(splice, proof, error)
               ? g_steal_pointer(&proof)
               : NULL;
}
