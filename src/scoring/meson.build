engine_sources += files(
  'chf-built-in-rubrics.c',
  'chf-coding.c',
  'chf-item.c',
  'chf-pass-storage.c',
  'chf-pass.c',
  'chf-rubric.c',
  'chf-scoring-game.c',
  'chf-sentences.c',
  'chf-sheet-view.c',
  'chf-sheet.c',
  'chf-verdicts.c',
)
