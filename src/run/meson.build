engine_sources += files(
  'chf-agenda.c',
  'chf-budget.c',
  'chf-dispatcher.c',
  'chf-headroom.c',
  'chf-import-cells.c',
  'chf-import.c',
  'chf-play.c',
  'chf-replay.c',
  'chf-runner.c',
)
