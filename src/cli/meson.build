cli_sources = files(
  'chf-cli-read.c',
  'chf-cli-run.c',
  'main.c',
)
