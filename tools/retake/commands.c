#include "tools/retake/command.h"

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "tools/retake/commands.def"
#undef COMMAND
    NULL,
};
