#include "player/way_out.h"

#include "player/detectors.h"
#include "player/drawing.h"
#include "player/explore/moves.h"
#include "player/explore/spots.h"
#include "player/flow.h"

#define LONG_WAIT "expect({ no_defect \"crash\" }, { settle = 30 })"

/* The share of a frame that a caret or a clock's digits may take. */
#define STILL_SHARE 0.0008

typedef struct Search {
    Player *player;
    int line;
    const Scene *start;
    bool is_out, is_alive;
} Search;

static bool has_same_wording(const Search *search)
{
    g_autoptr(Scene) now = scene_new(session_state(search->player->session));
    g_autofree char *before = scene_wording(search->start), *after = scene_wording(now);
    return g_str_equal(before, after);
}

static bool take_step(Search *search, const char *source)
{
    Player *player = search->player;
    bool missed, can_go_on = flow_try(player->flow, source, search->line, &missed);
    if (outcome_is_clean_quit(session_outcome(player->session))) {
        failure_clear(&player->failure);
        player->exit_was_expected = true;
    }
    g_autoptr(Scene) scene = can_go_on ? scene_new(session_state(player->session)) : NULL;
    search->is_out = !scene || !structures_match(search->start->structure, scene->structure);
    return !search->is_out && !missed;
}

/* The pointer lights things up wherever it goes, so the picture is compared across keys alone. */
static void try_move(Search *search, const Move *move)
{
    bool is_judged = !search->is_alive && !move->uses_pointer;
    g_autoptr(Picture) before = is_judged ? drawing_glance(search->player, 0) : NULL;
    for (guint i = 0; i < move->lines->len && take_step(search, move_line(move, i)->source);)
        i++;
    /* Its menu or question may be too small to make another screen. */
    search->is_out |= move->is_exit && !has_same_wording(search);
    g_autoptr(Picture) after = is_judged && !search->is_out ? drawing_glance(search->player, 0) : NULL;
    search->is_alive |= is_judged && (!before || !after || picture_difference(before, after) > STILL_SHARE);
}

static int likeliest_first(const void *left, const void *right)
{
    const Move *a = *(Move *const *)left, *b = *(Move *const *)right;
    return b->is_exit - a->is_exit ?: b->is_primary - a->is_primary;
}

static void try_all(Search *search)
{
    Player *player = search->player;
    g_autoptr(Dictionary) dictionary = dictionary_load(player->config, NULL);
    g_autoptr(Picture) frame = drawing_glance(player, 0);
    g_autoptr(GArray) spots = spots_find(frame, search->start->window);
    g_autoptr(GRand) luck = g_rand_new_with_seed(0);
    g_autoptr(GPtrArray) moves = moves_list(search->start, &(Means){player->config, dictionary, spots, luck});
    g_ptr_array_sort(moves, likeliest_first);
    for (guint i = 0; i < moves->len && !search->is_out; i++) {
        const Move *move = moves->pdata[i];
        if (!move->is_boundary)
            try_move(search, move);
    }
    if (!search->is_out)
        take_step(search, LONG_WAIT);
}

bool way_out_find(Player *player, const Term *call)
{
    g_autoptr(State) state = state_copy(session_state(player->session));
    g_autoptr(Scene) start = scene_new(state);
    Search search = {player, call->location.line, start};
    try_all(&search);
    if (search.is_out)
        return !player_has_failed(player);
    const char *exit = scene_exit_label(start);
    if (!exit && (search.is_alive || start->has_fields || !has_same_wording(&search)))
        return true;
    g_autofree char *name = scene_name(start, NULL);
    g_autofree char *words =
        exit ? g_strdup_printf("the screen \"%s\" has no way out: neither \"%s\" nor anything else leaves it",
                               name, exit)
             : g_strdup_printf("the screen \"%s\" has no way out: no click or key does anything", name);
    g_autoptr(Defect) defect = defect_new(DEFECT_DEAD_END, name, words);
    detectors_report(player->detectors, defect, call->location);
    return !player_has_failed(player);
}
