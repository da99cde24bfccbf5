#include "common/agent/draw/framing.h"

#include "common/agent/hooks.h"

enum { FINE_BITS = 10 };
#define FINE_UNIT (1.0F / (1 << FINE_BITS))

/* sdl2-compat numbers its releases from 2.X.50. It applies a logical size behind the viewport's back. */
bool sdl_is_compat(void)
{
    enum { FIRST_COMPAT_PATCH = 50 };
    SDL_version version;
    REAL(SDL_GetVersion)(&version);
    return version.patch >= FIRST_COMPAT_PATCH;
}

static bool is_unscaled(SDL_FPoint scale)
{
    return scale.x == 1 && scale.y == 1;
}

/* Under sdl2-compat, the scale that is read includes that of the logical size, but the one that is set does
 * not. */
static void set_scale(SDL_Renderer *renderer, SDL_FPoint wanted)
{
    SDL_FPoint base;
    REAL(SDL_RenderSetScale)(renderer, 1, 1);
    REAL(SDL_RenderGetScale)(renderer, &base.x, &base.y);
    REAL(SDL_RenderSetScale)(renderer, wanted.x / base.x, wanted.y / base.y);
}

static SDL_Rect fine_of(SDL_Rect rect)
{
    const int64_t unit = 1 << FINE_BITS;
    return (SDL_Rect){(int)(rect.x * unit), (int)(rect.y * unit), (int)(rect.w * unit), (int)(rect.h * unit)};
}

/* SDL reports its rectangles in the units of whatever scale is set. */
static void read_in_pixels(SDL_Renderer *renderer, Framing *framing)
{
    REAL(SDL_RenderSetScale)(renderer, 1, 1);
    REAL(SDL_RenderGetViewport)(renderer, &framing->pixel_viewport);
    if (framing->is_clipped)
        REAL(SDL_RenderGetClipRect)(renderer, &framing->pixel_clip);
    REAL(SDL_RenderSetScale)(renderer, FINE_UNIT, FINE_UNIT);
    REAL(SDL_RenderGetViewport)(renderer, &framing->fine_viewport);
    REAL(SDL_RenderSetScale)(renderer, framing->scale.x, framing->scale.y);
}

static bool has_logical_size(SDL_Renderer *renderer)
{
    int width = 0;
    REAL(SDL_RenderGetLogicalSize)(renderer, &width, NULL);
    return width && !REAL(SDL_GetRenderTarget)(renderer);
}

Framing framing_of(SDL_Renderer *renderer)
{
    Framing framing = {.is_clipped = REAL(SDL_RenderIsClipEnabled)(renderer)};
    REAL(SDL_RenderGetViewport)(renderer, &framing.viewport);
    if (framing.is_clipped)
        REAL(SDL_RenderGetClipRect)(renderer, &framing.clip);
    REAL(SDL_RenderGetScale)(renderer, &framing.scale.x, &framing.scale.y);
    framing.pixel_viewport = framing.viewport;
    framing.pixel_clip = framing.clip;
    framing.fine_viewport = fine_of(framing.viewport);
    framing.is_exact = !sdl_is_compat() || (is_unscaled(framing.scale) && !has_logical_size(renderer));
    if (framing.is_exact && !is_unscaled(framing.scale))
        read_in_pixels(renderer, &framing);
    return framing;
}

static bool viewports_differ(const Framing *a, const Framing *b)
{
    return !rect_equals(a->fine_viewport, b->fine_viewport);
}

static bool clips_differ(const Framing *a, const Framing *b)
{
    return a->is_clipped != b->is_clipped || !rect_equals(a->pixel_clip, b->pixel_clip);
}

/* Sets what differs from NOW, and returns whether anything did. */
static bool set_rects(SDL_Renderer *renderer, const Framing *now, const Framing *wanted, bool is_fine)
{
    SDL_Rect clip = is_fine ? fine_of(wanted->pixel_clip) : wanted->clip;
    if (viewports_differ(now, wanted))
        REAL(SDL_RenderSetViewport)(renderer, is_fine ? &wanted->fine_viewport : &wanted->viewport);
    if (clips_differ(now, wanted))
        REAL(SDL_RenderSetClipRect)(renderer, wanted->is_clipped ? &clip : NULL);
    return viewports_differ(now, wanted) || clips_differ(now, wanted);
}

/* The game's units are tried first, as only they are sure to be reported back unchanged. */
void framing_set(SDL_Renderer *renderer, const Framing *wanted)
{
    Framing now = framing_of(renderer);
    if (now.scale.x != wanted->scale.x || now.scale.y != wanted->scale.y) {
        set_scale(renderer, wanted->scale);
        now = framing_of(renderer);
    }
    if (!set_rects(renderer, &now, wanted, false) || !wanted->is_exact || is_unscaled(wanted->scale))
        return;
    now = framing_of(renderer);
    REAL(SDL_RenderSetScale)(renderer, FINE_UNIT, FINE_UNIT);
    set_rects(renderer, &now, wanted, true);
    REAL(SDL_RenderSetScale)(renderer, wanted->scale.x, wanted->scale.y);
}

SDL_FRect framing_whole(const Framing *framing)
{
    if (!framing->is_exact)
        return (SDL_FRect){0, 0, (float)framing->viewport.w, (float)framing->viewport.h};
    return (SDL_FRect){0, 0, (float)((double)framing->fine_viewport.w * FINE_UNIT / framing->scale.x),
                       (float)((double)framing->fine_viewport.h * FINE_UNIT / framing->scale.y)};
}

SDL_Rect framing_opening(const Framing *framing)
{
    SDL_Rect viewport = framing->pixel_viewport;
    if (!framing->is_clipped)
        return viewport;
    return rect_intersection(viewport, rect_moved(framing->pixel_clip, viewport.x, viewport.y));
}

Framing framing_narrowed(Framing framing, SDL_Rect part)
{
    SDL_Rect opening = rect_intersection(framing_opening(&framing), part);
    framing.is_clipped = SDL_TRUE;
    framing.clip = framing.pixel_clip =
        rect_moved(opening, -framing.pixel_viewport.x, -framing.pixel_viewport.y);
    return framing;
}

Loan loan_begin(SDL_Renderer *renderer)
{
    Loan loan = {renderer, REAL(SDL_GetRenderTarget)(renderer), framing_of(renderer)};
    REAL(SDL_SetRenderTarget)(renderer, NULL);
    loan.of_screen = framing_of(renderer);
    return loan;
}

void loan_end(const Loan *loan)
{
    REAL(SDL_SetRenderTarget)(loan->renderer, NULL);
    framing_set(loan->renderer, &loan->of_screen);
    REAL(SDL_SetRenderTarget)(loan->renderer, loan->target);
    framing_set(loan->renderer, &loan->of_target);
    REAL(SDL_RenderFlush)(loan->renderer);
}
