/* The kind of agent that asks a language model. */
#pragma once

#include "core/chf-game.h"

typedef enum { CHF_REPLY_JSON, CHF_REPLY_FIELDS, CHF_REPLY_LINE } ChfReplyFormat;

typedef struct {
    const char *model;
    double temperature;
    const char *persona, *strategy, *examples;
    const char *prompt; /* the name of its prompt set */
    int language;       /* a place in chf_languages */
    int reply_format;   /* ChfReplyFormat */
} ChfLlmAgent;

extern const ChfChoice chf_languages[], chf_reply_formats[];
extern const ChfAgentKind chf_llm_kind;
/* A person, who is shown what a model would be. */
extern const ChfAgentKind chf_human_kind;
