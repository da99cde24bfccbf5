/* Games that were built with AddressSanitizer or one of its kin. */
#include "common/session/internal.h"

/* The agent is loaded before the sanitizer's library. What SDL and drivers leak at exit fails no test. */
#define DEFAULT_OPTIONS "verify_asan_link_order=0:detect_leaks=0:"

#define SUMMARY "^SUMMARY: (\\w+Sanitizer: .*)"
#define FRAME "^ +#(\\d+) 0x[[:xdigit:]]+ +(?:in (.*?) )?(?:\\((?:.*/)?(.*\\+0x[[:xdigit:]]+)\\)|(\\S+:\\d+))"

char **sanitizer_add_defaults(char **env)
{
    g_autofree char *options = g_strconcat(DEFAULT_OPTIONS, g_environ_getenv(env, "ASAN_OPTIONS"), NULL);
    return g_environ_setenv(env, "ASAN_OPTIONS", options, TRUE);
}

/* The groups of PATTERN in LINE, or NULL. */
static char **find_groups(const char *pattern, const char *line)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static const char *text_from(const GList *link, const Process *process)
{
    const LogLine *line = link->data;
    return line->process == process->index ? line->text : "";
}

/* The report's first stack, which is where it happened, in the form of backtrace_describe(). */
static char *stack_before(const GList *summary, const Process *process)
{
    const GList *link = summary;
    while (link->prev && !strstr(text_from(link, process), "ERROR: "))
        link = link->prev;
    g_autoptr(GString) stack = g_string_new(NULL);
    for (; link != summary; link = link->next) {
        g_auto(GStrv) parts = find_groups(FRAME, text_from(link, process));
        if (!parts && stack->len)
            break;
        if (parts)
            g_string_append_printf(stack, "#%s %s %s %s\n", parts[1], *parts[2] ? parts[2] : "?",
                                   *parts[3] ? "in" : "at", *parts[3] ? parts[3] : parts[4]);
    }
    return stack->len ? g_strdup(stack->str) : NULL;
}

void sanitizer_end_if_reported(Session *session, Process *process)
{
    session_read_log(session, process);
    const GList *link = session->log.tail;
    while (link && !g_str_has_prefix(text_from(link, process), "SUMMARY: "))
        link = link->prev;
    g_auto(GStrv) summary = link ? find_groups(SUMMARY, text_from(link, process)) : NULL;
    if (!summary || session->outcome.ending)
        return;
    session_end(session, process, ENDING_CRASHED, SIGABRT, "crashed (%s)", summary[1]);
    session->outcome.backtrace = stack_before(link, process);
}
