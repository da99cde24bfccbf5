#include "tools/retake/stepper.h"

#include "common/printable.h"
#include "common/sorting.h"
#include "tools/retake/console.h"

#include <stdio.h>

typedef struct Query {
    const char *words;
    GPtrArray *lines;
} Query;

static void list_if_asked(const char *path, const Value *value, void *user)
{
    const Query *query = user;
    g_autofree char *folded = g_utf8_casefold(path, -1);
    g_autofree char *written = strstr(folded, query->words) ? value_format(value) : NULL;
    if (written)
        g_ptr_array_add(query->lines, g_strdup_printf("%s = %s", path, written));
}

static void show_state(const Session *session, const char *words)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folded = g_utf8_casefold(words, -1);
    state_foreach(session_state(session), list_if_asked, &(Query){folded, lines});
    g_ptr_array_sort(lines, compare_strings);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *hidden = session_hide_secrets(session, lines->pdata[i]), *line = printable(hidden);
        printf("  %s\n", line);
    }
    if (lines->len == 0)
        puts("  No path has those words in it.");
}

static void converse(Stepper *stepper, Session *session)
{
    puts("Return: one step   c: continue   p WORDS: show the paths with these words   q: quit");
    for (;;) {
        g_autofree char *answer = console_ask("> ");
        stepper->is_stepping = answer && !*answer;
        if (answer && g_str_equal(answer, "q"))
            session_interrupt_all();
        else if (answer && answer[0] == 'p')
            show_state(session, g_strchug(answer + 1));
        if (!answer || !*answer || g_str_equal(answer, "c") || g_str_equal(answer, "q"))
            return;
    }
}

void stepper_on_mark(Session *session, MarkKind kind, int step, void *user)
{
    Stepper *stepper = user;
    bool has_failed = kind == MARK_END && step > 0 && !session_was_interrupted();
    if (kind == MARK_STEP)
        session_set_paced(session, step >= stepper->pause_at);
    if (kind == MARK_STEP && (step == stepper->pause_at || stepper->is_stepping)) {
        printf("\nPaused before step %d.\n", step);
        converse(stepper, session);
    } else if (has_failed && (stepper->pauses_on_failure || stepper->is_stepping)) {
        printf("\nPaused where step %d failed.\n", step);
        converse(stepper, session);
    }
    stepper->is_stepping &= kind != MARK_END;
}
