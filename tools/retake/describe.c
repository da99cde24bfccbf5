/* Run by the build: `describe man` prints the manual page, and `describe bash` the shell completion. */
#include "tools/retake/command.h"

#include <stdio.h>

static const GOptionEntry *options_of(const Command *command)
{
    static const GOptionEntry none[] = {{NULL}};
    return command->options ?: none;
}

/* TEXT as roff, in which a dot or a quote that starts a line would be a request. */
static void put_text(const char *text)
{
    static const char *const escapes[][2] = {
        {"\\", "\\e"}, {"-", "\\-"}, {"…", "..."}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n.", "\n\\&."},
    };
    g_autoptr(GString) roff = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(roff, escapes[i][0], escapes[i][1], 0);
    printf("\\&%s\n", g_strchomp(roff->str));
}

static void put_option(const GOptionEntry *option)
{
    const char short_form[] = {'-', option->short_name, ',', ' ', '\0'};
    g_autofree char *usage = g_strdup_printf("%s--%s %s", option->short_name ? short_form : "",
                                             option->long_name, option->arg_description ?: "");
    puts(".TP\n.B");
    put_text(usage);
    put_text(option->description);
}

static void put_command(const Command *command)
{
    g_autofree char *usage =
        g_strdup_printf("retake %s [OPTION…] %s", command->name, command->operands ?: "");
    puts(".SS");
    put_text(usage);
    put_text(command->summary);
    for (const GOptionEntry *option = options_of(command); option->long_name; option++)
        put_option(option);
    g_auto(GStrv) paragraphs = g_strsplit(command->details ?: "", "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        puts(".PP");
        put_text(*paragraph);
    }
}

static void put_manual(void)
{
    puts(".TH RETAKE 1 \"\" \"Retake " RETAKE_VERSION "\" \"User Commands\"\n.ad l\n.nh\n"
         ".SH NAME\nretake \\- " RETAKE_SUMMARY "\n"
         ".SH SYNOPSIS\n.B retake\n.I COMMAND\n.RI [ OPTION ...]\n.SH COMMANDS");
    for (const Command *const *command = commands; *command; command++)
        put_command(*command);
    puts(".SH EXIT STATUS\n" RETAKE_STATUSES ".SH FILES\n.TP\n.I " CONFIG_FILE "\n"
         "The project's settings, in the current folder or one above it.\n"
         ".SH SEE ALSO\nThe manual is in share/doc/retake under the installation's prefix.");
}

/* Whatever is not a command or an option is left to the shell, which offers files. */
static void put_completion(void)
{
    puts("# Bash completion for retake.\n_retake() {\n    local words=\n"
         "    case $COMP_CWORD:${COMP_WORDS[1]}:$2 in");
    fputs("    1:*) words='--help --version", stdout);
    for (const Command *const *command = commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("' ;;");
    for (const Command *const *command = commands; *command; command++) {
        printf("    *:%s:-*) words='--help", (*command)->name);
        for (const GOptionEntry *option = options_of(*command); option->long_name; option++)
            printf(" --%s", option->long_name);
        puts("' ;;");
    }
    puts("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _retake retake");
}

int main(int argc, char **argv)
{
    if (g_strcmp0(argv[1], "man") == 0)
        put_manual();
    else
        put_completion();
    return 0;
}
