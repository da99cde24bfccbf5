#include "codegen/edit/revision.h"

#include "codegen/edit/document.h"
#include "codegen/edit/figures.h"

#include <math.h>

/* A miss delays the steps after it, so their first proposals may need correcting. */
enum { MAX_VERSIONS = 3 };

static void shift_clear(void *element)
{
    Shift *shift = element;
    g_array_unref(shift->moves);
    g_array_unref(shift->shares);
}

GArray *shifts_new(void)
{
    GArray *shifts = g_array_new(false, false, sizeof(Shift));
    g_array_set_clear_func(shifts, shift_clear);
    return shifts;
}

void shifts_add(GArray *shifts, int figure, double from, double to, GArray *moves)
{
    Shift shift = {figure, from, to, moves, g_array_new(false, false, sizeof(Share))};
    g_array_append_val(shifts, shift);
}

void proposal_clear(Proposal *proposal)
{
    value_clear(&proposal->value);
    g_free(proposal->picture);
    g_free(proposal->path);
    g_array_unref(proposal->shifts);
}

static void proposal_free(void *proposal)
{
    proposal_clear(proposal);
    g_free(proposal);
}

Revision *revision_new(const char *source, GError **error)
{
    Syntax *syntax = syntax_parse(source, &(Span){0}, error);
    if (!syntax)
        return NULL;
    Revision *revision = g_new(Revision, 1);
    *revision =
        (Revision){syntax, g_ptr_array_new_with_free_func(proposal_free), g_hash_table_new(NULL, NULL)};
    return revision;
}

void revision_free(Revision *revision)
{
    g_ptr_array_unref(revision->proposals);
    g_hash_table_unref(revision->refusals);
    syntax_free(revision->syntax);
    g_free(revision);
}

Proposal *revision_find(const Revision *revision, const Node *literal)
{
    for (guint i = 0; i < revision->proposals->len; i++)
        if (((Proposal *)revision->proposals->pdata[i])->literal == literal)
            return revision->proposals->pdata[i];
    return NULL;
}

const Value *revision_value(const Revision *revision, const Node *literal)
{
    const Proposal *proposal = revision_find(revision, literal);
    return proposal ? &proposal->value : &literal->value;
}

void revision_withdraw(Revision *revision, const Node *literal, const char *reason)
{
    g_ptr_array_remove(revision->proposals, revision_find(revision, literal));
    if (reason)
        g_hash_table_insert(revision->refusals, (void *)literal, (void *)reason);
}

void revision_drop_idle(Revision *revision)
{
    for (guint i = revision->proposals->len; i-- > 0;) {
        const Proposal *proposal = revision->proposals->pdata[i];
        if (!proposal->picture && value_equal(&proposal->value, &proposal->literal->value))
            g_ptr_array_remove_index(revision->proposals, i);
    }
}

void revision_propose(Revision *revision, Proposal proposal)
{
    const Proposal *earlier = revision_find(revision, proposal.literal);
    proposal.versions = earlier ? earlier->versions + 1 : 1;
    proposal.shifts = proposal.shifts ?: shifts_new();
    revision_withdraw(revision, proposal.literal, NULL);
    g_ptr_array_add(revision->proposals, g_memdup2(&proposal, sizeof proposal));
    if (proposal.versions > MAX_VERSIONS)
        revision_withdraw(revision, proposal.literal, "no one value holds every time that it is checked");
}

/* Returns whether all of its shares are accepted. */
static bool add_accepted_shares(const Shift *shift, double *number)
{
    bool all = true;
    for (guint i = 0; i < shift->shares->len; i++) {
        const Share *share = &g_array_index(shift->shares, Share, i);
        *number += share->origin->accepted ? share->amount : 0;
        all &= share->origin->accepted;
    }
    return all;
}

static Value accepted_text(const Proposal *proposal)
{
    const char *text = node_string(proposal->literal);
    g_autoptr(GArray) figures = figures_in(text);
    g_autofree double *numbers = g_new(double, figures->len);
    bool all = true;
    for (guint i = 0; i < figures->len; i++)
        numbers[i] = g_array_index(figures, Figure, i).value;
    for (guint i = 0; i < proposal->shifts->len; i++) {
        const Shift *shift = &g_array_index(proposal->shifts, Shift, i);
        all &= add_accepted_shares(shift, &numbers[shift->figure]);
    }
    return all ? value_copy(&proposal->value)
               : (Value){VALUE_STRING, .string = figures_replace(text, numbers)};
}

/* A balance that two changes have moved gets the part of each that is accepted. */
static Value accepted_value(const Proposal *proposal)
{
    if (proposal->shifts->len == 0)
        return value_copy(proposal->origin->accepted ? &proposal->value : &proposal->literal->value);
    if (node_string(proposal->literal))
        return accepted_text(proposal);
    const Shift *shift = &g_array_index(proposal->shifts, Shift, 0);
    double number = shift->from;
    if (add_accepted_shares(shift, &number))
        return value_copy(&proposal->value);
    if (number == shift->from)
        return proposal->literal->value;
    g_autofree char *digits = figure_format(number);
    return number == round(number) ? (Value){VALUE_INT, .integer = (int64_t)number}
                                   : (Value){VALUE_FLOAT, .real = g_ascii_strtod(digits, NULL)};
}

static char *render(const Revision *revision, bool only_accepted)
{
    const char *source = revision->syntax->source;
    g_autoptr(GArray) edits = edits_new();
    for (guint i = 0; i < revision->proposals->len; i++) {
        const Proposal *proposal = revision->proposals->pdata[i];
        Value value = only_accepted ? accepted_value(proposal) : value_copy(&proposal->value);
        edits_add(edits, proposal->literal->span.begin, proposal->literal->span.end,
                  literal_rewrite(source, proposal->literal, &value));
        value_clear(&value);
    }
    return edits_apply(edits, source);
}

char *revision_render(const Revision *revision)
{
    return render(revision, false);
}

char *revision_render_accepted(const Revision *revision)
{
    return render(revision, true);
}
