engine_sources += files(
  'chf-csv.c',
  'chf-curve.c',
  'chf-findings.c',
  'chf-forecast.c',
  'chf-pilot.c',
  'chf-plan.c',
  'chf-quality-text.c',
  'chf-remarks.c',
  'chf-results.c',
  'chf-stats.c',
  'chf-tables.c',
  'chf-transcript.c',
)
