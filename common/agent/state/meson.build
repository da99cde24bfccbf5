agent_sources += files(
  'symbols.c',
)
