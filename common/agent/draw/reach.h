/* Which pixels a draw of SDL's software renderer changes, and which it reads. Where that is not known for
 * sure, it errs towards more. Game process only. */
#pragma once
#include "common/agent/draw/draw_list.h"

/* What a draw leaves of the pixels that were in its box. */
typedef enum Cover {
    COVER_SOME,
    COVER_IF_SOLID, /* nothing, if the source is opaque in FROM */
    COVER_ALL,
} Cover;

typedef struct Reach {
    SDL_Rect box; /* it changes nothing outside */
    Canvas *target, *source;
    const Draw *draw;
    const Framing *framing;
    SDL_Rect from;
    SDL_Rect to; /* where FROM lands, before clipping; empty unless it is a plain copy */
    Cover cover;
    SDL_Rect wanted; /* room for its user */
    uint64_t hash;   /* the same */
} Reach;

/* DRAW is no DRAW_SETTING. An upload ignores TARGET and FRAMING. */
Reach reach_of(const Draw *draw, Canvas *target, const Framing *framing);

/* A rectangle around PART of the box to which the draw can be clipped, without changing any pixel in PART. */
SDL_Rect reach_clip_around(const Reach *reach, SDL_Rect part);

/* The pixels of the source that go into PART of the box. */
SDL_Rect reach_source_part(const Reach *reach, SDL_Rect part);

/* What a draw with PAINT from SOURCE (NULL: of one colour) does to the pixels that it surely reaches. */
static inline Cover cover_of(Paint paint, const Canvas *source)
{
    if (paint.blend == SDL_BLENDMODE_NONE)
        return COVER_ALL;
    if (paint.blend != SDL_BLENDMODE_BLEND || paint.colour.a != SDL_ALPHA_OPAQUE)
        return COVER_SOME;
    return source && SDL_ISPIXELFORMAT_ALPHA(source->format) ? COVER_IF_SOLID : COVER_ALL;
}
