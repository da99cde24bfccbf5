#include "common/agent/areas.h"

void draw_publish(void)
{
}
void draw_obey(WireType type, const void *payload)
{
}
void draw_forget_window(SDL_Window *window)
{
}
void hook_SDL_RenderPresent(SDL_Renderer *renderer)
{
    REAL(SDL_RenderPresent)(renderer);
    clock_on_present();
}
