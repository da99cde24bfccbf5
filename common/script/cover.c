#include "common/script/cover.h"

#include "common/script/view.h"

typedef struct Search {
    const GArray *things;
    const Thing *target;
    bool reaches_through;
    bool avoids_children;
} Search;

Place place_intersection(Place a, Place b)
{
    int64_t right = MIN((int64_t)a.x + a.w, (int64_t)b.x + b.w);
    int64_t bottom = MIN((int64_t)a.y + a.h, (int64_t)b.y + b.h);
    Place both = {MAX(a.x, b.x), MAX(a.y, b.y), .window = a.window, .depth = a.depth};
    if (a.window == b.window && right > both.x && bottom > both.y) {
        both.w = (int32_t)(right - both.x);
        both.h = (int32_t)(bottom - both.y);
    }
    return both;
}

bool place_encloses(Place outer, Place inner)
{
    Place both = place_intersection(outer, inner);
    return both.w == inner.w && both.h == inner.h;
}

static bool lies_over(const Search *search, const Thing *thing)
{
    const Thing *target = search->target;
    if (target->kind == THING_TEXT || thing->kind == THING_TEXT || thing->place.depth <= target->place.depth)
        return false;
    if (search->reaches_through && place_encloses(target->place, thing->place) &&
        !place_encloses(thing->place, target->place))
        return false;
    return search->avoids_children || thing->kind != target->kind || !path_is_within(thing->id, target->id);
}

static const Thing *topmost_cover(const Search *search, float x, float y)
{
    const Thing *top = NULL;
    for (guint i = 0; i < search->things->len; i++) {
        const Thing *thing = &g_array_index(search->things, Thing, i);
        if (place_contains(thing->place, search->target->place.window, x, y) && lies_over(search, thing) &&
            (!top || thing->place.depth > top->place.depth))
            top = thing;
    }
    return top;
}

const Thing *cover_at(const GArray *things, const Thing *target, bool reaches_through, float x, float y)
{
    return topmost_cover(&(Search){things, target, reaches_through}, x, y);
}

static void add_piece(GArray *pieces, Place whole, int64_t x, int64_t y, int64_t right, int64_t bottom)
{
    Place piece = {(int32_t)x, (int32_t)y, (int32_t)(right - x), (int32_t)(bottom - y), whole.window};
    if (piece.w > 0 && piece.h > 0)
        g_array_append_val(pieces, piece);
}

/* Replaces each of PIECES that COVER overlaps by what is left above, below and beside it. */
static void cut_away(GArray *pieces, Place cover)
{
    for (guint i = pieces->len; i-- > 0;) {
        Place whole = g_array_index(pieces, Place, i), hole = place_intersection(whole, cover);
        if (hole.w == 0)
            continue;
        int64_t right = (int64_t)whole.x + whole.w, bottom = (int64_t)whole.y + whole.h;
        int64_t hole_right = (int64_t)hole.x + hole.w, hole_bottom = (int64_t)hole.y + hole.h;
        g_array_remove_index(pieces, i);
        add_piece(pieces, whole, whole.x, whole.y, right, hole.y);
        add_piece(pieces, whole, whole.x, hole_bottom, right, bottom);
        add_piece(pieces, whole, whole.x, hole.y, hole.x, hole_bottom);
        add_piece(pieces, whole, hole_right, hole.y, right, hole_bottom);
    }
}

static bool find_gap(const Search *search, Place area, Place *gap)
{
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Place));
    g_array_append_val(pieces, area);
    for (guint i = 0; i < search->things->len; i++) {
        const Thing *thing = &g_array_index(search->things, Thing, i);
        if (lies_over(search, thing))
            cut_away(pieces, thing->place);
    }
    *gap = (Place){0};
    for (guint i = 0; i < pieces->len; i++) {
        Place piece = g_array_index(pieces, Place, i);
        if (MIN(piece.w, piece.h) > MIN(gap->w, gap->h))
            *gap = piece;
    }
    return gap->w > 0;
}

bool cover_find_gap(const GArray *things, const Thing *target, bool reaches_through, Place area, Place *gap)
{
    Search search = {things, target, reaches_through, .avoids_children = true};
    *gap = area;
    if (!topmost_cover(&search, place_centre_x(area), place_centre_y(area)) || find_gap(&search, area, gap))
        return true;
    search.avoids_children = false;
    return find_gap(&search, area, gap);
}
