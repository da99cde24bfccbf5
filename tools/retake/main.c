/* The `retake` command: finds the subcommand, parses its options, and turns its error into a status. */
#include "common/session/session.h"
#include "common/suggest.h"
#include "tools/retake/command.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const char *const command_names[] = {
#define COMMAND(name) #name,
#include "tools/retake/commands.def"
#undef COMMAND
    NULL,
};

static void print_overview(FILE *stream)
{
    fputs("Retake " RETAKE_SUMMARY ".\n\n"
          "Usage:\n  retake COMMAND [OPTION…]\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\n`retake COMMAND --help` explains one; `retake --version` prints the version.\n\n"
          "Exit status: " RETAKE_STATUSES,
          stream);
}

static const Command *look_up(const char *name, GError **error)
{
    for (const Command *const *command = commands; *command; command++)
        if (g_str_equal((*command)->name, name))
            return *command;
    g_autofree char *suggestion = suggest_phrase(name, command_names);
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "there is no command \"%s\"%s", name,
                *suggestion ? suggestion : "; `retake --help` lists them");
    return NULL;
}

/* Prints and exits for --help. */
static bool parse_options(const Command *command, char ***arguments, char ***operands, GError **error)
{
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, operands, NULL, command->operands}, {NULL}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    g_option_context_add_main_entries(context, rest, NULL);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, arguments, &problem))
        return FAIL(error, ERROR_USAGE, "%s; see `retake %s --help`", problem->message, command->name);
    if (!*operands)
        *operands = g_new0(char *, 1);
    return true;
}

static bool check_operands(const Command *command, char **operands, GError **error)
{
    int count = (int)g_strv_length(operands);
    if (count >= command->min_operands && count <= command->max_operands)
        return true;
    return FAIL(error, ERROR_USAGE, "too %s arguments; usage: retake %s [OPTION…] %s",
                count < command->min_operands ? "few" : "many", command->name,
                command->operands ? command->operands : "");
}

/* WORDS starts with the subcommand's name. */
static int invoke(char **words, GError **error)
{
    const Command *command = look_up(words[0], error);
    if (!command)
        return ERROR_USAGE;
    g_autofree char *title = g_strconcat("retake ", command->name, NULL);
    g_set_prgname(title);
    g_auto(GStrv) arguments = g_strdupv(words);
    g_auto(GStrv) operands = NULL;
    if (!parse_options(command, &arguments, &operands, error) || !check_operands(command, operands, error))
        return ERROR_USAGE;
    return command->run(operands, error);
}

static int dispatch(char **words, GError **error)
{
    static const char *const help[] = {"--help", "-h", "help", NULL};
    if (!words[0]) {
        print_overview(stderr);
        return ERROR_USAGE;
    }
    if (g_str_equal(words[0], "--version"))
        puts("retake " RETAKE_VERSION);
    else if (!g_strv_contains(help, words[0]))
        return invoke(words, error);
    else if (words[1])
        return invoke((char *[]){words[1], "--help", NULL}, error);
    else
        print_overview(stdout);
    return 0;
}

static void on_stop_signal(int number)
{
    session_interrupt_all();
}

/* The write fails instead. Unlike SIG_IGN, a handler is not inherited by the game. */
static void on_write_signal(int number)
{
}

static void handle_signals(void)
{
    const struct sigaction stop = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    const struct sigaction carry_on = {.sa_handler = on_write_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGPIPE, &carry_on, NULL);
    sigaction(SIGXFSZ, &carry_on, NULL);
}

int main(int argc, char **argv)
{
    /* Never the user's locale: numbers and sorting must be the same on every machine. */
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, NULL, _IOLBF, 0);
    handle_signals();

    g_autoptr(GError) error = NULL;
    int status = dispatch(argv + 1, &error);
    if (!error)
        return status;
    fprintf(stderr, "retake: %s\n", error->message);
    return error->domain == RETAKE_ERROR ? error->code : ERROR_MACHINE;
}
