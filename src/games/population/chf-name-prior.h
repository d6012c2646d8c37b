/* The weighted list that a scripted agent invents from, at that agent's temperature. */
#pragma once

#include "core/chf-json.h"
#include "games/population/chf-lexicon.h"

typedef struct {
    guint n_names;
    guint32 *names;
    double *cumulative;
} ChfNamePrior;

void chf_name_prior_init(ChfNamePrior *self, JsonObject *weights, double temperature,
                         ChfLexicon *lexicon);
void chf_name_prior_clear(ChfNamePrior *self);
guint32 chf_name_prior_draw(const ChfNamePrior *self, guint64 random);
