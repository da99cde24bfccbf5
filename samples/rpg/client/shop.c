#include "samples/rpg/client/screens.h"

static Scroll scroll;

static void choose(int index)
{
    game.chosen_ware = &game.items[index];
}

static void buy(int index)
{
    if (game.chosen_ware)
        game_request("buy\t%s", game.chosen_ware->id);
}

static void draw_wares(SDL_Rect area)
{
    int wares = 0;
    for (int i = 0; i < game.item_count; i++)
        wares += game.items[i].price > 0;
    area = ui_begin_list(&(Widget){"shop.list", .rect = area, .scroll = &scroll}, wares * ROW_HEIGHT);
    for (int i = 0; i < game.item_count; i++) {
        const Item *item = &game.items[i];
        if (!item->price)
            continue;
        Widget row = {.rect = cut_top(&area, ROW_HEIGHT), .index = i, .click = choose};
        SDL_snprintf(row.id, sizeof row.id, "shop.item.%s", item->id);
        SDL_strlcpy(row.label, item->name, sizeof row.label);
        ui_row(&row, item->id, item->description, item->price, item == game.chosen_ware);
    }
    ui_end_list();
}

void shop_draw(SDL_Rect area)
{
    const Item *ware = game.chosen_ware;
    SDL_Rect button = cut_bottom(&area, BUTTON_HEIGHT), line = cut_bottom(&area, 54);
    draw_wares(area);
    if (ware)
        draw_text(line, ALIGN_CENTRE, FONT_BODY, COLOUR_TEXT, "%s for %d gold", ware->name, ware->price);
    else
        draw_text(line, ALIGN_CENTRE, FONT_SMALL, COLOUR_DIM, "Choose something from the list");
    ui_button(&(Widget){"shop.buy", "Buy", button, .disabled = !ware, .click = buy}, BUTTON_PRIMARY);
}
