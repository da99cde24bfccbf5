/* What arguments.c makes of a call, and arguments_unpack.c reads. */
#pragma once
#include "player/arguments.h"

/* A userdata, whose user value is the table of its fields. */
typedef struct Packed {
    Call call;
    Location location;
    int depth;
} Packed;
