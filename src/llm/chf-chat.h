/* Requests in the three protocols: OpenAI's chat completions, Anthropic's Messages and Ollama's. */
#pragma once

#include "llm/chf-call.h"

typedef enum { CHF_ROUTE_CHAT, CHF_ROUTE_MODELS, CHF_ROUTE_EMBED, CHF_N_ROUTES } ChfRoute;

char *chf_chat_url(ChfApi api, const char *base, ChfRoute route);

/* `key` may be NULL. */
GStrv chf_chat_headers(ChfApi api, const char *key);

/* Sets the call's api, request and hash from its settings, seed, messages, temperature and, if it
 * wants JSON, its question's fields and options. */
void chf_chat_write(ChfCall *call, ChfApi api);

char *chf_chat_hash(const char *request);

/* Sets the call's `system` and `user` from its stored request. FALSE if that lacks either. */
gboolean chf_chat_recall_messages(ChfCall *call);

/* The messages of a stored request, for a person to read. */
char *chf_chat_show_request(const char *request);
