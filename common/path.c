#include "common/path.h"

#include <string.h>

typedef enum Match { MATCH_NO, MATCH_YES, MATCH_NEVER } Match;

static Match match(const char *pattern, const char *path);

static Match match_star(const char *rest, const char *path)
{
    do {
        Match result = match(rest, path);
        if (result != MATCH_NO)
            return result;
    } while (*path++);
    /* No earlier star can help by taking more, which keeps many stars from taking exponential time. */
    return MATCH_NEVER;
}

static Match match_choice(const char *word, const char *close, const char *path)
{
    while (word <= close) {
        size_t length = strcspn(word, ",}");
        if (strncmp(word, path, length) == 0 && match(close + 1, path + length) == MATCH_YES)
            return MATCH_YES;
        word += length + 1;
    }
    return MATCH_NO;
}

static Match match(const char *pattern, const char *path)
{
    for (; *pattern; pattern++, path++) {
        if (*pattern == '*')
            return match_star(pattern + 1, path);
        const char *close = *pattern == '{' ? strchr(pattern, '}') : NULL;
        if (close)
            return match_choice(pattern + 1, close, path);
        if (*pattern != *path)
            return MATCH_NO;
    }
    return *path == '\0' || *path == '.' || *path == '[' ? MATCH_YES : MATCH_NO;
}

bool path_matches(const char *pattern, const char *path)
{
    return match(pattern, path) == MATCH_YES;
}
