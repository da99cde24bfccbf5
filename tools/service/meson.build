host_sources += files(
  'client.c',
  'http.c',
  'http_access.c',
  'http_reply.c',
)
