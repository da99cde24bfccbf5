subdir('report')
subdir('suite')

host_sources += files(
)
