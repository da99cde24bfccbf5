/* Recording a person's play into a journal, and merging its raw input into actions. Host only.
 *
 * Ctrl+Shift+F12 in the game stops the recording. Ctrl+Shift+F11 pauses and resumes it: the game runs on,
 * but input and GM commands are left out. */
#pragma once
#include "common/action.h"
#include "common/session/session.h"

typedef struct RecordOptions {
    const Config *config;
    const char *journal_path;
    const char *title;      /* kept in the journal as the fact "test.name" */
    const char *home;       /* as in SessionOptions; kept as the fact "test.home" */
    uint64_t seed;          /* kept as the fact "test.seed" */
    Secrets *secrets;       /* gains what is typed into secret fields, for the proving replays */
    EventHandler *on_event; /* sees what the journal gets; may be NULL */
    /* Told at once of a GM command that is only for setup, or forbidden; may be NULL. */
    void (*on_warning)(const char *message, void *user);
    /* If set, the pause hotkey calls this and does nothing else: the caller freezes the game. */
    void (*on_pause_key)(void *user);
    void *user;
    int players; /* 0 is 1 */
    /* A visible session with capture_input to go on in, instead of a new one. It stays the caller's. */
    Session *session;
    bool is_past_setup; /* of the test that SESSION has replayed */
} RecordOptions;

typedef struct Recorder Recorder;

/* Opens the game in a window. Returns NULL, sets ERROR as session_start() does and leaves no journal if it
 * cannot. OPTIONS' pointers must outlive the recorder. */
Recorder *recorder_start(const RecordOptions *options, GError **error);

/* Records one tick. Returns false when it is over: the game ended, or the tester stopped. */
bool recorder_tick(Recorder *recorder);

Session *recorder_session(Recorder *recorder);

/* Writes at once the typing that is held back in case it is a secret, as before freezing the game. */
void recorder_flush(Recorder *recorder);

/* Adds a tester's note, check, undo or retraction to the journal. */
void recorder_mark(Recorder *recorder, MarkKind kind, int step, const char *text);

/* Runs COMMAND, in which {me} is filled in, as a step. Fails if it is forbidden or the game takes none. */
bool recorder_gm(Recorder *recorder, const char *command, GError **error);

/* Ends the journal with MARK_END, closes the game and frees RECORDER. Fails if the journal is not whole. */
bool recorder_finish(Recorder *recorder, GError **error);

/* What the person did in RECORDING: a new array that owns its Actions, in order. */
GPtrArray *actions_merge(const Config *config, const Timeline *recording);
