/* Run by the build: prints SDL's names for keys and pad buttons as C. To link SDL for them would load forty
 * libraries at every start of `retake`. */
#include <SDL.h>
#include <stdio.h>

static void print_name(const char *name)
{
    fputs("    \"", stdout);
    for (; name && *name; name++)
        printf("\\%03o", (unsigned char)*name);
    puts("\",");
}

int main(void)
{
    puts("static const char *const SDL_KEY_NAMES[] = {");
    for (int code = 0; code < SDL_NUM_SCANCODES; code++)
        print_name(SDL_GetScancodeName((SDL_Scancode)code));
    puts("};\nstatic const char *const SDL_BUTTON_NAMES[] = {");
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        print_name(SDL_GameControllerGetStringForButton((SDL_GameControllerButton)button));
    puts("};");
    return 0;
}
