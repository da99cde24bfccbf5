/* Goes past the limit that its argument names, and then publishes done. */
#include "program.h"

static char long_text[1 << 20];

static void publish_events(int count)
{
    for (int i = 1; i <= count; i++) {
        retake_event_begin("hit");
        retake_int("amount", i);
        retake_event_end();
    }
}

static void publish_cells(int count)
{
    retake_enter("cells");
    for (int i = 0; i < count; i++) {
        retake_enter_index(i);
        retake_int(NULL, i);
        retake_leave();
    }
    retake_leave();
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    memset(long_text, 'x', sizeof long_text - 1);
    for (int frame = 1; program_frame(renderer, NULL); frame++) {
        for (int depth = 0; strcmp(argv[1], "depth") == 0 && depth < 65; depth++)
            retake_enter("inner");
        if (strcmp(argv[1], "path") == 0)
            retake_int(long_text, 1);
        if (strcmp(argv[1], "string") == 0)
            retake_string("text", long_text);
        for (int line = 0; strcmp(argv[1], "log") == 0 && frame == 1 && line < 50; line++)
            puts(long_text);
        for (int line = 0; strcmp(argv[1], "lines") == 0 && frame == 1 && line < 300000; line++)
            printf("line %d\n", line);
        if (strcmp(argv[1], "events") == 0 && frame == 1)
            publish_events(100000);
        if (strcmp(argv[1], "paths") == 0 && frame == 2)
            publish_cells(2000001);
        retake_bool("done", true);
    }
    return 0;
}
