#include "common/script/aim.h"

#include "common/script/cover.h"
#include "common/script/matcher.h"
#include "common/suggest.h"

#include <math.h>

enum { MAX_LISTED = 5, TILE_LEEWAY = 2 };

typedef struct Attempt {
    const Aim *aim;
    const char *prefix;
    GArray *visible;
    char **obstacle;
} Attempt;

G_GNUC_PRINTF(2, 3) static bool blocked(const Attempt *attempt, const char *format, ...)
{
    if (attempt->obstacle && !*attempt->obstacle) {
        va_list arguments;
        va_start(arguments, format);
        *attempt->obstacle = g_strdup_vprintf(format, arguments);
        va_end(arguments);
    }
    return false;
}

static void offer(const char *words, const char *candidate, const char **best, size_t *least)
{
    if (!candidate)
        return;
    size_t longer = MAX(strlen(words), strlen(candidate));
    bool is_part =
        MIN(strlen(words), strlen(candidate)) > 2 && (strstr(candidate, words) || strstr(words, candidate));
    size_t distance = MIN(edit_distance(words, candidate), longer);
    if (distance < *least && (is_part || 2 * distance <= longer)) {
        *best = candidate;
        *least = distance;
    }
}

char *things_closest(const GArray *things, const char *words, bool ids, const Secrets *secrets)
{
    const char *best = NULL;
    size_t least = SIZE_MAX;
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        offer(words, thing->label, &best, &least);
        offer(words, ids ? thing->id : NULL, &best, &least);
    }
    g_autofree char *hidden = best ? secrets_hide_parts(secrets, best) : NULL;
    return hidden ? lua_quote(hidden) : NULL;
}

static char *list_things(const Attempt *attempt, const GArray *things, bool with_places)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(things->len, MAX_LISTED); i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        const char *name = with_places ? thing->id ?: thing->label : thing->label ?: thing->id;
        g_autofree char *hidden = secrets_hide_parts(attempt->aim->view.secrets, name ?: "the picture");
        g_autofree char *quoted = lua_quote(hidden);
        g_string_append_printf(list, "%s%s", i ? ", " : "", quoted);
        if (with_places)
            g_string_append_printf(list, " at (%d, %d)", thing->place.x, thing->place.y);
    }
    if (things->len > MAX_LISTED)
        g_string_append_printf(list, " and %u more", things->len - MAX_LISTED);
    return g_string_free(list, false);
}

static void explain_missing(const Attempt *attempt, const char *words)
{
    g_autofree char *closest = things_closest(attempt->visible, words, true, attempt->aim->view.secrets);
    g_autofree char *others = list_things(attempt, attempt->visible, false);
    if (closest)
        blocked(attempt, "is not there; the closest is %s", closest);
    else if (*others)
        blocked(attempt, "is not there; the game shows %s", others);
    else
        blocked(attempt, "is not there; the game shows no text or widget at all");
}

static Place window_place(const Attempt *attempt, int window)
{
    g_autofree char *path = g_strdup_printf("%s" PATH_WINDOW "%d", attempt->prefix, window);
    const Value *size = state_get(attempt->aim->view.state, path);
    bool is_open = size->kind == VALUE_PLACES && size->count > 0;
    return (Place){0, 0, is_open ? size->places->w : 0, is_open ? size->places->h : 0, (int16_t)window};
}

static guint identity_of(const Thing *thing)
{
    return thing->id ? g_str_hash(thing->id) : 0;
}

static void keep_only(GArray *things, guint index)
{
    g_array_remove_range(things, index + 1, things->len - index - 1);
    g_array_remove_range(things, 0, index);
}

/* Pointing at something may bring up its twin, such as a tooltip with the same words. */
static void keep_previous(const Attempt *attempt, GArray *things)
{
    const Spot *previous = attempt->aim->previous;
    guint same = 0, count = 0;
    for (guint i = 0; previous && i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        if (identity_of(thing) == previous->identity &&
            (thing->id || place_contains(thing->place, previous->window, previous->x, previous->y))) {
            same = i;
            count++;
        }
    }
    if (count == 1)
        keep_only(things, same);
}

