/* The second source file of globals.c. */
#include <stdlib.h>

struct Purse {
    int coins;
};

static int count __attribute__((used)) = 2;

struct Purse *purse_new(int coins)
{
    struct Purse *purse = malloc(sizeof *purse);
    purse->coins = coins;
    return purse;
}
