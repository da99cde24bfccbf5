/* Makes the program that it is linked into start GTK before SDL. */
#include <stddef.h>

void gtk_init(int *argc, char ***argv);

__attribute__((constructor)) static void start_toolkit(void)
{
    gtk_init(NULL, NULL);
}
