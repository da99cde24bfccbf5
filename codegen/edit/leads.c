#include "codegen/edit/leads.h"

#include "codegen/edit/figures.h"
#include "codegen/edit/locate.h"

static bool is_balance(const Lead *lead)
{
    return move_at(lead, 0)->is_first;
}

static bool follows_the_same(const Lead *a, const Lead *b)
{
    if (a->shift->figure != b->shift->figure || a->proposal->client != b->proposal->client ||
        !is_balance(a) || !is_balance(b))
        return false;
    if (a->proposal->path || b->proposal->path)
        return g_strcmp0(a->proposal->path, b->proposal->path) == 0;
    g_autoptr(GRegex) like = figures_pattern(node_string(a->proposal->literal), true);
    return g_regex_match(like, node_string(b->proposal->literal), 0, NULL);
}

/* Whether LEAD only repeats the number of OTHER, whose past is better known. */
static bool echoes(const Lead *lead, const Lead *other)
{
    return lead->shift->from == other->shift->from && lead->shift->to == other->shift->to &&
           !is_text(other) && other->shift->moves->len > 1 &&
           (is_text(lead) || (is_balance(lead) && lead->shift->moves->len == 1));
}

/* The last step after which the number was as a check that still holds has it; -1 if there is none. */
static int step_known_right(const Lead *lead)
{
    const Node *previous = locate_previous(lead->revision, lead->proposal->literal);
    if (!previous || revision_find(lead->revision, previous))
        return -1;
    g_autoptr(GArray) figures = figures_in(node_string(previous) ?: "");
    double number = is_text(lead) && (guint)lead->shift->figure < figures->len
                        ? g_array_index(figures, Figure, lead->shift->figure).value
                    : value_is_number(&previous->value) ? value_number(&previous->value)
                                                        : NAN;
    for (guint i = lead->shift->moves->len; i-- > 0;)
        if (is_same(move_at(lead, i)->after, number))
            return move_at(lead, i)->step;
    return -1;
}

static void trace_back(Lead *lead, const GPtrArray *leads)
{
    const Lead *earlier = NULL;
    for (guint i = 0; i < leads->len; i++) {
        const Lead *other = leads->pdata[i];
        if (echoes(lead, other)) {
            lead->source = other;
            return;
        }
        if (other->proposal->step < lead->proposal->step && follows_the_same(lead, other) &&
            (!earlier || other->proposal->step > earlier->proposal->step))
            earlier = other;
    }
    int known = step_known_right(lead);
    lead->source = earlier && earlier->proposal->step > known ? earlier : NULL;
    known = lead->source ? earlier->proposal->step : known;
    while (lead->first_move < lead->shift->moves->len && move_at(lead, lead->first_move)->step <= known)
        lead->first_move++;
    lead->own =
        lead->shift->to - lead->shift->from - (lead->source ? earlier->shift->to - earlier->shift->from : 0);
}

void lead_inherit(Lead *lead)
{
    if (!lead->source || lead->has_inherited)
        return;
    lead->has_inherited = true;
    lead_inherit((Lead *)lead->source);
    const GArray *shares = lead->source->shift->shares;
    g_array_append_vals(lead->shift->shares, shares->data, shares->len);
}

bool leads_show_payment(const GPtrArray *leads, const Revision *revision, int step, double amount)
{
    for (guint i = 0; i < leads->len; i++) {
        const Lead *lead = leads->pdata[i];
        for (guint j = 0; lead->revision == revision && !lead->is_price && j < lead->shift->moves->len; j++)
            if (move_at(lead, j)->step == step && is_same(fabs(move_at(lead, j)->amount), amount))
                return true;
    }
    return false;
}

/* Whether OTHER moved by what LABEL said just before. */
static bool is_moved_by(const Lead *other, const Lead *label)
{
    guint shown = 0;
    for (guint i = 1; i < other->shift->moves->len; i++) {
        const Move *move = move_at(other, i);
        while (shown < label->shift->moves->len && move_at(label, shown)->step < move->step)
            shown++;
        if (shown > 0 && is_same(fabs(move->amount), move_at(label, shown - 1)->after))
            return true;
    }
    return false;
}

static bool is_price(const Lead *lead, const GPtrArray *leads)
{
    bool is_paid = false;
    for (guint i = 0; is_text(lead) && lead->proposal->doubt != DOUBT_NO_EFFECT && i < leads->len; i++) {
        const Lead *other = leads->pdata[i];
        if (echoes(lead, other))
            return false;
        is_paid |= is_balance(other) && !follows_the_same(lead, other) && is_moved_by(other, lead);
    }
    return is_paid;
}

static GPtrArray *leads_of(const Revision *revision)
{
    GPtrArray *leads = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < revision->proposals->len; i++) {
        const Proposal *proposal = revision->proposals->pdata[i];
        for (guint j = 0; j < proposal->shifts->len; j++) {
            Lead lead = {revision, proposal, &g_array_index(proposal->shifts, Shift, j)};
            g_ptr_array_add(leads, g_memdup2(&lead, sizeof lead));
        }
    }
    for (guint i = 0; i < leads->len; i++) {
        Lead *lead = leads->pdata[i];
        lead->is_price = is_price(lead, leads);
        if (lead->is_price)
            lead->own = lead->shift->to - lead->shift->from;
        else
            trace_back(lead, leads);
    }
    return leads;
}

GPtrArray *leads_find(const GPtrArray *revisions)
{
    GPtrArray *leads = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < revisions->len; i++)
        g_ptr_array_extend_and_steal(leads, leads_of(revisions->pdata[i]));
    return leads;
}
