/* A game that is whatever a test makes it. Each argument, and each GM command, is one order:
 *
 *   set PATH VALUE | add PATH N | unset PATH     a number if it reads as one
 *   widget ID LABEL X Y W H [FLAGS] | entity ID LABEL X Y W H | remove ID | drift ID DX
 *   add_gold PLAYER N | spawn_item PLAYER ITEM N to "player.gold" and "spawned"
 *   text WORDS | paint COLOUR X Y | tiles | hit DAMAGE
 *   after FRAMES ORDER | on ID-OR-KEY ORDER      a whole click, or a key press; "over:ID" for pointing at it
 *   freeze FRAMES | exit STATUS | crash | hang   and anything else is refused
 *
 * What it sees of the input is published under "saw". */
#include "program.h"

#include <SDL_ttf.h>

enum { MAX_ITEMS = 64, SIZE = 128 };

typedef struct Item {
    char kind; /* the first letter of the order that made it, or 0 */
    char name[SIZE], words[SIZE];
    SDL_Rect rect;
    int number;
} Item;

static Item items[MAX_ITEMS];
static char text[SIZE], typed[1024];
static bool has_tiles;
static int frame, frozen_until, pressed_frame;
static const Item *pressed;

static Item *find(const char *kinds, const char *name)
{
    for (Item *item = items; item < items + MAX_ITEMS; item++)
        if (item->kind && strchr(kinds, item->kind) && strcmp(item->name, name) == 0)
            return item;
    return NULL;
}

static Item *put(char kind, const char *name, const char *words)
{
    Item *item = strchr("swe", kind) ? find((char[]){kind, 0}, name) : NULL;
    for (Item *slot = items; !item; slot++)
        item = slot->kind ? NULL : slot;
    *item = (Item){kind};
    SDL_strlcpy(item->name, name, SIZE);
    SDL_strlcpy(item->words, words, SIZE);
    return item;
}

static void set_number(const char *path, double number)
{
    snprintf(put('s', path, "")->words, SIZE, "%g", number);
}

static void add(const char *path, double amount)
{
    set_number(path, amount + (find("s", path) ? atof(find("s", path)->words) : 0));
}

static bool obey_about_things(const char *verb, const char *name, const char *rest)
{
    if (strcmp(verb, "widget") == 0 || strcmp(verb, "entity") == 0) {
        Item *item = put(*verb, name, "");
        SDL_Rect *r = &item->rect;
        sscanf(rest, "%127s %d %d %d %d %d", item->words, &r->x, &r->y, &r->w, &r->h, &item->number);
    } else if (strcmp(verb, "remove") == 0 || strcmp(verb, "unset") == 0) {
        (find(*verb == 'r' ? "we" : "s", name) ?: &(Item){0})->kind = 0;
    } else if (strcmp(verb, "drift") == 0) {
        find("e", name)->number = atoi(rest);
    } else if (strcmp(verb, "paint") == 0) {
        Item *item = put('p', name, "");
        item->rect = (SDL_Rect){.w = 16, .h = 16};
        sscanf(rest, "%d %d", &item->rect.x, &item->rect.y);
    } else {
        return strcmp(verb, "tiles") == 0 && (has_tiles = true);
    }
    return true;
}

static bool obey(const char *order)
{
    char verb[SIZE] = "", name[SIZE] = "", rest[SIZE] = "";
    sscanf(order, "%127s %127s %127[^\n]", verb, name, rest);
    if (strcmp(verb, "set") == 0 || strcmp(verb, "on") == 0)
        put(*verb, name, rest);
    else if (strcmp(verb, "add") == 0)
        add(name, atof(rest));
    else if (strcmp(verb, "add_gold") == 0)
        add("player.gold", atof(rest));
    else if (strcmp(verb, "spawn_item") == 0 && strchr(rest, ' '))
        add("spawned", atof(strchr(rest, ' ')));
    else if (strcmp(verb, "after") == 0)
        put('a', "", rest)->number = frame + atoi(name);
    else if (strcmp(verb, "text") == 0)
        SDL_strlcpy(text, strstr(order, "text") + strlen("text"), SIZE);
    else if (strcmp(verb, "freeze") == 0)
        frozen_until = frame + atoi(name);
    else if (strcmp(verb, "exit") == 0)
        exit(atoi(name));
    else if (strcmp(verb, "crash") == 0)
        abort();
    else if (strcmp(verb, "hang") == 0)
        for (volatile int spin = 1; spin;)
            continue;
    else if (strcmp(verb, "hit") == 0) {
        retake_event_begin("hits");
        retake_int("damage", atoi(name));
        retake_event_end();
    } else
        return obey_about_things(verb, name, rest);
    return true;
}

static void on_gm(const char *command, void *user)
{
    const char *function = retake_gm_function(command);
    bool is_known = obey(function ?: command);
    retake_gm_ran(0, command, is_known, is_known ? NULL : "no such order");
}

