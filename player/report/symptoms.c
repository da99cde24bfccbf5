#include "player/report/symptoms.h"

#include <math.h>

#define NUMBER "-?\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?"
#define QUOTED "\"(?:[^\"\\\\]|\\\\.)*+\""

enum { TELLING_FRAMES = 2 };

typedef enum Pattern {
    PATTERN_NUMBER,
    PATTERN_INDEX,
    PATTERN_QUOTED,
    PATTERN_TYPED,
    PATTERN_AIM,
    PATTERN_PLACE,
    PATTERN_CIRCUMSTANCE,
    PATTERN_LIBRARY_FRAME,
    PATTERN_FRAME_NOISE,
    PATTERN_COUNT
} Pattern;

static const GRegex *pattern(Pattern which)
{
    static const char *const sources[PATTERN_COUNT] = {
        [PATTERN_NUMBER] = NUMBER,
        [PATTERN_INDEX] = "\\b\\d+\\b",
        [PATTERN_QUOTED] = "(" QUOTED ")",
        [PATTERN_TYPED] = "^(type_text|play)\\b.*",
        [PATTERN_AIM] = "^(?:near\\(|changed_by\\()?(" NUMBER ")(?:$|[,)])",
        [PATTERN_PLACE] = "^.*?\\.lua(?::\\d+)?: (?:step \\d+[,:] )?",
        [PATTERN_CIRCUMSTANCE] = " after \\S+ s of game time|; the (closest is|game shows) .*",
        [PATTERN_LIBRARY_FRAME] = "^#\\d+ 0x| in (libc\\.|libstdc\\+\\+|libgcc|libSDL|retake-agent)",
        [PATTERN_FRAME_NOISE] = "^#\\d+ | in \\S+(?= at )",
    };
    static GRegex *compiled[PATTERN_COUNT];
    if (g_once_init_enter(&compiled[which]))
        g_once_init_leave(&compiled[which], g_regex_new(sources[which], G_REGEX_RAW, 0, NULL));
    return compiled[which];
}

static char *replace(Pattern which, const char *text, const char *replacement)
{
    return g_regex_replace(pattern(which), text ?: "", -1, 0, replacement, 0, NULL) ?: g_strdup(text);
}

