/* What the programs that draw share. Each has several scenes, and shows the one that its argument names. */
#pragma once
#include "program.h"

#include <SDL_ttf.h>

typedef struct Scene {
    const char *name;
    void (*draw)(void);
} Scene;

#define SCENE(name) \
    {               \
#name, name \
    }

static const SDL_Color WHITE = {255, 255, 255, 255};
static TTF_Font *font;
static int frame;

/* Draws and presents the scene for ever. SCENES end in an empty one. */
static inline int scene_run(const Scene *scenes, const char *name, void (*present)(void))
{
    font = TTF_Init() == 0 ? TTF_OpenFont(PROGRAM_FONT, 16) : NULL;
    while (scenes->name && strcmp(scenes->name, name) != 0)
        scenes++;
    if (!font || !scenes->name)
        return 1;
    for (;; frame++) {
        SDL_PumpEvents();
        scenes->draw();
        present();
    }
}

static inline SDL_Surface *scene_text(const char *text)
{
    return TTF_RenderUTF8_Blended(font, text, WHITE);
}

static inline SDL_Surface *scene_blank(int width, int height)
{
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
}

/* 200 by 30, opaque on the left and clear on the right. */
static inline SDL_Surface *scene_half_panel(void)
{
    SDL_Surface *panel = scene_blank(200, 30);
    SDL_FillRect(panel, &(SDL_Rect){0, 0, 100, 30}, 0xff204080);
    return panel;
}
