#include "tests/support/rewriting.h"

#include "codegen/edit/figures.h"
#include "codegen/edit/revision.h"

char *awkward_text(GRand *random)
{
    static const char *const pieces[] = {
        "\"", "'", "\\", "]]", "[[", "--", "\n", "\t", "\r", "%",  " ", "a",  "n",      "z",      "007",
        "5",  ".", "é",  "😀",  "{",  "}",  "u",  "x",  "=",  "\a", "“", "me", "\u00a0", "\u2028", "{me}"};
    GString *text = g_string_new(NULL);
    for (int i = g_rand_int_range(random, 1, 13); i > 0; i--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, false);
}

static char *with_other_figures(const char *text, GRand *random)
{
    g_autoptr(GArray) figures = figures_in(text);
    g_autofree double *numbers = g_new(double, figures->len);
    for (guint i = 0; i < figures->len; i++)
        numbers[i] = g_rand_int_range(random, 0, 2000);
    return figures_replace(text, numbers);
}

static Value other_value(const Value *old, GRand *random)
{
    bool either = g_rand_boolean(random);
    if (old->kind == VALUE_STRING)
        return (Value){VALUE_STRING,
                       .string = either ? awkward_text(random) : with_other_figures(old->string, random)};
    if (old->kind == VALUE_BOOL)
        return (Value){VALUE_BOOL, .integer = either};
    return either ? (Value){VALUE_INT, .integer = (int32_t)g_rand_int(random)}
                  : (Value){VALUE_FLOAT, .real = g_rand_double_range(random, -1e6, 1e6)};
}

/* As update chooses them: an argument or a field's value. */
static bool may_be_rewritten(const Node *node)
{
    if (node->kind != NODE_LITERAL || node->value.kind == VALUE_ABSENT)
        return false;
    return (!node_string(node) || g_utf8_validate(node_string(node), -1, NULL)) &&
           (node->parent->kind == NODE_CALL ||
            (node->parent->kind == NODE_FIELD && node == node_child(node->parent, -1)));
}

/* The source without the literals of REVISION, or the line ends after them, which a shorter one leaves. */
static char *frame_of(const Syntax *syntax, const Revision *revision)
{
    GString *frame = g_string_new(syntax->source);
    for (guint i = syntax->nodes->len; i-- > 0;) {
        Span span = ((const Node *)syntax->nodes->pdata[i])->span;
        if (revision_find(revision, revision->syntax->nodes->pdata[i]))
            g_string_erase(frame, (gssize)span.begin,
                           (gssize)(span.end - span.begin + strspn(frame->str + span.end, "\r\n")));
    }
    return g_string_free(frame, false);
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static bool is_faithful(const Revision *revision, const Syntax *after)
{
    const Syntax *before = revision->syntax;
    if (!after || after->nodes->len != before->nodes->len ||
        count_lines(before->source) != count_lines(after->source))
        return false;
    for (guint i = 0; i < before->nodes->len; i++) {
        const Node *old = before->nodes->pdata[i], *new = after->nodes->pdata[i];
        if (old->kind != new->kind || !value_equal(revision_value(revision, old), &new->value))
            return false;
    }
    g_autofree char *old_frame = frame_of(before, revision), *new_frame = frame_of(after, revision);
    return g_str_equal(old_frame, new_frame);
}

char *rewriting_find_fault(const char *source, GRand *random)
{
    Revision *revision = revision_new(source, NULL);
    for (guint i = 0; i < revision->syntax->nodes->len; i++) {
        const Node *node = revision->syntax->nodes->pdata[i];
        if (may_be_rewritten(node) && g_rand_boolean(random))
            revision_propose(revision, (Proposal){node, other_value(&node->value, random)});
    }
    g_autofree char *result = revision_render(revision);
    g_autoptr(Syntax) after = syntax_parse(result, &(Span){0}, NULL);
    bool is_kept = is_faithful(revision, after);
    revision_free(revision);
    return is_kept ? NULL : g_steal_pointer(&result);
}
