unit_tests = [
  'bundles-sketch',
  'charts',
  'chronicle',
  'delimited',
  'distribution',
  'headroom',
  'inventories',
  'json',
  'kappa',
  'keys',
  'league',
  'level-text',
  'locks',
  'markets',
  'name',
  'network',
  'network-file',
  'network-plot',
  'number',
  'passes',
  'plan',
  'population-charts',
  'provider',
  'random',
  'recipe',
  'remarks',
  'renames',
  'reply',
  'reply-reports',
  'sentences',
  'shares',
  'strata',
  'throttle',
  'traced-charts',
  'transcript',
  'twin-smoothing',
  'variety',
]

foreach name : unit_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: engine),
    env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests'},
    protocol: 'tap',
    timeout: 120,
  )
endforeach

# chaffer-cli with a toy in place of its games. The toy has no file in data/, so it stands in for
# the function that loads prompts.
executable('toy-cli', cli_sources, 'toy-game.c',
  dependencies: engine,
  link_args: '-Wl,--wrap=chf_prompts_for_game',
)
