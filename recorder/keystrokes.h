/* Finding secrets in a line of keystrokes, typos and corrections included. Host only. */
#pragma once
#include "common/secrets.h"
#include "recorder/editor.h"

/* Whether INPUT goes on with a line: a key that types or edits going down, or text. */
bool keystroke_continues_line(const Input *input);

/* Whether INPUT ends one: any other key, a click, a touch or a pad's button. */
bool keystroke_ends_line(const Input *input);

typedef enum Risk {
    RISK_NONE,
    RISK_INITIAL, /* one of the last few characters begins a secret, or two of them stand in one */
    RISK_PREFIX,  /* the line has held several characters of one */
    RISK_SECRET,  /* it has held a whole one or its likeness, or much of one that was then erased */
} Risk;

typedef struct Reading {
    Risk risk;
    size_t position; /* in the line, of the earliest sign of a secret */
} Reading;

/* STROKES is an array of Input that continue one line. */
Reading keystrokes_read(const GArray *strokes, const Secrets *secrets);

/* What they leave in an empty field. The caller frees it. */
char *keystrokes_text(const GArray *strokes);

/* The strokes from FIRST on come to the same as ERASED presses of Backspace and then TEXT. */
typedef struct Outline {
    guint first;
    int erased;
    char *text; /* the caller frees it */
} Outline;

/* Sums up the strokes from the first that typed anything at POSITION; none, if that is SIZE_MAX. */
Outline keystrokes_outline(const GArray *strokes, size_t position);
