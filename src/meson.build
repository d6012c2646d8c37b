engine_sources = []
foreach layer : ['core', 'llm', 'games', 'store', 'run', 'scoring', 'analysis', 'charts', 'paper']
  subdir(layer)
endforeach

engine = declare_dependency(
  link_with: static_library('chaffer', engine_sources, data_resource,
    c_pch: 'core/pch/chf-engine-pch.h',
    include_directories: 'core/pch',
    dependencies: engine_deps,
  ),
  include_directories: '.',
  dependencies: engine_deps,
)

subdir('cli')
subdir('app')
