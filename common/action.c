#include "common/action.h"

void action_free(Action *action)
{
    if (!action)
        return;
    g_free(action->keys);
    g_free(action->text);
    g_clear_pointer(&action->inputs, g_array_unref);
    g_free(action);
}
