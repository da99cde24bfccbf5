subdir('service')
subdir('studio')
subdir('workflows')

host = declare_dependency(
  link_with: static_library('retake', host_sources, include_directories: root_include, dependencies: host_dependencies),
  include_directories: root_include,
  dependencies: host_dependencies,
)

subdir('retake')
