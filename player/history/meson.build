host_sources += files(
  'add.c',
  'database.c',
  'queries.c',
  'schema.c',
  'stage.c',
)
