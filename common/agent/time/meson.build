agent_sources += files(
  'clock.c',
)
