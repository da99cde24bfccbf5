/* The screens and their parts. Each draws itself into AREA and lists its widgets. */
#pragma once
#include "samples/rpg/client/ui.h"

/* Before play. */
void login_init(int server_port, bool as_guest);
void login_draw(SDL_Rect area);

/* During play: the whole window, which holds the rest. */
void hud_draw(SDL_Rect area);
const char *hud_tab_name(void);

void bag_draw(SDL_Rect area);
void shop_draw(SDL_Rect area);
void skills_draw(SDL_Rect area);
void trade_draw(SDL_Rect area);

void chat_draw(SDL_Rect area);
void chat_focus(void);
