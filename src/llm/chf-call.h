/* One request to a model and what came of it: an entry of the journal. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-model.h"

/* The reason of a paid answer that is not played until the user agrees to its model. */
#define CHF_REASON_OTHER_MODEL "Answered by another model"

typedef struct ChfCall ChfCall;

struct ChfCall {
    /* Its position. */
    gint64 condition; /* the condition's id */
    gint64 replication, step;
    char *agent, *purpose;
    gint64 sample;
    gint64 attempt;  /* how many re-asks came before */
    gint64 past_end; /* whether its run, once finished, proved to have ended before this step */

    /* What was asked. */
    gint64 seed;
    double temperature; /* NAN for an embedding */
    char *model;        /* its key in the design */
    char *requested_model;
    int api; /* the ChfApi that the request was written for */
    char *request, *request_hash;

    /* What came back. Unknown numbers are NAN. */
    int status;      /* ChfStatus */
    char *reason;    /* a verdict's reason, or the words of a transport error */
    char *response;  /* the raw body */
    char *reply;     /* the model's own text */
    char *reasoning; /* what the server gave apart from that */
    char *reading;   /* the fields of a valid reply, as JSON */
    char *returned_model;
    double input_tokens, output_tokens, latency_ms;
    double cost_usd;
    double unsure_usd; /* the most that it may have cost, where the server did not say; else 0 */
    char *returned_at;

    /* Set only while the call is being played. */
    const ChfModel *settings;
    const ChfGame *game;
    const ChfQuestion *question;
    char *system, *user;
    gboolean wants_json;
    const ChfCall *set_aside; /* another model's answer to the same request, or NULL */
};

ChfCall *chf_call_new(void);
void chf_call_free(ChfCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfCall, chf_call_free)

/* A copy of the position and the request, with no answer. */
ChfCall *chf_call_copy_request(const ChfCall *call);

static inline gboolean chf_call_is_embedding(const ChfCall *call) {
    return g_strcmp0(call->purpose, CHF_PURPOSE_EMBED) == 0;
}

/* Tells a call from the others of its run. */
char *chf_call_place(const ChfCall *call);

/* "<model>\n<requested model>", since a design may vary the name under one key. */
char *chf_call_model_name(const ChfCall *call);
