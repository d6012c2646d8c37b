engine_sources += files(
  'bargaining/chf-bargaining-agents.c',
  'bargaining/chf-bargaining-moves.c',
  'bargaining/chf-bargaining-state.c',
  'bargaining/chf-bargaining-view.c',
  'bargaining/chf-bargaining.c',
  'chf-games.c',
  'naming/chf-inventories.c',
  'naming/chf-lexicon.c',
  'naming/chf-name-prior.c',
  'naming/chf-naming-state.c',
  'naming/chf-naming-view.c',
  'naming/chf-naming.c',
)
