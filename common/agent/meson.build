agent_sources = files(
  '../path.c',
  'agent.c',
  'crash.c',
  'hooks.c',
  'link.c',
  'sdk.c',
  'sdk_gm.c',
  'sdl_entry.c',
  'tick.c',
  'tree.c',
)
subdir('draw')
subdir('input')
subdir('state')
subdir('time')

agent = shared_module(
  'retake-agent',
  agent_sources,
  name_prefix: '',
  include_directories: root_include,
  implicit_include_directories: false,
  dependencies: [
    sdl.partial_dependency(compile_args: true, includes: true),
    xxhash.partial_dependency(compile_args: true, includes: true),
  ],
  # Fortified libc headers define some of the hooked functions inline.
  c_args: ['-DXXH_INLINE_ALL', '-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS', '-fno-math-errno'],
  link_args: ['-Wl,--no-undefined'],
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: private_dir,
)
