/* What retake.h's calls publish. */
#include "common/agent/areas.h"
#include "common/agent/sdk_gm.h"
#include "common/agent/tree.h"

#include <stdlib.h>

enum { MAX_SCOPES = 64, KEPT_EVENTS = 256 };

typedef struct EventList {
    Node node;
    int64_t count;
} EventList;

static retake_state_callback *state_callback;
static void *state_user;

static TreeSource source = SOURCE_SDK_FRAME, source_outside_event;
static bool frame_has_values;
static Node scopes[MAX_SCOPES];
static size_t scope_count, scope_count_outside_event;
static int16_t next_depth;
static EventList *lists;
static size_t list_capacity, list_count;

static Node child(Node parent, const char *name)
{
    return tree_child(parent, name, strlen(name));
}

#define CHILD(parent, literal) tree_child(parent, literal, sizeof(literal) - 1)

static Node scope(void)
{
    return scope_count ? scopes[(scope_count < MAX_SCOPES ? scope_count : MAX_SCOPES) - 1] : TREE_ROOT;
}

static Node named(const char *name)
{
    frame_has_values |= source == SOURCE_SDK_FRAME;
    return name ? child(scope(), name) : scope();
}

static void push(Node node)
{
    if (scope_count < MAX_SCOPES)
        scopes[scope_count] = node;
    else
        agent_fault("it nests retake_enter() more than %d deep; is a retake_leave() missing?", MAX_SCOPES);
    scope_count++;
}

static void set_text(Node node, const char *text)
{
    tree_set(source, node, VALUE_STRING, text, strlen(text));
}

static void set_place(Node owner, retake_rect rect, int16_t depth)
{
    Place place = {rect.x, rect.y, rect.w, rect.h, .depth = depth};
    tree_set(source, CHILD(owner, "rect"), VALUE_PLACES, &place, sizeof place);
}

static void on_state(retake_state_callback *callback, void *user)
{
    state_callback = callback;
    state_user = user;
}

static void set_bool(const char *name, int value)
{
    tree_set_bool(source, named(name), value);
}

static void set_int(const char *name, long long value)
{
    tree_set_int(source, named(name), value);
}

static void set_number(const char *name, double value)
{
    tree_set_float(source, named(name), value);
}

static void set_string(const char *name, const char *value)
{
    if (value)
        set_text(named(name), value);
}

static void enter(const char *name)
{
    push(named(name));
}

static void enter_index(long long index)
{
    push(tree_element(scope(), index));
}

static void leave(void)
{
    scope_count -= scope_count > 0;
}

static void widget(const retake_widget_info *info)
{
    if (!info || !info->id)
        return;
    Node node = child(CHILD(TREE_ROOT, "ui"), info->id);
    /* Entities count up from 0, and lie under every widget. */
    set_place(node, info->rect, (int16_t)(INT16_MAX / 2 + next_depth++));
    tree_set_bool(source, CHILD(node, "visible"), !(info->flags & RETAKE_HIDDEN));
    tree_set_bool(source, CHILD(node, "enabled"), !(info->flags & RETAKE_DISABLED));
    if (info->label)
        set_text(CHILD(node, "label"), info->label);
    if (info->text || (info->flags & (RETAKE_FOCUSED | RETAKE_SECRET)))
        tree_set_bool(source, CHILD(node, "focused"), info->flags & RETAKE_FOCUSED);
    if (info->flags & RETAKE_SECRET) {
        tree_set_bool(source, CHILD(node, "secret"), true);
        if (info->text)
            tree_set_bool(source, CHILD(node, "filled"), info->text[0]);
    } else if (info->text) {
        set_text(CHILD(node, "text"), info->text);
    }
    if (info->flags & RETAKE_SCROLLS)
        tree_set_float(source, CHILD(node, "scroll"), info->scroll);
}

static void entity(const char *id, const char *label, retake_rect rect)
{
    if (!id)
        return;
    Node node = child(CHILD(TREE_ROOT, "world"), id);
    set_place(node, rect, ++next_depth);
    if (label)
        set_text(CHILD(node, "label"), label);
}

static void tiles(const retake_tile_grid *grid)
{
    Node node = CHILD(TREE_ROOT, "tiles");
    set_place(node, grid->view, 0);
    tree_set_float(source, CHILD(node, "x"), grid->x);
    tree_set_float(source, CHILD(node, "y"), grid->y);
    tree_set_float(source, CHILD(node, "column_dx"), grid->column_dx);
    tree_set_float(source, CHILD(node, "column_dy"), grid->column_dy);
    tree_set_float(source, CHILD(node, "row_dx"), grid->row_dx);
    tree_set_float(source, CHILD(node, "row_dy"), grid->row_dy);
}

static EventList *event_list(const char *name)
{
    Node node = tree_keep(child(CHILD(TREE_ROOT, "events"), name));
    for (size_t i = 0; i < list_count; i++)
        if (lists[i].node == node)
            return &lists[i];
    RESERVE(lists, list_capacity, list_count + 1);
    lists[list_count].node = node;
    return &lists[list_count++];
}

static void event_end(void)
{
    if (source != SOURCE_SDK_EVENTS)
        return;
    source = source_outside_event;
    scope_count = scope_count_outside_event;
}

static void event_begin(const char *name)
{
    event_end();
    source_outside_event = source;
    scope_count_outside_event = scope_count;
    source = SOURCE_SDK_EVENTS;
    EventList *list = event_list(name);
    tree_set_int(source, CHILD(list->node, "count"), ++list->count);
    if (list->count > KEPT_EVENTS)
        tree_remove(source, tree_element(list->node, list->count - KEPT_EVENTS));
    push(tree_element(list->node, list->count));
}

static void player(long long id)
{
    tree_set_int(source, CHILD(TREE_ROOT, PATH_ME), id);
}

void sdk_publish(bool frame_is_whole)
{
    event_end();
    scope_count = 0;
    if (state_callback) {
        int16_t frame_depth = next_depth;
        source = SOURCE_SDK_CALLBACK;
        AS_GAME(state_callback(state_user));
        event_end();
        source = SOURCE_SDK_FRAME;
        scope_count = 0;
        next_depth = frame_depth;
    }
    tree_sweep(SOURCE_SDK_CALLBACK);
    /* A server has no frames, so one ends wherever it has published something. */
    if (frame_is_whole || (agent_settings.is_server && frame_has_values)) {
        tree_sweep(SOURCE_SDK_FRAME);
        frame_has_values = false;
    }
    if (frame_is_whole || !frame_has_values)
        next_depth = 0;
}

AGENT_EXPORT const retake_api *retake_open_api(int version);

const retake_api *retake_open_api(int version)
{
    static const retake_api api = {
        on_state,    set_bool, set_int,        set_number, set_string, enter,
        enter_index, leave,    widget,         entity,     tiles,      event_begin,
        event_end,   player,   sdk_gm_declare, sdk_on_gm,  sdk_gm_ran, sdk_gm_function,
    };
    if (!agent_claim())
        return NULL;
    if (version > RETAKE_API_VERSION) {
        agent_fault("it was built with a newer retake.h; update Retake");
        return NULL;
    }
    agent_fact(FACT_SDK, "%d", version);
    return &api;
}