static char *first_group(Pattern which, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern(which), text ?: "", 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static GArray *numbers_in(const char *text)
{
    GArray *numbers = g_array_new(false, false, sizeof(double));
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern(PATTERN_NUMBER), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 0);
        double number = g_ascii_strtod(digits, NULL);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static void append_gap(GString *phrase, double gap)
{
    if (gap != 0)
        g_string_append_printf(phrase, "%s%.9g %s", phrase->len ? " and " : "", fabs(gap),
                               gap < 0 ? "short" : "over");
}

/* For "Gold: 400" and "Gold: 399", "1 short"; empty unless the texts differ only in numbers. */
static void append_text_gaps(GString *phrase, const char *wanted, const char *got)
{
    g_autofree char *wanted_form = replace(PATTERN_NUMBER, wanted, "#");
    g_autofree char *got_form = replace(PATTERN_NUMBER, got, "#");
    g_autoptr(GArray) wanted_numbers = numbers_in(wanted);
    g_autoptr(GArray) got_numbers = numbers_in(got);
    if (!g_str_equal(wanted_form, got_form))
        return;
    for (guint i = 0; i < MIN(wanted_numbers->len, got_numbers->len); i++)
        append_gap(phrase, g_array_index(got_numbers, double, i) - g_array_index(wanted_numbers, double, i));
}

static bool is_subsequence(const char *part, const char *whole)
{
    for (; *part && *whole; whole++)
        part += *part == *whole;
    return !*part;
}

/* By how much the game missed the check, or an empty string if there is no measure for it. */
static char *describe_gap(const Difference *difference)
{
    GString *phrase = g_string_new(NULL);
    g_autofree char *aim = first_group(PATTERN_AIM, difference->expected);
    g_autofree char *reached = first_group(PATTERN_AIM, difference->actual);
    g_autofree char *wanted =
        first_group(PATTERN_QUOTED, difference->expected) ?: first_group(PATTERN_QUOTED, difference->subject);
    g_autofree char *got = first_group(PATTERN_QUOTED, difference->actual);
    if (aim && reached) {
        bool is_change = g_str_has_prefix(difference->expected, "changed_by") && difference->before;
        double base = is_change ? g_ascii_strtod(difference->before, NULL) : 0;
        append_gap(phrase, g_ascii_strtod(reached, NULL) - base - g_ascii_strtod(aim, NULL));
    } else if (wanted && got) {
        append_text_gaps(phrase, wanted, got);
        if (!phrase->len && strlen(got) > strlen("\"\"") && strlen(got) < strlen(wanted) &&
            is_subsequence(got, wanted))
            g_string_append(phrase, "missing characters");
    }
    return g_string_free(phrase, false);
}

static const char *failed_action(const TestResult *test)
{
    const StepResult *step = test_step(test, test->step);
    return step && step->action ? step->action : "";
}

/* Amounts, ids and typed words vary among tests that do the same thing. */
static char *action_form(const char *action)
{
    g_autofree char *untyped = replace(PATTERN_TYPED, action, "\\1");
    return replace(PATTERN_NUMBER, untyped, "#");
}

static void symptom_free(void *data)
{
    Symptom *symptom = data;
    g_free(symptom->key);
    g_free(symptom->summary);
    g_free(symptom);
}

/* With an empty ACTION, the symptom is the same whatever led to it. */
static Symptom *symptom_new(const TestResult *test, const char *action, const char *key, const char *words)
{
    g_autofree char *form = action_form(action);
    Symptom *symptom = g_new(Symptom, 1);
    symptom->key = g_strjoin("\n", test->kind ?: "", test->known_bug ?: "", form, key, NULL);
    symptom->summary = g_strconcat(action, *action ? ": " : "", words, NULL);
    return symptom;
}

static Symptom *difference_symptom(const TestResult *test, const Difference *difference)
{
    const char *expected = difference->expected ?: "", *actual = difference->actual ?: "";
    g_autofree char *gap = describe_gap(difference);
    g_autofree char *words =
        *gap ? g_strdup_printf("%s is %s", difference->subject, gap)
             : g_strdup_printf("%s: expected %s, was %s", difference->subject, expected, actual);
    g_autofree char *subject = replace(PATTERN_INDEX, difference->subject, "#");
    g_autofree char *values = g_strjoin("\n", expected, actual, NULL);
    g_autofree char *values_form = replace(PATTERN_NUMBER, values, "#");
    g_autofree char *key = g_strjoin("\n", subject, *gap ? gap : values_form, NULL);
    return symptom_new(test, failed_action(test), key, words);
}

/* A reason is a place and a step, then what happened; or all of that on one line. */
static char *what_happened(const TestResult *test)
{
    g_auto(GStrv) lines = g_strsplit(test->reason ?: "no reason is known", "\n", 3);
    bool is_in_step = test->step && lines[0] && lines[1] && test->status != STATUS_ERROR;
    g_autofree char *words =
        is_in_step ? g_strdup(g_strstrip(lines[1])) : replace(PATTERN_PLACE, lines[0], "");
    return replace(PATTERN_CIRCUMSTANCE, words, "");
}

/* Frames of libraries say little: every abort() and every bad strlen() looks the same there. */
static Symptom *crash_symptom(const TestResult *test, const char *happened)
{
    g_auto(GStrv) frames = g_strsplit(test->backtrace, "\n", -1);
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) words = g_string_new(happened);
    for (int i = 0, taken = 0; frames[i] && taken < TELLING_FRAMES; i++) {
        if (g_regex_match(pattern(PATTERN_LIBRARY_FRAME), frames[i], 0, NULL))
            continue;
        g_autofree char *frame = replace(PATTERN_FRAME_NOISE, frames[i], "");
        g_string_append(key, frame);
        if (taken++ == 0 && *frame)
            g_string_append_printf(words, ": %s", frame);
    }
    return symptom_new(test, "", key->str, words->str);
}

static Symptom *reason_symptom(const TestResult *test)
{
    g_autofree char *happened = what_happened(test);
    if (test->backtrace && g_strcmp0(test->kind, cause_name(CAUSE_CRASH)) == 0)
        return crash_symptom(test, happened);
    g_autofree char *key = replace(PATTERN_NUMBER, happened, "#");
    return symptom_new(test, failed_action(test), key, happened);
}

GPtrArray *symptoms_of(const TestResult *test)
{
    GPtrArray *symptoms = g_ptr_array_new_with_free_func(symptom_free);
    int paths = 0;
    for (guint i = 0; i < test->differences->len; i++) {
        const Difference *difference = test->differences->pdata[i];
        /* A value of the state is nearer to the fault than the text that shows it. */
        bool is_path = !strchr(difference->subject, '"');
        g_ptr_array_insert(symptoms, is_path ? paths++ : -1, difference_symptom(test, difference));
    }
    if (!symptoms->len)
        g_ptr_array_add(symptoms, reason_symptom(test));
    return symptoms;
}
