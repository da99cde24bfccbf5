#include "player/explore/scene.h"

#include "common/script/cover.h"
#include "player/defect.h"

#define WIDGET_TOKEN "widget:"

enum { LEAST_LIST_ROWS = 6, FEW_WIDGETS = 2, LONGEST_NAME = 40, MATCHING_PERCENT = 60 };

const Value *scene_member(const Scene *scene, const Thing *thing, const char *member)
{
    if (thing->kind != THING_WIDGET)
        return &value_absent;
    g_autofree char *path = g_strconcat(PATH_WIDGET, thing->id, ".", member, NULL);
    return state_get(scene->state, path);
}

bool scene_is_field(const Scene *scene, const Thing *thing)
{
    return scene_member(scene, thing, "text")->kind || scene_member(scene, thing, "secret")->kind;
}

bool scene_can_reach(const Scene *scene, const Thing *thing)
{
    return thing->place.w > 0 && cover_find_gap(scene->things, thing, false, thing->place, &(Place){0});
}

static bool is_wordy(const Thing *thing)
{
    int letters = 0;
    for (const char *at = thing->label ?: ""; *at; at = g_utf8_next_char(at))
        letters += g_unichar_isalpha(g_utf8_get_char(at));
    return letters >= 2;
}

static bool is_list_row(const Scene *scene, const Thing *thing)
{
    int rows = 0;
    FOR_THINGS (other, scene) {
        if (thing->kind == THING_TEXT)
            rows +=
                other->place.x == thing->place.x && other->place.h == thing->place.h && thing->place.w > 0;
        else if (other != thing && place_encloses(other->place, thing->place) &&
                 other->place.depth < thing->place.depth && scene_member(scene, other, "scroll")->kind)
            return true;
    }
    return rows >= LEAST_LIST_ROWS;
}

/* A text that is clearly taller than most; or the first, on a screen with hardly any widgets. */
static const Thing *find_heading(const Scene *scene)
{
    const Thing *tallest = NULL, *first = NULL;
    int widgets = 0, texts = 0, smaller = 0;
    FOR_THINGS (thing, scene) {
        widgets += thing->kind == THING_WIDGET;
        if (thing->kind != THING_TEXT || !is_wordy(thing))
            continue;
        first = first ?: thing;
        tallest = !tallest || thing->place.h > tallest->place.h ? thing : tallest;
    }
    FOR_THINGS (thing, scene) {
        texts += thing->kind == THING_TEXT;
        smaller += tallest && thing->kind == THING_TEXT && thing->place.h * 7 <= tallest->place.h * 5;
    }
    return smaller * 2 >= texts && smaller ? tallest : widgets <= FEW_WIDGETS ? first : NULL;
}

/* NULL if THING is no part of a structure. */
static char *token_of(const Scene *scene, const Thing *thing, const Thing *heading)
{
    if (thing->kind == THING_WIDGET) {
        g_autofree char *id = text_mask_numbers(thing->id);
        return is_list_row(scene, thing) ? NULL : g_strconcat(WIDGET_TOKEN, id, NULL);
    }
    if (thing->kind == THING_ENTITY || !is_wordy(thing) || (scene->has_widgets && thing != heading))
        return NULL;
    if (thing != heading && is_list_row(scene, thing))
        return g_strdup_printf("list at %d", thing->place.x);
    return text_mask_numbers(thing->label);
}

Scene *scene_new(const State *state)
{
    const Value *window = state_get(state, PATH_WINDOW "0");
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){state, things_visible(state, ""),
                     window->kind == VALUE_PLACES ? *window->places : (Place){0, 0, 1, 1},
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    FOR_THINGS (thing, scene) {
        scene->has_widgets |= thing->kind == THING_WIDGET;
        scene->has_fields |= scene_is_field(scene, thing);
    }
    const Thing *heading = find_heading(scene);
    FOR_THINGS (thing, scene) {
        char *token = token_of(scene, thing, heading);
        if (token)
            g_hash_table_add(scene->structure, token);
    }
    return scene;
}

void scene_free(Scene *scene)
{
    g_array_unref(scene->things);
    g_hash_table_unref(scene->structure);
    g_free(scene);
}

/* Messages and tooltips come and go among texts, so those need only be mostly the same. */
bool structures_match(GHashTable *a, GHashTable *b)
{
    guint shared = 0;
    bool has_widgets = false;
    GHashTableIter tokens;
    g_hash_table_iter_init(&tokens, a);
    for (void *token; g_hash_table_iter_next(&tokens, &token, NULL);) {
        shared += g_hash_table_contains(b, token);
        has_widgets |= g_str_has_prefix(token, WIDGET_TOKEN);
    }
    guint all = g_hash_table_size(a) + g_hash_table_size(b) - shared;
    return shared * 100 >= all * (has_widgets ? 100 : MATCHING_PERCENT);
}

bool scene_sets_apart(const Scene *scene, const Thing *thing, GHashTable *other)
{
    g_autofree char *token = token_of(scene, thing, find_heading(scene));
    return token && !(other && g_hash_table_contains(other, token));
}

bool label_is_exit(const char *label)
{
    static GRegex *exit;
    return label && text_has_pattern(
                        &exit,
                        "(?i)^\\W*(esc\\w*\\W+)?(press \\w+ to )?((go )?back|close|cancel|exit|quit|leave|"
                        "resume|return|done|(main )?menu)( to [\\w ]+| game)?\\W*$",
                        label);
}

const char *scene_exit_label(const Scene *scene)
{
    FOR_THINGS (thing, scene) {
        if (label_is_exit(thing->label))
            return thing->label;
    }
    return NULL;
}

char *scene_name(const Scene *scene, GHashTable *before)
{
    const Thing *heading = find_heading(scene);
    const Thing *best = heading && scene_sets_apart(scene, heading, before) ? heading : NULL;
    FOR_THINGS (thing, scene) {
        if (!best && scene_sets_apart(scene, thing, before))
            best = thing;
    }
    best = best ?: heading;
    if (!best)
        return g_strdup("");
    if (best->id)
        return g_strndup(best->id, strcspn(best->id, "."));
    return g_utf8_substring(best->label, 0, MIN(g_utf8_strlen(best->label, -1), LONGEST_NAME));
}

char *scene_wording(const Scene *scene)
{
    g_autoptr(GString) wording = g_string_new(NULL);
    FOR_THINGS (thing, scene)
        g_string_append_printf(wording, "%s\n", thing->label ?: "");
    return text_mask_numbers(wording->str);
}

char *scene_target(const Scene *scene, const Thing *thing)
{
    if (thing->kind == THING_WIDGET || !thing->label)
        return lua_quote(thing->id);
    int equals = 0, number = 0;
    FOR_THINGS (other, scene) {
        equals += g_strcmp0(other->label, thing->label) == 0;
        number = other == thing ? equals : number;
    }
    g_autofree char *label = lua_quote(thing->label);
    if (thing->kind == THING_ENTITY)
        return g_strdup_printf("nearest %s", label);
    return equals > 1 ? g_strdup_printf("nth(%s, %d)", label, number) : g_steal_pointer(&label);
}
