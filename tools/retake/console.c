#include "tools/retake/console.h"
#include "common/printable.h"
#include "player/report/causes.h"
#include "player/report/report.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, FULL_REASONS_PER_CAUSE = 3, CAUSES_SHOWN = 10 };

struct Console {
    char *out;
    bool is_terminal, has_colour;
    int total, done, wrong;
    GTimer *timer;
    GHashTable *shown_by_cause; /* id -> a count */
    GHashTable *shown_reasons;
};

static void erase_bar(const Console *console)
{
    if (console->is_terminal)
        fputs("\r\033[K", stdout);
}

static void draw_bar(const Console *console)
{
    if (!console->is_terminal || console->done == console->total)
        return;
    for (int cell = 0; cell < BAR_WIDTH; cell++)
        fputs(cell < BAR_WIDTH * console->done / console->total ? "█" : "░", stdout);
    printf(" %d/%d", console->done, console->total);
    if (console->wrong)
        printf(", %d failed", console->wrong);
    if (console->done)
        printf(", about %.0f s left",
               g_timer_elapsed(console->timer, NULL) / console->done * (console->total - console->done));
    fflush(stdout);
}

Console *console_new(int total, const char *out)
{
    Console *console = g_new0(Console, 1);
    console->out = g_strdup(out);
    console->is_terminal =
        isatty(STDOUT_FILENO) && !g_getenv("CI") && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    console->has_colour = console->is_terminal && !g_getenv("NO_COLOR");
    console->total = total;
    console->timer = g_timer_new();
    console->shown_by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    console->shown_reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    draw_bar(console);
    return console;
}

void console_free(Console *console)
{
    erase_bar(console);
    fflush(stdout);
    g_hash_table_unref(console->shown_by_cause);
    g_hash_table_unref(console->shown_reasons);
    g_timer_destroy(console->timer);
    g_free(console->out);
    g_free(console);
}

/* For every line that can hold words of the game or of a script. */
G_GNUC_PRINTF(1, 2) static void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(text);
    puts(safe);
}

static void print_verdict(const Console *console, const TestResult *test)
{
    const char *colour = test_fails_build(test) ? "1;31" : test->status == STATUS_PASSED ? "32" : "33";
    const char *excuse = test->known_bug ? "known" : STAGE_STAGING;
    const char *word = test_went_wrong(test) && !test_fails_build(test) ? excuse : status_name(test->status);
    g_autofree char *label = test_fails_build(test) ? g_ascii_strup(word, -1) : g_strdup(word);
    if (console->has_colour)
        printf("\033[%sm%-8s\033[0m", colour, label);
    else
        printf("%-8s", label);

    g_autoptr(GString) facts = g_string_new(NULL);
    if (test->known_bug)
        g_string_append_printf(facts, "known bug %s; ", test->known_bug);
    if (test->attempts > 1)
        g_string_append_printf(facts, "%d of %d attempts %s; ", test->failed_attempts ?: test->attempts,
                               test->attempts, test->failed_attempts ? "failed" : "passed");
    if (test->status == STATUS_SKIPPED)
        print_line("%s: %s", test->name, test->reason);
    else if (test->attempts)
        print_line("%s (%s%.1f game-s in %.2f s)", test->name, facts->str, test->game_seconds,
                   test->wall_seconds);
    else
        print_line("%s", test->name);
}

/* A night with hundreds of failures of one cause must not bury the one failure of another. */
static void print_failure(Console *console, const TestResult *test)
{
    char *id = cause_id(test);
    int shown = GPOINTER_TO_INT(g_hash_table_lookup(console->shown_by_cause, id));
    g_hash_table_insert(console->shown_by_cause, id, GINT_TO_POINTER(shown + 1));
    if (!g_hash_table_add(console->shown_reasons, g_strdup(test->reason)))
        return;
    if (shown >= FULL_REASONS_PER_CAUSE) {
        print_line("%.*s (a cause shown above)", (int)strcspn(test->reason, "\n"), test->reason);
        return;
    }
    print_line("%s", test->reason);
    if (test->attachments.screenshot)
        print_line("  Screenshot:  %s/%s", console->out, test->attachments.screenshot);
    for (guint i = 0; i < test->differences->len; i++) {
        const Difference *difference = test->differences->pdata[i];
        if (difference->picture)
            print_line("  Expected, seen and their difference:  %s/%s", console->out, difference->picture);
    }
    if (test->status != STATUS_ERROR)
        print_line("  To see it again:  %s", test->reproduce);
    for (guint i = 0; i < test->notes->len; i++)
        print_line("  %s", (const char *)test->notes->pdata[i]);
}

