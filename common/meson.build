subdir('agent')
subdir('script')
subdir('session')
subdir('symbols')
install_headers('sdk/retake.h')

host_sources += files(
  'error.h',
)
