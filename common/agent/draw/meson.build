agent_sources += files(
  'frame.c',
)
