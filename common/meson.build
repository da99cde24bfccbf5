subdir('agent')
subdir('script')
subdir('session')
install_headers('sdk/retake.h')

host_sources += files(
  'error.h',
)
