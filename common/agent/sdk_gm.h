/* The GM half of retake.h, which documents these. Game process only. */
#pragma once
#include "common/sdk/retake.h"

void sdk_gm_declare(const char *name, const char *parameters);
void sdk_on_gm(retake_gm_callback *callback, void *user);
void sdk_gm_ran(long long player, const char *command, int is_code, int accepted, const char *reply);
const char *sdk_gm_function(const char *command);
