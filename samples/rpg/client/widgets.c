/* How the toolkit's ready-made widgets look. */
#include "samples/rpg/client/ui.h"

enum { BLINK_MS = 500, DOT_PITCH = 10, SCROLLBAR_WIDTH = 6 };

void ui_button(const Widget *widget, ButtonStyle style)
{
    bool hovered = ui_add(widget);
    Colour face = hovered ? COLOUR_HOVER : COLOUR_RAISED, ink = COLOUR_TEXT;
    if (widget->disabled) {
        face = COLOUR_BACKGROUND;
        ink = COLOUR_DIM;
    } else if (style == BUTTON_PRIMARY) {
        face = hovered ? COLOUR_GOLD_HOVER : COLOUR_GOLD;
        ink = COLOUR_BACKGROUND;
    }
    draw_box(widget->rect, face);
    draw_text(widget->rect, ALIGN_CENTRE, FONT_BOLD, ink, "%s", widget->label);
}

static int caret_offset(const Field *field)
{
    char before[FIELD_SIZE];
    SDL_strlcpy(before, field->text, field->caret + 1);
    return field->secret ? DOT_PITCH * (int)SDL_utf8strlen(before) : text_width(FONT_BODY, before);
}

static void draw_field_text(const Field *field, SDL_Rect line)
{
    if (!field->secret) {
        draw_text(line, ALIGN_LEFT, FONT_BODY, COLOUR_TEXT, "%s", field->text);
        return;
    }
    for (size_t dots = SDL_utf8strlen(field->text); dots > 0; dots--)
        draw_box(rect_centred(cut_left(&line, DOT_PITCH), 6, 6), COLOUR_TEXT);
}

void ui_field(const Widget *widget)
{
    const Field *field = widget->field;
    bool focused = ui.focus == field;
    ui_add(widget);
    draw_framed_box(widget->rect, COLOUR_BACKGROUND, focused ? COLOUR_GOLD : COLOUR_HOVER);
    SDL_Rect line = rect_inset(widget->rect, GAP, 7);
    if (!*field->text && !focused && field->hint)
        draw_text(line, ALIGN_LEFT, FONT_BODY, COLOUR_DIM, "%s", field->hint);

    SDL_RenderSetClipRect(renderer, &line);
    int caret = caret_offset(field);
    line.x -= SDL_max(0, caret + 1 - line.w);
    draw_field_text(field, line);
    if (focused && (SDL_GetTicks64() - ui.edited_at_ms) / BLINK_MS % 2 == 0)
        draw_fill((SDL_Rect){line.x + caret, line.y, 1, line.h}, COLOUR_TEXT);
    SDL_RenderSetClipRect(renderer, NULL);
}

static void draw_choice(SDL_Rect rect, bool hovered, bool chosen)
{
    Colour face = hovered ? COLOUR_HOVER : COLOUR_RAISED;
    draw_framed_box(rect, face, chosen ? COLOUR_GOLD : face);
}

void ui_row(const Widget *widget, const char *icon, const char *detail, int price, bool chosen)
{
    SDL_Rect area = rect_inset(widget->rect, 0, 2);
    draw_choice(area, ui_add(widget), chosen);
    draw_sprite(icon, rect_centred(cut_left(&area, 50), 30, 30), false);
    if (price) {
        draw_sprite("coin", rect_centred(cut_right(&area, 32), 20, 20), false);
        draw_text(area, ALIGN_RIGHT, FONT_BOLD, COLOUR_GOLD, "%d", price);
    }
    area = rect_inset(area, 0, 5);
    draw_text(cut_top(&area, 20), ALIGN_LEFT, FONT_BOLD, COLOUR_TEXT, "%s", widget->label);
    draw_text(area, ALIGN_LEFT, FONT_SMALL, COLOUR_DIM, "%s", detail);
}

void ui_slot(Widget widget, const Stack *stack, bool chosen)
{
    widget.rect = rect_inset(widget.rect, 2, 2);
    if (stack->item)
        SDL_strlcpy(widget.label, stack->item->name, sizeof widget.label);
    draw_choice(widget.rect, ui_add(&widget), chosen);
    if (!stack->item)
        return;
    int size = widget.rect.h > 50 ? 40 : 30;
    draw_sprite(stack->item->id, rect_centred(widget.rect, size, size), false);
    SDL_Rect corner = rect_inset(widget.rect, 4, 2);
    if (stack->count > 1)
        draw_text(cut_bottom(&corner, 14), ALIGN_RIGHT, FONT_SMALL, COLOUR_TEXT, "×%d", stack->count);
}

SDL_Rect ui_begin_list(const Widget *widget, int content_height)
{
    Scroll *scroll = widget->scroll;
    SDL_Rect content = widget->rect;
    scroll->range = (float)SDL_max(0, content_height - content.h);
    scroll->offset = SDL_min(scroll->offset, scroll->range);
    ui_add(widget);
    if (scroll->range > 0) {
        SDL_Rect thumb = cut_right(&content, SCROLLBAR_WIDTH);
        cut_right(&content, SCROLLBAR_WIDTH);
        draw_box(thumb, COLOUR_BACKGROUND);
        thumb.y += (int)scroll->offset * content.h / content_height;
        thumb.h = content.h * content.h / content_height;
        draw_box(thumb, COLOUR_DIM);
    }
    SDL_RenderSetClipRect(renderer, &widget->rect);
    return (SDL_Rect){content.x, content.y - (int)scroll->offset, content.w, content_height};
}

void ui_end_list(void)
{
    SDL_RenderSetClipRect(renderer, NULL);
}
