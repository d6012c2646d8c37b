/* Recorded moves as the replies that a model would write. */
#pragma once

#include "core/chf-llm-agent.h"
#include "core/chf-teaching.h"
#include "games/offers/chf-offers.h"

/* What differs between games. */
typedef struct {
    /* As ChfGame.read_moves(), with the scripts' words in `language`. */
    gboolean (*read_moves_in)(const ChfCondition *condition, const ChfOutcome *outcome,
                              int language, const ChfMoveSink *sink);
    gboolean knows_reserve;   /* a side is shown its true reserve, and so may think of it */
    gboolean reports_locally; /* its Chinese prompts ask for reports under Chinese names */
} OfferTeaching;

/* chf-offers-teaching.c */
gboolean chf_offers_demonstrate(const OfferTeaching *teaching,
                                const ChfDemonstration *demonstration);

/* chf-offers-writing.c */
typedef enum {
    GIST_OPEN,
    GIST_OFFER,
    GIST_HOLD,
    GIST_CONCEDE,
    GIST_BREAK_STANDSTILL,
    GIST_ACCEPT,
    GIST_WALK,
    GIST_PURCHASE,
    N_GISTS,
} Gist;

/* Stock words for a move that came with none. `reserve` may be NULL. */
const char *chf_offers_stock_message(Gist gist, int language);
char *chf_offers_stock_thought(Gist gist, int language, const char *reserve);

/* A value for each field, in the form that the built-in prompts ask of `agent`. */
char *chf_offers_write_reply(const OfferTeaching *teaching, const ChfLlmAgent *agent,
                             const ChfField *fields, const ChfValue *values);
