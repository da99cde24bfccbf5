/* The ways to write an action, best first. Proving moves on to the next when one does not do. */
#include "codegen/stages.h"
#include "common/script/target.h"

#include <SDL_mouse.h>
#include <math.h>

enum {

    CAPTION_REACH_X = 100, /* how far from its caption a click on a button may land */
    CAPTION_REACH_Y = 14,
    LANDMARK_REACH = 120,
    LANDMARKS = 2,
    LONG_LABEL = 60,
};

typedef struct Aim {
    const State *state;
    const State *unhovered; /* its texts, less those that came up under the pointer; may be NULL */
    const char *prefix;
    int window;
    float x, y;
    bool exact; /* the very point matters, as on a slider */
    bool scrolls;
    GPtrArray *targets;
    char *widget;
} Aim;

static void offer(Aim *aim, char *target)
{
    if (g_ptr_array_find_with_equal_func(aim->targets, target, g_str_equal, NULL))
        g_free(target);
    else
        g_ptr_array_add(aim->targets, target);
}

static bool same_place(Place a, Place b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool is_nearest(const Aim *aim, const GArray *equals, const Thing *thing)
{
    g_autofree char *path = g_strdup_printf("%s" PATH_WINDOW "%d", aim->prefix, aim->window);
    const Value *window = state_get(aim->state, path);
    if (window->kind != VALUE_PLACES)
        return false;
    float x = place_centre_x(*window->places), y = place_centre_y(*window->places);
    float own = hypotf(place_centre_x(thing->place) - x, place_centre_y(thing->place) - y);
    for (guint i = 0; i < equals->len; i++) {
        Place other = g_array_index(equals, Thing, i).place;
        if (hypotf(place_centre_x(other) - x, place_centre_y(other) - y) < own)
            return false;
    }
    return true;
}

/* Adds THING's names to NAMES: its label if that is unique, its id, then its label among equals. */
static void list_names(const Aim *aim, const Thing *thing, GPtrArray *names)
{
    g_autoptr(GArray) equals = thing->label ? things_named(aim->state, aim->prefix, thing->label) : NULL;
    guint position = 0;
    for (guint i = 0; equals && i < equals->len; i++)
        if (same_place(g_array_index(equals, Thing, i).place, thing->place))
            position = i + 1;
    g_autofree char *label = position ? lua_quote(thing->label) : NULL;
    bool is_entity = thing->kind == THING_ENTITY;
    /* An entity with a number in its id is one of many, and the number seldom lasts. */
    bool id_is_serial = is_entity && strpbrk(thing->id, "0123456789");
    if (label && equals->len == 1 && !(thing->id && strlen(thing->label) > LONG_LABEL))
        g_ptr_array_add(names, g_strdup(label));
    if (label && id_is_serial && is_nearest(aim, equals, thing))
        g_ptr_array_add(names, g_strconcat("nearest ", label, NULL));
    if (thing->id)
        g_ptr_array_add(names, lua_quote(thing->id));
    if (label && is_entity)
        g_ptr_array_add(names, g_strconcat("nearest ", label, NULL));
    if (label && equals->len > 1)
        g_ptr_array_add(names, g_strdup_printf("nth(%s, %u)", label, position));
}

static void offer_thing(Aim *aim, const Thing *thing)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    list_names(aim, thing, names);
    for (guint i = 0; i < names->len && !aim->exact; i++)
        offer(aim, g_strdup(names->pdata[i]));
    if (thing->kind != THING_WIDGET || names->len == 0)
        return;
    g_autofree char *across = number_format((aim->x - (float)thing->place.x) / (float)thing->place.w, 3);
    g_autofree char *down = number_format((aim->y - (float)thing->place.y) / (float)thing->place.h, 3);
    offer(aim, g_strdup_printf("within(%s, %s, %s)", (char *)names->pdata[0], across, down));
}

static float gap(float point, int start, int length)
{
    return MAX(MAX((float)start - point, point - (float)(start + length)), 0);
}

/* The closest text that is no further than REACH_X and REACH_Y. */
static const Thing *closest_text(const Aim *aim, const GArray *things, float reach_x, float reach_y)
{
    const Thing *closest = NULL;
    float least = INFINITY;
    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        float dx = gap(aim->x, thing->place.x, thing->place.w),
              dy = gap(aim->y, thing->place.y, thing->place.h);
        /* A caption is beside its button or under its icon; what lies diagonally is a neighbour's. */
        float distance = hypotf(dx / reach_x, dy / reach_y) + (float)(dx > 0 && dy > 0);
        if (thing->kind == THING_TEXT && thing->place.window == aim->window && thing->place.w > 0 &&
            dx <= reach_x && dy <= reach_y && distance < least) {
            closest = thing;
            least = distance;
        }
    }
    return closest;
}

static void offer_beside(Aim *aim, const Thing *landmark)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    list_names(aim, landmark, names);
    if (names->len)
        offer(aim, g_strdup_printf("beside(%s, %ld, %ld)", (char *)names->pdata[0],
                                   lroundf(aim->x - place_centre_x(landmark->place)),
                                   lroundf(aim->y - place_centre_y(landmark->place))));
}

