host_sources += files(
  'catalog.c',
  'fetch.c',
  'plan.c',
  'schedule.c',
  'sets.c',
  'shard.c',
  'suite.c',
  'trial.c',
)