static void trigger(const char *prefix, const char *name)
{
    char event[2 * SIZE];
    snprintf(event, sizeof event, "%s%s", prefix, name);
    for (Item *item = items; item < items + MAX_ITEMS; item++)
        if (item->kind == 'o' && strcmp(item->name, event) == 0)
            obey(item->words);
}

static const Item *thing_at(int x, int y)
{
    for (Item *item = items + MAX_ITEMS; item-- > items;)
        if ((item->kind == 'w' || item->kind == 'e') && SDL_PointInRect(&(SDL_Point){x, y}, &item->rect))
            return item;
    return NULL;
}

static void on_button(const SDL_MouseButtonEvent *button)
{
    const Item *thing = thing_at(button->x, button->y);
    set_number(button->state ? "saw.down.x" : "saw.up.x", button->x);
    set_number(button->state ? "saw.down.y" : "saw.up.y", button->y);
    if (button->state) {
        set_number("saw.button", button->button);
        set_number("saw.clicks", button->clicks);
        set_number("saw.shift", (SDL_GetModState() & KMOD_SHIFT) != 0);
        set_number("saw.gap", frame - pressed_frame);
        pressed_frame = frame;
        pressed = thing;
        return;
    }
    add("saw.presses", 1);
    set_number("saw.held", frame - pressed_frame);
    if (thing && thing == pressed)
        trigger("", thing->name);
}

static void on_key(const SDL_KeyboardEvent *key)
{
    if (!key->state) {
        set_number("saw.held", frame - pressed_frame);
        return;
    }
    add(key->repeat ? "saw.repeats" : "saw.keys", 1);
    pressed_frame = key->repeat ? pressed_frame : frame;
    set_number("saw.frame", pressed_frame);
    if (key->keysym.sym == SDLK_BACKSPACE && *typed)
        typed[strlen(typed) - 1] = '\0';
    if (key->keysym.sym == SDLK_RETURN)
        SDL_strlcat(typed, "\n", sizeof typed);
    trigger("", SDL_GetKeyName(key->keysym.sym));
}

static void on_event(const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        on_button(&event->button);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        on_key(&event->key);
    else if (event->type == SDL_TEXTINPUT)
        SDL_strlcat(typed, event->text.text, sizeof typed);
    else if (event->type == SDL_MOUSEMOTION && thing_at(event->motion.x, event->motion.y))
        trigger("over:", thing_at(event->motion.x, event->motion.y)->name);
    else if (event->type == SDL_FINGERUP)
        add("saw.taps", 1);
    else if (event->type == SDL_MOUSEWHEEL) {
        add("saw.notches", 1);
        add("saw.wheel", event->wheel.preciseY);
    }
}

static void publish_value(const Item *item)
{
    char *end;
    double number = strtod(item->words, &end);
    if (*end || end == item->words)
        retake_string(item->name, item->words);
    else if (strpbrk(item->words, ".n"))
        retake_number(item->name, number);
    else
        retake_int(item->name, (long long)number);
}

static void publish(void *user)
{
    retake_string("typed", typed);
    if (has_tiles)
        retake_tiles(&(retake_tile_grid){{0, 0, 320, 240}, 10, 10, 20, 0, 0, 20});
    for (const Item *item = items; item < items + MAX_ITEMS; item++) {
        retake_rect rect = {item->rect.x, item->rect.y, item->rect.w, item->rect.h};
        if (item->kind == 's')
            publish_value(item);
        else if (item->kind == 'w')
            retake_widget(&(retake_widget_info){item->name, item->words, rect, (unsigned)item->number});
        else if (item->kind == 'e')
            retake_entity(item->name, item->words, rect);
    }
}

static void draw_text(SDL_Renderer *renderer)
{
    static TTF_Font *font;
    if (!font && TTF_Init() == 0)
        font = TTF_OpenFont(PROGRAM_FONT, 12);
    SDL_Surface *surface = TTF_RenderUTF8_Solid(font, text, (SDL_Color){255, 255, 255, 255});
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){0, 220, surface->w, surface->h});
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(surface);
}

static void live(Item *item, SDL_Renderer *renderer)
{
    if (item->kind == 'a' && item->number <= frame) {
        Item due = *item;
        item->kind = 0;
        obey(due.words);
    } else if (item->kind == 'e') {
        item->rect.x += item->number;
    } else if (item->kind == 'p') {
        long colour = strtol(item->name, NULL, 16);
        SDL_SetRenderDrawColor(renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, 255);
        SDL_RenderFillRect(renderer, &item->rect);
    }
}

int main(int count, char **arguments)
{
    SDL_Renderer *renderer = program_open();
    retake_on_state(publish, NULL);
    if (!getenv("NO_GM"))
        retake_on_gm(on_gm, NULL);
    for (int i = 1; i < count; i++)
        obey(arguments[i]);
    do {
        for (frame++; frame < frozen_until; frame++)
            SDL_RenderPresent(renderer);
        for (Item *item = items; item < items + MAX_ITEMS; item++)
            live(item, renderer);
        if (*text)
            draw_text(renderer);
    } while (program_frame(renderer, on_event));
    return 0;
}
