#include "samples/rpg/client/screens.h"

enum { COLUMNS = 4 };

static void choose(int index)
{
    game.chosen_slot = &game.slots[index];
}

static void move(int from_index, int to_index)
{
    if (game.slots[from_index].item)
        game_request("move\t%d\t%d", from_index + 1, to_index + 1);
}

static void eat(int index)
{
    if (game.chosen_slot)
        game_request("eat\t%d", (int)(game.chosen_slot - game.slots) + 1);
}

static void draw_slot(const char *id, SDL_Rect rect, int index)
{
    Widget slot = {.rect = rect, .index = index, .click = choose, .drop = move};
    SDL_strlcpy(slot.id, id, sizeof slot.id);
    ui_slot(slot, &game.slots[index], game.chosen_slot == &game.slots[index]);
}

static void draw_equipment(SDL_Rect area)
{
    SDL_Rect captions = cut_top(&area, LINE_HEIGHT);
    draw_text(cut_left(&captions, area.h), ALIGN_CENTRE, FONT_SMALL, COLOUR_DIM, "Weapon");
    draw_text(cut_left(&captions, area.h), ALIGN_CENTRE, FONT_SMALL, COLOUR_DIM, "Armour");
    draw_slot("gear.weapon", cut_left(&area, area.h), WEAPON_SLOT);
    draw_slot("gear.armour", cut_left(&area, area.h), ARMOUR_SLOT);
    area = rect_inset(area, 2 * GAP, GAP);
    draw_text(cut_top(&area, area.h / 2), ALIGN_LEFT, FONT_BODY, COLOUR_TEXT, "Attack: %d", game.attack);
    draw_text(area, ALIGN_LEFT, FONT_BODY, COLOUR_TEXT, "Defence: %d", game.defence);
}

static void draw_details(SDL_Rect area)
{
    const Item *item = game.chosen_slot ? game.chosen_slot->item : NULL;
    ui_button(&(Widget){"bag.eat", "Eat", cut_bottom(&area, BUTTON_HEIGHT),
                        .disabled = !item || !item->edible, .click = eat},
              BUTTON_PRIMARY);
    SDL_Rect line = cut_bottom(&area, 44);
    if (item)
        draw_text(line, ALIGN_CENTRE, FONT_BODY, COLOUR_TEXT, "%s: %s", item->name, item->description);
    else
        draw_text(line, ALIGN_CENTRE, FONT_SMALL, COLOUR_DIM, "Click an item to choose it, drag to move it");
}

void bag_draw(SDL_Rect area)
{
    int size = area.w / COLUMNS;
    draw_equipment(cut_top(&area, LINE_HEIGHT + size));
    cut_top(&area, 2 * GAP);
    for (int i = 0; i < BAG_SLOTS; i++) {
        char id[NAME_SIZE];
        SDL_snprintf(id, sizeof id, "bag.slot%d", i + 1);
        draw_slot(id, (SDL_Rect){area.x + i % COLUMNS * size, area.y + i / COLUMNS * size, size, size}, i);
    }
    draw_details(area);
    const Item *dragged = ui.dragging ? game.slots[ui.pressed.index].item : NULL;
    if (dragged)
        draw_sprite(dragged->id, (SDL_Rect){ui.pointer.x - 20, ui.pointer.y - 20, 40, 40}, false);
}
