#include "common/script/target.h"

#include <math.h>

#define RECT_SUFFIX ".rect"

typedef struct Scene {
    const State *state;
    const char *prefix;
    GArray *things;
    const char *label; /* all that is wanted, or NULL */
} Scene;

static void thing_clear(void *element)
{
    Thing *thing = element;
    g_free(thing->id);
    g_free(thing->label);
}

static GArray *things_new(void)
{
    GArray *things = g_array_new(false, false, sizeof(Thing));
    g_array_set_clear_func(things, thing_clear);
    return things;
}

static const Value *scene_get(const Scene *scene, const char *kind, const char *id, const char *field)
{
    g_autofree char *path = g_strconcat(scene->prefix, kind, id, field, NULL);
    return state_get(scene->state, path);
}

static bool is_false(const Value *value)
{
    return value->kind == VALUE_BOOL && !value->integer;
}

static bool has_area(const Value *rect)
{
    return rect->kind == VALUE_PLACES && rect->count > 0 && rect->places->w > 0 && rect->places->h > 0;
}

char *text_normalise(const char *text)
{
    GString *plain = g_string_new(NULL);
    bool owes_space = false;
    for (; *text; text++) {
        if (g_ascii_isspace(*text)) {
            owes_space = plain->len > 0;
            continue;
        }
        if (owes_space)
            g_string_append_c(plain, ' ');
        g_string_append_c(plain, *text);
        owes_space = false;
    }
    return g_string_free(plain, false);
}

char *text_with_holes(const char *text)
{
    GString *holed = g_string_new(NULL);
    while (*text) {
        size_t digits = strspn(text, "0123456789");
        g_string_append_c(holed, digits ? HOLE[0] : *text);
        text += MAX(digits, 1);
    }
    return g_string_free(holed, FALSE);
}

static void add_by_id(Scene *scene, ThingKind kind, const char *id)
{
    const char *root = kind == THING_WIDGET ? PATH_WIDGET : PATH_ENTITY;
    const Value *written = scene_get(scene, root, id, ".label");
    g_autofree char *label =
        written->kind == VALUE_STRING && *written->string ? text_normalise(written->string) : NULL;
    if (scene->label && g_strcmp0(label, scene->label) != 0)
        return;
    const Value *rect = scene_get(scene, root, id, RECT_SUFFIX);
    if (!has_area(rect) || is_false(scene_get(scene, root, id, ".visible")))
        return;
    Thing thing = {
        .kind = kind,
        .id = g_strdup(id),
        .label = g_steal_pointer(&label),
        .place = *rect->places,
        .enabled = !is_false(scene_get(scene, root, id, ".enabled")),
    };
    g_array_append_val(scene->things, thing);
}

static void add_by_rect_path(Scene *scene, ThingKind kind, const char *id_and_suffix)
{
    if (!g_str_has_suffix(id_and_suffix, RECT_SUFFIX))
        return;
    g_autofree char *id = g_strndup(id_and_suffix, strlen(id_and_suffix) - strlen(RECT_SUFFIX));
    add_by_id(scene, kind, id);
}

static void add_text(Scene *scene, const char *text, const Value *value)
{
    if (scene->label && !g_str_equal(text, scene->label))
        return;
    for (uint32_t i = 0; i < value->count; i++) {
        Thing thing = {THING_TEXT, .label = g_strdup(text), .place = value->places[i], .enabled = true};
        g_array_append_val(scene->things, thing);
    }
}

static void add_path(const char *path, const Value *value, void *user)
{
    Scene *scene = user;
    if (!g_str_has_prefix(path, scene->prefix))
        return;
    path += strlen(scene->prefix);
    if (g_str_has_prefix(path, PATH_TEXT))
        add_text(scene, path + strlen(PATH_TEXT), value);
    else if (g_str_has_prefix(path, PATH_WIDGET))
        add_by_rect_path(scene, THING_WIDGET, path + strlen(PATH_WIDGET));
    else if (g_str_has_prefix(path, PATH_ENTITY))
        add_by_rect_path(scene, THING_ENTITY, path + strlen(PATH_ENTITY));
}

bool place_contains(Place place, int window, float x, float y)
{
    return place.window == window && x >= place.x && y >= place.y && x < (double)place.x + place.w &&
           y < (double)place.y + place.h;
}

/* An entity's name usually floats just outside it. */
static bool is_caption_of(const Thing *text, const Thing *owner)
{
    if (owner->kind == THING_TEXT || g_strcmp0(text->label, owner->label) != 0)
        return false;
    int margin = owner->kind == THING_ENTITY ? 2 * text->place.h : 0;
    Place around = owner->place;
    around.x -= margin;
    around.y -= margin;
    around.w += 2 * margin;
    around.h += 2 * margin;
    return place_contains(around, text->place.window, place_centre_x(text->place),
                          place_centre_y(text->place));
}

