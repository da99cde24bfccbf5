command_sources = files(
  'console.c',
  'lint.c',
  'explore.c',
  'generate.c',
  'doctor.c',
  'doctor_view.c',
  'init.c',
  'commands.c',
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

commands = declare_dependency(
  link_with: static_library('commands', command_sources, dependencies: host),
  compile_args: '-DRETAKE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: host,
)
retake = executable('retake', 'main.c', dependencies: commands, install: true)

describe = executable('describe', 'describe.c', dependencies: commands)
custom_target(
  output: 'retake.1',
  command: [describe, 'man'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
custom_target(
  output: 'retake.bash',
  command: [describe, 'bash'],
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
