subdir('report')
subdir('suite')

host_sources += files(
  'arguments.c',
  'bindings.c',
  'check_screen.c',
  'check_state.c',
  'checks.c',
  'detectors.c',
  'drawing.c',
  'failure.c',
  'flow.c',
  'gesture.c',
  'gm.c',
  'guards.c',
  'handlers.c',
  'keyboard.c',
  'player.c',
  'pointer.c',
  'replay.c',
  'runtime.c',
  'script.c',
  'state_table.c',
  'step.c',
  'step_machine.c',
  'trace.c',
)
