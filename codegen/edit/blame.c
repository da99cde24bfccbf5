#include "codegen/edit/blame.h"

#include "codegen/edit/figures.h"
#include "codegen/edit/leads.h"
#include "common/script/syntax_steps.h"

#include <math.h>

enum { RANK_ACTION = 1, RANK_PATH, RANK_LABEL };

static void origin_free(void *element)
{
    Origin *origin = element;
    g_free(origin->summary);
    g_hash_table_unref(origin->targets);
    g_free(origin);
}

static Origin *add_origin(GPtrArray *origins, Origin origin)
{
    origin.targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(origins, g_memdup2(&origin, sizeof origin));
    return origins->pdata[origins->len - 1];
}

/* Takes SUMMARY over. */
static Origin *origin_called(GPtrArray *origins, char *summary, Doubt doubt)
{
    for (guint i = 0; i < origins->len; i++) {
        Origin *origin = origins->pdata[i];
        if (g_strcmp0(origin->summary, summary) == 0) {
            origin->doubt = MAX(origin->doubt, doubt);
            g_free(summary);
            return origin;
        }
    }
    return add_origin(origins, (Origin){summary, .doubt = doubt});
}

static Origin *origin_of_no_effect(GPtrArray *origins, const Proposal *proposal)
{
    return origin_called(origins, g_strdup_printf("%s no longer changes what it did", proposal->action),
                         DOUBT_NO_EFFECT);
}

static Origin *origin_of_whole(GPtrArray *origins, const Proposal *proposal)
{
    if (proposal->doubt == DOUBT_NO_EFFECT)
        return origin_of_no_effect(origins, proposal);
    if (proposal->picture && proposal->doubt == DOUBT_GUESS)
        return origin_called(origins, g_strdup_printf("New art for %s", proposal->action), DOUBT_GUESS);
    if (proposal->picture)
        return origin_called(origins,
                             g_strdup_printf("The picture %s%s",
                                             *proposal->action ? "after " : "at the start", proposal->action),
                             DOUBT_NONE);
    g_autofree char *from = value_format(&proposal->literal->value), *to = value_format(&proposal->value);
    const char *subject = proposal->value.kind == VALUE_STRING ? NULL : proposal->path;
    return origin_called(origins, g_strdup_printf("%s%s%s → %s", subject ?: "", subject ? " " : "", from, to),
                         proposal->doubt);
}

/* "Buy" for click("Buy", { clicks = 2 }). */
static char *target_of(const char *action)
{
    const char *name = strchrnul(action, '"');
    return g_strndup(name, *name ? strcspn(name + 1, "\"") + 1 : 0);
}

static char *describe(const Lead *lead, const Move *move, const Origin *origin, int *rank)
{
    double sign = move->amount < 0 ? -1 : 1;
    g_autofree char *from = figure_format(sign * origin->from), *to = figure_format(sign * origin->to);
    const char *text = node_string(lead->proposal->literal);
    *rank = !move->is_first ? RANK_ACTION : text ? RANK_LABEL : RANK_PATH;
    if (*rank == RANK_LABEL) {
        g_autoptr(GArray) figures = figures_in(text);
        const Figure *figure = &g_array_index(figures, Figure, lead->shift->figure);
        bool is_part = node_call(lead->proposal->literal->parent) == CALL_CONTAINING;
        *rank = figure->end - figure->begin < strlen(text) && !is_part ? RANK_LABEL : 0;
        return g_strdup_printf("%.*s%s → %s%s", (int)figure->begin, text, from, to, text + figure->end);
    }
    bool names_action = *rank == RANK_ACTION && *move->action;
    return g_strdup_printf("%s%s%s %s → %s", names_action ? move->action : "", names_action ? ": " : "",
                           lead->proposal->path ?: text, from, to);
}

static void add_share(const Lead *lead, const Move *move, Origin *origin, double amount)
{
    g_array_append_vals(lead->shift->shares, &(Share){origin, amount, move->step, move->action}, 1);
    g_hash_table_add(origin->targets, target_of(move->action));
    int rank;
    g_autofree char *summary = describe(lead, move, origin, &rank);
    if (!origin->summary || (rank > origin->summary_rank && is_same(fabs(move->amount), origin->to))) {
        g_free(origin->summary);
        origin->summary = g_steal_pointer(&summary);
        origin->summary_rank = rank;
    }
}

static bool mentions_number(const char *action, double number)
{
    g_autoptr(GArray) figures = figures_in(action);
    for (guint i = 0; i < figures->len; i++)
        if (is_same(g_array_index(figures, Figure, i).value, number))
            return true;
    return false;
}

/* By how much ORIGIN would have changed MOVE. One step may buy several. */
static double effect_on(const Origin *origin, const Move *move, bool needs_same_target)
{
    g_autofree char *target = target_of(move->action);
    bool has_target = g_hash_table_contains(origin->targets, target);
    double times = origin->to > 0 ? move->amount / origin->to : 0;
    bool fits = has_target ? is_same(times, round(times))
                           : !needs_same_target &&
                                 (is_same(fabs(times), 1) || mentions_number(move->action, fabs(times)));
    return fits ? round(times) * (origin->to - origin->from) : 0;
}

