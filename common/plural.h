/* The ending of an English noun after a number. */
#pragma once

static inline const char *plural(long count)
{
    return count == 1 ? "" : "s";
}
