#include "common/libraries.h"
#include "common/error.h"

#include <dlfcn.h>

void *library_function(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_LAZY);
    void *function = handle ? dlsym(handle, name) : NULL;
    if (!function) {
        g_printerr("retake: this needs a library that is not installed: %s\n", dlerror());
        exit(ERROR_MACHINE);
    }
    return function;
}
