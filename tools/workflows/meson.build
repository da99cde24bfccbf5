host_sources += files(
  'lint.c',
  'lint_calls.c',
  'lint_flow.c',
  'lint_references.c',
  'observe.c',
  'prove.c',
  'prover.c',
  'test_files.c',
)
