agent_sources = files(
  '../path.c',
  'agent.c',
  'crash.c',
  'hooks.c',
  'link.c',
  'sdk.c',
  'sdk_gm.c',
  'sdl_entry.c',
  'tick.c',
  'tree.c',
)
subdir('cache')
subdir('draw')
subdir('fork')
subdir('input')
subdir('state')
subdir('time')
