app_sources = files(
)
