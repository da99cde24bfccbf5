host_sources += files(
  'target.c',
  'keys.c',
  'play.c',
  'syntax_tokens.c',
)
