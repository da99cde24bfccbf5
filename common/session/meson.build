host_sources += files(
  'backtrace_linux.c',
  'cache.c',
  'command.c',
  'log.c',
  'messages.c',
  'process_linux.c',
  'relay.c',
  'scheduler.c',
  'scratch.c',
  'session.c',
  'share.c',
  'start.c',
  'starts.c',
)
keeper_sources = files('keeper_linux.c')
