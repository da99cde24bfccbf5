host_sources += files(
  'announce.c',
  'channels.c',
  'github.c',
  'hook.c',
  'http.c',
  'http_access.c',
  'http_reply.c',
  'mail.c',
  'outbox.c',
  'service.c',
  'upload.c',
  'wording.c',
)

host_sources += import('gnome').compile_resources(
  'dashboard-resources',
  'web/dashboard.gresource.xml',
  source_dir: 'web',
  c_name: 'dashboard',
)
