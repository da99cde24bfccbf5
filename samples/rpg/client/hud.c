/* The window during play: a status bar, the map, the chat and a side panel with tabs. */
#include <time.h>

#include "samples/rpg/client/screens.h"
#include "samples/rpg/client/world.h"

enum { BAR_HEIGHT = 48, SIDE_WIDTH = 300, CHAT_HEIGHT = 150, TOAST_MS = 2500 };

static const struct {
    const char *id, *name;
    void (*draw)(SDL_Rect area);
} tabs[TAB_COUNT] = {
    [TAB_BAG] = {"tab.bag", "Bag", bag_draw},
    [TAB_SHOP] = {"tab.shop", "Shop", shop_draw},
    [TAB_SKILLS] = {"tab.skills", "Skills", skills_draw},
    [TAB_TRADE] = {"tab.trade", "Trade", trade_draw},
};

const char *hud_tab_name(void)
{
    return tabs[game.tab].name;
}

static void log_out(int index)
{
    game_disconnect();
}

static void choose_tab(int index)
{
    game.tab = index;
}

static void cast_fireball(int index)
{
    game_request("cast");
}

static void roll_dice(int index)
{
    game_request("roll");
}

static void respawn(int index)
{
    game_request("respawn");
}

static void draw_clock(SDL_Rect area)
{
    char text[16];
    time_t now = time(NULL);
    struct tm local;
    strftime(text, sizeof text, "%H:%M:%S", localtime_r(&now, &local));
    draw_text(area, ALIGN_LEFT, FONT_BODY, COLOUR_DIM, "%s", text);
}

static void draw_status_bar(SDL_Rect area, const Actor *me)
{
    draw_fill(area, COLOUR_PANEL);
    draw_fill(cut_bottom(&area, 2), COLOUR_BACKGROUND);
    area = rect_inset(area, GAP, 7);
    draw_sprite("me", rect_centred(cut_left(&area, 30), 30, 30), false);
    cut_left(&area, GAP);
    SDL_Rect who = cut_left(&area, 170);
    draw_text(cut_top(&who, 17), ALIGN_LEFT, FONT_BOLD, COLOUR_TEXT, "%s", me->name);
    draw_text(who, ALIGN_LEFT, FONT_SMALL, COLOUR_DIM, "id %d", game.id);

    SDL_Rect health = rect_inset(cut_left(&area, 180), 0, 4);
    draw_bar(health, (float)me->hp / (float)me->max_hp, COLOUR_HEALTH);
    draw_text(health, ALIGN_CENTRE, FONT_BOLD, COLOUR_TEXT, "HP %d / %d", me->hp, me->max_hp);
    cut_left(&area, 2 * GAP);
    draw_sprite("coin", rect_centred(cut_left(&area, 30), 20, 20), false);
    draw_text(area, ALIGN_LEFT, FONT_BOLD, COLOUR_GOLD, "Gold: %d", game.gold);

    ui_button(&(Widget){"hud.log_out", "Log out", cut_right(&area, 90), .click = log_out}, BUTTON_PLAIN);
    draw_clock(cut_right(&area, 80));
}

static void draw_side_panel(SDL_Rect area)
{
    draw_fill(area, COLOUR_PANEL);
    draw_fill(cut_left(&area, 2), COLOUR_BACKGROUND);
    area = rect_inset(area, GAP, GAP);
    SDL_Rect strip = rect_inset(cut_top(&area, BUTTON_HEIGHT), -2, 0);
    int width = strip.w / TAB_COUNT;
    for (int i = 0; i < TAB_COUNT; i++) {
        Widget tab = {.rect = rect_inset(cut_left(&strip, width), 2, 0), .index = i, .click = choose_tab};
        SDL_strlcpy(tab.id, tabs[i].id, sizeof tab.id);
        SDL_strlcpy(tab.label, tabs[i].name, sizeof tab.label);
        ui_button(&tab, i == (int)game.tab ? BUTTON_PRIMARY : BUTTON_PLAIN);
    }
    cut_top(&area, GAP);
    tabs[game.tab].draw(area);
}

static void draw_actions(SDL_Rect area)
{
    SDL_Rect cast = cut_top(&area, 60);
    ui_button(
        &(Widget){"hud.cast", "Cast Fireball", cast, .disabled = !game.spell_ready, .click = cast_fireball},
        BUTTON_PLAIN);
    if (!game.spell_ready) {
        float cooled = (float)(SDL_GetTicks64() - game.cast_at_ms) / (float)game.cooldown_ms;
        draw_bar(cut_bottom(&cast, 6), cooled, COLOUR_GOLD);
    }
    ui_button(&(Widget){"hud.roll", "Roll dice", cut_bottom(&area, 60), .click = roll_dice}, BUTTON_PLAIN);
}

static void draw_bottom_panel(SDL_Rect area)
{
    draw_fill(area, COLOUR_PANEL);
    area = rect_inset(area, GAP, GAP);
    draw_actions(cut_right(&area, 130));
    cut_right(&area, GAP);
    chat_draw(area);
}

static void draw_death(SDL_Rect area)
{
    ui_add(&(Widget){"death", .rect = area});
    draw_fill(area, COLOUR_SHADE);
    area = rect_centred(area, 180, 130);
    draw_text(cut_top(&area, 50), ALIGN_CENTRE, FONT_TITLE, COLOUR_BAD, "You died");
    draw_text(cut_top(&area, LINE_HEIGHT), ALIGN_CENTRE, FONT_BODY, COLOUR_DIM,
              "It costs a tenth of your gold");
    ui_button(&(Widget){"death.respawn", "Respawn", cut_bottom(&area, 44), .click = respawn}, BUTTON_PRIMARY);
}

static void draw_toast(SDL_Rect area)
{
    if (!*game.toast || SDL_GetTicks64() - game.toast_at_ms > TOAST_MS)
        return;
    SDL_Rect toast = rect_centred(cut_top(&area, 56), text_width(FONT_BOLD, game.toast) + 4 * GAP, 32);
    draw_box(toast, COLOUR_SHADE);
    draw_text(toast, ALIGN_CENTRE, FONT_BOLD, COLOUR_TEXT, "%s", game.toast);
}

void hud_draw(SDL_Rect area)
{
    const Actor *me = game_actor(game.id);
    SDL_Rect bar = cut_top(&area, BAR_HEIGHT);
    SDL_Rect side = cut_right(&area, SIDE_WIDTH);
    SDL_Rect bottom = cut_bottom(&area, CHAT_HEIGHT);
    world_draw(area);
    if (me->hp <= 0)
        draw_death(area);
    draw_toast(area);
    draw_status_bar(bar, me);
    draw_bottom_panel(bottom);
    draw_side_panel(side);
}
