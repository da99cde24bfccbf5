agent_sources += files(
  'images.c',
  'sounds.c',
  'store.c',
)
