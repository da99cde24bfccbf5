project(
  'retake',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wvla',
  language: 'c',
)

root_include = include_directories('.')
sdk_include = include_directories('common/sdk')

sdl = dependency('sdl2', include_type: 'system')
xxhash = dependency('libxxhash', include_type: 'system')
lua = dependency('lua5.4', include_type: 'system')
maths = cc.find_library('m')
host_dependencies = [
  dependency('gio-2.0', include_type: 'system'),
  dependency('jansson', include_type: 'system'),
  dependency('libdw', include_type: 'system'),
  dependency('libelf', include_type: 'system'),
  dependency('libcurl', include_type: 'system').partial_dependency(compile_args: true), # loaded on first use
  dependency('libmicrohttpd', include_type: 'system').partial_dependency(compile_args: true), # loaded on first use
  dependency('libpng', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.35', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  cc.find_library('stdc++'), # for demangling
  lua,
  maths,
  sdl.partial_dependency(compile_args: true, includes: true),
  xxhash,
]

# Meson's b_sanitize would reach the games too. The agent may bring no library, so there a fault is a trap.
guest_arguments = []
if get_option('sanitize')
  sanitizers = ['-fsanitize=address,undefined,float-cast-overflow', '-fno-sanitize-recover=all']
  host_dependencies += declare_dependency(compile_args: sanitizers, link_args: sanitizers)
  guest_arguments = ['-fsanitize=undefined', '-fsanitize-undefined-trap-on-error']
endif

# The command finds the agent and the keeper from where it is, so that an installation can be moved.
private_dir = get_option('libdir') / 'retake'
add_project_arguments('-DPRIVATE_DIR_FROM_BIN="../@0@"'.format(private_dir), language: 'c')

host_sources = []
subdir('common')
subdir('recorder')
subdir('codegen')
subdir('player')
subdir('tools')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/retake', strip_directory: true)

builds_tests = true
foreach name : ['check', 'gl', 'libcrypt', 'lua5.1', 'lua5.2', 'lua5.3', 'luajit', 'SDL2_image', 'SDL2_mixer', 'SDL2_ttf']
  builds_tests = builds_tests and dependency(name, required: get_option('tests')).found()
endforeach
if builds_tests
  subdir('samples')
  subdir('tests')
endif
