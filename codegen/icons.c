/* A picture of what was clicked, for a target that has no name. */
#include "codegen/stages.h"

#define PLACE_PATTERN "\\bat\\(\\d+, \\d+\\)"

/* A patch that is nearly all of one colour says where a panel is, and not where a button is. */
enum { MIN_DETAIL_PERCENT = 12 };

bool icon_is_used(const DraftStep *step)
{
    return step->icon && step->form == step->icon_form;
}

/* The ends of a drag, and where the wheel turns, are places in something larger. */
bool draft_step_wants_icon(const DraftStep *step)
{
    if (!step->action || step->is_play || step->has_sought_icon)
        return false;
    ActionKind kind = step->action->kind;
    return (kind == ACTION_CLICK || kind == ACTION_HOLD_CLICK || kind == ACTION_TAP ||
            kind == ACTION_HOVER) &&
           g_regex_match_simple("^\\w+\\(" PLACE_PATTERN, step->forms->pdata[step->form], 0, 0);
}

static bool has_detail(const Picture *patch)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    int area = patch->width * patch->height, most = 0;
    for (int i = 0; i < area; i++) {
        void *colour = GUINT_TO_POINTER(patch->pixels[i]);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, colour)) + 1;
        g_hash_table_insert(counts, colour, GINT_TO_POINTER(count));
        most = MAX(most, count);
    }
    return 100 * (area - most) >= MIN_DETAIL_PERCENT * area;
}

static bool is_only_at(const Picture *frame, const Picture *patch, WireRect region)
{
    g_autoptr(GArray) places = picture_find(frame, patch, 0);
    const Place *place = (const Place *)places->data;
    return places->len == 1 && place->x == region.x && place->y == region.y;
}

/* The smallest patch round the point that tells it from every other, both in FRAME and seconds LATER. */
static Picture *cut_icon(const Picture *frame, const Picture *later, int x, int y)
{
    static const int reaches[] = {8, 12, 16, 24, 32};
    int room = MIN(MIN(x, y), MIN(frame->width - x, frame->height - y));
    for (size_t i = 0; i < G_N_ELEMENTS(reaches) && reaches[i] <= room; i++) {
        WireRect region = {x - reaches[i], y - reaches[i], 2 * reaches[i], 2 * reaches[i]};
        g_autoptr(Picture) patch = picture_crop(frame, region);
        if (has_detail(patch) && is_only_at(frame, patch, region) && is_only_at(later, patch, region))
            return g_steal_pointer(&patch);
    }
    return NULL;
}

static void add_form(const Draft *draft, int index)
{
    DraftStep *step = &draft->steps[index];
    step->side_name = g_strdup_printf("%starget_%d", draft->opening ? draft->opening->tag : "", index);
    g_autofree char *target = g_strdup_printf("picture(\"%s\", { x = %d, y = %d })", step->side_name,
                                              (int)step->action->x - step->icon->width / 2,
                                              (int)step->action->y - step->icon->height / 2);
    g_autoptr(GRegex) place = g_regex_new(PLACE_PATTERN, 0, 0, NULL);
    step->icon_form = step->form;
    g_ptr_array_insert(
        step->forms, (int)step->form,
        g_regex_replace_literal(place, step->forms->pdata[step->form], -1, 0, target, 0, NULL));
}

void icons_choose(Draft *draft)
{
    const Take *paced = draft_take(draft, TAKE_PACED), *slow = draft_take(draft, TAKE_SLOW);
    for (int i = 1; paced && slow && i < draft->step_count; i++) {
        DraftStep *step = &draft->steps[i];
        const Picture *frame = paced->windows[i].frame_before, *later = slow->windows[i].frame_before;
        if (!frame || !later || !draft_step_wants_icon(step))
            continue;
        step->has_sought_icon = true;
        step->icon = step->doubt ? NULL : cut_icon(frame, later, (int)step->action->x, (int)step->action->y);
        if (step->icon)
            add_form(draft, i);
    }
}