static void drop_captions(GArray *things)
{
    for (guint i = things->len; i-- > 0;) {
        const Thing *text = &g_array_index(things, Thing, i);
        for (guint j = 0; text->kind == THING_TEXT && j < things->len; j++) {
            if (is_caption_of(text, &g_array_index(things, Thing, j))) {
                g_array_remove_index_fast(things, i);
                break;
            }
        }
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_across(const void *left, const void *right)
{
    const Thing *a = left, *b = right;
    return COMPARE(a->place.x, b->place.x)   ?: COMPARE(a->place.y, b->place.y)
           ?: COMPARE(a->kind, b->kind)      ?: g_strcmp0(a->id, b->id)
                                             ?: g_strcmp0(a->label, b->label);
}

static int compare_down(const void *left, const void *right)
{
    const Thing *a = left, *b = right;
    return COMPARE(a->place.window, b->place.window)
               ?: COMPARE(place_centre_y(a->place), place_centre_y(b->place)) ?: compare_across(a, b);
}

static bool share_a_row(Place a, Place b)
{
    return a.window == b.window && fabsf(place_centre_y(a) - place_centre_y(b)) * 2 < (float)MIN(a.h, b.h);
}

static void sort_for_reading(GArray *things)
{
    g_array_sort(things, compare_down);
    Thing *all = (Thing *)things->data;
    for (guint first = 0, end = 0; first < things->len; first = end) {
        for (end = first + 1; end < things->len && share_a_row(all[first].place, all[end].place);)
            end++;
        qsort(all + first, end - first, sizeof *all, compare_across);
    }
}

static GArray *gather(Scene *scene, ThingTest *wanted, const void *user)
{
    state_foreach_place(scene->state, add_path, scene);
    for (guint i = scene->things->len; wanted && i-- > 0;) {
        if (!wanted(&g_array_index(scene->things, Thing, i), user))
            g_array_remove_index_fast(scene->things, i);
    }
    drop_captions(scene->things);
    sort_for_reading(scene->things);
    return scene->things;
}

GArray *things_where(const State *state, const char *prefix, ThingTest *wanted, const void *user)
{
    return gather(&(Scene){state, prefix, things_new()}, wanted, user);
}

GArray *things_visible(const State *state, const char *prefix)
{
    return things_where(state, prefix, NULL, NULL);
}

GArray *things_named(const State *state, const char *prefix, const char *name)
{
    Scene scene = {state, prefix, things_new()};
    add_by_id(&scene, THING_WIDGET, name);
    if (scene.things->len == 0)
        add_by_id(&scene, THING_ENTITY, name);
    if (scene.things->len > 0)
        return scene.things;
    g_autofree char *label = text_normalise(name);
    scene.label = label;
    return gather(&scene, NULL, NULL);
}

static int compare_topmost(const void *left, const void *right)
{
    const Thing *a = left, *b = right;
    return COMPARE(a->kind == THING_TEXT, b->kind == THING_TEXT) ?: COMPARE(b->place.depth, a->place.depth)
           ?: COMPARE((int64_t)a->place.w * a->place.h, (int64_t)b->place.w * b->place.h);
}

GArray *things_at(const State *state, const char *prefix, int window, float x, float y)
{
    GArray *things = things_visible(state, prefix);
    for (guint i = things->len; i-- > 0;) {
        if (!place_contains(g_array_index(things, Thing, i).place, window, x, y))
            g_array_remove_index(things, i);
    }
    g_array_sort(things, compare_topmost);
    return things;
}

typedef struct Grid {
    Place view;
    double x, y, column_dx, column_dy, row_dx, row_dy;
} Grid;

static double grid_number(const Scene *scene, const char *name)
{
    const Value *value = scene_get(scene, PATH_TILES, name, "");
    return value_is_number(value) ? value_number(value) : NAN;
}

static bool grid_read(const State *state, const char *prefix, Grid *grid)
{
    Scene scene = {state, prefix};
    const Value *view = scene_get(&scene, PATH_TILES, "rect", "");
    if (!has_area(view))
        return false;
    grid->view = *view->places;
    grid->x = grid_number(&scene, "x");
    grid->y = grid_number(&scene, "y");
    grid->column_dx = grid_number(&scene, "column_dx");
    grid->column_dy = grid_number(&scene, "column_dy");
    grid->row_dx = grid_number(&scene, "row_dx");
    grid->row_dy = grid_number(&scene, "row_dy");
    return true;
}

bool tile_at_point(const State *state, const char *prefix, float x, float y, int *column, int *row)
{
    Grid grid;
    if (!grid_read(state, prefix, &grid) || !place_contains(grid.view, grid.view.window, x, y))
        return false;
    double determinant = grid.column_dx * grid.row_dy - grid.row_dx * grid.column_dy;
    double columns = ((x - grid.x) * grid.row_dy - (y - grid.y) * grid.row_dx) / determinant;
    double rows = ((y - grid.y) * grid.column_dx - (x - grid.x) * grid.column_dy) / determinant;
    if (!(fabs(columns) < G_MAXINT - 1 && fabs(rows) < G_MAXINT - 1))
        return false;
    *column = (int)floor(columns + 0.5);
    *row = (int)floor(rows + 0.5);
    return true;
}

bool point_of_tile(const State *state, const char *prefix, int column, int row, float *x, float *y)
{
    Grid grid;
    if (!grid_read(state, prefix, &grid))
        return false;
    *x = (float)(grid.x + column * grid.column_dx + row * grid.row_dx);
    *y = (float)(grid.y + column * grid.column_dy + row * grid.row_dy);
    return place_contains(grid.view, grid.view.window, *x, *y);
}
