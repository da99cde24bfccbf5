/* A price that depends on a level changes at every level, by other amounts, and is yet one change of the
 * game. */
#include "codegen/edit/figures.h"
#include "codegen/edit/leads.h"

static Share *share_at(const Lead *lead, guint index)
{
    return &g_array_index(lead->shift->shares, Share, index);
}

static Origin *root_of(GHashTable *parents, Origin *origin)
{
    for (Origin *parent; (parent = g_hash_table_lookup(parents, origin));)
        origin = parent;
    return origin;
}

/* The lowest amount names them all. */
static void join(GHashTable *parents, Origin *a, Origin *b)
{
    bool are_alike = a->doubt == DOUBT_NONE && b->doubt == DOUBT_NONE && !is_same(a->from, b->from);
    a = root_of(parents, a);
    b = root_of(parents, b);
    if (are_alike && a != b)
        g_hash_table_insert(parents, a->from > b->from ? a : b, a->from > b->from ? b : a);
}

/* The action that paid one price has brought up PRICE as the next. One that only chose another ware has not.
 */
static void join_with_last_price(GHashTable *parents, const GPtrArray *origins, const GPtrArray *leads,
                                 const Lead *price)
{
    const Move *move = move_at(price, price->shift->moves->len - 1);
    double paid = move->after - move->amount;
    if (move->is_first || !leads_show_payment(leads, price->revision, move->step, paid))
        return;
    for (guint i = 0; i < origins->len; i++)
        if (is_same(((Origin *)origins->pdata[i])->to, paid))
            join(parents, origins->pdata[i], share_at(price, 0)->origin);
}

/* The same action twice in a row took other amounts even before the change. */
static void join_repeated(GHashTable *parents, const Lead *lead)
{
    const Lead *earlier = lead->source;
    for (guint i = 0; earlier && i < lead->shift->shares->len; i++) {
        for (guint j = 0; j < earlier->shift->shares->len; j++) {
            const Share *share = share_at(lead, i), *before = share_at(earlier, j);
            if (before->step > 0 && share->step == before->step + 1 && share->action == before->action)
                join(parents, share->origin, before->origin);
        }
    }
}

static int compare_amounts(const void *left, const void *right)
{
    const Origin *a = *(Origin *const *)left, *b = *(Origin *const *)right;
    return (a->from > b->from) - (a->from < b->from);
}

static void absorb(Origin *root, const Origin *origin)
{
    g_autofree char *summary = root->summary, *from = figure_format(origin->from),
                    *to = figure_format(origin->to);
    root->summary = g_strdup_printf("%s, %s → %s", summary, from, to);
}

void formulas_join(GPtrArray *origins, const GPtrArray *leads)
{
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < leads->len; i++) {
        const Lead *lead = leads->pdata[i];
        if (lead->is_price)
            join_with_last_price(parents, origins, leads, lead);
        else
            join_repeated(parents, lead);
    }
    for (guint i = 0; i < leads->len; i++)
        for (guint j = 0; j < ((Lead *)leads->pdata[i])->shift->shares->len; j++)
            share_at(leads->pdata[i], j)->origin = root_of(parents, share_at(leads->pdata[i], j)->origin);
    g_ptr_array_sort(origins, compare_amounts);
    for (guint i = 0; i < origins->len; i++)
        if (g_hash_table_contains(parents, origins->pdata[i]))
            absorb(root_of(parents, origins->pdata[i]), origins->pdata[i]);
    for (guint i = origins->len; i-- > 0;)
        if (g_hash_table_contains(parents, origins->pdata[i]))
            g_ptr_array_remove_index(origins, i);
}
