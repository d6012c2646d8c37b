engine_sources += files(
  'chf-agenda.c',
  'chf-budget.c',
  'chf-dispatcher.c',
  'chf-entry.c',
  'chf-headroom.c',
  'chf-import-cells.c',
  'chf-import.c',
  'chf-play.c',
  'chf-replay.c',
  'chf-runner.c',
  'chf-scene.c',
  'chf-seat.c',
)