static void offer_texts(Aim *aim)
{
    g_autoptr(GArray) things = things_visible(aim->state, aim->prefix);
    const Thing *caption = closest_text(aim, things, CAPTION_REACH_X, CAPTION_REACH_Y);
    if (caption && !aim->exact)
        offer_thing(aim, caption);
    /* The closest text may be a field's contents, which another seed changes, so the next is offered too. */
    for (int i = 0; i < LANDMARKS; i++) {
        const Thing *landmark = closest_text(aim, things, LANDMARK_REACH, LANDMARK_REACH / 3.0F);
        if (!landmark)
            return;
        offer_beside(aim, landmark);
        g_array_remove_index(things, (guint)(landmark - (Thing *)things->data));
    }
}

/* A replay looks for its target before it moves the pointer there, when no tooltip is up yet. */
static void offer_lasting_texts(Aim *aim)
{
    Aim unhovered = *aim;
    unhovered.state = aim->unhovered;
    g_autoptr(GArray) under = things_at(aim->state, aim->prefix, aim->window, aim->x, aim->y);
    g_autoptr(GArray) before =
        unhovered.state ? things_at(unhovered.state, aim->prefix, aim->window, aim->x, aim->y) : NULL;
    /* What the tester clicked right on may have come by itself while the pointer waited there. */
    bool came_meanwhile = !before || (under->len > 0 && before->len == 0);
    offer_texts(came_meanwhile ? aim : &unhovered);
}

static const Thing *thing_aimed_at(const Aim *aim, const GArray *under)
{
    for (guint i = 0; aim->scrolls && i < under->len; i++) {
        const Thing *thing = &g_array_index(under, Thing, i);
        g_autofree char *path = g_strconcat(aim->prefix, PATH_WIDGET, thing->id ?: "", ".scroll", NULL);
        if (state_get(aim->state, path)->kind != VALUE_ABSENT)
            return thing;
    }
    return under->len && g_array_index(under, Thing, 0).kind != THING_TEXT ? &g_array_index(under, Thing, 0)
                                                                           : NULL;
}

static void aim_clear(Aim *aim)
{
    g_clear_pointer(&aim->targets, g_ptr_array_unref);
    g_free(aim->widget);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Aim, aim_clear)

static void list_targets(Aim *aim)
{
    aim->targets = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) under = things_at(aim->state, aim->prefix, aim->window, aim->x, aim->y);
    const Thing *thing = thing_aimed_at(aim, under);
    int column, row;
    if (thing)
        offer_thing(aim, thing);
    else if (tile_at_point(aim->state, aim->prefix, aim->x, aim->y, &column, &row))
        offer(aim, g_strdup_printf("tile(%d, %d)", column, row));
    else
        offer_lasting_texts(aim);
    if (thing && thing->kind == THING_WIDGET)
        aim->widget = g_strdup(thing->id);
    /* Where an entity stood says nothing about where it will be. */
    if (!thing || thing->kind != THING_ENTITY || aim->targets->len == 0)
        offer(aim, aim->window ? g_strdup_printf("at(%d, %d, %d)", (int)aim->x, (int)aim->y, aim->window)
                               : g_strdup_printf("at(%d, %d)", (int)aim->x, (int)aim->y));
}

static void add_option(GString *options, const char *name, char *value)
{
    g_string_append_printf(options, "%s%s = %s", options->len ? ", " : "", name, value);
    g_free(value);
}

static char *seconds_held(const Action *action, const Timeline *timeline)
{
    int64_t held_ns =
        timeline_time_ns(timeline, action->last_tick) - timeline_time_ns(timeline, action->first_tick);
    return number_format((double)held_ns / NS_PER_SECOND, 2);
}

static GString *options_of(const Action *action, const Timeline *timeline)
{
    static const char *const buttons[] = {[SDL_BUTTON_MIDDLE] = "middle",
                                          [SDL_BUTTON_RIGHT] = "right",
                                          [SDL_BUTTON_X1] = "x1",
                                          [SDL_BUTTON_X2] = "x2"};
    GString *options = g_string_new(NULL);
    bool uses_button =
        action->kind == ACTION_CLICK || action->kind == ACTION_HOLD_CLICK || action->kind == ACTION_DRAG;
    if (uses_button && action->button > SDL_BUTTON_LEFT && action->button <= SDL_BUTTON_X2)
        add_option(options, "button", lua_quote(buttons[action->button]));
    if ((uses_button || action->kind == ACTION_SCROLL) && action->keys)
        add_option(options, "with", lua_quote(action->keys));
    if (action->count > 1 && (action->kind == ACTION_CLICK || action->kind == ACTION_PRESS))
        add_option(options, uses_button ? "clicks" : "times", g_strdup_printf("%d", action->count));
    if (action->kind == ACTION_HOLD_CLICK)
        add_option(options, "seconds", seconds_held(action, timeline));
    if (action->kind == ACTION_SCROLL && action->sideways != 0)
        add_option(options, "sideways", number_format(action->sideways, 4));
    if (action->replace)
        add_option(options, "replace", g_strdup("true"));
    return options;
}

