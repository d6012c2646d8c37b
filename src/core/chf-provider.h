/* How the servers of language models differ. Requests are hashed, so the bytes that a row gives
 * can never change: a server that changes needs a new row. */
#pragma once

#include "core/chf-param.h"

typedef enum {
    CHF_API_OPENAI,
    CHF_API_AZURE,
    CHF_API_ANTHROPIC,
    CHF_API_GEMINI,
    CHF_API_DEEPSEEK,
    CHF_API_OPENROUTER,
    CHF_API_OLLAMA,
    CHF_API_LLAMA_CPP,
    CHF_API_VLLM,
    CHF_API_LM_STUDIO,
    CHF_API_COMPATIBLE,
    CHF_API_LLAMA_CPP_ANTHROPIC,
    CHF_N_APIS,
    CHF_API_PERSON, /* only in the journal: it comes after the end of a design's choices */
} ChfApi;

typedef enum { CHF_DIALECT_OPENAI, CHF_DIALECT_ANTHROPIC, CHF_DIALECT_OLLAMA } ChfDialect;

/* Lists of these end with a NULL key. */
typedef struct {
    const char *key, *json;
} ChfRequestField;

typedef struct {
    ChfDialect dialect;
    gboolean local;            /* it usually runs on the user's computer, for nothing */
    const char *url;           /* the usual base, or NULL where each user has their own */
    const char *example_model; /* or NULL */
    const char *caveat;        /* what Chaffer cannot see to; untranslated, or NULL */

    const char *host;         /* its own; with a leading dot, any host under that */
    const char *key_variable; /* sent to that host only */
    const char *key_header;   /* all that precedes the key; NULL for a bearer token */

    /* What gives it away behind the `api` that is named after its protocol. */
    const char *server_header;
    ChfRequestField telltale; /* a member of its responses; with a `json`, that text */
    int port;

    gboolean lacks_embeddings;

    double least_temperature; /* it silently raises those between 0 and this */
    double most_temperature;  /* at its own host */
    const char *cap_key;
    gboolean takes_n, takes_seed;
    gboolean lacks_schemas;    /* it can only be asked for JSON of any shape */
    gboolean lacks_type_lists; /* a schema must say "anyOf" instead */

    /* What leaves temperature as the only sampler, and the prompt whole. A model's `extra` can
     * replace each, at the top or inside the object called `section`. */
    const ChfRequestField *fields;
    const char *section;
    const ChfRequestField *section_fields;
} ChfProvider;

/* Both are indexed by ChfApi. */
extern const ChfChoice chf_apis[];
extern const ChfProvider chf_providers[];

/* The ChfApi with this key, or -1. */
int chf_api_find(const char *key);

/* The provider whose own host an address has, or NULL. */
const ChfProvider *chf_provider_at(const char *url);

/* Whether `provider` may be what is really behind `api`, which then names only its protocol. */
gboolean chf_provider_may_be_behind(const ChfProvider *provider, ChfApi api);

/* `api`, unless the address shows another provider behind it. */
ChfApi chf_api_for_address(ChfApi api, const char *url);
