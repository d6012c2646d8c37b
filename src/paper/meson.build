engine_sources += files(
  'chf-folder.c',
  'chf-methods-design.c',
  'chf-methods-models.c',
  'chf-methods-scoring.c',
  'chf-methods-training.c',
  'chf-methods.c',
  'chf-prompt-samples.c',
  'chf-submission.c',
)
