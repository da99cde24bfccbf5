# Tiny games that each show one behaviour.
test_programs = []
program_dependencies = [sdl, maths, dependency('SDL2_ttf', include_type: 'system'), dependency('threads')]
foreach name : [
  'ending',
]
  test_programs += executable(name, name + '.c', include_directories: sdk_include, dependencies: program_dependencies)
endforeach
