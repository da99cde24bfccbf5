/* A small game as a studio might ship it: no SDK, text through SDL_ttf, and its state in a global.
 * $STALL lists its changes: harmless ones (moved, colours, slow, rand) and bugs (the rest).
 * With "fickle" no two runs light a row in the same colour. */
#include <SDL.h>
#include <SDL_ttf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct {
    int gold, potions, die, spells;
    int pointer_x, pointer_y, frames;
} hero = {.gold = 200};

static SDL_Renderer *renderer;
static TTF_Font *font;
static char name[64];
static bool editing, ticked;
static Uint32 sold_at, sale_due, second_charge_due, rested_at;

static bool has(const char *change)
{
    const char *changes = getenv("STALL");
    return changes && strstr(changes, change);
}

static SDL_Rect row(int number)
{
    return (SDL_Rect){has("moved") ? 170 : 10, 10 + 40 * number + (has("moved") ? 7 : 0), 140, 30};
}

static void draw_text(const char *text, int x, int y)
{
    SDL_Surface *surface =
        TTF_RenderUTF8_Blended(font, text, (SDL_Color){255, has("colours") ? 99 : 255, 255, 255});
    if (!surface)
        return;
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){x, y, surface->w, surface->h});
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(surface);
}

static void draw_row(int number, const char *text, bool lit)
{
    SDL_Rect box = row(number);
    SDL_SetRenderDrawColor(renderer, lit ? 200 : 40, has("colours") ? 120 : 40, 90, 255);
    if (lit && has("fickle"))
        SDL_SetRenderDrawColor(renderer, 200, (Uint8)(getpid() >> 8), (Uint8)getpid(), 255);
    SDL_RenderFillRect(renderer, &box);
    draw_text(text, box.x + 8, box.y + 6);
}

static SDL_Rect flask(void)
{
    return (SDL_Rect){has("moved") ? 30 : 250, 200, 20, 20};
}

static bool is_on_flask(int x, int y)
{
    SDL_Rect box = flask();
    return SDL_PointInRect(&(SDL_Point){x, y}, &box);
}

/* A button with no label, which lights up under the pointer. */
static void draw_flask(void)
{
    SDL_Rect box = flask();
    SDL_SetRenderDrawColor(renderer, is_on_flask(hero.pointer_x, hero.pointer_y) ? 255 : 90,
                           has("colours") ? 99 : 0, 200, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){box.x + 7, box.y, 6, 10});
    SDL_RenderFillRect(renderer, &(SDL_Rect){box.x, box.y + 10, 20, 10});
}

static void draw(void)
{
    char line[96];
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    draw_row(0, "Buy", false);
    draw_row(1, "Roll", false);
    snprintf(line, sizeof line, "Name: %s%s", name, editing && SDL_GetTicks() / 530 % 2 ? "_" : "");
    draw_row(2, line, editing);
    draw_row(3, "Music", ticked);
    draw_flask();
    snprintf(line, sizeof line, "Gold: %d",
             hero.gold + has("label") + (has("flash") && sold_at && SDL_GetTicks() < sold_at + 200));
    draw_text(line, 340, 10);
    snprintf(line, sizeof line, "Open for %u s", SDL_GetTicks() / 1000);
    draw_text(line, 340, 50);
    if (SDL_GetTicks() < rested_at)
        draw_text("Resting", 340, 90);
    SDL_RenderPresent(renderer);
}

static bool hits(int number, const SDL_MouseButtonEvent *click)
{
    SDL_Rect box = row(number);
    return SDL_PointInRect(&(SDL_Point){click->x, click->y}, &box);
}

static void on_click(const SDL_MouseButtonEvent *click)
{
    if (hits(0, click) && hero.gold >= 50)
        sale_due = SDL_GetTicks() + (has("slow") ? 2500 : 300);
    if (hits(1, click)) {
        int salt = has("rand") ? rand() : 0;
        hero.die = 1 + (salt ^ rand()) % 6;
        hero.gold -= has("toll");
    }
    hero.potions += is_on_flask(click->x, click->y) * click->button;
    editing = hits(2, click);
    ticked ^= hits(3, click) && !has("stuck");
}

static void on_event(const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION) {
        hero.pointer_x = event->motion.x;
        hero.pointer_y = event->motion.y;
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        on_click(&event->button);
    } else if (event->type == SDL_MOUSEWHEEL && SDL_GetModState() & KMOD_CTRL) {
        hero.spells += event->wheel.y;
    } else if (event->type == SDL_TEXTINPUT && editing) {
        for (int times = 1 + (has("echo") && !*name); times > 0; times--)
            SDL_strlcat(name, event->text.text, sizeof name);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F1 &&
               SDL_GetTicks() >= rested_at) {
        hero.spells++;
        rested_at = SDL_GetTicks() + 1500;
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F2) {
        abort();
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F3 && rand() % 4 == 0) {
        abort();
    }
}

static void update(void)
{
    hero.frames++;
    if (sale_due && SDL_GetTicks() >= sale_due) {
        hero.gold -= 50;
        hero.potions++;
        sold_at = SDL_GetTicks();
        sale_due = 0;
        second_charge_due = has("twice") ? SDL_GetTicks() + 100 : 0;
    }
    if (second_charge_due && SDL_GetTicks() >= second_charge_due) {
        hero.gold -= 50;
        second_charge_due = 0;
    }
}

int main(void)
{
    srand((unsigned)time(NULL));
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("Stall", 0, 0, 480, 240, 0) : NULL;
    renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    font = TTF_Init() == 0 ? TTF_OpenFont("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 14) : NULL;
    if (!renderer || !font)
        return 1;
    SDL_Delay(has("slow") ? 4000 : 0);
    for (;; SDL_Delay(16)) {
        for (SDL_Event event; SDL_PollEvent(&event); on_event(&event))
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                return 0;
        update();
        draw();
    }
}
