#include "common/agent/areas.h"

void symbols_watch(const void *plan, size_t size)
{
}
void symbols_publish(void)
{
}
void lua_globals_watch(const char *names, size_t size)
{
}
void lua_globals_publish(void)
{
}
