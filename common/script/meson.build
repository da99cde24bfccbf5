host_sources += files(
  'target.c',
  'keys.c',
  'play.c',
  'syntax.c',
  'syntax_parser.c',
  'syntax_tokens.c',
)
