#include "tools/retake/stepper.h"

#include "common/printable.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { POLL_MS = 100, MAX_ANSWER = 4096 };

/* NULL at the end of the input, or after an interrupt. The caller frees it. */
static char *read_answer(void)
{
    g_autoptr(GString) answer = g_string_new(NULL);
    fputs("> ", stdout);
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

typedef struct Query {
    const char *words;
    GPtrArray *lines;
} Query;

static void list_if_asked(const char *path, const Value *value, void *user)
{
    const Query *query = user;
    g_autofree char *written = strstr(path, query->words) ? value_format(value) : NULL;
    if (written)
        g_ptr_array_add(query->lines, g_strdup_printf("%s = %s", path, written));
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void show_state(const Session *session, const char *words)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    state_foreach(session_state(session), list_if_asked, &(Query){words, lines});
    g_ptr_array_sort(lines, compare_lines);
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
        g_autofree char *answer = read_answer();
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
