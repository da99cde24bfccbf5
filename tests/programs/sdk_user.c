/* Publishes through every part of retake.h that keeps something from frame to frame. */
#include "program.h"

int main(int argc, char **argv)
{
    if (argc > 1)
        return printf("%d %d\n", retake_active(), retake_gm_function("@any") != NULL) < 0;
    SDL_Renderer *renderer = program_open();
    for (int frame = 1; program_frame(renderer, NULL); frame++) {
        retake_enter("bag");
        for (int slot = 0; slot < (frame < 100 ? 3 : 1); slot++) {
            retake_enter_index(slot);
            retake_int("count", slot);
            retake_leave();
        }
        retake_leave();
        retake_widget(&(retake_widget_info){"pin", NULL, {0, 0, 9, 9}, RETAKE_SECRET, "1234"});
        if (frame <= 300) {
            retake_event_begin("hits");
            retake_int("amount", frame);
            retake_event_end();
        }
    }
    return 0;
}
