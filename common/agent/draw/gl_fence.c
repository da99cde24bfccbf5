/* Spares GL's rasteriser the parts of a window at which nobody looks. */
#include "common/agent/draw/gl.h"
#include "common/agent/hooks.h"

/* llvmpipe steps its interpolation from the edge of each tile, so only a scissor along those edges is sure to
 * change no pixel. */
enum { TILE = 64 };

/* Returns an empty rectangle if all of the window is needed. */
static SDL_Rect tiles_to_draw(void)
{
    SDL_Rect window = {0}, drawable = {0};
    SDL_Window *handle = REAL(SDL_GL_GetCurrentWindow)();
    if (!handle)
        return window;
    REAL(SDL_GetWindowSize)(handle, &window.w, &window.h);
    REAL(SDL_GL_GetDrawableSize)(handle, &drawable.w, &drawable.h);
    SDL_Rect region = skipping_region;
    SDL_Rect tiles = rect_between(region.x / TILE * TILE, region.y / TILE * TILE,
                                  (region.x + region.w + TILE - 1) / TILE * TILE,
                                  (region.y + region.h + TILE - 1) / TILE * TILE);
    if (!rect_equals(window, drawable) || rect_has_rect(tiles, window))
        return (SDL_Rect){0};
    tiles.y = window.h - tiles.y - tiles.h;
    return rect_intersection(tiles, window);
}

GlFence gl_fence_raise(void)
{
    GlFence fence = {0};
    if (skipping_draws || rect_equals(skipping_region, RECT_OF_ALL) || !gl.GetIntegerv || gl_is_compiling ||
        gl_integer(GL_FRAMEBUFFER_BINDING))
        return fence;
    SDL_Rect open = tiles_to_draw();
    if (rect_is_empty(open))
        return fence;
    skipping_note_loss();
    fence = (GlFence){true, gl.IsEnabled(GL_SCISSOR_TEST)};
    gl.GetIntegerv(GL_SCISSOR_BOX, fence.box);
    if (fence.was_enabled)
        open = rect_intersection(open, (SDL_Rect){fence.box[0], fence.box[1], fence.box[2], fence.box[3]});
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(open.x, open.y, open.w, open.h);
    return fence;
}

void gl_fence_lower(const GlFence *fence)
{
    if (!fence->is_up)
        return;
    gl.Scissor(fence->box[0], fence->box[1], fence->box[2], fence->box[3]);
    if (!fence->was_enabled)
        gl.Disable(GL_SCISSOR_TEST);
}
