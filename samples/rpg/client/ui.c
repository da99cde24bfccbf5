#include "samples/rpg/client/ui.h"

#include <string.h>

enum { DRAG_THRESHOLD = 6, PIXELS_PER_NOTCH = 20 };

Ui ui;

void ui_begin_frame(void)
{
    ui.count = 0;
}

static int index_of_focus(void)
{
    for (int i = 0; ui.focus && i < ui.count; i++)
        if (ui.widgets[i].field == ui.focus)
            return i;
    return -1;
}

void ui_end_frame(void)
{
    if (index_of_focus() < 0)
        ui.focus = NULL;
}

void ui_focus(Field *field)
{
    ui.focus = field;
    ui.edited_at_ms = SDL_GetTicks64();
    if (field)
        field->caret = strlen(field->text);
}

bool ui_add(const Widget *widget)
{
    if (ui.count == MAX_WIDGETS)
        return false;
    Widget *added = &ui.widgets[ui.count++];
    *added = *widget;
    SDL_Rect clip;
    SDL_RenderGetClipRect(renderer, &clip);
    if (!SDL_RectEmpty(&clip) && !SDL_IntersectRect(&widget->rect, &clip, &added->rect))
        added->rect = (SDL_Rect){0};
    return SDL_PointInRect(&ui.pointer, &added->rect);
}

static const Widget *widget_under_pointer(void)
{
    for (int i = ui.count - 1; i >= 0; i--)
        if (SDL_PointInRect(&ui.pointer, &ui.widgets[i].rect))
            return &ui.widgets[i];
    return NULL;
}

static void move(int x, int y)
{
    ui.pointer = (SDL_Point){x, y};
    if (ui.pressed.drop && SDL_abs(x - ui.pressed_at.x) + SDL_abs(y - ui.pressed_at.y) > DRAG_THRESHOLD)
        ui.dragging = true;
}

static bool press(void)
{
    const Widget *widget = widget_under_pointer();
    ui_focus(widget ? widget->field : NULL);
    if (widget && !widget->disabled) {
        ui.pressed = *widget;
        ui.pressed_at = ui.pointer;
    }
    return widget != NULL;
}

static bool release(void)
{
    const Widget *widget = widget_under_pointer();
    if (widget && !widget->disabled) {
        bool same = strcmp(widget->id, ui.pressed.id) == 0;
        if (same && widget->click)
            widget->click(widget->index);
        else if (!same && ui.dragging && widget->drop)
            widget->drop(ui.pressed.index, widget->index);
    }
    ui.pressed = (Widget){0};
    ui.dragging = false;
    return true;
}

static bool turn_wheel(float notches)
{
    for (const Widget *widget = ui.widgets; widget < ui.widgets + ui.count; widget++) {
        Scroll *scroll = widget->scroll;
        if (scroll && SDL_PointInRect(&ui.pointer, &widget->rect)) {
            scroll->offset = SDL_clamp(scroll->offset - notches * PIXELS_PER_NOTCH, 0, scroll->range);
            return true;
        }
    }
    return false;
}

static void focus_next_field(void)
{
    int from = index_of_focus();
    for (int step = 1; step <= ui.count; step++) {
        Field *field = ui.widgets[(from + step) % ui.count].field;
        if (field) {
            ui_focus(field);
            return;
        }
    }
}

static bool press_key(const SDL_KeyboardEvent *key)
{
    SDL_Keycode code = key->keysym.sym;
    if (code == SDLK_TAB)
        focus_next_field();
    else if (!ui.focus)
        return false;
    else if (code == SDLK_ESCAPE)
        ui_focus(NULL);
    else
        field_press(ui.focus, code);
    ui.edited_at_ms = SDL_GetTicks64();
    return true;
}

bool ui_handle(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_MOUSEMOTION:
        move(event->motion.x, event->motion.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move(event->button.x, event->button.y);
        return event->button.button == SDL_BUTTON_LEFT && (event->button.state ? press() : release());
    case SDL_MOUSEWHEEL:
        return turn_wheel(event->wheel.preciseY);
    case SDL_KEYDOWN:
        return press_key(&event->key);
    case SDL_TEXTINPUT:
        if (ui.focus)
            field_insert(ui.focus, event->text.text);
        return true;
    default:
        return false;
    }
}
