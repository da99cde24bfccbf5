#include "codegen/wishes.h"

#include "codegen/stages.h"
#include "common/error.h"
#include "common/json_file.h"

#include <math.h>

static double number_of(const json_t *wish, const char *key)
{
    return json_number_value(json_object_get(wish, key));
}

static int pixels_of(const json_t *wish, const char *key, int size)
{
    return (int)lround(CLAMP(number_of(wish, key), 0, 1) * size);
}

static DraftCheck *picture_wish(const json_t *wish, int tick, const Picture *frame)
{
    g_autofree char *name =
        g_strdup_printf("look_%d_%d_%d", tick, pixels_of(wish, "x", 100), pixels_of(wish, "y", 100));
    DraftCheck *check = check_new(RULE_LOOKS_LIKE, name, NULL);
    if (!frame)
        return check;
    int x = MIN(pixels_of(wish, "x", frame->width), frame->width - 1);
    int y = MIN(pixels_of(wish, "y", frame->height), frame->height - 1);
    check->region = (WireRect){x, y, CLAMP(pixels_of(wish, "w", frame->width), 1, frame->width - x),
                               CLAMP(pixels_of(wish, "h", frame->height), 1, frame->height - y)};
    check->picture = picture_crop(frame, check->region);
    return check;
}

static DraftCheck *number_check(Rule rule, const char *path, double low, double high)
{
    DraftCheck *check = check_new(rule, path, NULL);
    check->low = low;
    check->high = high;
    return check;
}

static DraftCheck *value_wish(const json_t *wish, const char *rule, const char *path, const Value *before,
                              const Value *value)
{
    double low = number_of(wish, "low"), high = number_of(wish, "high");
    bool is_comparable = value->kind != VALUE_PLACES || path_after(path, PATH_TEXT);
    if (g_str_equal(rule, "absent") && value->kind == VALUE_ABSENT)
        return rule_exact(path, value);
    if (g_str_equal(rule, "equals") && value->kind != VALUE_ABSENT && is_comparable)
        return rule_exact(path, value);
    if (!value_is_number(value) || !isfinite(value_number(value)))
        return NULL;
    if (g_str_equal(rule, "changed_by") && value_is_number(before) && isfinite(value_number(before)))
        return number_check(RULE_CHANGED_BY, path, value_number(value) - value_number(before), 0);
    if (g_str_equal(rule, "between") && low <= value_number(value) && value_number(value) <= high)
        return number_check(RULE_BETWEEN, path, low, high);
    return NULL;
}

DraftCheck *wish_read(const Timeline *recording, const TimedMark *mark, int acting, const Picture *frame,
                      GError **error)
{
    g_autoptr(json_t) wish = json_loads(mark->text, 0, NULL);
    const char *rule = json_string_value(json_object_get(wish, "rule")) ?: "";
    const char *path = json_string_value(json_object_get(wish, "path")) ?: "";
    const Value *value = timeline_value(recording, path, mark->tick);
    DraftCheck *check = g_str_equal(rule, "looks_like") ? picture_wish(wish, mark->tick, frame)
                        : *path ? value_wish(wish, rule, path, timeline_value(recording, path, acting), value)
                                : NULL;
    if (!check) {
        g_autofree char *now = value_format(value);
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s cannot be checked that way while it is %s", path,
                    now);
        return NULL;
    }
    check->is_wished = true;
    return check;
}

/* Takes call the player's id {me}. */
static void name_player(const Draft *draft, DraftCheck *check, int tick)
{
    const Value *me = timeline_value(draft->timeline, PATH_ME, tick);
    if (me->kind != VALUE_INT || take_history(draft->takes->pdata[0], check->path))
        return;
    g_autofree char *id = value_format(me);
    g_autoptr(GString) path = g_string_new(check->path);
    g_string_replace(path, id, "{me}", 0);
    if (take_history(draft->takes->pdata[0], path->str)) {
        g_free(check->path);
        check->path = g_strdup(path->str);
    }
}

static GPtrArray *wishes_of(const Draft *draft, int index)
{
    const Take *paced = draft_take(draft, TAKE_PACED);
    const Picture *frame = paced ? paced->windows[index].frame : NULL;
    int acting = index ? draft->steps[index].action->first_tick : 0;
    int until = index + 1 < draft->step_count ? draft->steps[index + 1].action->first_tick : G_MAXINT;
    GPtrArray *wishes = check_list_new();
    for (guint i = 0; i < draft->timeline->marks->len; i++) {
        const TimedMark *mark = &g_array_index(draft->timeline->marks, TimedMark, i);
        bool is_here = mark->kind == MARK_CHECK && mark->tick > acting && mark->tick <= until;
        DraftCheck *check = is_here ? wish_read(draft->timeline, mark, acting, frame, NULL) : NULL;
        if (check) {
            name_player(draft, check, mark->tick);
            g_ptr_array_add(wishes, check);
        }
    }
    return wishes;
}

bool wishes_need_picture(const Draft *draft, int index)
{
    g_autoptr(GPtrArray) wishes = wishes_of(draft, index);
    for (guint i = 0; i < wishes->len; i++)
        if (((DraftCheck *)wishes->pdata[i])->rule == RULE_LOOKS_LIKE)
            return true;
    return false;
}

static bool is_allowed(const Draft *draft, int index, const DraftCheck *wish, unsigned kinds)
{
    Evidence evidence;
    if (!evidence_gather(&evidence, draft, index, kinds, draft->steps[index].settle_seconds))
        return true;
    bool allowed = evidence_allows(&evidence, wish);
    evidence_clear(&evidence);
    return allowed;
}

static void wait_long_enough(Draft *draft, int index, const DraftCheck *wish)
{
    DraftStep *step = &draft->steps[index];
    Evidence evidence;
    if (!evidence_gather(&evidence, draft, index, TAKE_RECORDING | TAKE_PACED, step->settle_seconds))
        return;
    step->proves |= wish->picture || evidence_is_proof(&evidence, wish);
    evidence_accept(&evidence, wish);
    choose_timeout(step, &evidence);
    evidence_clear(&evidence);
}

static void grant(Draft *draft, int index, DraftCheck *wish)
{
    DraftStep *step = &draft->steps[index];
    g_ptr_array_remove(step->checks, check_list_find(step->checks, wish->path));
    g_ptr_array_add(step->checks, wish);
    wait_long_enough(draft, index, wish);
    step->seed_bound |= is_allowed(draft, index, wish, TAKE_PACED) &&
                        !is_allowed(draft, index, wish, TAKE_PACED | TAKE_VARIED);
}

void wishes_grant(Draft *draft, int index)
{
    g_autoptr(GPtrArray) wishes = wishes_of(draft, index);
    for (guint i = 0; i < wishes->len; i++) {
        const DraftCheck *wish = wishes->pdata[i];
        if (wish->rule != RULE_LOOKS_LIKE || wish->picture)
            grant(draft, index, g_ptr_array_steal_index(wishes, i--));
    }
}
