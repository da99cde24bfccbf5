# Games whose state is read from their memory, built in each of the ways that matter to that.
add_languages('cpp', native: false)
state_includes = [root_include, sdk_include]
state_program = {'include_directories': state_includes, 'dependencies': sdl}
with_debug = ['debug=true', 'b_sanitize=none']
without_debug = ['debug=false', 'b_sanitize=none']

globals_library = shared_library('globals', 'globals_library.c', include_directories: root_include, override_options: with_debug)
globals_program = state_program + {'sources': ['globals.c', 'globals_purse.c'], 'link_with': globals_library}
globals = executable('globals', kwargs: globals_program, override_options: with_debug)
test_programs += [
  globals,
  executable(
    'globals-fixed',
    kwargs: globals_program,
    c_args: ['-fno-pie', '-gdwarf-2'],
    link_args: '-no-pie',
    override_options: with_debug,
  ),
  executable(
    'globals-stripped',
    kwargs: globals_program,
    link_args: '-s',
    export_dynamic: true,
    override_options: without_debug,
  ),
  executable('classes', 'classes.cpp', kwargs: state_program, override_options: with_debug),
  executable('patient', 'patient.c', kwargs: state_program, override_options: with_debug),
  executable('scripted-dlopen', 'scripted_dlopen.c', kwargs: state_program),
]

foreach name : ['lua5.1', 'lua5.2', 'lua5.3', 'lua5.4', 'luajit']
  foreach linking : name in ['lua5.4', 'luajit'] ? ['shared', 'static'] : ['shared']
    test_programs += executable(
      'scripted-@0@-@1@'.format(name, linking),
      'scripted.c',
      include_directories: state_includes,
      dependencies: [sdl, maths, dependency(name, static: linking == 'static', include_type: 'system')],
      override_options: 'b_sanitize=none',
    )
  endforeach
endforeach
