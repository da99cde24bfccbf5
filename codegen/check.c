#include "codegen/check.h"

#include <math.h>

DraftCheck *check_new(Rule rule, const char *path, const Value *value)
{
    DraftCheck *check = g_new(DraftCheck, 1);
    *check = (DraftCheck){rule, g_strdup(path), value_copy(value ?: &value_absent)};
    return check;
}

void check_free(DraftCheck *check)
{
    g_free(check->path);
    value_clear(&check->value);
    g_clear_pointer(&check->choices, g_array_unref);
    g_clear_pointer(&check->cells, g_ptr_array_unref);
    g_free(check->picture);
    g_free(check);
}

GPtrArray *check_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
}

DraftCheck *check_list_find(const GPtrArray *checks, const char *path)
{
    for (guint i = 0; i < checks->len; i++)
        if (g_str_equal(((DraftCheck *)checks->pdata[i])->path, path))
            return checks->pdata[i];
    return NULL;
}

void check_add_choice(DraftCheck *check, const Value *value)
{
    if (!check->choices) {
        check->choices = g_array_new(FALSE, FALSE, sizeof(Value));
        g_array_set_clear_func(check->choices, (GDestroyNotify)value_clear);
    }
    Value copy = value_copy(value);
    g_array_append_val(check->choices, copy);
}

bool check_is_loose(const DraftCheck *check)
{
    if (check->is_wished)
        return false;
    return check->rule >= RULE_CHANGED_BY ||
           (check->rule == RULE_SHOWS &&
            (path_after(check->path, PATH_LIKE) || path_after(check->path, PATH_PART)));
}

static bool is_one_of(const GArray *choices, const Value *value)
{
    for (guint i = 0; i < choices->len; i++)
        if (value_equal(&g_array_index(choices, Value, i), value))
            return true;
    return false;
}

static bool number_fits(const DraftCheck *check, const Value *before, double number)
{
    double change = value_is_number(before) ? number - value_number(before) : NAN;
    switch (check->rule) {
    case RULE_NEAR:
        return fabs(number - check->low) <= check->high;
    case RULE_BETWEEN:
        return number >= check->low && number <= check->high;
    case RULE_CHANGED_BY:
        return fabs(change - check->low) <= check->high;
    case RULE_INCREASED:
        return change > 0;
    default:
        return change < 0;
    }
}

static bool value_fits(const DraftCheck *check, const Value *before, const Value *value)
{
    switch (check->rule) {
    case RULE_EQUALS:
        return value_equal(&check->value, value);
    case RULE_SHOWS:
    case RULE_PRESENT:
        return value->kind != VALUE_ABSENT;
    case RULE_CHANGED:
        return value->kind != VALUE_ABSENT && !value_equal(before, value);
    case RULE_ONE_OF:
        return is_one_of(check->choices, value);
    case RULE_MATCHING: {
        g_autofree char *holed = value->kind == VALUE_STRING ? text_with_holes(value->string) : NULL;
        return g_strcmp0(holed, check->value.string) == 0;
    }
    default:
        return value_is_number(value) && number_fits(check, before, value_number(value));
    }
}

static void add_span(GArray *spans, int first, int last)
{
    Ticks *previous = spans->len ? &g_array_index(spans, Ticks, spans->len - 1) : NULL;
    if (previous && previous->last + 1 == first)
        previous->last = last;
    else
        g_array_append_vals(spans, &(Ticks){first, last}, 1);
}

static GArray *narrow_by_path(const DraftCheck *check, const GArray *history, int acting, const GArray *spans)
{
    GArray *narrowed = g_array_new(FALSE, FALSE, sizeof(Ticks));
    const Value *before = history_value(history, acting);
    for (guint i = 0; i < spans->len; i++) {
        Ticks span = g_array_index(spans, Ticks, i);
        for (guint next = history_count_until(history, span.first); span.first <= span.last; next++) {
            bool changes_again = history && next < history->len;
            int last =
                changes_again ? MIN(g_array_index(history, Sample, next).tick - 1, span.last) : span.last;
            if (value_fits(check, before,
                           next ? &g_array_index(history, Sample, next - 1).value : &value_absent))
                add_span(narrowed, span.first, last);
            span.first = last + 1;
        }
    }
    return narrowed;
}

GArray *check_narrow(const DraftCheck *check, const Take *take, int acting, const GArray *spans)
{
    if (check->rule != RULE_LOOKS_LIKE && check->rule != RULE_EXITS)
        return narrow_by_path(check, take_history(take, check->path), acting, spans);
    GArray *narrowed = g_array_copy((GArray *)spans);
    for (guint i = 0; check->cells && i < check->cells->len; i++) {
        g_autoptr(GArray) wider = narrowed;
        DraftCheck cell = {RULE_EQUALS, .value = g_array_index(check->choices, Value, i)};
        narrowed = narrow_by_path(&cell, take_history(take, check->cells->pdata[i]), acting, wider);
    }
    return narrowed;
}

bool check_holds(const DraftCheck *check, const Take *take, int acting, int tick)
{
    g_autoptr(GArray) moment =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Ticks)), &(Ticks){tick, tick}, 1);
    g_autoptr(GArray) holding = check_narrow(check, take, acting, moment);
    return holding->len > 0;
}
