/* A menu of rooms that knows nothing of the SDK. Its arguments name the bugs that it has. */
#include "program.h"

#include <SDL_ttf.h>

typedef enum Room { MENU, SHOP, SIGN_UP, CREDITS } Room;

static SDL_Renderer *renderer;
static TTF_Font *font;
static char **bugs;
static Room room;
static char name[16];
static bool is_done;
static SDL_Point click;

static bool has(const char *bug)
{
    for (char **given = bugs; *given; given++)
        if (strcmp(*given, bug) == 0)
            return true;
    return false;
}

/* Returns whether it was clicked. */
static bool show(const char *text, int x, int y)
{
    SDL_Surface *surface = TTF_RenderUTF8_Solid(font, text, (SDL_Color){255, 255, 255, 255});
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_Rect rect = {x, y, surface->w, surface->h};
    SDL_RenderCopy(renderer, texture, NULL, &rect);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(surface);
    return SDL_PointInRect(&click, &rect);
}

static void on_event(const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONUP)
        click = (SDL_Point){event->button.x, event->button.y};
    if (event->type == SDL_TEXTINPUT && room == SIGN_UP)
        SDL_strlcat(name, event->text.text, sizeof name);
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_BACKSPACE && *name)
        name[strlen(name) - 1] = '\0';
}

static void show_menu(void)
{
    room = show("Shop", 20, 20)      ? SHOP
           : show("Sign up", 20, 50) ? SIGN_UP
           : show("Credits", 20, 80) ? CREDITS
                                     : MENU;
    is_done = show("Quit", 20, 110);
    if (has("account") && show("Erase account", 20, 200))
        abort();
}

static void show_shop(void)
{
    show("Wares", 20, 20);
    if (show("Buy", 20, 50) && has("log"))
        fprintf(stderr, "ERROR: no icon for ware %d\n", rand());
    show("Fresh bread", has("cut_off") ? 290 : 20, 80);
    show("Sold out", 30, has("overlap") ? 22 : 110);
    /* A notice over a veil lies on other text by design. */
    show("Closed on Sundays", 20, 140);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 128);
    SDL_RenderFillRect(renderer, &(SDL_Rect){10, 135, 200, 30});
    show("Open today", 30, 140);
}

static void show_sign_up(void)
{
    show("Nickname:", 20, 20);
    if (*name)
        show(name, 20, 50);
    if (show("Create", 20, 80) && has("crash") && strcmp(name, "a") == 0)
        abort();
}

int main(int argc, char **argv)
{
    bugs = argv + 1;
    renderer = program_open();
    font = TTF_Init() == 0 ? TTF_OpenFont(PROGRAM_FONT, 14) : NULL;
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    fputs("ERROR: no settings file, as at every start\n", stderr);
    for (; !is_done && program_frame(renderer, on_event); click = (SDL_Point){0}) {
        Room shown = room;
        if (shown == MENU)
            show_menu();
        else if (shown == SHOP)
            show_shop();
        else if (shown == SIGN_UP)
            show_sign_up();
        else
            show("Made by us", 20, 20);
        if (shown != MENU && show("Back", 250, 200) && !(shown == CREDITS && has("dead_end")))
            room = MENU;
        SDL_Delay(50);
    }
    return 0;
}
