#include "samples/rpg/client/screens.h"

enum { BAG_COLUMNS = 6, SLOT_SIZE = 46 };

static void offer_gold(void);

static Field amount = {.max_characters = 7, .hint = "Amount", .submit = offer_gold};
static Scroll partners_scroll;

static void offer_gold(void)
{
    game_request("offer_gold\t%s", amount.text);
    field_clear(&amount);
    ui_focus(NULL);
}

static void click_offer_gold(int index)
{
    offer_gold();
}

static void offer_item(int index)
{
    if (game.slots[index].item)
        game_request("offer_item\t%s", game.slots[index].item->id);
}

static void open_trade(int player_id)
{
    game_request("trade\t%d", player_id);
}

static void accept_trade(int index)
{
    game_request("accept");
}

static void cancel_trade(int index)
{
    game_request("cancel");
}

static void draw_partners(SDL_Rect area)
{
    int others = -1;
    for (int i = 0; i < game.actor_count; i++)
        others += !game.actors[i].is_rat;
    if (others == 0) {
        draw_text(cut_top(&area, ROW_HEIGHT), ALIGN_CENTRE, FONT_BODY, COLOUR_DIM, "Nobody else is playing");
        return;
    }
    area =
        ui_begin_list(&(Widget){"trade.list", .rect = area, .scroll = &partners_scroll}, others * ROW_HEIGHT);
    for (const Actor *actor = game.actors; actor < game.actors + game.actor_count; actor++) {
        if (actor->is_rat || actor->id == game.id)
            continue;
        Widget row = {.rect = cut_top(&area, ROW_HEIGHT), .index = actor->id, .click = open_trade};
        SDL_snprintf(row.id, sizeof row.id, "trade.with.%s", actor->name);
        SDL_snprintf(row.label, sizeof row.label, "Trade with %s", actor->name);
        ui_row(&row, "other", "Swap items and gold", 0, false);
    }
    ui_end_list();
}

static void draw_offer(SDL_Rect *area, const char *side, const char *name, const Offer *offer)
{
    SDL_Rect heading = cut_top(area, 26);
    draw_text(heading, ALIGN_LEFT, FONT_BOLD, COLOUR_TEXT, "From %s", name);
    if (offer->accepted)
        draw_text(heading, ALIGN_RIGHT, FONT_BODY, COLOUR_GOOD, "Accepted");
    SDL_Rect goods = cut_top(area, SLOT_SIZE);
    for (int i = 0; i < OFFER_SLOTS; i++) {
        Widget slot = {.rect = cut_left(&goods, SLOT_SIZE)};
        SDL_snprintf(slot.id, sizeof slot.id, "trade.%s%d", side, i + 1);
        ui_slot(slot, &offer->stacks[i], false);
    }
    draw_text(goods, ALIGN_RIGHT, FONT_BODY, COLOUR_GOLD, "%d gold", offer->gold);
    cut_top(area, GAP);
}

static void draw_my_goods(SDL_Rect area)
{
    draw_text(cut_top(&area, 26), ALIGN_LEFT, FONT_SMALL, COLOUR_DIM, "Click an item to offer one");
    SDL_Rect grid = cut_top(&area, BAG_SLOTS / BAG_COLUMNS * SLOT_SIZE + GAP);
    for (int i = 0; i < BAG_SLOTS; i++) {
        SDL_Rect rect = {grid.x + i % BAG_COLUMNS * SLOT_SIZE, grid.y + i / BAG_COLUMNS * SLOT_SIZE,
                         SLOT_SIZE, SLOT_SIZE};
        Widget slot = {.rect = rect, .index = i, .click = offer_item};
        SDL_snprintf(slot.id, sizeof slot.id, "trade.bag%d", i + 1);
        ui_slot(slot, &game.slots[i], false);
    }
    SDL_Rect line = cut_top(&area, BUTTON_HEIGHT);
    ui_field(&(Widget){"trade.amount", .rect = cut_left(&line, (line.w - GAP) / 2), .field = &amount});
    cut_left(&line, GAP);
    ui_button(&(Widget){"trade.offer_gold", "Offer gold", line, .click = click_offer_gold}, BUTTON_PLAIN);
}

void trade_draw(SDL_Rect area)
{
    if (!*game.partner) {
        draw_partners(area);
        return;
    }
    draw_offer(&area, "theirs", game.partner, &game.their_offer);
    draw_offer(&area, "mine", "you", &game.my_offer);
    draw_my_goods(area);
    SDL_Rect line = cut_bottom(&area, BUTTON_HEIGHT);
    ui_button(&(Widget){"trade.cancel", "Cancel", cut_left(&line, (line.w - GAP) / 2), .click = cancel_trade},
              BUTTON_PLAIN);
    cut_left(&line, GAP);
    ui_button(
        &(Widget){"trade.accept", "Accept", line, .disabled = game.my_offer.accepted, .click = accept_trade},
        BUTTON_PRIMARY);
}
