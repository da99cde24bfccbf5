#include "tools/retake/command.h"
#include "tools/workflows/prove.h"

#include <stdio.h>

static char *name;
static gboolean force, print;

static const GOptionEntry options[] = {
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, "Name the test NAME, not as it was recorded", "NAME"},
    {"force", 'f', 0, G_OPTION_ARG_NONE, &force,
     "Replace a test of that name; the old one goes to .retake/replaced"},
    {"print", 0, 0, G_OPTION_ARG_NONE, &print, "Print the script, and save nothing"},
    {NULL},
};

static int generate(char **operands, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    if (!config)
        return ERROR_USAGE;
    g_autoptr(Proof) proof =
        prove_recording(&(ProveOptions){config, operands[0], name, force, .save = !print}, error);
    if (!proof)
        return ERROR_MACHINE;
    g_autofree char *description = proof_describe(proof);
    fputs(print ? proof->source : "", stdout);
    fputs(description, print ? stderr : stdout);
    return proof->verdict == VERDICT_STABLE ? 0 : ERROR_FAILED;
}

const Command generate_command = {
    .name = "generate",
    .operands = "JOURNAL",
    .summary = "Write and prove the script of a recording again, also of one that was cut short",
    .details = "Recordings are kept in .retake/recordings. The same one gives the same script.\n\n"
               "Example:\n  retake generate .retake/recordings/buy_potion-20270104-101500.journal\n",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = generate,
};
