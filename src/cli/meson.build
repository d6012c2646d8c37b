cli_sources = files(
  'chf-cli-code.c',
  'chf-cli-import.c',
  'chf-cli-key.c',
  'chf-cli-model.c',
  'chf-cli-pass.c',
  'chf-cli-preview.c',
  'chf-cli-read.c',
  'chf-cli-run.c',
  'chf-cli-score.c',
  'chf-cli-twin.c',
  'chf-sitting.c',
  'main.c',
)
