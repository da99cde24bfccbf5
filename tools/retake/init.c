#include "tools/retake/command.h"
#include "tools/retake/doctor_view.h"
#include "tools/workflows/doctor_init.h"

#include <stdio.h>

static gboolean replaces;

static const GOptionEntry entries[] = {
    {"force", 'f', 0, G_OPTION_ARG_NONE, &replaces, "Replace an existing " CONFIG_FILE, NULL},
    {NULL},
};

static int run(char **operands, GError **error)
{
    g_autofree char *root = g_get_current_dir();
    g_autoptr(Diagnosis) diagnosis = project_init(root, operands, replaces, error);
    if (!diagnosis)
        return ERROR_USAGE;
    puts("Wrote " CONFIG_FILE ". Tests go in tests/.\n");
    return diagnosis_print(diagnosis, false);
}

const Command init_command = {
    .name = "init",
    .operands = "-- GAME [ARGUMENT…]",
    .summary = "Make this folder a project for a game",
    .details =
        "Tries the game as `retake doctor` does, and writes what it finds into " CONFIG_FILE
        ": the variables\n"
        "to check, and the shortcuts that are safe. Nothing is written if the game cannot be driven.\n\n"
        "Example:\n"
        "  retake init -- ./shop --windowed\n",
    .options = entries,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run,
};
