#include "samples/rpg/client/screens.h"

static void say(void);

static Field input = {.max_characters = 120, .hint = "Press Return to chat", .submit = say};

static void say(void)
{
    if (*input.text)
        game_request("say\t%s", input.text);
    field_clear(&input);
    ui_focus(NULL);
}

void chat_focus(void)
{
    ui_focus(&input);
}

void chat_draw(SDL_Rect area)
{
    static const Colour colours[] = {
        [CHAT_TALK] = COLOUR_TEXT, [CHAT_NOTICE] = COLOUR_DIM, [CHAT_REFUSAL] = COLOUR_BAD};
    ui_field(&(Widget){"chat.input", .rect = cut_bottom(&area, BUTTON_HEIGHT), .field = &input});
    SDL_RenderSetClipRect(renderer, &area);
    for (const ChatLine *line = game.chat; line < game.chat + CHAT_LINES; line++)
        draw_text(cut_top(&area, 18), ALIGN_LEFT, FONT_BODY, colours[line->kind], "%s", line->text);
    SDL_RenderSetClipRect(renderer, NULL);
}
