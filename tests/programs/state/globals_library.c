#include "tests/programs/state/globals_library.h"

Settings library_settings = {5};
static Settings library_private __attribute__((used)) = {11};
