/* The OpenAI chat-completions protocol, which llama.cpp's server speaks too. */
#pragma once

#include "llm/chf-call.h"

typedef struct {
    const ChfModel *model;
    const char *system, *user;
    double temperature;
    gint64 seed;
    const ChfQuestion *question; /* gives the reply's schema */
} ChfChatRequest;

char *chf_chat_url(const ChfModel *model);
char *chf_chat_write_request(const ChfChatRequest *request);

/* The messages of a stored request, for a person to read. */
char *chf_chat_show_request(const char *request);

typedef enum {
    CHF_CHAT_ANSWERED, /* by the model, well or badly */
    CHF_CHAT_RETRY,    /* a fault that may pass */
    CHF_CHAT_REJECTED, /* a fault that will not pass until someone acts */
} ChfChatResult;

/* Reads `call->response` into the call's status, reason, reply, returned model and tokens.
 * CHF_STATUS_OK means only that there is a whole reply, still to be judged. */
ChfChatResult chf_chat_read_response(ChfCall *call, long http_status);
