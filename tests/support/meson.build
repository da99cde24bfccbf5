executable('marathon', 'marathon.c', dependencies: host)
executable('peek', 'peek.c', dependencies: host)
executable('take', 'take.c', 'actions_text.c', dependencies: host)
unit_support = files(
  'actions_text.c',
  'probe.c',
  'rewriting.c',
  'sketch.c',
  'stage.c',
  'unit.c',
  'watch.c',
)
executable('tracker', 'tracker.c', dependencies: host)
