host_sources += files(
  'client.c',
  'hook.c',
  'http.c',
  'http_access.c',
  'http_reply.c',
  'upload.c',
)
