/* A text's vector, asked for and read in OpenAI's protocol or in Ollama's. */
#pragma once

#include "llm/chf-call.h"

/* The body of the request for the vector of `call->user`. */
char *chf_embedding_request(const ChfCall *call, ChfApi api);

/* What stands in a response where the vector should; NULL if the response is of something else. */
JsonNode *chf_embedding_find(JsonObject *body, ChfApi api);

/* Sets the call's status and reading, and a reply that says only how long the vector is. */
void chf_embedding_read(ChfCall *call, JsonNode *node);
