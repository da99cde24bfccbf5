#include "common/printable.h"
#include "common/session/scratch.h"
#include "tools/retake/command.h"
#include "tools/workflows/splice.h"
#include "tools/workflows/test_files.h"

#include <stdio.h>

static char *home, *from, *to;
static int players = 1;
static gint64 seed = DEFAULT_SEED;
static gboolean force;

static const GOptionEntry options[] = {
    {"home", 0, 0, G_OPTION_ARG_FILENAME, &home,
     "Start from a copy of DIR as the game's HOME, kept with the test", "DIR"},
    {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, "Play with this seed, not with 1", "N"},
    {"force", 'f', 0, G_OPTION_ARG_NONE, &force,
     "Replace a test of that name; the old one goes to .retake/replaced"},
    {"players", 0, 0, G_OPTION_ARG_INT, &players, "Open N clients side by side", "N"},
    {"from", 0, 0, G_OPTION_ARG_STRING, &from,
     "Replay the test through this step, and record more steps after it", "STEP|end"},
    {"to", 0, 0, G_OPTION_ARG_STRING, &to, "With --from, replace the steps after that one up to this one",
     "STEP|end"},
    {NULL},
};

static void warn(const char *message, void *user)
{
    g_autofree char *safe = printable(message);
    fprintf(stderr, "retake: warning: %s\n", safe);
}

static bool play(const RecordOptions *record, GError **error)
{
    Recorder *recorder = recorder_start(record, error);
    if (!recorder)
        return false;
    printf("Recording %s. To stop, quit the game or press Ctrl+Shift+F12 in it, or Ctrl+C here.\n",
           record->title);
    while (recorder_tick(recorder))
        continue;
    const Outcome *outcome = session_outcome(recorder_session(recorder));
    if (outcome->ending && outcome->ending != ENDING_INTERRUPTED)
        printf("The recording is over: %s.\n", outcome->reason);
    /* The interrupt meant "stop recording"; another will stop the proving. */
    session_clear_interrupt();
    return recorder_finish(recorder, error);
}

static void mention_secret(void *name, void *value, void *user)
{
    if (!g_getenv(name))
        printf("What was typed into a secret field is not stored. To replay, put it in the variable %s.\n",
               (char *)name);
}

static void announce_proof(const Config *config, const char *journal)
{
    printf("The recording is kept in %s. Proving it...\n", journal + strlen(config->root) + 1);
}

static int conclude(const Proof *proof, const Secrets *secrets)
{
    if (!proof)
        return ERROR_MACHINE;
    g_autofree char *description = proof_describe(proof);
    fputs(description, stdout);
    g_hash_table_foreach(secrets_values(secrets), mention_secret, NULL);
    return proof->verdict == VERDICT_STABLE ? 0 : ERROR_FAILED;
}

static int record_into(const Config *config, const char *name, const char *journal, GError **error)
{
    /* A copy from before the recording, since the tester's own saves may move on before it is generated
     * again. */
    g_autofree char *saves = home ? g_strconcat(journal, ".home", NULL) : NULL;
    g_autoptr(Secrets) secrets = secrets_new(config->secrets);
    if ((saves && !saves_copy(home, saves, error)) ||
        !play(&(RecordOptions){config, journal, name, saves, (uint64_t)seed, secrets, .on_warning = warn,
                               .players = players},
              error))
        return ERROR_MACHINE;
    announce_proof(config, journal);

    ProveOptions prove = {config, journal, name, force, .save = true, .is_fresh = true, .secrets = secrets};
    g_autoptr(Proof) proof = prove_recording(&prove, error);
    return conclude(proof, secrets);
}

static bool read_step(const char *option, const char *word, int *step, GError **error)
{
    guint64 number = STEP_END;
    if (!g_str_equal(word, "end") && !g_ascii_string_to_unsigned(word, 10, 0, STEP_END - 1, &number, NULL))
        return FAIL(error, ERROR_USAGE, "%s must be a step's number or `end`, not \"%s\"", option, word);
    *step = (int)number;
    return true;
}

static int record_more(const Config *config, const char *name, GError **error)
{
    int first, last;
    if (!read_step("--from", from, &first, error) || !read_step("--to", to ?: from, &last, error) ||
        !(last >= first || FAIL(error, ERROR_USAGE, "--to must not come before --from")))
        return ERROR_USAGE;
    g_autoptr(Secrets) secrets = secrets_new(config->secrets);
    g_autoptr(Splice) splice = splice_new(config, name, first, last, secrets, error);
    g_autofree char *journal = splice ? recording_path_new(config, name, error) : NULL;
    if (!journal)
        return ERROR_USAGE;
    printf("Fast-forwarding through step %d...\n", splice_step(splice));
    if (!splice_record(splice, (RecordOptions){config, journal, name, .secrets = secrets, .on_warning = warn},
                       play, error))
        return ERROR_MACHINE;
    announce_proof(config, journal);
    g_autoptr(Proof) proof = splice_finish(splice, journal, error);
    return conclude(proof, secrets);
}

static bool check_usage(GError **error)
{
    if (players < 1 || players > MAX_CLIENTS)
        return FAIL(error, ERROR_USAGE, "--players must be from 1 to %d", MAX_CLIENTS);
    if (to && !from)
        return FAIL(error, ERROR_USAGE, "--to needs --from");
    return !from || !(home || force || players > 1 || seed != DEFAULT_SEED) ||
           FAIL(error, ERROR_USAGE,
                "--from takes the saves, the seed and the players from the test, and replaces no test");
}

static int record(char **operands, GError **error)
{
    g_autoptr(Config) config = check_usage(error) ? config_find(".", error) : NULL;
    g_autofree char *name = config ? test_name_clean(operands[0], error) : NULL;
    if (name && from)
        return record_more(config, name, error);
    if (!name || !test_check_free(config, name, force, error))
        return ERROR_USAGE;
    g_autofree char *journal = recording_path_new(config, name, error);
    return journal ? record_into(config, name, journal, error) : ERROR_MACHINE;
}

const Command record_command = {
    .name = "record",
    .operands = "NAME",
    .summary = "Open the game, record what you play, and write it as tests/NAME.lua",
    .details =
        "The game gets a HOME of its own, so your saves are never touched. When you stop, Retake replays\n"
        "the new test under other seeds, dates and pacing, and keeps the checks that hold in all of them.\n"
        "The exit status is 1 if the test is unstable or checks nothing.\n\n"
        "Examples:\n  retake record buy_potion\n  retake record shop/refund --home ~/saves/rich\n"
        "  retake record buy_potion --from end\n  retake record trade --players 2\n",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = record,
};
