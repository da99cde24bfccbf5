/* Publishes as many values as its argument says, and changes one in a hundred in each frame. It counts
 * frames and presses of a key, and keeps both counts in the file $COUNTS, if that is set. */
#include "program.h"

static int presses;

static void on_event(const SDL_Event *event)
{
    presses += event->type == SDL_KEYDOWN && !event->key.repeat;
}

static void publish(const int *values, int count)
{
    retake_int("presses", presses);
    retake_enter("crowd");
    for (int i = 0; i < count; i++) {
        if (i % 10 == 0)
            retake_enter_index(i / 10);
        retake_int((const char[]){(char)('a' + i % 10), '\0'}, values[i]);
        if (i % 10 == 9 || i == count - 1)
            retake_leave();
    }
    retake_leave();
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    int count = atoi(argv[1]), next = 0;
    int *values = calloc((size_t)count + 1, sizeof *values);
    FILE *counts = getenv("COUNTS") ? fopen(getenv("COUNTS"), "w") : NULL;
    for (int frames = 0; program_frame(renderer, on_event); frames++) {
        for (int i = 0; i < count / 100; i++)
            values[next++ % count]++;
        next %= count ?: 1;
        publish(values, count);
        if (counts && fprintf(counts, "%10d %10d\n", frames, presses) > 0)
            rewind(counts);
    }
    free(values);
    return 0;
}
