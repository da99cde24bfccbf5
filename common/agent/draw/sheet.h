/* What the agent knows of a surface, a texture or a screen without looking at it: the texts on it, and where
 * it is opaque. Each draw is repeated on a sheet, whether or not it is skipped. Game process only, with
 * SHEETS_LOCKED. */
#pragma once
#include "common/agent/draw/opacity.h"

/* A string that SDL_ttf rendered, shared by the marks that show it. */
typedef struct Phrase {
    unsigned references;
    uint64_t hash;
    float space; /* the width of a space over the height of the line; 0 for several lines */
    size_t length;
    char text[]; /* UTF-8 */
} Phrase;

void phrase_release(Phrase *phrase);

enum { MARK_COLUMNS = 16, MARK_ROWS = 4 };

/* A phrase at one place on a sheet. */
typedef struct Mark {
    Phrase *phrase;
    Affine frame; /* from the unit square */
    Box bounds;
    Box clip;         /* the most that the draw which put it here could paint */
    uint64_t visible; /* a bit for each point of a grid that is neither clipped nor covered */
    float alpha;
    uint32_t run;   /* equal for marks that were drawn with nothing but text in between */
    bool is_veiled; /* something other than bare text was drawn over it */
    bool has_prints;
    uint8_t prints[MARK_COLUMNS]; /* on a surface: digests of its pixels, to notice the game's own writes */
} Mark;

/* Whether enough of MARK is left to read it; and the box around that part. */
bool mark_is_legible(const Mark *mark);
Box mark_visible_bounds(const Mark *mark);

/* The size of a sheet that can be resized unseen. Its viewport clips the text. */
enum { SHEET_UNBOUNDED = 1 << 15 };

/* Zeroed, it is empty. */
typedef struct Sheet {
    int width, height;
    Mark *marks; /* oldest first */
    size_t count, capacity;
    uint32_t run; /* counts the draws of other things than text since it was wiped */
    bool tracks_opacity;
    Opacity opacity;
} Sheet;

typedef enum Blend {
    BLEND_REPLACE,
    BLEND_OVER,
    BLEND_TINT, /* adds or multiplies, and so hides nothing */
} Blend;

/* One draw: the part FROM of a picture, moved by MAP and cut to CLIP. */
typedef struct Stroke {
    const Sheet *source;    /* whose texts come along, or NULL */
    const Opacity *opacity; /* where the picture is opaque; */
    const Pixels *pixels;   /* or the picture itself; with neither, it is solid */
    Box from;
    Affine map;
    Box clip;
    const Point *triangle; /* NULL, or three corners to which it is cut as well */
    Blend blend;
    float alpha;
} Stroke;

/* Empties SHEET, frees its memory and gives it a size. */
void sheet_reset(Sheet *sheet, int width, int height);

/* Fills all of SHEET with one colour. */
void sheet_wipe(Sheet *sheet, bool is_opaque);

/* Puts PHRASE over the whole of SHEET. */
void sheet_write(Sheet *sheet, Phrase *phrase, float alpha);

void sheet_paint(Sheet *sheet, const Stroke *stroke);

/* Stands in for a stroke from SOURCE within AREA, if it would change no mark and no opacity. Returns whether
 * it did. Most draws are like that, and describing them costs more than this. */
bool sheet_pass_over(Sheet *sheet, const Sheet *source, Box area);

/* Paints the triangle with CORNERS, which shows the triangle TEXELS (may be NULL) of STROKE's picture. */
void sheet_paint_triangle(Sheet *sheet, Stroke stroke, const Point corners[3], const Point texels[3]);

/* Drops the marks that have no visible point left. */
void sheet_prune(Sheet *sheet);

static inline Box sheet_box(const Sheet *sheet)
{
    return box_of_size(sheet->width, sheet->height);
}

/* Whether a draw from SOURCE (may be NULL) could change SHEET. If not, it need not be described. */
static inline bool sheet_is_affected(const Sheet *sheet, const Sheet *source)
{
    return sheet->count || sheet->tracks_opacity || (source && source->count);
}

/* A stroke that fills AREA. */
static inline Stroke stroke_of_fill(Box area, Box clip, Blend blend, float alpha)
{
    return (Stroke){.from = area, .map = AFFINE_IDENTITY, .clip = clip, .blend = blend, .alpha = alpha};
}

static inline Blend blend_of_mode(SDL_BlendMode mode)
{
    if (mode == SDL_BLENDMODE_NONE)
        return BLEND_REPLACE;
    /* Custom modes are nearly always premultiplied alpha. */
    return mode == SDL_BLENDMODE_ADD || mode == SDL_BLENDMODE_MOD || mode == SDL_BLENDMODE_MUL ? BLEND_TINT
                                                                                               : BLEND_OVER;
}
