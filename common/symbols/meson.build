host_sources += files(
  'symbols.c',
)
