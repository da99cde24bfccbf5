/* Starts with 100 gold, and shows it as a bar. B buys for $PRICE (10), L for a price that depends on luck,
 * O for a price that is wrong until the file $MEMORY exists, which it then makes. C crashes; T tells $TALE.
 * In a real window, each B adds a byte to the file $LEDGER. */
#include "program.h"

#include <time.h>

static int gold = 100;
static const char *tale = "";

__attribute__((noinline)) static void drop_the_till(void)
{
    abort();
}

static bool is_first_time(void)
{
    FILE *memory = fopen(getenv("MEMORY"), "wx");
    return memory && fclose(memory) == 0;
}

static void keep_ledger(void)
{
    bool is_played = strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    FILE *ledger = is_played && getenv("LEDGER") ? fopen(getenv("LEDGER"), "a") : NULL;
    if (ledger && (fputc('B', ledger) == EOF || fclose(ledger) != 0))
        abort();
}

static void on_event(const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : 0;
    if (key == SDLK_b)
        gold -= getenv("PRICE") ? atoi(getenv("PRICE")) : 10;
    if (key == SDLK_b)
        keep_ledger();
    if (key == SDLK_l)
        gold -= 10 + rand() % 2;
    if (key == SDLK_o)
        gold -= 10 + is_first_time();
    if (key == SDLK_c)
        drop_the_till();
    if (key == SDLK_t)
        fprintf(stderr, "%s\n", tale = getenv("TALE"));
}

int main(void)
{
    SDL_Renderer *renderer = program_open();
    srand((unsigned)time(NULL));
    fputs("open for business\n", stderr);
    while (program_frame(renderer, on_event)) {
        retake_int("gold", gold);
        retake_string("tale", tale);
        SDL_SetRenderDrawColor(renderer, 255, 200, 0, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){0, 0, gold, 240});
    }
    return 0;
}
