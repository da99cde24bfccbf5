# Targets for libFuzzer, which only tools/fuzz asks for.
fuzz_support = static_library('fuzz', 'fuzz.c', '../support/rewriting.c', dependencies: host, build_by_default: false)
foreach name : ['config', 'journal', 'picture', 'play', 'request', 'script', 'wire']
  executable(
    name,
    name + '.c',
    dependencies: host,
    link_with: fuzz_support,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
