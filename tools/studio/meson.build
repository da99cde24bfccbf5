host_sources += files(
  'changes.c',
  'job.c',
  'library.c',
  'live.c',
  'outline.c',
  'project.c',
  'proving.c',
  'recording.c',
  'run.c',
  'scripts.c',
  'server.c',
  'setup.c',
  'signpost.c',
  'tracing.c',
)

host_sources += import('gnome').compile_resources(
  'studio-resources',
  'web/studio.gresource.xml',
  source_dir: 'web',
  c_name: 'studio',
)

configure_file(
  input: 'retake-studio.desktop.in',
  output: 'retake-studio.desktop',
  configuration: {'BINDIR': get_option('prefix') / get_option('bindir')},
  install_dir: get_option('datadir') / 'applications',
)
install_data('web/retake-studio.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
