/* Keeping secrets out of pictures that leave the machine. Host only. */
#pragma once
#include "common/session/session.h"

/* Blacks out each text and widget of CLIENT that shows a secret, or a long piece of one, in its present
 * FRAME. If the place of one is unknown, blacks out everything and returns false. */
bool blackout_secrets(const Session *session, int client, Picture *frame);
