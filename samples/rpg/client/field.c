#include "samples/rpg/client/field.h"

#include <string.h>

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static size_t before_caret(const Field *field)
{
    size_t at = field->caret;
    while (at > 0 && continues_character(field->text[--at]))
        continue;
    return at;
}

static size_t after_caret(const Field *field)
{
    size_t at = field->caret;
    while (field->text[at] && continues_character(field->text[++at]))
        continue;
    return at;
}

static void erase(Field *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
}

void field_insert(Field *field, const char *text)
{
    size_t size = strlen(text);
    if (strlen(field->text) + size >= sizeof field->text ||
        SDL_utf8strlen(field->text) + SDL_utf8strlen(text) > field->max_characters)
        return;
    char *at = field->text + field->caret;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, text, size);
    field->caret += size;
}

void field_press(Field *field, SDL_Keycode key)
{
    switch (key) {
    case SDLK_BACKSPACE:
        erase(field, before_caret(field), field->caret);
        break;
    case SDLK_DELETE:
        erase(field, field->caret, after_caret(field));
        break;
    case SDLK_LEFT:
        field->caret = before_caret(field);
        break;
    case SDLK_RIGHT:
        field->caret = after_caret(field);
        break;
    case SDLK_HOME:
        field->caret = 0;
        break;
    case SDLK_END:
        field->caret = strlen(field->text);
        break;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
        field->submit();
        break;
    default:
        break;
    }
}

void field_clear(Field *field)
{
    erase(field, 0, strlen(field->text));
}
