/* A small UI toolkit. Screens list their widgets anew on each frame as they draw them, back to front,
 * and input goes to the widgets of the last frame. */
#pragma once
#include "samples/rpg/client/draw.h"
#include "samples/rpg/client/field.h"
#include "samples/rpg/client/game.h"

enum { MAX_WIDGETS = 96, GAP = 10, BUTTON_HEIGHT = 34, LINE_HEIGHT = 22, ROW_HEIGHT = 50 };

typedef struct Scroll {
    float offset, range; /* in pixels */
} Scroll;

typedef struct Widget {
    char id[2 * NAME_SIZE], label[2 * NAME_SIZE];
    SDL_Rect rect; /* ui_add() cuts off what is clipped */
    bool disabled;
    int index; /* for the callbacks */
    void (*click)(int index);
    void (*drop)(int from_index, int to_index); /* widgets that have one can be dragged onto each other */
    Field *field;
    Scroll *scroll;
} Widget;

typedef struct Ui {
    Widget widgets[MAX_WIDGETS];
    int count;
    Field *focus;
    Uint64 edited_at_ms;
    SDL_Point pointer, pressed_at;
    Widget pressed; /* its id is empty while the button is up */
    bool dragging;
} Ui;

extern Ui ui;

void ui_begin_frame(void);
void ui_end_frame(void);

/* Returns false if no widget wants EVENT. */
bool ui_handle(const SDL_Event *event);

/* Gives the keyboard to FIELD, or to no field if it is NULL. */
void ui_focus(Field *field);

/* Lists a widget that the caller draws. Returns whether the pointer is over it. */
bool ui_add(const Widget *widget);

/* The ready-made widgets, in widgets.c. Each takes what it needs from WIDGET. */

typedef enum ButtonStyle { BUTTON_PLAIN, BUTTON_PRIMARY } ButtonStyle;
void ui_button(const Widget *widget, ButtonStyle style);
void ui_field(const Widget *widget);

/* A row of a list: an icon, the label, a line of DETAIL and a PRICE unless it is 0. */
void ui_row(const Widget *widget, const char *icon, const char *detail, int price, bool chosen);

/* A place for a stack, labelled with its item's name. */
void ui_slot(Widget widget, const Stack *stack, bool chosen);

/* Clips to a scrolling list until ui_end_list(). Returns where its content is. */
SDL_Rect ui_begin_list(const Widget *widget, int content_height);
void ui_end_list(void);
