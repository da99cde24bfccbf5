#pragma once
#include "common/action.h"

/* ACTIONS on one line, such as: click 10,20 x2; type <ab>; press Return. The caller frees it. */
char *actions_text(const GPtrArray *actions);
