# Tests through the `retake` command; see tests/support/e2e.sh.
foreach name : [
  'agent',
  'command',
  'deletions',
  'doctor',
  'editor',
  'history',
  'service',
  'report',
  'scripts',
  'run',
  'lint',
  'record',
  'recorded',
  'recorder',
  'sample',
  'studio',
  'studio_page',
  'splice',
  'shortcuts',
  'players',
  'update',
]
  test(
    name,
    find_program('bash'),
    args: files(name + '.sh'),
    env: {'RETAKE_BUILD': meson.project_build_root()},
    protocol: 'tap',
    suite: 'e2e',
    timeout: 300,
  )
endforeach
