host_sources += files(
  'catalog.c',
  'fetch.c',
  'plan.c',
  'schedule.c',
  'sets.c',
  'shard.c',
  'slurm.c',
  'suite.c',
  'trial.c',
)
