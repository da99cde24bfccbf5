/* A shop whose rules come from the environment, for changing them under a test. It starts with 500 gold.
 * B, or the button called $LABEL (Buy), buys a potion for $PRICE (50) and says so for two seconds. U upgrades
 * for $FEE (100) and $RISE more each time, and takes $TOLL gems too. R wins $PRIZE (5) and up to $LUCK more.
 * C crashes if $FRAGILE. */
#include "program.h"

#include <time.h>

static int gold = 500, gems = 10, potions, upgrades;
static Uint32 receipt_until;
static const SDL_Rect button = {10, 10, 80, 30};

static int rule(const char *name, int otherwise)
{
    return getenv(name) ? atoi(getenv(name)) : otherwise;
}

static int fee(void)
{
    return rule("FEE", 100) + upgrades * rule("RISE", 0);
}

static void on_event(const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : 0;
    bool is_clicked = event->type == SDL_MOUSEBUTTONDOWN &&
                      SDL_PointInRect(&(SDL_Point){event->button.x, event->button.y}, &button);
    if ((key == SDLK_b || is_clicked) && !rule("CLOSED", 0)) {
        gold -= rule("PRICE", 50);
        potions++;
        receipt_until = SDL_GetTicks() + 2000;
    }
    if (key == SDLK_u) {
        gold -= fee();
        upgrades++;
        gems -= rule("TOLL", 0);
    }
    if (key == SDLK_r)
        gold += rule("PRIZE", 5) + rand() % (rule("LUCK", 0) + 1);
    if (key == SDLK_c && rule("FRAGILE", 0))
        abort();
}

static void publish_label(const char *id, int y, const char *format, int number)
{
    char label[64];
    snprintf(label, sizeof label, format, number);
    retake_widget(&(retake_widget_info){id, label, {120, y, 150, 20}});
}

int main(void)
{
    SDL_Renderer *renderer = program_open();
    srand((unsigned)time(NULL));
    do {
        retake_int("gold", gold);
        retake_int("gems", gems);
        retake_int("potions", potions);
        retake_number("purse", gold + 0.251);
        retake_string("keeper", getenv("KEEPER") ?: "Zoë");
        retake_string("receipt", SDL_GetTicks() < receipt_until ? "Thank you" : "");
        retake_widget(&(retake_widget_info){
            "button", getenv("LABEL") ?: "Buy", {button.x, button.y, button.w, button.h}});
        retake_widget(&(retake_widget_info){"door", "Leave", {10, 60, 80, 30}});
        publish_label("price", 10, "Potion %d", rule("PRICE", 50));
        if (rule("RISE", 0))
            publish_label("fee", 70, "Upgrade for %d", fee());
        publish_label("balance", 40, "Gold: %d €", gold);
        SDL_SetRenderDrawColor(renderer, 255, 200, 0, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){0, 200, gold / 2, 40});
    } while (program_frame(renderer, on_event));
    return 0;
}
