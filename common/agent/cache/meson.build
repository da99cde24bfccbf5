agent_sources += files(
  'images.c',
  'resampling.c',
  'sounds.c',
  'store.c',
)
