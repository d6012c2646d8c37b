engine_sources = []
subdir('charts')

engine = declare_dependency(
  link_with: static_library('chaffer', engine_sources, dependencies: engine_deps),
  include_directories: '.',
  dependencies: engine_deps,
)
