# Tiny games that each show one behaviour.
test_programs = []
program_dependencies = [sdl, maths, dependency('SDL2_ttf', include_type: 'system'), dependency('threads')]
foreach name : [
  'crowd',
  'diary',
  'echo',
  'ending',
  'excess',
  'stall',
  'outsider',
  'tally',
  'sdk_user',
  'market',
  'till',
  'skipping',
  'scribble',
  'text_renderer',
  'text_surface',
  'arcade',
  'puppet',
  'race',
  'fixed_port',
  'pacing',
  'threads',
  'timers',
  'input_desktop',
  'input_echo',
  'input_pads',
  'input_queue',
  'input_reader',
  'loading_counter',
  'loading_relaunch',
]
  test_programs += executable(name, name + '.c', include_directories: [root_include, sdk_include], dependencies: program_dependencies)
endforeach

# Programs that come by SDL in other ways, or that bring a sanitizer.
asan = declare_dependency(compile_args: ['-fsanitize=address', '-g'], link_args: '-fsanitize=address')
sdl_headers = sdl.partial_dependency(compile_args: true, includes: true)
sdl_private_libraries = run_command('pkg-config', '--static', '--libs', 'sdl2', check: true).stdout().split()
test_programs += [
  executable(
    'loading_static',
    'loading_counter.c',
    include_directories: sdk_include,
    dependencies: sdl_headers,
    link_args: ['-l:libSDL2.a'] + sdl_private_libraries,
  ),
  executable('loading_host', 'loading_host.c', build_rpath: '$ORIGIN', link_args: '-Wl,--enable-new-dtags'),
  shared_module(
    'loading_plugin',
    'loading_counter.c',
    name_prefix: '',
    include_directories: sdk_include,
    dependencies: sdl,
  ),
  executable(
    'loading_toolkit_user',
    ['loading_counter.c', 'loading_toolkit_user.c'],
    include_directories: sdk_include,
    dependencies: sdl,
    link_with: shared_library('loading_toolkit', 'loading_toolkit.c'),
  ),
  executable('sanitized', 'sanitized.c', include_directories: sdk_include, dependencies: [sdl, asan]),
  executable('hooks_table', 'hooks_table.c', include_directories: root_include),
  executable('opengl', 'opengl.c', include_directories: sdk_include, dependencies: program_dependencies + [dependency('gl')]),
  shared_module('hooks_table_spy', 'hooks_table_spy.c', name_prefix: ''),
]

# Programs that need SDL_image, SDL_mixer or the C++ library.
add_languages('cpp', native: false)
image = dependency('SDL2_image', include_type: 'system')
mixer = dependency('SDL2_mixer', include_type: 'system')
foreach source : ['clocks.cpp', 'decoding.c', 'entropy.cpp', 'sound.c']
  test_programs += executable(
    source.split('.')[0],
    source,
    include_directories: sdk_include,
    dependencies: program_dependencies + [image, mixer],
    cpp_args: ['-std=c++17', '-Wno-unused-parameter'],
  )
endforeach
subdir('state')