void console_show_result(const TestResult *test, void *user)
{
    Console *console = user;
    console->done++;
    console->wrong += test_fails_build(test);
    erase_bar(console);
    bool bar_says_it_all = console->is_terminal && test->status == STATUS_PASSED && !test->notes->len;
    if (!bar_says_it_all && g_strcmp0(test->kind, KIND_NOT_RUN) != 0)
        print_verdict(console, test);
    if (test_went_wrong(test))
        print_failure(console, test);
    for (guint i = 0; !test_went_wrong(test) && i < test->notes->len; i++)
        print_line("  %s", (const char *)test->notes->pdata[i]);
    draw_bar(console);
}

void console_show_note(const TestResult *test, const char *note, void *console)
{
    erase_bar(console);
    print_line("  %s: %s", test->name, note);
    draw_bar(console);
}

static void print_causes(const GPtrArray *causes)
{
    puts(causes->len == 1 ? "\nOne cause:" : "\nCauses:");
    for (guint i = 0; i < MIN(causes->len, CAUSES_SHOWN); i++) {
        const CauseGroup *cause = causes->pdata[i];
        if (cause->tests->len == 1)
            print_line("  %s: %s", (const char *)cause->tests->pdata[0], cause->summary);
        else
            print_line("  %u tests: %s", cause->tests->len, cause->summary);
    }
    if (causes->len > CAUSES_SHOWN)
        printf("  and %u more\n", causes->len - CAUSES_SHOWN);
}

static void print_counts(const Results *results)
{
    Tally tally = results_tally(results);
    printf("%d passed, %d failed", tally.by_status[STATUS_PASSED], tally.by_status[STATUS_FAILED]);
    for (Status status = STATUS_FLAKY; status <= STATUS_ERROR; status++)
        if (tally.by_status[status])
            printf(", %d %s", tally.by_status[status],
                   status == STATUS_ERROR ? "with an error" : status_name(status));
    if (tally.known_bugs)
        printf(", %d with a known bug", tally.known_bugs);
    if (tally.staging)
        printf(", %d failed in staging", tally.staging);
    printf(" in %.1f s\n", results->wall_seconds);
}

void console_show_summary(Console *console, const Results *results)
{
    erase_bar(console);
    /* One failure has said it all, unless the history knows more. */
    if (results->causes->len && (g_hash_table_size(console->shown_reasons) != 1 || results->build))
        print_causes(results->causes);
    if (results->stopped)
        print_line("\nNot all tests ran: %s.", results->stopped);
    print_line("\nReport: %s/" REPORT_PAGE, console->out);
    print_counts(results);
}

void console_offer_report(const Console *console)
{
    if (!console->is_terminal || !isatty(STDIN_FILENO) || !console_has_display())
        return;
    g_autofree char *folder = g_canonicalize_filename(console->out, NULL);
    g_autofree char *page = g_build_filename(folder, REPORT_PAGE, NULL);
    console_open_in_browser(page);
}

bool console_has_display(void)
{
    return *(g_getenv("DISPLAY") ?: "") || *(g_getenv("WAYLAND_DISPLAY") ?: "");
}

void console_open_in_browser(const char *page)
{
    g_spawn_async(NULL, (char *[]){"xdg-open", (char *)page, NULL}, NULL,
                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                  NULL, NULL);
}

char *console_ask(const char *prompt)
{
    enum { POLL_MS = 100, MAX_ANSWER = 4096 };
    g_autoptr(GString) answer = g_string_new(NULL);
    fputs(prompt, stdout);
    fflush(stdout);
    for (char byte = 0; !session_was_interrupted() && answer->len < MAX_ANSWER;) {
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, POLL_MS) <= 0)
            continue;
        if (read(STDIN_FILENO, &byte, 1) != 1)
            break;
        if (byte == '\n')
            return g_strdup(g_strstrip(answer->str));
        g_string_append_c(answer, byte);
    }
    return NULL;
}
