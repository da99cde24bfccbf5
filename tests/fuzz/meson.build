# Targets for libFuzzer, which only tools/fuzz asks for.
foreach name : ['config', 'journal', 'play', 'request', 'script', 'wire']
  executable(name, name + '.c', 'fuzz.c', dependencies: host, link_args: '-fsanitize=fuzzer', build_by_default: false)
endforeach
