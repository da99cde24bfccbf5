host_sources += files(
  'attachment.c',
  'causes.c',
  'interim.c',
  'evidence.c',
  'film.c',
  'html.c',
  'junit.c',
  'merge.c',
  'record.c',
  'report.c',
  'results.c',
  'symptoms.c',
  'video.c',
)

host_sources += import('gnome').compile_resources(
  'report-resources',
  'web/report.gresource.xml',
  source_dir: 'web',
  c_name: 'report',
)
