#include "player/layout.h"

#include "common/script/cover.h"
#include "common/sorting.h"

#define STANDING_NS (400 * NS_PER_MS)
#define JUST_NOW (-1)

typedef struct Sign {
    char *path;
    int64_t since_ns;
    bool has_moved;
    bool is_standing;
} Sign;

struct Layout {
    GTree *signs; /* path -> Sign */
    int64_t next_look_ns;
};

typedef struct Judgement {
    Layout *layout;
    const State *state;
    int64_t now_ns;
    DefectHandler *report;
    void *user;
    const Sign *sign; /* that others are compared with */
} Judgement;

Layout *layout_new(void)
{
    Layout *layout = g_new0(Layout, 1);
    layout->signs = g_tree_new_full(compare_string_keys, NULL, g_free, g_free);
    return layout;
}

void layout_free(Layout *layout)
{
    g_tree_unref(layout->signs);
    g_free(layout);
}

static bool has_shifted(const Value *before, const Value *now)
{
    return before->count == now->count &&
           (before->places->x != now->places->x || before->places->y != now->places->y);
}

void layout_on_change(Layout *layout, const Event *change)
{
    const char *path = change->change.path;
    if (!g_str_has_prefix(path, PATH_TEXT) && !g_str_has_prefix(path, PATH_CUT_TEXT))
        return;
    if (change->change.value->kind != VALUE_PLACES) {
        g_tree_remove(layout->signs, path);
        return;
    }
    Sign *sign = g_tree_lookup(layout->signs, path);
    if (sign) {
        /* One jump is a new layout; a second before it has come to rest is motion. */
        sign->has_moved |= !sign->is_standing && has_shifted(change->change.before, change->change.value);
    } else {
        sign = g_new0(Sign, 1);
        g_tree_insert(layout->signs, sign->path = g_strdup(path), sign);
    }
    sign->since_ns = JUST_NOW;
    sign->is_standing = false;
    layout->next_look_ns = 0;
}

static const char *text_of(const Sign *sign)
{
    return strchr(sign->path, ':') + 1;
}

static bool is_in_world(const State *state, const Sign *sign, Place place)
{
    g_autoptr(GArray) things = things_visible(state, "");
    for (const Thing *thing = (Thing *)things->data; thing < (Thing *)things->data + things->len; thing++) {
        if (thing->kind == THING_ENTITY && g_strcmp0(thing->label, text_of(sign)) == 0)
            return true;
        if (thing->kind == THING_WIDGET && place_encloses(thing->place, place))
            return false;
    }
    const Value *map = state_get(state, PATH_TILES "rect");
    return map->kind == VALUE_PLACES && place_encloses(*map->places, place);
}

static void report(const Judgement *judgement, DefectKind kind, const char *subject, char *words)
{
    g_autoptr(Defect) defect = defect_new(kind, subject, words);
    judgement->report(defect, judgement->user);
    g_free(words);
}

/* A line's box is taller than its letters, so lines that are set tight overlap a little. */
static bool collide(Place a, Place b)
{
    Place both = place_intersection(a, b);
    int height = MIN(a.h, b.h);
    return a.depth != DEPTH_VEILED && b.depth != DEPTH_VEILED && both.h * 10 >= height * 6 &&
           both.w >= height && MAX(a.h, b.h) < 3 * height;
}

static gboolean compare_with(void *path, void *data, void *user)
{
    const Judgement *judgement = user;
    const Sign *sign = judgement->sign, *other = data;
    const char *text = text_of(sign), *other_text = text_of(other);
    /* A text over its own beginning is a highlight, or is being typed out. */
    if (!other->is_standing || other->has_moved || !g_str_has_prefix(path, PATH_TEXT) ||
        g_str_has_prefix(text, other_text) || g_str_has_prefix(other_text, text))
        return false;
    const Value *mine = state_get(judgement->state, sign->path), *theirs = state_get(judgement->state, path);
    for (const Place *a = mine->places; a < mine->places + mine->count; a++) {
        for (const Place *b = theirs->places; b < theirs->places + theirs->count; b++) {
            if (!collide(*a, *b) || is_in_world(judgement->state, sign, *a) ||
                is_in_world(judgement->state, other, *b))
                continue;
            bool is_first = strcmp(text, other_text) < 0;
            const char *first = is_first ? text : other_text, *second = is_first ? other_text : text;
            g_autofree char *subject = g_strjoin(OVERLAP_JOINT, first, second, NULL);
            report(judgement, DEFECT_OVERLAP, subject,
                   g_strdup_printf("\"%s\" and \"%s\" are drawn over each other", first, second));
            return false;
        }
    }
    return false;
}

static gboolean judge_sign(void *path, void *data, void *user)
{
    Judgement *judgement = user;
    Sign *sign = data;
    if (sign->is_standing || sign->has_moved)
        return false;
    if (sign->since_ns == JUST_NOW)
        sign->since_ns = judgement->now_ns;
    if (judgement->now_ns < sign->since_ns + STANDING_NS) {
        judgement->layout->next_look_ns = MIN(judgement->layout->next_look_ns, sign->since_ns + STANDING_NS);
        return false;
    }
    sign->is_standing = true;
    judgement->sign = sign;
    if (g_str_has_prefix(path, PATH_TEXT))
        g_tree_foreach(judgement->layout->signs, compare_with, judgement);
    else if (!is_in_world(judgement->state, sign, *state_get(judgement->state, path)->places))
        report(judgement, DEFECT_CUT_OFF, text_of(sign),
               g_strdup_printf("\"%s\" runs out of the window", text_of(sign)));
    return false;
}

void layout_judge(Layout *layout, const State *state, int64_t now_ns, DefectHandler *handler, void *user)
{
    if (now_ns < layout->next_look_ns)
        return;
    layout->next_look_ns = NEVER_NS;
    g_tree_foreach(layout->signs, judge_sign, &(Judgement){layout, state, now_ns, handler, user});
}
