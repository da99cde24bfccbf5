/* A game in C with no SDK calls, whose state is in globals. Each key changes some of it. */
#include "tests/programs/program.h"
#include "tests/programs/state/globals_library.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>

typedef enum Mood { MOOD_SAD = -1, MOOD_CALM, MOOD_WILD = 200 } Mood;

typedef struct Body {
    int health;
    struct Hero *owner;
    struct Body *next, *enemy;
} Body;

typedef struct Hero {
    int gold;
    float speed;
    bool alive;
    Mood mood;
    signed int tilt : 3;
    unsigned level : 9;
    char name[8];
    const char *title;
    short grid[2][3];
    struct {
        int x, y;
    };
    Body *body;
    void *handle;
    uintptr_t cookie;
    union {
        long number;
        char *text;
    } either;
    struct Purse *purse; /* defined in another file */
} Hero;

struct Purse *purse_new(int coins);

static Body bodies[6] = {{100}, {1}, {2}, {3}, {4}, {5}};
Hero hero = {50, 1.5F, true, MOOD_SAD, -2, 300, "Ann", "the Bold", {{1, 2, 3}, {4, 5, 6}}, {7, 8}};
Hero party[3] = {{.gold = 1}, {.gold = 2}, {.gold = 3}};
Body *row = bodies;
int score = 10;
double ratio = 0.25;
char motto[16] = "onward";
const char *greeting = "hello";
int16_t steps[3] = {-1, 2, -3};
int huge[100000];
int (*pages[8])[8000];
static int count __attribute__((used)) = 1;

static void on_own_fault(int number)
{
    _Exit(42);
}

static void on_key(const SDL_Event *event)
{
    static int presses;
    static Body *mapped;
    if (event->type != SDL_KEYDOWN)
        return;
    score += ++presses;
    switch (event->key.keysym.sym) {
    case 'c':
        hero.gold = 40;
        hero.mood = MOOD_WILD;
        hero.body = &bodies[1];
        library_settings.volume++;
        break;
    case 'n':
        hero.body = NULL;
        hero.title = NULL;
        break;
    case 'w':
        signal(SIGSEGV, on_own_fault);
        hero.body = (Body *)0xdeadbeef000;
        hero.title = (const char *)-8;
        break;
    case 'm':
        hero.body = mapped = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        mapped->health = 77;
        break;
    case 'u':
        mprotect(mapped, 4096, PROT_NONE);
        break;
    default:
        *(volatile int *)hero.body = 0;
    }
}

int main(void)
{
    hero.body = &bodies[0];
    hero.handle = hero.either.text = motto;
    hero.cookie = (uintptr_t)motto;
    hero.purse = purse_new(9);
    for (int i = 0; i < 5; i++)
        bodies[i] = (Body){bodies[i].health, &hero, &bodies[i + 1], &bodies[5]};
    for (int i = 0; i < 8; i++)
        pages[i] = (void *)&huge[i * 8000];
    SDL_Renderer *renderer = program_open();
    while (program_frame(renderer, on_key))
        continue;
    return 0;
}
