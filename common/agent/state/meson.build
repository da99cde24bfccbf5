agent_sources += files(
  'lua_globals.c',
  'lua_heap.c',
  'lua_states.c',
  'lua_walk.c',
  'memory.c',
  'region.c',
  'slot.c',
  'symbols.c',
)
