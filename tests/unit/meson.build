unit_sources = files(
  'cache_test.c',
  'config_test.c',
  'dictionary_test.c',
  'drawing_test.c',
  'files_test.c',
  'partial_drawing_test.c',
  'journal_test.c',
  'sdk_test.c',
  'model_test.c',
  'picture_test.c',
  'results_test.c',
  'clock_test.c',
  'entropy_test.c',
  'sockets_test.c',
  'threads_test.c',
  'capture_test.c',
  'http_test.c',
  'history_test.c',
  'input_test.c',
  'loading_test.c',
  'gm_watch_test.c',
  'keys_test.c',
  'lint_test.c',
  'merge_gm_test.c',
  'merge_marks_test.c',
  'step_edits_test.c',
  'merge_play_test.c',
  'merge_pointer_test.c',
  'merge_typing_test.c',
  'play_test.c',
  'properties_test.c',
  'redactor_test.c',
  'secrets_test.c',
  'session_test.c',
  'syntax_test.c',
  'state_lua_test.c',
  'state_symbols_test.c',
  'api_examples_test.c',
  'flow_test.c',
  'gesture_test.c',
  'script_test.c',
  'step_test.c',
)

unit_tests = executable(
  'unit-tests',
  unit_sources + unit_support,
  c_args: [
    '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: [host, dependency('check', include_type: 'system')],
)

foreach source : unit_sources
  name = import('fs').stem(source)
  test(name, unit_tests, env: {'CK_RUN_SUITE': name, 'CK_TAP_LOG_FILE_NAME': '-'}, suite: 'unit', timeout: 300)
endforeach
