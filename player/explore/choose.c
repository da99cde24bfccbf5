/* In order: a button that goes with the last move, more of what has just worked, something untried here, the
 * way to something untried elsewhere; and when nothing is left, luck, weighted by what has paid off. */
#include "player/explore/choose.h"

#include <math.h>

enum { LONGEST_SPREE = 12, HOPELESS_TRIES = 3, LONGEST_JOURNEY = 12, MOST_VAIN_JOURNEYS = 3, LONG_STAY = 12 };

#define SPREE_CHANCE 0.08
#define FOLLOW_UP_CHANCE 0.3

static Move *find_move(const GPtrArray *moves, const char *key)
{
    for (guint i = 0; moves && i < moves->len; i++) {
        if (g_str_equal(((Move *)moves->pdata[i])->key, key))
            return moves->pdata[i];
    }
    return NULL;
}

typedef double Weigher(const Walk *walk, const Move *move);

static Move *draw_lots(const Walk *walk, const GPtrArray *moves, Weigher *weigh)
{
    Move *chosen = NULL;
    double total = 0;
    for (guint i = 0; i < moves->len; i++) {
        double weight = weigh(walk, moves->pdata[i]);
        total += weight;
        if (weight > 0 && g_rand_double(walk->luck) * total < weight)
            chosen = moves->pdata[i];
    }
    return chosen;
}

/* Limits are found by doing one thing until it stops working: the last coin, a full bag, the top level. */
static Move *choose_repeat(Walk *walk, const GPtrArray *moves)
{
    Move *again = walk->had_effect && walk->last->repeats ? find_move(moves, walk->last->key) : NULL;
    if (!again) {
        walk->repeats_left = 0;
        return NULL;
    }
    if (walk->repeats_left > 0)
        return --walk->repeats_left > 0 ? again : NULL;
    Experience *experience = atlas_experience(walk->atlas, again->key);
    bool deserves_more = again->commits && experience->sprees < 3;
    if (experience->sprees > 0 && !deserves_more && g_rand_double(walk->luck) > SPREE_CHANCE)
        return NULL;
    experience->sprees++;
    walk->repeats_left = LONGEST_SPREE;
    return again;
}

static char *pair_key(const Walk *walk, const Move *move)
{
    return g_strjoin("\n", walk->last->key, move->key, NULL);
}

/* Choose a ware, then buy it. */
static double weigh_follow_up(const Walk *walk, const Move *move)
{
    const Move *last = walk->last;
    if (move->weight < 1 || move->is_exit || !move->repeats || !last->repeats ||
        g_str_equal(move->family, last->family))
        return 0;
    bool is_related = move->group && g_strcmp0(move->group, last->group) == 0 && !move->is_row;
    if (!walk->had_effect && !(is_related && move->commits))
        return 0;
    if (!is_related && !(move->commits && !move->group) && find_move(walk->offered, move->key))
        return 0;
    g_autofree char *pair = pair_key(walk, move);
    bool is_due = screen_tries(walk->screen, pair) == 0 || g_rand_double(walk->luck) < FOLLOW_UP_CHANCE;
    return is_due && atlas_experience(walk->atlas, move->key)->endings < HOPELESS_TRIES
               ? 1 + 50 * move->commits
               : 0;
}

static Move *choose_follow_up(Walk *walk, const GPtrArray *moves)
{
    bool may_follow = walk->stay > 0 && !walk->last->commits && walk->repeats_left == 0;
    Move *move = may_follow ? draw_lots(walk, moves, weigh_follow_up) : NULL;
    g_autofree char *pair = move ? pair_key(walk, move) : NULL;
    if (move)
        screen_count_try(walk->screen, pair);
    return move;
}

/* Leaving comes last, as it may be a long way back. */
static double weigh_untried(const Walk *walk, const Move *move)
{
    const Experience *experience = atlas_experience(walk->atlas, move->key);
    bool is_hopeless =
        experience->endings > 0 || (experience->tries >= HOPELESS_TRIES && experience->effects == 0);
    bool is_new_here = move->weight >= 1 && !is_hopeless && screen_tries(walk->screen, move->key) == 0;
    if (walk->screen->is_rolling)
        return move->is_exit && screen_tries(walk->screen, move->key) == 0;
    if (!move->is_primary || (experience->tries > 0 && !is_new_here))
        return 0;
    return move->weight * (experience->tries ? 0.05 : 1) * (move->is_exit ? 0.01 : 1);
}

static double weigh_by_promise(const Walk *walk, const Move *move)
{
    const Experience *experience = atlas_experience(walk->atlas, move->key);
    double promise = (0.5 + 0.5 * experience->effects + 4 * experience->novelties) / (1 + experience->tries);
    return move->weight * promise * pow(0.1, MIN(experience->endings, 9)) /
           (1 + screen_tries(walk->screen, move->key));
}

/* For each screen, the move that starts the shortest known way there, or NULL. ORDER gets them nearest first.
 */
static Move **first_moves(const Walk *walk, const GPtrArray *moves, GPtrArray *order)
{
    const GPtrArray *screens = walk->atlas->screens;
    Move **first = g_new0(Move *, screens->len);
    g_ptr_array_add(order, walk->screen);
    for (guint next = 0; next < order->len; next++) {
        const Screen *from = order->pdata[next];
        for (guint i = 0; i < from->ways->len; i++) {
            const Way *way = from->ways->pdata[i];
            if (first[way->to] || way->to == walk->screen->number || !way_is_reliable(way))
                continue;
            if ((first[way->to] = next == 0 ? find_move(moves, way->key) : first[from->number]))
                g_ptr_array_add(order, screens->pdata[way->to]);
        }
    }
    return first;
}

static Screen *choose_goal(const Walk *walk, const GPtrArray *reachable)
{
    Screen *quietest = walk->screen;
    for (guint i = 1; i < reachable->len; i++) {
        Screen *screen = reachable->pdata[i];
        if (screen->vain_journeys >= MOST_VAIN_JOURNEYS || screen->is_rolling)
            continue;
        if (screen->untried > 0)
            return screen;
        quietest = screen->moves_made < quietest->moves_made ? screen : quietest;
    }
    if (walk->screen->is_rolling && reachable->len > 1)
        return reachable->pdata[1];
    return walk->stay >= LONG_STAY && quietest != walk->screen ? quietest : NULL;
}

static Move *choose_journey(Walk *walk, const GPtrArray *moves)
{
    g_autoptr(GPtrArray) reachable = g_ptr_array_new();
    g_autofree Move **first = first_moves(walk, moves, reachable);
    if (walk->goal == walk->screen)
        walk->goal->vain_journeys = 0;
    if (walk->goal && (!first[walk->goal->number] || ++walk->journey > LONGEST_JOURNEY))
        walk->goal = NULL;
    if (!walk->goal && walk->screen->untried == 0 && (walk->goal = choose_goal(walk, reachable))) {
        walk->goal->vain_journeys++;
        walk->journey = 0;
    }
    return walk->goal ? first[walk->goal->number] : NULL;
}

Move *choose_move(Walk *walk, const GPtrArray *moves)
{
    walk->screen->untried = 0;
    for (guint i = 0; i < moves->len; i++)
        walk->screen->untried += weigh_untried(walk, moves->pdata[i]) > 0;
    return choose_follow_up(walk, moves)               ?:
           choose_repeat(walk, moves)            ?:
           choose_journey(walk, moves)              ?:
           draw_lots(walk, moves, weigh_untried)    ?:
                                                      draw_lots(walk, moves, weigh_by_promise);
}
