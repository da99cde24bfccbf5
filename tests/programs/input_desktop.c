/* Asks for what a machine with no display lacks. With "vulkan" it insists on that. */
#include "program.h"

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    if (!SDL_CreateWindow("vulkan", 0, 0, 100, 100, SDL_WINDOW_VULKAN) && argc > 1)
        return 1;
    SDL_Renderer *renderer = program_open();
    const SDL_MessageBoxButtonData buttons[] = {{0, 4, "No"},
                                                {SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, 7, "Yes"}};
    int answer = 0;
    SDL_ShowMessageBox(&(SDL_MessageBoxData){0, NULL, "Saves", "Convert them?", 2, buttons}, &answer);
    SDL_Cursor *cursor = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    SDL_SetCursor(cursor);
    do {
        retake_int("answer", answer);
        retake_bool("has_cursor", cursor && SDL_GetCursor() == cursor);
    } while (program_frame(renderer, NULL));
    return 0;
}
