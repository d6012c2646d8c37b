engine_sources += files(
  'chf-call.c',
  'chf-chat.c',
  'chf-field.c',
  'chf-keys.c',
  'chf-prompts.c',
  'chf-reply.c',
  'chf-request.c',
  'chf-transport.c',
)
