#include "tools/retake/command.h"
#include "tools/retake/doctor_view.h"

static gboolean lists_all;

static const GOptionEntry entries[] = {
    {"all", 'a', 0, G_OPTION_ARG_NONE, &lists_all, "List every symbol and Lua global, not only the best",
     NULL},
    {NULL},
};

static int run(char **operands, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    g_autoptr(Diagnosis) diagnosis = config ? doctor_examine(config, false, error) : NULL;
    return diagnosis ? diagnosis_print(diagnosis, lists_all) : ERROR_USAGE;
}

const Command doctor_command = {
    .name = "doctor",
    .summary = "Say what Retake can see and control in this game",
    .details =
        "Starts the game a few times without a window, with a few clicks and keys, and changes no file.\n"
        "The exit status is 1 if it finds a problem, such as a shortcut that is on and changes the game.\n",
    .options = entries,
    .run = run,
};
