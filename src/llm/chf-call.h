/* One request to a model and what came of it: an entry of the journal. */
#pragma once

#include "core/chf-condition.h"

typedef struct {
    /* Its position. */
    gint64 condition; /* the condition's id */
    gint64 replication, step;
    char *agent, *purpose;
    gint64 sample;
    gint64 attempt; /* how many re-asks came before */

    /* What was asked. */
    gint64 seed;
    char *model; /* its key in the design */
    char *requested_model;
    char *request, *request_hash;

    /* What came back. Unknown numbers are NAN. */
    ChfStatus status;
    char *reason;   /* a verdict's reason, or the words of a transport error */
    char *response; /* the raw body */
    char *reply;    /* the model's own text */
    char *returned_model;
    double input_tokens, output_tokens, cost_usd, latency_ms;
    char *returned_at;

    /* Set only while the call is being played. */
    const ChfCondition *source;
    const ChfQuestion *question;
} ChfCall;

ChfCall *chf_call_new(void);
void chf_call_free(ChfCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfCall, chf_call_free)

/* A copy of the position and the request, with no answer. */
ChfCall *chf_call_copy_request(const ChfCall *call);

/* Tells a call from the others of its run. */
char *chf_call_place(const ChfCall *call);

const ChfModel *chf_call_model(const ChfCall *call);
