/* Typing a GM command for a tester, into a game that has no callback for it. Host only. */
#pragma once
#include "common/session/session.h"

/* Queues the keys for COMMAND: one of gm.cheats, else a line for gm.console. False if CONFIG has neither. */
bool console_keys_send(Session *session, const Config *config, const char *command);
