/* Starts SDL, runs a helper that uses SDL too, then replaces itself with the program in its arguments. */
#include "program.h"

#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    if (argc == 1) {
        printf("the helper is %s\n", retake_active() ? "driven" : "left alone");
        return 0;
    }
    program_frame(renderer, NULL);
    if (fork() == 0)
        _exit(execl(argv[0], argv[0], NULL));
    wait(NULL);
    SDL_Quit();
    return execv(argv[1], argv + 1);
}
