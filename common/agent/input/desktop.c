/* What a game asks of the desktop: the clipboard, message boxes and cursors. None may block a replay, fail
 * for want of a display, or touch what the tester has outside the game. */
#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"
#include "common/agent/input/schedule.h"

#include <stdio.h>

enum { MAX_PASTE = 65536 };

typedef struct Selection {
    char *text;
    size_t length, capacity;
} Selection;

static Selection clipboard, primary;
static SDL_Cursor *current_cursor;

bool hint_is_set(const char *name, bool fallback)
{
    const char *value = REAL(SDL_GetHint)(name);
    if (!value || !*value)
        return fallback;
    return *value != '0' && strcasecmp(value, "false") != 0;
}

static void store(Selection *selection, const char *text, bool appends)
{
    size_t start = appends ? selection->length : 0;
    selection->length = start + strlen(text);
    RESERVE(selection->text, selection->capacity, selection->length + 1);
    memcpy(selection->text + start, text, selection->length - start + 1);
}

static const char *text_of(const Selection *selection)
{
    return selection->text ?: "";
}

void clipboard_fill(const Input *input)
{
    store(&clipboard, input->text, input->code != 0);
}

static void capture_paste(const char *text)
{
    size_t offset = 0;
    size_t taken;
    do {
        Input input = {.kind = INPUT_CLIPBOARD, .code = (int32_t)offset};
        taken = REAL(SDL_utf8strlcpy)(input.text, text + offset, sizeof input.text);
        schedule_captured(&input);
        offset += taken;
    } while (taken && text[offset] && offset < MAX_PASTE);
}

/* The tester's clipboard is recorded only when the game reads it. */
char *hook_SDL_GetClipboardText(void)
{
    if (agent_settings.capture_input) {
        char *real = REAL(SDL_GetClipboardText)();
        if (real && strcmp(real, text_of(&clipboard)) != 0)
            capture_paste(real);
        REAL(SDL_free)(real);
    }
    return REAL(SDL_strdup)(text_of(&clipboard));
}

SDL_bool hook_SDL_HasClipboardText(void)
{
    return agent_settings.capture_input ? REAL(SDL_HasClipboardText)() : clipboard.length > 0;
}

int hook_SDL_SetClipboardText(const char *text)
{
    store(&clipboard, text ?: "", false);
    if (agent_settings.capture_input)
        REAL(SDL_SetClipboardText)(text);
    return 0;
}

char *hook_SDL_GetPrimarySelectionText(void)
{
    return REAL(SDL_strdup)(text_of(&primary));
}

SDL_bool hook_SDL_HasPrimarySelectionText(void)
{
    return primary.length > 0;
}

int hook_SDL_SetPrimarySelectionText(const char *text)
{
    store(&primary, text ?: "", false);
    return 0;
}

int hook_SDL_ShowSimpleMessageBox(Uint32 flags, const char *title, const char *message, SDL_Window *window)
{
    agent_fact("message_box", "%s: %s", title ?: "", message ?: "");
    fprintf(stderr, "Message box: %s: %s\n", title ?: "", message ?: "");
    return 0;
}

/* Answers as Return would, also while recording, since a choice made in the box could not be replayed. */
int hook_SDL_ShowMessageBox(const SDL_MessageBoxData *box, int *button)
{
    if (!box)
        return REAL(SDL_ShowMessageBox)(box, button);
    int answer = box->numbuttons > 0 ? box->buttons[0].buttonid : -1;
    for (int i = 0; i < box->numbuttons; i++) {
        if (box->buttons[i].flags & SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT)
            answer = box->buttons[i].buttonid;
    }
    SET_IF_WANTED(button, answer);
    return hook_SDL_ShowSimpleMessageBox(box->flags, box->title, box->message, box->window);
}

/* The headless driver has no cursors, and many games take that for a fatal error. */
static SDL_Cursor *new_stand_in(void)
{
    static char stand_ins[256];
    static uint8_t next;
    return (SDL_Cursor *)&stand_ins[next++];
}

SDL_Cursor *hook_SDL_CreateCursor(const Uint8 *data, const Uint8 *mask, int w, int h, int hot_x, int hot_y)
{
    return agent_settings.visible ? REAL(SDL_CreateCursor)(data, mask, w, h, hot_x, hot_y) : new_stand_in();
}

SDL_Cursor *hook_SDL_CreateColorCursor(SDL_Surface *surface, int hot_x, int hot_y)
{
    bool is_real = agent_settings.visible || !surface;
    return is_real ? REAL(SDL_CreateColorCursor)(surface, hot_x, hot_y) : new_stand_in();
}

SDL_Cursor *hook_SDL_CreateSystemCursor(SDL_SystemCursor id)
{
    return agent_settings.visible ? REAL(SDL_CreateSystemCursor)(id) : new_stand_in();
}

SDL_Cursor *hook_SDL_GetDefaultCursor(void)
{
    static char stand_in;
    return agent_settings.visible ? REAL(SDL_GetDefaultCursor)() : (SDL_Cursor *)&stand_in;
}

SDL_Cursor *hook_SDL_GetCursor(void)
{
    return agent_settings.visible ? REAL(SDL_GetCursor)() : current_cursor ?: hook_SDL_GetDefaultCursor();
}

void hook_SDL_SetCursor(SDL_Cursor *cursor)
{
    if (agent_settings.visible)
        REAL(SDL_SetCursor)(cursor);
    else if (cursor)
        current_cursor = cursor;
}

void hook_SDL_FreeCursor(SDL_Cursor *cursor)
{
    if (agent_settings.visible)
        REAL(SDL_FreeCursor)(cursor);
    else if (cursor == current_cursor)
        current_cursor = NULL;
}

/* A game that keeps GTK for a file dialog would be ended by it for want of a display. */
void hook_gtk_init(int *argc, char ***argv)
{
    REAL(gtk_init_check)(argc, argv);
}