/* What is left of the lead's difference when known origins have explained what they can, last move first.
 * With SUSPECTS it makes their shares, and lists the other moves there. */
static double explain(const GPtrArray *origins, const Lead *lead, bool needs_same_target, GPtrArray *suspects)
{
    double rest = lead->own;
    for (guint i = lead->shift->moves->len; i-- > lead->first_move;) {
        const Move *move = move_at(lead, i);
        Origin *best = NULL;
        double effect = 0;
        for (guint j = 0; j < origins->len; j++) {
            double other = effect_on(origins->pdata[j], move, needs_same_target);
            if (other * rest > 0 && fabs(other) > fabs(effect) &&
                (fabs(other) < fabs(rest) || is_same(other, rest))) {
                best = origins->pdata[j];
                effect = other;
            }
        }
        rest -= effect;
        if (suspects && best)
            add_share(lead, move, best, effect);
        else if (suspects)
            g_ptr_array_add(suspects, (void *)move);
    }
    return rest;
}

static Origin *origin_of_amount(const GPtrArray *origins, double from, double to)
{
    for (guint i = 0; i < origins->len; i++) {
        Origin *origin = origins->pdata[i];
        if (is_same(origin->from, from) && is_same(origin->to, to))
            return origin;
    }
    return NULL;
}

/* The last move that nothing explains is to blame, with any that are just like it. */
static void blame_move(GPtrArray *origins, const Lead *lead, const GPtrArray *suspects, double rest)
{
    const Move *move = suspects->pdata[0];
    int repeats = 0;
    for (guint i = 0; i < suspects->len; i++) {
        const Move *other = suspects->pdata[i];
        repeats += other->action == move->action && is_same(other->amount, move->amount);
    }
    double sign = move->amount < 0 ? -1 : 1, from = sign * (move->amount - rest / repeats),
           to = sign * move->amount;
    Origin *origin =
        origin_of_amount(origins, from, to)
            ?: add_origin(origins, (Origin){.doubt = lead->proposal->doubt, .from = from, .to = to});
    add_share(lead, move, origin, rest);
}

static void blame_lead(GPtrArray *origins, const Lead *lead)
{
    const Shift *shift = lead->shift;
    Origin *named = is_text(lead) && !lead->source ? origin_of_amount(origins, shift->from, shift->to) : NULL;
    if (!named && lead->is_price)
        named = add_origin(origins,
                           (Origin){.doubt = lead->proposal->doubt, .from = shift->from, .to = shift->to});
    if (named) {
        add_share(lead, &(Move){.amount = shift->to, .is_first = true, .action = ""}, named, lead->own);
        return;
    }
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    double rest = lead->own;
    if (lead->proposal->doubt != DOUBT_NO_EFFECT)
        rest = explain(origins, lead, !is_same(explain(origins, lead, false, NULL), 0), suspects);
    if (is_same(rest, 0))
        return;
    if (suspects->len)
        blame_move(origins, lead, suspects, rest);
    else
        g_array_append_vals(shift->shares, &(Share){origin_of_no_effect(origins, lead->proposal), rest}, 1);
}

/* The plainest evidence comes first, so that it explains the rest. */
static int compare_leads(const void *left, const void *right)
{
    const Lead *a = *(Lead *const *)left, *b = *(Lead *const *)right;
    int size = is_same(fabs(a->own), fabs(b->own)) ? 0 : fabs(a->own) > fabs(b->own) ? 1 : -1;
    int moves = (int)(a->shift->moves->len - a->first_move) - (int)(b->shift->moves->len - b->first_move);
    return (int)a->proposal->doubt - (int)b->proposal->doubt ?: b->is_price - a->is_price ?: size ?: moves ?: is_text(a) - is_text(b);
}

static void blame_wholes(GPtrArray *origins, const Revision *revision)
{
    for (guint i = 0; i < revision->proposals->len; i++) {
        Proposal *proposal = revision->proposals->pdata[i];
        if (proposal->shifts->len == 0)
            proposal->origin = origin_of_whole(origins, proposal);
    }
}

GPtrArray *blame_assign(const GPtrArray *revisions)
{
    GPtrArray *origins = g_ptr_array_new_with_free_func(origin_free);
    for (guint i = 0; i < revisions->len; i++)
        blame_wholes(origins, revisions->pdata[i]);
    g_autoptr(GPtrArray) leads = leads_find(revisions);
    g_ptr_array_sort(leads, compare_leads);
    for (guint i = 0; i < leads->len; i++)
        blame_lead(origins, leads->pdata[i]);
    formulas_join(origins, leads);
    for (guint i = 0; i < leads->len; i++)
        lead_inherit(leads->pdata[i]);
    return origins;
}

bool proposal_is_accepted(const Proposal *proposal)
{
    for (guint i = 0; i < proposal->shifts->len; i++) {
        const GArray *shares = g_array_index(proposal->shifts, Shift, i).shares;
        for (guint j = 0; j < shares->len; j++)
            if (g_array_index(shares, Share, j).origin->accepted)
                return true;
    }
    return proposal->origin && proposal->origin->accepted;
}
