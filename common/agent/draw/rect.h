/* Rectangles of whole pixels. Game process only. Zeroed, one is empty. */
#pragma once
#include "common/agent/hooks/types.h"

#include <stdbool.h>

/* Holds every window and texture. */
enum { RECT_MOST = 1 << 24 };
#define RECT_OF_ALL ((SDL_Rect){0, 0, RECT_MOST, RECT_MOST})

static inline bool rect_is_empty(SDL_Rect rect)
{
    return rect.w <= 0 || rect.h <= 0;
}

static inline bool rect_equals(SDL_Rect a, SDL_Rect b)
{
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static inline SDL_Rect rect_between(int left, int top, int right, int bottom)
{
    return left < right && top < bottom ? (SDL_Rect){left, top, right - left, bottom - top} : (SDL_Rect){0};
}

static inline SDL_Rect rect_moved(SDL_Rect rect, int x, int y)
{
    return (SDL_Rect){rect.x + x, rect.y + y, rect.w, rect.h};
}

static inline SDL_Rect rect_intersection(SDL_Rect a, SDL_Rect b)
{
    int64_t right = SDL_min((int64_t)a.x + a.w, (int64_t)b.x + b.w);
    int64_t bottom = SDL_min((int64_t)a.y + a.h, (int64_t)b.y + b.h);
    int left = SDL_max(a.x, b.x), top = SDL_max(a.y, b.y);
    if (left >= right || top >= bottom)
        return (SDL_Rect){0};
    return (SDL_Rect){left, top, (int)(right - left), (int)(bottom - top)};
}

/* Both must lie within RECT_OF_ALL, or near it. */
static inline SDL_Rect rect_union(SDL_Rect a, SDL_Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    return rect_between(SDL_min(a.x, b.x), SDL_min(a.y, b.y), SDL_max(a.x + a.w, b.x + b.w),
                        SDL_max(a.y + a.h, b.y + b.h));
}

static inline bool rect_has_rect(SDL_Rect outer, SDL_Rect inner)
{
    return rect_is_empty(inner) || rect_equals(rect_intersection(outer, inner), inner);
}
