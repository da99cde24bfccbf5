/* Decides which of OpenGL's draws, and which blits, can be left out for good without changing what the game
 * does or what a later picture shows. Game process only. */
#pragma once
#include "common/agent/draw/rect.h"

/* How often something that is drawn into is repainted whole. Zeroed, it is new. */
typedef struct Repaints {
    uint64_t last_frame;
    unsigned streak;
    bool was_skipped;
    bool is_kept; /* the game has relied on what an earlier frame left there */
} Repaints;

/* Whether this frame's draws to a screen are left out. */
extern bool skipping_draws;

/* The logical region of a screen that must be drawn now. */
extern SDL_Rect skipping_region;

/* Whether blits and uploads that only feed a screen are left out too. */
bool skipping_blits(void);

/* The region of which the host wants pictures. */
void skipping_set_wanted(SDL_Rect region);

/* The game depends on its pixels: draws everything from now on, and tells the host if that is too late. */
void skipping_stop(const char *reason);

/* Notes that a draw was left out, but for skipping_region. */
void skipping_note_loss(void);

/* Where the frame that is being drawn looks as it would with no skipping. */
SDL_Rect skipping_true_region(void);

/* Notes that the game reads a screen's pixels. */
void skipping_note_read(void);

/* Notes that PIXELS only feed a texture that is refilled in each frame. */
void skipping_note_feed(const void *pixels);

/* Whether to leave out a blit over all of PIXELS; if so, notes that it was. */
bool skipping_feeds(const void *pixels);

/* Call after each present, and at the end of each tick. */
void skipping_end_frame(void);
void skipping_end_tick(void);

/* Notes that all of a target is being painted over, or that it is being drawn from. */
void repaints_note_repaint(Repaints *repaints);
void repaints_note_use(Repaints *repaints);

/* Notes that the game reads the pixels of a target, or of a screen. */
void repaints_note_read(Repaints *repaints, bool is_screen);

/* While draws are skipped: whether a draw on a target (NULL: a screen) is too. If so, notes that. */
bool repaints_skip(Repaints *repaints, bool is_large);

/* Whether the target is repainted in each frame, so that what it holds now will not matter later. */
bool repaints_are_steady(const Repaints *repaints);

/* Whether a target of this size is worth the risk of losing its draws. Small ones are widgets, cached on and
 * off. */
bool skipping_suits_target(int width, int height);
