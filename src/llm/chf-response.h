/* Reads what a server answered, in any of the three protocols. */
#pragma once

#include "llm/chf-call.h"
#include "llm/chf-http.h"

typedef enum {
    CHF_RESPONSE_ANSWERED,  /* by the model, well or badly */
    CHF_RESPONSE_FAULT,     /* one that may pass */
    CHF_RESPONSE_SLOW_DOWN, /* a rate limit, or an overloaded server */
    CHF_RESPONSE_REJECTED,  /* it will not pass until someone acts */
} ChfResponseKind;

typedef struct {
    ChfResponseKind kind;
    ChfApi api; /* the call's, unless the server showed itself to be another */
    gboolean maybe_billed;
    double billed_input; /* input tokens, weighted by what the cache adds or saves */
    double stated_usd;   /* or NAN */
} ChfResponse;

/* Reads `call->response`, which must be UTF-8, as `call->api` writes it, into the call's status,
 * reason, reply, reasoning, returned model and tokens. CHF_STATUS_OK means only that there is a
 * whole reply, still to be judged. An embedding gets its reading too. */
ChfResponse chf_response_read(ChfCall *call, const ChfHttpHead *head);

/* "HTTP 401: " and the provider's own words, from a body that holds an error. */
char *chf_response_describe_error(const char *text, long status);
