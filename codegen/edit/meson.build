host_sources += files(
  'blame.c',
  'document.c',
  'figures.c',
  'locate.c',
  'mend.c',
  'revision.c',
  'seam.c',
  'sighting.c',
)
