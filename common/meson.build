subdir('agent')
subdir('script')
subdir('session')
subdir('symbols')
install_headers('sdk/retake.h')

host_sources += files(
  'config.c',
  'config_keys.c',
  'config_values.c',
  'config_yaml.c',
  'suggest.c',
  'text_file.c',
  'action.c',
  'journal_read.c',
  'journal_write.c',
  'path.c',
  'secrets.c',
  'state.c',
  'timeline.c',
  'value.c',
  'error.h',
  'picture.c',
  'files.c',
)
