/* Points, boxes and affine maps in pixels. Game process only, where there is no libm. */
#pragma once
#include "common/agent/hooks/types.h"

#include <stdbool.h>

typedef struct Point {
    float x, y;
} Point;

typedef struct Box {
    float left, top, right, bottom;
} Box;

/* Takes (s, t) to origin + s * across + t * down. */
typedef struct Affine {
    Point origin, across, down;
} Affine;

#define AFFINE_IDENTITY ((Affine){{0, 0}, {1, 0}, {0, 1}})
#define UNIT_BOX ((Box){0, 0, 1, 1})

static inline float magnitude(float value)
{
    return __builtin_fabsf(value);
}

/* Safe for any float that a game may pass. */
static inline int round_to_int(float value)
{
    return magnitude(value) < 1e9F ? (int)(value + (value < 0 ? -0.5F : 0.5F)) : 0;
}

static inline Box box_at(float x, float y, float width, float height)
{
    return (Box){x, y, x + width, y + height};
}

static inline Box box_of_size(int width, int height)
{
    return (Box){0, 0, (float)width, (float)height};
}

/* As in SDL, a NULL rectangle stands for the WHOLE. */
static inline Box box_of_rect(const SDL_Rect *rect, Box whole)
{
    return rect ? box_at((float)rect->x, (float)rect->y, (float)rect->w, (float)rect->h) : whole;
}

static inline float box_width(Box box)
{
    return box.right - box.left;
}

static inline float box_height(Box box)
{
    return box.bottom - box.top;
}

static inline Point box_centre(Box box)
{
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool box_is_empty(Box box)
{
    return !(box.left < box.right && box.top < box.bottom);
}

static inline Box box_intersection(Box a, Box b)
{
    return (Box){SDL_max(a.left, b.left), SDL_max(a.top, b.top), SDL_min(a.right, b.right),
                 SDL_min(a.bottom, b.bottom)};
}

static inline Box box_union(Box a, Box b)
{
    return (Box){SDL_min(a.left, b.left), SDL_min(a.top, b.top), SDL_max(a.right, b.right),
                 SDL_max(a.bottom, b.bottom)};
}

static inline bool box_overlaps(Box a, Box b)
{
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

static inline bool box_has_point(Box box, Point point)
{
    return point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
}

/* Forgives the rounding that scaling leaves. */
static inline bool box_has_box(Box outer, Box inner)
{
    const float slack = 0.01F;
    return inner.left >= outer.left - slack && inner.top >= outer.top - slack &&
           inner.right <= outer.right + slack && inner.bottom <= outer.bottom + slack;
}

static inline Point affine_turn(const Affine *map, Point vector)
{
    return (Point){vector.x * map->across.x + vector.y * map->down.x,
                   vector.x * map->across.y + vector.y * map->down.y};
}

static inline Point affine_apply(const Affine *map, Point point)
{
    Point turned = affine_turn(map, point);
    return (Point){map->origin.x + turned.x, map->origin.y + turned.y};
}

static inline Affine affine_then(Affine first, Affine second)
{
    return (Affine){affine_apply(&second, first.origin), affine_turn(&second, first.across),
                    affine_turn(&second, first.down)};
}

static inline float affine_determinant(const Affine *map)
{
    return map->across.x * map->down.y - map->across.y * map->down.x;
}

/* A flat MAP gives points that lie in no box. */
static inline Affine affine_inverse(Affine map)
{
    float scale = 1 / affine_determinant(&map);
    Affine inverse = {.across = {map.down.y * scale, -map.across.y * scale},
                      .down = {-map.down.x * scale, map.across.x * scale}};
    inverse.origin = affine_turn(&inverse, (Point){-map.origin.x, -map.origin.y});
    return inverse;
}

static inline Affine affine_shift(float x, float y)
{
    return (Affine){{x, y}, {1, 0}, {0, 1}};
}

static inline Affine affine_between(Box from, Box to)
{
    float x = box_width(to) / box_width(from);
    float y = box_height(to) / box_height(from);
    return (Affine){{to.left - from.left * x, to.top - from.top * y}, {x, 0}, {0, y}};
}

/* Takes (0, 0), (1, 0) and (0, 1) to the CORNERS. */
static inline Affine affine_of_triangle(const Point corners[3])
{
    return (Affine){corners[0],
                    {corners[1].x - corners[0].x, corners[1].y - corners[0].y},
                    {corners[2].x - corners[0].x, corners[2].y - corners[0].y}};
}

static inline bool affine_is_upright(const Affine *map)
{
    return map->across.y == 0 && map->down.x == 0;
}

static inline Box box_around(const Point *points, int count)
{
    Box box = {points[0].x, points[0].y, points[0].x, points[0].y};
    for (int i = 1; i < count; i++)
        box = box_union(box, (Box){points[i].x, points[i].y, points[i].x, points[i].y});
    return box;
}

/* The smallest box around what MAP makes of BOX. */
static inline Box affine_bounds(const Affine *map, Box box)
{
    Point centre = affine_apply(map, box_centre(box));
    float width = magnitude(box_width(box)) / 2, height = magnitude(box_height(box)) / 2;
    float x = magnitude(map->across.x) * width + magnitude(map->down.x) * height;
    float y = magnitude(map->across.y) * width + magnitude(map->down.y) * height;
    return (Box){centre.x - x, centre.y - y, centre.x + x, centre.y + y};
}

/* Item POSITION of a mesh's INDICES, which are SIZE bytes each. */
static inline uint32_t read_index(const void *indices, int size, size_t position)
{
    if (size == 1)
        return ((const uint8_t *)indices)[position];
    return size == 2 ? ((const uint16_t *)indices)[position] : ((const uint32_t *)indices)[position];
}
