#include "common/suggest.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_NAME = 80 };

size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_NAME || columns > LONGEST_NAME)
        return G_MAXSIZE;
    guint8 cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {0};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
                best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1U);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (guint8)best;
        }
    }
    return cost[rows][columns];
}

const char *suggest_closest(const char *typed, const char *const *names)
{
    const char *closest = NULL;
    size_t to_beat = MIN(strlen(typed) / 3, 3) + 1;
    for (; *names; names++) {
        size_t distance = edit_distance(typed, *names);
        if (distance < to_beat) {
            to_beat = distance;
            closest = *names;
        }
    }
    return closest;
}

char *suggest_phrase(const char *typed, const char *const *names)
{
    const char *closest = suggest_closest(typed, names);
    return closest ? g_strdup_printf("; did you mean \"%s\"?", closest) : g_strdup("");
}
