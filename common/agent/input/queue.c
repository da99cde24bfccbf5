#include "common/agent/areas.h"

void input_on_sdl_init(void)
{
}
void input_inject(const WireInject *inject)
{
}
void input_begin_tick(void)
{
}
bool input_is_pending(void)
{
    return false;
}
void windows_publish(void)
{
}
int windows_number(SDL_Window *window)
{
    return 0;
}
