#include "tools/retake/command.h"
#include "tools/retake/doctor_view.h"
#include "tools/workflows/doctor_init.h"
#include "tools/workflows/editor_files.h"

#include <stdio.h>

static gboolean replaces, is_for_editor;

static const GOptionEntry entries[] = {
    {"force", 'f', 0, G_OPTION_ARG_NONE, &replaces, "Replace an existing " CONFIG_FILE, NULL},
    {"editor", 0, 0, G_OPTION_ARG_NONE, &is_for_editor,
     "Only write the files for editors, in a project that exists", NULL},
    {NULL},
};

static void print_editor_advice(const char *root)
{
    g_autofree char *advice = editor_files_advice(root);
    fputs(advice, stdout);
}

static int set_up_editors(GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    if (!config || !editor_files_write(config->root, error))
        return ERROR_USAGE;
    puts("Wrote " EDITOR_FOLDER "/.");
    print_editor_advice(config->root);
    return 0;
}

static int run(char **operands, GError **error)
{
    if (is_for_editor == (*operands != NULL))
        return FAIL(error, ERROR_USAGE, "usage: retake init -- GAME [ARGUMENT…], or retake init --editor");
    if (is_for_editor)
        return set_up_editors(error);
    g_autofree char *root = g_get_current_dir();
    g_autoptr(Diagnosis) diagnosis = project_init(root, operands, replaces, error);
    if (!diagnosis)
        return ERROR_USAGE;
    puts("Wrote " CONFIG_FILE ". Tests go in tests/.");
    print_editor_advice(root);
    putchar('\n');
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
    .max_operands = ANY_NUMBER,
    .run = run,
};
