subdir('agent')
subdir('script')
subdir('session')
subdir('symbols')
install_headers('sdk/retake.h')
import('pkgconfig').generate(
  name: 'retake',
  description: 'The header through which a game tells Retake its state',
  install_dir: get_option('datadir') / 'pkgconfig',
)

host_sources += files(
  'client.c',
  'config.c',
  'config_keys.c',
  'config_schema.c',
  'config_values.c',
  'config_yaml.c',
  'suggest.c',
  'text_file.c',
  'action.c',
  'journal_read.c',
  'journal_write.c',
  'libraries.c',
  'nap.c',
  'path.c',
  'secrets.c',
  'state.c',
  'timeline.c',
  'value.c',
  'error.h',
  'picture.c',
  'files.c',
  'json_file.c',
  'printable.c',
  'descriptors.c',
  'turns.c',
  'work_folder.c',
)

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
  c_args: ['-DXXH_INLINE_ALL', '-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS', '-fno-math-errno'] + guest_arguments,
  link_args: ['-Wl,--no-undefined'],
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: private_dir,
)

keeper = executable(
  'retake-keeper',
  keeper_sources,
  include_directories: root_include,
  implicit_include_directories: false,
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: private_dir,
)
