executable('peek', 'peek.c', dependencies: host)
unit_support = files(
  'probe.c',
  'sketch.c',
  'stage.c',
  'unit.c',
  'watch.c',
)
