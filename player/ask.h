/* The script's ask(...): a language model's verdict on the present frame. Host only. */
#pragma once
#include "player/player.h"

/* Begins the reason of a failure that is only a model's opinion. */
#define ASK_VERDICT "a language model's verdict: "

/* Returns false after failing the script. In a rehearsal it only checks that a model is configured. */
bool ask_judge(Player *player, const Term *call);
