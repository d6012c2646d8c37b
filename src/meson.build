engine_sources = []
foreach layer : ['core', 'learn', 'llm', 'games', 'store', 'run', 'scoring', 'analysis', 'charts', 'paper']
  subdir(layer)
endforeach

# Optimised in every build, as tests train. Neither of the other flags changes a result.
learn = static_library('chaffer-learn', learn_sources,
  c_args: ['-O3', '-fno-math-errno', '-fno-trapping-math'],
  dependencies: engine_deps,
)

engine = declare_dependency(
  link_with: static_library('chaffer', engine_sources, data_resource,
    c_pch: 'core/pch/chf-engine-pch.h',
    include_directories: 'core/pch',
    dependencies: engine_deps,
    link_whole: learn,
  ),
  include_directories: '.',
  dependencies: engine_deps,
)

subdir('cli')
subdir('app')