static void keep_nth(const Attempt *attempt, GArray *things, int n)
{
    if ((guint)n <= things->len) {
        keep_only(things, (guint)n - 1);
        return;
    }
    blocked(attempt, "is not there: number %d is wanted, of only %u", n, things->len);
    g_array_set_size(things, 0);
}

static void keep_nearest(const Attempt *attempt, GArray *things)
{
    keep_previous(attempt, things);
    guint nearest = 0;
    float least = INFINITY;
    for (guint i = 0; i < things->len; i++) {
        Place place = g_array_index(things, Thing, i).place, window = window_place(attempt, place.window);
        float distance = hypotf(place_centre_x(place) - place_centre_x(window),
                                place_centre_y(place) - place_centre_y(window));
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    if (things->len > 0)
        keep_only(things, nearest);
}

static GArray *find_pictures(const Attempt *attempt, const Term *target)
{
    const Aim *aim = attempt->aim;
    GArray *things = g_array_new(false, false, sizeof(Thing));
    g_autoptr(GArray) places =
        aim->frame ? picture_find(aim->frame, aim->needle, term_number(target, "tolerance", 0)) : NULL;
    for (guint i = 0; places && i < places->len; i++) {
        Thing thing = {THING_TEXT, .place = g_array_index(places, Place, i), .enabled = true};
        g_array_append_val(things, thing);
    }
    if (things->len == 0)
        blocked(attempt,
                aim->frame ? "is nowhere in the frame" : "is not there: the game has drawn no frame");
    return things;
}

typedef struct Wording {
    const Term *matcher;
    const View *view;
} Wording;

static bool is_worded(const Thing *thing, const void *user)
{
    const Wording *wording = user;
    return thing->label && matcher_accepts_text(wording->matcher, thing->label, wording->view);
}

static GArray *find_worded(const Attempt *attempt, const Term *target)
{
    const View *view = &attempt->aim->view;
    g_autofree char *name = target->call == CALL_NONE ? view_expand(view, target->value.string) : NULL;
    GArray *things = name ? things_named(view->state, attempt->prefix, name)
                          : things_where(view->state, attempt->prefix, is_worded, &(Wording){target, view});
    if (things->len == 0 && attempt->obstacle)
        explain_missing(attempt, name ?: matcher_words(target));
    return things;
}

static GArray *find_all(const Attempt *attempt, const Term *target)
{
    if (target->call == CALL_PICTURE)
        return find_pictures(attempt, target);
    if (target->call != CALL_NTH && target->call != CALL_NEAREST)
        return find_worded(attempt, target);
    GArray *things = find_all(attempt, term_field(target, "target"));
    if (target->call == CALL_NTH)
        keep_nth(attempt, things, term_int(target, "n", 1));
    else
        keep_nearest(attempt, things);
    return things;
}

static bool narrow_to_one(const Attempt *attempt, GArray *things)
{
    if (attempt->aim->nth)
        keep_nth(attempt, things, attempt->aim->nth);
    keep_previous(attempt, things);
    if (things->len <= 1)
        return things->len == 1;
    g_autofree char *list = list_things(attempt, things, true);
    return blocked(attempt, "is ambiguous: it could be %s; choose with an id, nth(...) or nearest(...)",
                   list);
}

/* A text is as usable as the widget that it is written on. */
static bool is_enabled(const Attempt *attempt, const Thing *thing)
{
    const Thing *widget = NULL;
    for (guint i = 0; thing->kind == THING_TEXT && i < attempt->visible->len; i++) {
        const Thing *other = &g_array_index(attempt->visible, Thing, i);
        if (other->kind == THING_WIDGET && place_encloses(other->place, thing->place) &&
            (!widget || other->place.depth > widget->place.depth))
            widget = other;
    }
    return (widget ?: thing)->enabled;
}

static bool aim_at_gap(const Attempt *attempt, const Thing *thing, Spot *spot)
{
    Place area = place_intersection(thing->place, window_place(attempt, thing->place.window)), gap;
    bool through = attempt->aim->reaches_through;
    if (area.w == 0)
        return blocked(attempt, "is outside the window");
    if (!cover_find_gap(attempt->visible, thing, through, area, &gap))
        return blocked(attempt, "is covered by \"%s\"",
                       cover_at(attempt->visible, thing, through, (float)area.x, (float)area.y)->id);
    spot->x = floorf(place_centre_x(gap));
    spot->y = floorf(place_centre_y(gap));
    spot->leeway = (float)MIN(gap.w, gap.h) / 4;
    return true;
}

static float share_of(int start, int size, double share)
{
    return (float)start + (float)MIN(round(share * size), size - 1);
}

static bool aim_within(const Attempt *attempt, const Thing *thing, Spot *spot)
{
    const Term *target = attempt->aim->target;
    spot->x = share_of(thing->place.x, thing->place.w, term_number(target, "x", 0));
    spot->y = share_of(thing->place.y, thing->place.h, term_number(target, "y", 0));
    const Thing *cover = cover_at(attempt->visible, thing, attempt->aim->reaches_through, spot->x, spot->y);
    return !cover || blocked(attempt, "is covered by \"%s\"", cover->id);
}

static bool aim_at_thing(const Attempt *attempt, Spot *spot)
{
    const Term *target = attempt->aim->target;
    bool is_point = target->call == CALL_WITHIN || target->call == CALL_BESIDE;
    g_autoptr(GArray) things = find_all(attempt, is_point ? term_field(target, "target") : target);
    if (!narrow_to_one(attempt, things))
        return false;
    const Thing *thing = &g_array_index(things, Thing, 0);
    *spot = (Spot){thing->place.window, .identity = identity_of(thing),
                   .is_in_world = thing->kind == THING_ENTITY};
    if (target->call == CALL_BESIDE) {
        spot->x = place_centre_x(thing->place) + (float)term_number(target, "x", 0);
        spot->y = place_centre_y(thing->place) + (float)term_number(target, "y", 0);
        return true;
    }
    if (!attempt->aim->reaches_through && !is_enabled(attempt, thing))
        return blocked(attempt, "is disabled");
    return is_point ? aim_within(attempt, thing, spot) : aim_at_gap(attempt, thing, spot);
}

/* A widget that spans the whole map may be the map itself, so only smaller ones count as covering it. */
static bool aim_at_tile(const Attempt *attempt, Spot *spot)
{
    const Aim *aim = attempt->aim;
    g_autofree char *path = g_strconcat(attempt->prefix, PATH_TILES "rect", NULL);
    const Value *map = state_get(aim->view.state, path);
    if (map->kind != VALUE_PLACES || map->count == 0)
        return blocked(attempt, "is not there: the game publishes no map");
    *spot = (Spot){map->places->window, .leeway = TILE_LEEWAY, .is_in_world = true};
    if (!point_of_tile(aim->view.state, attempt->prefix, term_int(aim->target, "column", 0),
                       term_int(aim->target, "row", 0), &spot->x, &spot->y))
        return blocked(attempt, "is outside the visible part of the map");
    for (guint i = 0; i < attempt->visible->len; i++) {
        const Thing *thing = &g_array_index(attempt->visible, Thing, i);
        if (thing->kind == THING_WIDGET && place_contains(thing->place, spot->window, spot->x, spot->y) &&
            !place_encloses(thing->place, *map->places))
            return blocked(attempt, "is covered by \"%s\"", thing->id);
    }
    return true;
}

bool aim_resolve(const Aim *aim, Spot *spot, char **obstacle)
{
    const Term *target = aim->target;
    Attempt attempt = {aim, process_prefix(aim->view.client), .obstacle = obstacle};
    if (target->call == CALL_AT) {
        *spot = (Spot){term_int(target, "window", 0), (float)term_number(target, "x", 0),
                       (float)term_number(target, "y", 0)};
        return window_place(&attempt, spot->window).w > 0 || blocked(&attempt, "is in no open window");
    }
    g_autoptr(GArray) visible = attempt.visible = things_visible(aim->view.state, attempt.prefix);
    return target->call == CALL_TILE ? aim_at_tile(&attempt, spot) : aim_at_thing(&attempt, spot);
}
