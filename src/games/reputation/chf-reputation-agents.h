/* The scripted sellers and buyers. */
#pragma once

#include "games/offers/chf-offers-tactics.h"
#include "games/reputation/chf-record-book.h"

extern const ChfAgentKind *const chf_reputation_kinds[];
extern const ChfAgentKind chf_opportunist_kind;

gboolean chf_reputation_has_kind(const ChfCondition *condition, const ChfAgentKind *kind);

/* `chance` is uniform between 0 and 1. */
double chf_script_claim(const ChfGroup *seller, const Rules *rules, gint64 round, double value,
                        double chance);

/* A buyer's script is given nothing that depends on the true value, except by the claim. */
double chf_script_estimate(const ChfGroup *buyer, const Record *record, double claim,
                           double prior_mean);
gboolean chf_script_shuns(const ChfGroup *buyer, const Record *record);

/* A ChfTheory: the mean trust in a round, if every meeting so far was a trade or was shunned. */
double chf_scripts_predict_trust(const ChfCondition *condition, double round);
