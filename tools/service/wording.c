#include "tools/service/wording.h"
#include "common/plural.h"
#include "common/printable.h"

enum {
    STEPS_TOLD = 25,
    TESTS_NAMED = 15,
    LONGEST_LINE = 200,
    LONGEST_BLOCK = 2500,
    TROUBLES_TOLD = 5,
    TROUBLES_NAMED = 30
};

static void append_cut(GString *text, const char *words, glong longest)
{
    g_autofree char *safe = printable(words);
    bool is_long = g_utf8_strlen(safe, -1) > longest;
    g_string_append_len(text, safe, is_long ? g_utf8_offset_to_pointer(safe, longest) - safe : -1);
    g_string_append(text, is_long ? "…\n" : "\n");
}

G_GNUC_PRINTF(2, 3) static void append_line(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append_cut(text, g_strdelimit(line, "\n", ' '), LONGEST_LINE);
}

/* A step is written as in the script: a verb, then its arguments. */
static char *step_in_words(const char *action)
{
    static const char *const verbs[][2] = {
        {"gm", "Send the GM command"}, {"type_text", "Type"}, {"", "Look at the game"}};
    size_t length = strcspn(action, " (");
    g_autofree char *verb = g_strndup(action, length);
    bool is_bracketed = action[length] == '(' && g_str_has_suffix(action, ")");
    g_autofree char *rest =
        g_strndup(action + length + is_bracketed, strlen(action + length) - (is_bracketed ? 2 : 0));
    const char *phrase = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (g_str_equal(verb, verbs[i][0]))
            phrase = verbs[i][1];
    verb[0] = g_ascii_toupper(verb[0]);
    return g_strconcat(phrase ?: g_strdelimit(verb, "_", ' '), is_bracketed ? " " : "", rest, NULL);
}

static void append_steps(GString *text, const TestResult *test)
{
    guint first = test->steps->len > STEPS_TOLD ? test->steps->len - STEPS_TOLD : 0;
    append_line(text, "Steps of %s, with seed %" G_GUINT64_FORMAT ":", test->name, (guint64)test->seed);
    if (first)
        append_line(text, "  (%u earlier steps are in %s)", first, test->file ?: "the script");
    for (guint i = first; i < test->steps->len; i++) {
        const StepResult *step = test->steps->pdata[i];
        g_autofree char *words = step_in_words(step->action ?: "");
        append_line(text, "  %u. %s%s", i + 1, words, step->passed ? "" : "  <- it went wrong here");
    }
}

/* It makes the best recipe. */
static const TestResult *shortest_test(const GPtrArray *tests)
{
    const TestResult *shortest = tests->pdata[0];
    for (guint i = 1; i < tests->len; i++)
        if (((const TestResult *)tests->pdata[i])->steps->len < shortest->steps->len)
            shortest = tests->pdata[i];
    return shortest;
}

static void append_heading(GString *text, const Trouble *trouble)
{
    g_string_append_printf(text, "%u test%s: ", trouble->tests->len, plural(trouble->tests->len));
    append_cut(text, trouble->cause->summary, LONGEST_BLOCK);
}

char *trouble_in_words(const Trouble *trouble, const char *build)
{
    const TestResult *test = shortest_test(trouble->tests);
    GString *text = g_string_new(NULL);
    append_heading(text, trouble);
    append_line(text, "Build %s%s", build,
                test->status == STATUS_FLAKY ? "; flaky: it failed, and also passed" : "");
    g_string_append_c(text, '\n');
    append_steps(text, test);
    g_string_append_c(text, '\n');
    append_cut(text, test->reason, LONGEST_BLOCK);
    if (test->backtrace)
        append_cut(text, test->backtrace, LONGEST_BLOCK);
    if (test->reproduce)
        append_cut(g_string_append(text, "\nTo see it again: "), test->reproduce, LONGEST_BLOCK);
    g_string_append(text, "\nTests:\n");
    for (guint i = 0; i < MIN(trouble->tests->len, TESTS_NAMED); i++)
        append_line(text, "  %s", ((const TestResult *)trouble->tests->pdata[i])->name);
    if (trouble->tests->len > TESTS_NAMED)
        append_line(text, "  and %u more", trouble->tests->len - TESTS_NAMED);
    return g_string_free(text, false);
}

char *troubles_in_words(const GArray *troubles, const char *build)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(troubles->len, TROUBLES_NAMED); i++) {
        const Trouble *trouble = &g_array_index(troubles, Trouble, i);
        g_autofree char *words = i < TROUBLES_TOLD ? trouble_in_words(trouble, build) : NULL;
        g_string_append_printf(text, "\n== Cause %u of %u ==\n%s", i + 1, troubles->len, words ?: "");
        if (!words)
            append_heading(text, trouble);
    }
    return g_string_free(text, false);
}
