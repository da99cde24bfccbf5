/* Links no SDL. Loads the game as a plug-in, found through RUNPATH, and SDL comes with it. */
#include <dlfcn.h>
#include <stdio.h>

int main(void)
{
    void *plugin = dlopen("loading_plugin.so", RTLD_NOW | RTLD_LOCAL);
    if (!plugin) {
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    return ((int (*)(void))dlsym(plugin, "main"))();
}
