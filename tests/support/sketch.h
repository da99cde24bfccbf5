/* A made-up recording, written one gesture at a time, with ticks of 10 ms. Its events go through the
 * redactor into a timeline. A test has one sketch at a time. */
#pragma once
#include "common/action.h"
#include "common/secrets.h"

/* How the sketch's one input field shows what it holds. */
typedef enum FieldView { FIELD_CLOSED, FIELD_WIDGET, FIELD_DRAWN, FIELD_STRING, FIELD_SECRET } FieldView;

/* SETTINGS is more of a retake.yaml. The secret PASSWORD is set to SECRET, unless that is NULL. */
void sketch_begin(const char *settings, const char *secret);

void sketch_wait(int ms);
void sketch_event(Event event);
void sketch_input(Input input);

/* Keys and pad buttons, by their names in scripts. A key that types sends its text too. */
void sketch_down(const char *key);
void sketch_repeat(const char *key, int count);
void sketch_up(const char *key);
void sketch_hold(const char *chord, int ms);
void sketch_tap(const char *chord);
void sketch_type(const char *ascii);
void sketch_text(InputKind kind, const char *text);

void sketch_move(float x, float y);
/* In a straight line, with motion on every tick. */
void sketch_glide(float x, float y, int ms);
void sketch_button(bool down, int clicks);
void sketch_click(float x, float y);
void sketch_wheel(float dy);

void sketch_number(const char *path, double number);
void sketch_flag(const char *path, bool flag);
void sketch_string(const char *path, const char *string);
void sketch_show(const char *text, int x, int y);
void sketch_hide(const char *text);
void sketch_widget(const char *id, const char *label, Place place);
/* From now on PATH changes on every tick. */
void sketch_animate(const char *path);

/* From now on keys go to a field, called "login.field" as a widget, that holds TEXT. */
void sketch_field(FieldView view, const char *text);
const char *sketch_field_text(void);

/* By player 500. */
void sketch_gm(const char *command, bool is_code, bool accepted);
void sketch_fact(const char *key, const char *value);

/* These end the sketch. Their results last until the next begins. */

GPtrArray *sketch_actions(void);
/* As actions_text() writes them. */
const char *sketch_summary(void);
/* Every text, path and string that got past the redactor, and the characters of keys that went down. */
const char *sketch_words(void);
const Secrets *sketch_secrets(void);

/* The ticks that have got past the redactor. */
int sketch_ticks_written(void);
int sketch_ticks(void);

#define ck_assert_actions(summary) ck_assert_str_eq(sketch_summary(), (summary))
