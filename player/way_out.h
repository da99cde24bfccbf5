/* The script's way_out(): whether a player could leave the present screen. Host only. */
#pragma once
#include "player/player.h"

/* Plays until the screen is another, or reports a dead end. Returns whether the script can go on. */
bool way_out_find(Player *player, const Term *call);
