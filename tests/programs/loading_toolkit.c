/* A library that starts as GTK does: without a display, gtk_init() ends the program. */
#include <stdlib.h>

int gtk_init_check(int *argc, char ***argv)
{
    return getenv("DISPLAY") != NULL;
}

void gtk_init(int *argc, char ***argv)
{
    if (!gtk_init_check(argc, argv))
        exit(1);
}
