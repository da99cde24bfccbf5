/* Where a renderer's draws fall on its target, and borrowing a renderer from the game. Game process only. */
#pragma once
#include "common/agent/draw/rect.h"

/* It has no padding, and so can be hashed. */
typedef struct Framing {
    SDL_Rect viewport, clip;             /* as SDL reports them, rounded to the game's units */
    SDL_Rect pixel_viewport, pixel_clip; /* as SDL draws with them; the clip counts from the viewport */
    SDL_Rect fine_viewport;              /* as SDL keeps it, in fractions of a pixel */
    SDL_FPoint scale;
    SDL_bool is_clipped;
    SDL_bool is_exact; /* the pixels of a draw can be worked out from the above */
} Framing;

/* Whether SDL is sdl2-compat, whose renderer is SDL 3's. */
bool sdl_is_compat(void);

Framing framing_of(SDL_Renderer *renderer);
void framing_set(SDL_Renderer *renderer, const Framing *wanted);

/* What a NULL rectangle stands for, in the game's units. */
SDL_FRect framing_whole(const Framing *framing);

/* The pixels that FRAMING leaves open; and FRAMING with only those of them that are in PART. */
SDL_Rect framing_opening(const Framing *framing);
Framing framing_narrowed(Framing framing, SDL_Rect part);

/* The game's settings, while the agent draws with its renderer. */
typedef struct Loan {
    SDL_Renderer *renderer;
    SDL_Texture *target;
    Framing of_target, of_screen;
} Loan;

Loan loan_begin(SDL_Renderer *renderer);

/* Finishes the agent's draws, and puts the settings back. */
void loan_end(const Loan *loan);
