#include "player/explore/trail.h"

static void stride_clear(void *stride)
{
    move_unref(((Stride *)stride)->move);
}

Trail *trail_new(void)
{
    Trail *trail = g_array_new(false, false, sizeof(Stride));
    g_array_set_clear_func(trail, stride_clear);
    return trail;
}

void trail_add(Trail *trail, Stride stride)
{
    move_ref(stride.move);
    g_array_append_val(trail, stride);
}

Trail *trail_without(const Trail *trail, guint first, guint end)
{
    Trail *copy = trail_new();
    for (guint i = 0; i < trail->len; i++) {
        if (i < first || i >= end)
            trail_add(copy, *trail_stride(trail, i));
    }
    return copy;
}

Trail *trail_copy(const Trail *trail)
{
    return trail_without(trail, 0, 0);
}

Trail *trail_without_loops(const Trail *trail, guint end)
{
    Trail *copy = trail_new();
    for (guint i = 0; i < trail->len; i++) {
        const Stride *stride = trail_stride(trail, i);
        for (guint earlier = 0; i <= end && stride->line == 0 && earlier < copy->len; earlier++) {
            if (trail_stride(copy, earlier)->screen == stride->screen)
                g_array_set_size(copy, earlier);
        }
        trail_add(copy, *stride);
    }
    return copy;
}

const char *trail_source(const Trail *trail, guint index)
{
    const Stride *stride = trail_stride(trail, index);
    const Line *line = move_line(stride->move, stride->line);
    return stride->is_tame ? line->tame : line->source;
}

char *trail_format(const Trail *trail)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < trail->len; i++)
        g_string_append_printf(text, "%s\n", trail_source(trail, i));
    return g_string_free(text, false);
}
