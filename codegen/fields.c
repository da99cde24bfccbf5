/* Checking what was typed into a field that is only a drawn text. Where its caret blinks within that text, no
 * one text is shown for long. */
#include "codegen/stages.h"

/* A caret, and the space before it. */
enum { MAX_CARET_CHARACTERS = 2 };

/* The texts that hold WORDS, and that STEP has brought about in TAKE. */
static GPtrArray *texts_with(const Take *take, int step, const char *prefix, const char *words)
{
    GPtrArray *texts = g_ptr_array_new();
    for (guint i = 0; i < take->changes[step]->len; i++) {
        const char *path = take->changes[step]->pdata[i], *text = path_after(path, PATH_TEXT);
        const GArray *history = take_history(take, path);
        bool blinks = history_count_until(history, take->windows[step].end) >
                      history_count_until(history, take->windows[step].acting) + 1;
        if (text && g_str_has_prefix(path, prefix) && strstr(text, words) && blinks)
            g_ptr_array_add(texts, (char *)text);
    }
    return texts;
}

/* As after PATH_FIELD, or NULL if A and B differ in more than a caret. */
static char *field_of(const char *a, const char *b)
{
    const char *a_end = strchr(a, '\0'), *b_end = strchr(b, '\0'), *start = a;
    for (; *a && g_utf8_get_char(a) == g_utf8_get_char(b); b = g_utf8_next_char(b))
        a = g_utf8_next_char(a);
    while (a_end > a && b_end > b &&
           g_utf8_get_char(g_utf8_prev_char(a_end)) == g_utf8_get_char(g_utf8_prev_char(b_end))) {
        a_end = g_utf8_prev_char(a_end);
        b_end = g_utf8_prev_char(b_end);
    }
    if (MAX(g_utf8_strlen(a, a_end - a), g_utf8_strlen(b, b_end - b)) > MAX_CARET_CHARACTERS)
        return NULL;
    return g_strdup_printf("%.*s" CARET "%.*s%.*s" CARET "%s", (int)(a - start), start, (int)(a_end - a), a,
                           (int)(b_end - b), b, a_end);
}

/* The whole field if SLOW shows it blinking, else only the words. NULL if they cannot be checked. */
static char *path_of(const Draft *draft, int index, const Take *slow)
{
    const DraftStep *step = &draft->steps[index];
    const char *prefix = draft_step_prefix(step);
    g_autofree char *words = step->action->kind == ACTION_TYPE ? text_normalise(step->action->text) : NULL;
    if (!words || !*words || strchr(words, '{'))
        return NULL;
    g_autoptr(GPtrArray) texts =
        slow && index < slow->usable_steps ? texts_with(slow, index, prefix, words) : NULL;
    g_autofree char *field = texts && texts->len == 2 ? field_of(texts->pdata[0], texts->pdata[1]) : NULL;
    return g_strconcat(prefix, field ? PATH_FIELD : PATH_PART, field ?: words, NULL);
}

static DraftCheck *check_of(const Evidence *evidence, char *path)
{
    for (guint i = 0; path && i < evidence->draft->takes->len; i++)
        if (!take_history(evidence->draft->takes->pdata[i], path))
            take_count_typed(evidence->draft->takes->pdata[i], path);
    g_autoptr(DraftCheck) check = path ? check_new(RULE_SHOWS, path, NULL) : NULL;
    g_free(path);
    return check && evidence_is_proof(evidence, check) && evidence_allows(evidence, check)
               ? g_steal_pointer(&check)
               : NULL;
}

DraftCheck *field_check(const Evidence *evidence)
{
    const Draft *draft = evidence->draft;
    if (!draft->steps[evidence->step].action)
        return NULL;
    return check_of(evidence, path_of(draft, evidence->step, draft_take(draft, TAKE_SLOW)))
               ?: check_of(evidence, path_of(draft, evidence->step, NULL));
}
