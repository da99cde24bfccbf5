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
  'error.h',
)