/* SECOND may be NULL. */
static void add_call(DraftStep *step, const char *verb, const char *first, const char *second,
                     const GString *options)
{
    GString *call = g_string_new(verb);
    if (*first == '"' && !second && options->len == 0) {
        g_string_append_printf(call, " %s", first);
    } else {
        g_string_append_printf(call, "(%s%s%s", first, second ? ", " : "", second ?: "");
        g_string_append_printf(call, options->len ? ", { %s })" : "%s)", options->str);
    }
    g_ptr_array_add(step->forms, g_string_free(call, FALSE));
}

static void add_drags(DraftStep *step, const Aim *from, const GString *options)
{
    g_auto(Aim) to = {from->state, NULL, from->prefix, from->window, step->action->to_x, step->action->to_y};
    list_targets(&to);
    /* Within one widget it is a slider, and the points are all that matters. */
    bool slides = g_str_equal(from->targets->pdata[0], to.targets->pdata[0]);
    g_auto(Aim) exact_from = {from->state, from->unhovered, from->prefix, from->window,
                              from->x,     from->y,         .exact = true};
    g_auto(Aim) exact_to = {to.state, NULL, to.prefix, to.window, to.x, to.y, .exact = true};
    list_targets(&exact_from);
    list_targets(&exact_to);
    if (!slides)
        add_call(step, "drag", from->targets->pdata[0], to.targets->pdata[0], options);
    if (!slides && from->widget && to.widget) {
        g_autofree char *from_id = lua_quote(from->widget), *to_id = lua_quote(to.widget);
        add_call(step, "drag", from_id, to_id, options);
    }
    for (guint i = 0; i < MAX(exact_from.targets->len, exact_to.targets->len); i++)
        add_call(step, "drag", exact_from.targets->pdata[MIN(i, exact_from.targets->len - 1)],
                 exact_to.targets->pdata[MIN(i, exact_to.targets->len - 1)], options);
}

static void add_pointing(DraftStep *step, const char *verb, const Timeline *timeline, const State *state,
                         const GString *options)
{
    const Action *action = step->action;
    g_autoptr(State) unhovered = unhovered_texts(action, timeline, state);
    g_auto(Aim) aim = {state,
                       unhovered,
                       draft_step_prefix(step),
                       action->window,
                       action->x,
                       action->y,
                       .scrolls = action->kind == ACTION_SCROLL};
    list_targets(&aim);
    step->widget = g_strdup(aim.widget);
    step->points = true;
    g_autofree char *amount = aim.scrolls ? number_format(action->amount, 4) : NULL;
    if (action->kind == ACTION_DRAG)
        add_drags(step, &aim, options);
    for (guint i = 0; action->kind != ACTION_DRAG && i < aim.targets->len; i++)
        add_call(step, verb, aim.targets->pdata[i], amount, options);
}

void forms_list(DraftStep *step, const Timeline *timeline, const State *state)
{
    static const struct {
        const char *verb;
        bool points;
    } verbs[] = {
        [ACTION_CLICK] = {"click", true},
        [ACTION_HOLD_CLICK] = {"click", true},
        [ACTION_DRAG] = {"drag", true},
        [ACTION_HOVER] = {"hover", true},
        [ACTION_SCROLL] = {"scroll", true},
        [ACTION_TAP] = {"tap", true},
        [ACTION_TYPE] = {"type_text"},
        [ACTION_SECRET] = {"secret"},
        [ACTION_PRESS] = {"press"},
        [ACTION_HOLD] = {"hold"},
        [ACTION_RESIZE] = {"resize"},
        [ACTION_CLOSE] = {"close_window"},
        [ACTION_GM] = {"gm"},
        [ACTION_GM_FUNCTION] = {"gm_function"},
        [ACTION_PLAY] = {"play"},
    };
    const Action *action = step->action;
    ActionKind kind = step->is_play ? ACTION_PLAY : action->kind;
    g_autoptr(GString) options = step->is_play ? g_string_new(NULL) : options_of(action, timeline);
    if (verbs[kind].points) {
        add_pointing(step, verbs[kind].verb, timeline, state, options);
        return;
    }
    const char *words = step->side_name ?: action->keys ?: action->text;
    g_autofree char *first = kind == ACTION_RESIZE ? g_strdup_printf("%d, %d", (int)action->x, (int)action->y)
                             : kind == ACTION_CLOSE ? g_strdup("")
                                                    : lua_quote(words);
    g_autofree char *second = kind == ACTION_HOLD ? seconds_held(action, timeline) : NULL;
    /* A game may time its repeats itself, and then erases another number of characters. */
    if (action->key_repeat && !step->is_play) {
        g_autoptr(GString) repeating = g_string_new(options->str);
        add_option(repeating, "key_repeat", g_strdup("true"));
        add_call(step, verbs[kind].verb, first, second, repeating);
    }
    add_call(step, verbs[kind].verb, first, second, options);
}
