host_sources += files(
  'blame.c',
  'document.c',
  'figures.c',
  'formulas.c',
  'leads.c',
  'locate.c',
  'mend.c',
  'revision.c',
  'seam.c',
  'sighting.c',
)
