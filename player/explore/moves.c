#include "player/explore/moves.h"

#include "common/script/cover.h"
#include "common/script/gm_policy.h"
#include "player/defect.h"

#define WAIT "expect({ no_defect \"crash\" }, { settle = %d })"

enum { LONGEST_CAPTION = 48, MENU_ITEMS = 8, PRIMARY_SPOTS = 24, WALK_SECONDS = 6, IDLE_SECONDS = 12 };

/* clang-format off */
static const char *const common_keys[] = {"Escape", "Return", "Space", "Tab", "Up", "Down", "Left", "Right", NULL};
static const char *const rare_keys[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V",
    "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "F1", "F2", "F3", "F4", "F5", "F6", "F7",
    "F8", "F9", "F10", "F11", "F12", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown", NULL};
static const char *const held_keys[] = {"Up", "Down", "Left", "Right", "W", "A", "S", "D", NULL};
/* clang-format on */

typedef struct Listing {
    GPtrArray *moves;
    const Scene *scene;
    const Means *means;
    bool has_denied;
} Listing;

static void line_clear(void *data)
{
    Line *line = data;
    g_free(line->source);
    g_free(line->tame);
    g_free(line->typed);
}

Move *move_new(const char *key, const char *family, double weight)
{
    Move *move = g_atomic_rc_box_new0(Move);
    *move = (Move){g_strdup(key), g_strdup(family), .lines = g_array_new(false, false, sizeof(Line)),
                   .weight = weight};
    g_array_set_clear_func(move->lines, line_clear);
    return move;
}

Move *move_ref(Move *move)
{
    return g_atomic_rc_box_acquire(move);
}

static void move_clear(void *data)
{
    Move *move = data;
    g_free(move->key);
    g_free(move->family);
    g_free(move->group);
    g_array_unref(move->lines);
}

void move_unref(void *move)
{
    g_atomic_rc_box_release_full(move, move_clear);
}

Line *move_add_line(Move *move, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Line line = {g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(move->lines, line);
    return &g_array_index(move->lines, Line, move->lines->len - 1);
}

void move_add_call(Move *move, const char *verb, const char *argument)
{
    move_add_line(move, *argument == '"' ? "%s %s" : "%s(%s)", verb, argument);
}

Move *move_of_source(const char *source)
{
    Move *move = move_new(source, source, 1);
    move_add_line(move, "%s", source);
    return move;
}

static bool words_are_denied(const Config *config, const char *text)
{
    g_autofree char *words = words_of(text ?: "");
    for (char **denied = config->denied; *denied; denied++) {
        g_autofree char *phrase = words_of(*denied);
        if (phrase[1] && strstr(words, phrase))
            return true;
    }
    return false;
}

/* A debug panel's button is taken for the command that it is named after. */
bool thing_is_denied(const Config *config, const Thing *thing)
{
    g_autofree char *command = g_strdelimit(g_ascii_strdown(thing->label ?: "", -1), " ", '_');
    const char *id = thing->id ?: "";
    return words_are_denied(config, thing->label) || words_are_denied(config, id) ||
           gm_rule(config, command, false, NULL) != GM_ALLOWED ||
           gm_rule(config, strrchr(id, '.') ? strrchr(id, '.') + 1 : id, false, NULL) != GM_ALLOWED;
}

bool scene_has_denied(const Config *config, const Scene *scene)
{
    FOR_THINGS (thing, scene) {
        if (thing_is_denied(config, thing))
            return true;
    }
    return false;
}

/* Return and Space set off whatever is chosen, which may be denied. */
static bool key_is_denied(const Listing *listing, const char *key)
{
    const Config *config = listing->means->config;
    bool confirms = g_str_equal(key, "Return") || g_str_equal(key, "Space");
    return (confirms && listing->has_denied) || words_are_denied(config, key) ||
           g_ascii_strcasecmp(key, config->console_open ?: "") == 0;
}

/* A button is larger than its caption. */
static bool point_is_denied(const Listing *listing, int x, int y)
{
    FOR_THINGS (thing, listing->scene) {
        Place area = thing->place;
        int margin = thing->kind == THING_TEXT ? 3 * area.h : 0;
        area = (Place){area.x - margin, area.y - margin, area.w + 2 * margin, area.h + 2 * margin};
        if (listing->has_denied && place_contains(area, 0, (float)x, (float)y) &&
            thing_is_denied(listing->means->config, thing))
            return true;
    }
    return false;
}

static Move *add(Listing *listing, const char *verb, const char *what, const char *family, double weight)
{
    g_autofree char *key = g_strjoin(" ", verb, what, NULL), *kin = g_strjoin(" ", verb, family, NULL);
    Move *move = move_new(key, kin, weight);
    move->uses_pointer =
        !g_str_equal(verb, "press") && !g_str_equal(verb, "hold") && !g_str_equal(verb, "wait");
    g_ptr_array_add(listing->moves, move);
    return move;
}

/* shop.item.apple and shop.item.ham are of one family, as are slot1 and slot2. */
static char *family_of(const Thing *thing)
{
    char *family = text_mask_numbers(thing->kind == THING_WIDGET ? thing->id : thing->label ?: thing->id);
    if (thing->kind == THING_WIDGET && strchr(family, '.') != strrchr(family, '.'))
        *strrchr(family, '.') = '\0';
    return family;
}

static bool is_slot(const Thing *thing)
{
    return thing->kind == THING_WIDGET && g_ascii_isdigit(thing->id[strlen(thing->id) - 1]);
}

static bool is_usable(const Listing *listing, const Thing *thing)
{
    return thing->enabled && scene_can_reach(listing->scene, thing) &&
           !(listing->has_denied && thing_is_denied(listing->means->config, thing));
}

/* To another of its kind, or to a place that has no caption or is as square as it is. */
static void add_drags(Listing *listing, const Thing *thing, const char *target, const char *name)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_THINGS (other, listing->scene) {
        bool is_alike = abs(other->place.w - thing->place.w) * 4 < thing->place.w &&
                        abs(other->place.h - thing->place.h) * 4 < thing->place.h;
        if (other == thing || other->kind != THING_WIDGET || !is_alike || !is_usable(listing, other))
            continue;
        g_autofree char *family = family_of(other), *to = scene_target(listing->scene, other);
        g_autofree char *what = g_strjoin(" ", name, family, other->label ? "full" : "empty", NULL);
        if (!g_hash_table_add(seen, g_strdup(what)))
            continue;
        Move *move = add(listing, "drag", what, family, 0.5);
        move_add_line(move, "drag(%s, %s)", target, to);
        move->is_primary = true;
    }
}

static void add_scrolls(Listing *listing, const char *target, const char *name, double weight)
{
    static const int notches[] = {-10, -40, 40};
    for (size_t i = 0; i < G_N_ELEMENTS(notches); i++) {
        g_autofree char *what = g_strdup_printf("%s %d", name, notches[i]);
        Move *move = add(listing, "scroll", what, name, weight);
        move_add_line(move, "scroll(%s, %d)", target, notches[i]);
        move->is_primary = weight >= 1;
    }
}

/* A slot is new with each thing in it. A text stays the same when its numbers change. */
static char *name_of(const Thing *thing, const char *target, const char *family)
{
    if (is_slot(thing) && strlen(thing->label ?: "") > 0)
        return g_strjoin(" ", target, thing->label, NULL);
    if (thing->kind == THING_TEXT && !g_str_has_prefix(target, "nth"))
        return g_strdup_printf("%s %d", family, strchr(family, '#') ? thing->place.y : 0);
    return g_strdup(target);
}

static bool label_commits(const char *label)
{
    static GRegex *verbs;
    return label &&
           text_has_pattern(
               &verbs,
               "(?i)^\\W*(buy|sell|use|equip|eat|drink|drop|upgrade|craft|learn|repair|take|give|"
               "apply|select|choose|confirm|accept|ok|load|delete|remove|open|build|hire)\\b.{0,12}$",
               label);
}

static void add_thing(Listing *listing, const Thing *thing)
{
    const Scene *scene = listing->scene;
    g_autofree char *target = scene_target(scene, thing), *family = family_of(thing);
    g_autofree char *name = name_of(thing, target, family);
    if (scene_member(scene, thing, "scroll")->kind) {
        add_scrolls(listing, target, name, 1);
        return;
    }
    bool is_prose =
        thing->kind == THING_TEXT && (scene->has_widgets || strlen(thing->label) > LONGEST_CAPTION);
    bool is_blank = (is_slot(thing) && !thing->label) || scene_is_field(scene, thing);
    Move *click = add(listing, "click", is_prose ? family : name, family,
                      is_prose   ? 0.02
                      : is_blank ? 0.2
                                 : 2);
    move_add_call(click, "click", target);
    click->is_primary = !is_prose;
    click->is_exit = label_is_exit(thing->label);
    click->repeats = thing->kind != THING_ENTITY;
    click->is_row = thing->kind == THING_WIDGET && !g_str_equal(family, thing->id);
    click->commits = label_commits(thing->label);
    click->group = thing->id ? g_strndup(thing->id, strcspn(thing->id, "._")) : NULL;
    if (thing->kind == THING_ENTITY)
        move_add_line(click, WAIT, WALK_SECONDS);
    if (is_prose || is_blank)
        return;
    move_add_line(add(listing, "right-click", name, family, 0.15), "click(%s, { button = \"right\" })",
                  target);
    move_add_line(add(listing, "double-click", name, family, 0.1), "click(%s, { clicks = 2 })", target);
    move_add_call(add(listing, "hover", name, family, 0.1), "hover", target);
    if (is_slot(thing))
        add_drags(listing, thing, target, thing->label);
}

/* As in "Press I", "[I]", "(I)" or "I: inventory". */
static bool is_mentioned(const Listing *listing, const char *key)
{
    FOR_THINGS (thing, listing->scene) {
        const char *label = thing->label ?: "";
        for (const char *at = label; (at = strcasestr(at, key)); at++) {
            char before = at == label ? ' ' : at[-1], after = at[strlen(key)];
            bool is_alone = strchr(" [(<'/", before) && strchr(" ])>:'/.,", after);
            if (is_alone && (before != ' ' || strchr("]):", after ?: ' ') || !g_ascii_isdigit(*key) ||
                             strcasestr(label, "press")))
                return true;
        }
    }
    return false;
}

static void add_keys(Listing *listing, const char *const *keys, double weight)
{
    for (const char *const *key = keys; *key; key++) {
        if (key_is_denied(listing, *key))
            continue;
        bool is_hinted = is_mentioned(listing, *key);
        g_autofree char *what = g_strconcat(*key, is_hinted ? " as hinted" : "", NULL);
        Move *move = add(listing, "press", what, *key, is_hinted ? 2 : weight);
        move_add_line(move, "press \"%s\"", *key);
        move->is_primary = is_hinted || keys == common_keys || !listing->scene->has_widgets;
        move->is_exit = g_str_equal(*key, "Escape");
        move->repeats = true;
    }
}

static void add_keyboard(Listing *listing)
{
    const Scene *scene = listing->scene;
    add_keys(listing, common_keys, scene->has_widgets ? 0.3 : 1);
    add_keys(listing, rare_keys, scene->has_widgets ? 0.04 : 0.2);
    for (const char *const *key = held_keys; *key; key++) {
        if (!key_is_denied(listing, *key))
            move_add_line(add(listing, "hold", *key, *key, 0.2), "hold(\"%s\", 2)", *key);
    }
    for (guint item = 1; !scene->has_widgets && item <= MIN(scene->things->len ?: 4, MENU_ITEMS); item++) {
        if (key_is_denied(listing, "Return") || key_is_denied(listing, "Down"))
            break;
        g_autofree char *what = g_strdup_printf("item %u", item);
        Move *move = add(listing, "press", what, what, 0.8);
        move_add_line(move, item == 1 ? "press \"Down\"" : "press(\"Down\", { times = %u })", item);
        move_add_line(move, "press \"Return\"");
    }
}

static bool is_on_thing(const Scene *scene, Place spot)
{
    FOR_THINGS (thing, scene) {
        if (place_encloses(thing->place, spot))
            return true;
    }
    return false;
}

static void add_spots(Listing *listing)
{
    const Scene *scene = listing->scene;
    const GArray *spots = listing->means->spots;
    for (guint i = 0; spots && i < spots->len; i++) {
        Place spot = g_array_index(spots, Place, i);
        if (is_on_thing(scene, spot) || point_is_denied(listing, spot.x, spot.y))
            continue;
        g_autofree char *target = g_strdup_printf("at(%d, %d)", spot.x, spot.y);
        double weight = scene->has_widgets ? 0.02 : i < PRIMARY_SPOTS ? 0.4 : 0.2;
        move_add_call(add(listing, "click", target, target, weight), "click", target);
    }
    g_autofree char *centre = g_strdup_printf("at(%d, %d)", scene->window.w / 2, scene->window.h / 2);
    if (!scene->has_widgets)
        add_scrolls(listing, centre, centre, 0.2);
}

static Place random_point(const Listing *listing, Place area)
{
    GRand *luck = listing->means->luck;
    int x = area.x + g_rand_int_range(luck, 0, MAX(area.w, 1));
    return (Place){x, area.y + g_rand_int_range(luck, 0, MAX(area.h, 1))};
}

static void add_roaming(Listing *listing)
{
    const Scene *scene = listing->scene;
    const Value *map = state_get(scene->state, PATH_TILES "rect");
    Place point = random_point(listing, map->kind == VALUE_PLACES ? *map->places : scene->window);
    Place to = random_point(listing, scene->window);
    int column, row;
    move_add_line(add(listing, "wait", "", "", 0.5), WAIT, IDLE_SECONDS);
    if (point_is_denied(listing, point.x, point.y) || point_is_denied(listing, to.x, to.y))
        return;
    if (tile_at_point(scene->state, "", (float)point.x, (float)point.y, &column, &row)) {
        Move *walk = add(listing, "click", "a tile", "a tile", 3);
        move_add_line(walk, "click(tile(%d, %d))", column, row);
        move_add_line(walk, WAIT, WALK_SECONDS / 2);
    } else if (!scene->has_widgets) {
        move_add_line(add(listing, "click", "anywhere", "anywhere", 2), "click(at(%d, %d))", point.x,
                      point.y);
        move_add_line(add(listing, "drag", "anywhere", "anywhere", 0.5), "drag(at(%d, %d), at(%d, %d))",
                      point.x, point.y, to.x, to.y);
    }
}

GPtrArray *moves_list(const Scene *scene, const Means *means)
{
    Listing listing = {g_ptr_array_new_with_free_func(move_unref), scene, means,
                       scene_has_denied(means->config, scene)};
    if (means->dictionary)
        forms_add_moves(listing.moves, scene, means);
    FOR_THINGS (thing, scene) {
        if (is_usable(&listing, thing))
            add_thing(&listing, thing);
    }
    add_keyboard(&listing);
    add_spots(&listing);
    add_roaming(&listing);
    return listing.moves;
}

Move *move_at_random(const Scene *scene, const Means *means)
{
    enum { COMMON = G_N_ELEMENTS(common_keys) - 1, RARE = G_N_ELEMENTS(rare_keys) - 1 };
    Listing listing = {NULL, scene, means, scene_has_denied(means->config, scene)};
    Place point = random_point(&listing, scene->window);
    int number = g_rand_int_range(means->luck, 0, COMMON + RARE);
    const char *key = number < COMMON ? common_keys[number] : rare_keys[number - COMMON];
    bool clicks = g_rand_boolean(means->luck);
    g_autofree char *source = clicks ? g_strdup_printf("click(at(%d, %d))", point.x, point.y)
                                     : g_strdup_printf("press \"%s\"", key);
    if (clicks ? point_is_denied(&listing, point.x, point.y) : key_is_denied(&listing, key))
        return move_of_source("hover(at(0, 0))");
    return move_of_source(source);
}
