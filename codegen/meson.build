host_sources += files(
  'check.c',
  'check_format.c',
  'choose.c',
  'draft.c',
  'evidence.c',
  'forms.c',
  'guards.c',
  'pictures.c',
  'rank.c',
  'render.c',
  'repair.c',
  'restless.c',
  'rules.c',
  'take.c',
  'unhovered.c',
)
subdir('edit')
