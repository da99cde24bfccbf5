#include "common/nap.h"
#include "common/session/session.h"

enum { LOOK_EVERY_US = 100000 };

bool nap(double seconds)
{
    for (double left_us = seconds * G_USEC_PER_SEC; left_us > 0 && !session_was_interrupted();
         left_us -= LOOK_EVERY_US)
        g_usleep((gulong)MIN(left_us, LOOK_EVERY_US));
    return !session_was_interrupted();
}
