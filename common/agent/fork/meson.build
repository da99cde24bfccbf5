agent_sources += files(
  'files_linux.c',
  'mould_linux.c',
)
