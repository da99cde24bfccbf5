/* The map and who is on it, seen through a camera that follows the player. */
#pragma once
#include "samples/rpg/client/game.h"

enum { TILE_SIZE = 40 };

void world_advance(float seconds);
void world_draw(SDL_Rect area);

/* Takes the input that no widget wanted. */
void world_handle(const SDL_Event *event);

/* Where things were in the window when it was last drawn. */
SDL_Rect world_view(void);
SDL_Rect world_tile_rect(SDL_Point tile);
SDL_Rect world_actor_rect(const Actor *actor);

bool world_door_is_shut(void);
