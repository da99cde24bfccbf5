command_sources = files(
  'console.c',
  'lint.c',
  'generate.c',
  'doctor.c',
  'doctor_view.c',
  'init.c',
  'main.c',
  'record.c',
  'merge.c',
  'history.c',
  'promote.c',
  'publish.c',
  'serve.c',
  'upload.c',
  'run.c',
  'studio.c',
  'stepper.c',
  'update.c',
)

retake = executable(
  'retake',
  command_sources,
  c_args: '-DRETAKE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: host,
  install: true,
)
