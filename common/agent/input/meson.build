agent_sources += files(
  'queue.c',
)
