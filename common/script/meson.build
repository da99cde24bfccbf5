host_sources += files(
  'target.c',
)
