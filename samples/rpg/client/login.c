#include "samples/rpg/client/screens.h"

static void submit(void);

static Field name = {.max_characters = 12, .submit = submit};
static Field password = {.max_characters = 64, .secret = true, .submit = submit};
static int port;

static void submit(void)
{
    if (game_is_connected())
        return;
    game_connect(port);
    game_request("login\t%s\t%s", name.text, password.text);
    field_clear(&password);
}

static void click_log_in(int index)
{
    submit();
}

void login_init(int server_port, bool as_guest)
{
    port = server_port;
    ui_focus(&name);
    if (as_guest) {
        game_connect(port);
        game_request("guest");
    }
}

static void draw_meadow(SDL_Rect area)
{
    enum { TILE = 60 };
    for (int row = 0; row * TILE < area.h; row++) {
        for (int column = 0; column * TILE < area.w; column++) {
            SDL_Rect tile = {column * TILE, row * TILE, TILE, TILE};
            int scatter = (column * column * 7 + row * row * 3 + column * row * 5 + row) % 13;
            draw_sprite(scatter < 2 ? "," : ".", tile, false);
            if (scatter > 9)
                draw_sprite("T", tile, false);
        }
    }
    draw_fill(area, 0x14161f90);
}

void login_draw(SDL_Rect area)
{
    draw_meadow(area);
    SDL_Rect card = rect_centred(area, 360, 400);
    draw_framed_box(card, COLOUR_PANEL, COLOUR_HOVER);
    card = rect_inset(card, 30, 20);
    SDL_Rect cast = rect_centred(cut_top(&card, 60), 130, 60);
    draw_sprite("me", cut_left(&cast, 60), false);
    draw_sprite("rat", cut_right(&cast, 60), true);
    draw_text(cut_top(&card, 50), ALIGN_CENTRE, FONT_TITLE, COLOUR_GOLD, "Ratford");
    draw_text(cut_top(&card, 20), ALIGN_CENTRE, FONT_SMALL, COLOUR_DIM, "A new name makes a new hero");
    cut_top(&card, GAP);

    draw_text(cut_top(&card, 26), ALIGN_LEFT, FONT_BODY, COLOUR_TEXT, "Name");
    ui_field(&(Widget){"login.name", .rect = cut_top(&card, BUTTON_HEIGHT), .field = &name});
    cut_top(&card, GAP);
    draw_text(cut_top(&card, 26), ALIGN_LEFT, FONT_BODY, COLOUR_TEXT, "Password");
    ui_field(&(Widget){"login.password", .rect = cut_top(&card, BUTTON_HEIGHT), .field = &password});

    ui_button(&(Widget){"login.submit", "Log in", cut_bottom(&card, 44), .disabled = game_is_connected(),
                        .click = click_log_in},
              BUTTON_PRIMARY);
    draw_text(card, ALIGN_CENTRE, FONT_BODY, COLOUR_BAD, "%s", game.problem);
}
