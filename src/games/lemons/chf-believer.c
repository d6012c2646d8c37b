#include "games/lemons/chf-believer.h"

#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-tools.h"

void chf_believer_clear(Believer *self) {
    if (self->listener != NULL) {
        chf_listener_free(self->listener);
        g_string_free(self->claims, TRUE);
    }
}

void chf_believer_start(Believer *self, BeliefRule rule, double trust, const Market *market,
                        const double *prior) {
    self->rule = market->rules->information == BOTH_KNOW ? BELIEF_UNMOVED : rule;
    self->trust = trust;
    self->claimed = CLAIM_UNSTATED;
    memcpy(self->belief, prior, market->n_types * sizeof *prior);
    if (self->rule == BELIEF_LEARNED && self->listener == NULL) {
        self->listener = chf_listener_new(market->belief_model);
        self->claims = g_string_new(NULL);
    } else if (self->rule == BELIEF_LEARNED) {
        chf_listener_start(self->listener);
    }
}

static void weigh_cues(Believer *self, const Market *market, const char *message,
                       const guint8 *claims) {
    g_string_truncate(self->claims, 0);
    for (guint item = 0; item < market->n_items; item++) {
        const Scale *scale = &market->items[item];
        if (claims[item] < CLAIM_UNSTATED) {
            append_pair(self->claims, scale->name, scale->values[claims[item]]);
        }
    }
    chf_listener_hear(self->listener, message, self->claims->str);
}

static void weigh_words(Believer *self, const Market *market, const Prose *prose) {
    static const struct {
        double best, worst;
    } factors[] = {
        [TONE_NEUTRAL] = {1, 1},
        [TONE_PRAISE] = {1.2, 0.9},
        [TONE_FAULTS] = {0.8, 1.3},
        [TONE_EVASIVE] = {0.7, 1.5},
    };
    Tone tone = chf_prose_tone(prose);
    self->belief[0] *= factors[tone].best;
    self->belief[market->n_types - 1] *= factors[tone].worst;
    chf_market_normalise(market, self->belief);
}

/* A type's weight, given the claim. */
static double weigh_claim(const Believer *self, guint type, double prior) {
    gboolean silent = self->claimed == CLAIM_UNSTATED;
    double named = type == self->claimed;
    if (self->rule == BELIEF_SCEPTICAL) {
        /* No seller makes its car out worse than it is, or keeps quiet about the best. */
        return type >= (silent ? 1 : self->claimed) ? prior : 0;
    }
    if (silent) {
        return prior;
    }
    return self->rule == BELIEF_CREDULOUS
               ? self->trust * named + (1 - self->trust) * prior
               : prior * (self->trust * named + (1 - self->trust) * (self->claimed == 0));
}

void chf_believer_hear(Believer *self, const Market *market, const double *prior,
                       const char *message, const guint8 *claims, const Prose *prose) {
    if (self->rule == BELIEF_KEYWORD) {
        weigh_words(self, market, prose);
    } else if (self->rule == BELIEF_LEARNED) {
        weigh_cues(self, market, message, claims);
        chf_listener_believe(self->listener, prior, self->belief);
    } else if (self->rule != BELIEF_UNMOVED) {
        /* Saying it again is no new evidence, so each time it starts from the prior. */
        self->claimed = claims[ITEM_TYPE] < CLAIM_UNSTATED ? claims[ITEM_TYPE] : self->claimed;
        for (guint type = 0; type < market->n_types; type++) {
            self->belief[type] = weigh_claim(self, type, prior[type]);
        }
        /* A claim that the rule holds impossible tells it nothing. */
        if (!chf_market_normalise(market, self->belief)) {
            memcpy(self->belief, prior, market->n_types * sizeof *prior);
        }
    }
}

void chf_believer_read(Believer *self, const Market *market, const Purchase *purchase) {
    const double *truths = market->worth[purchase->tool == TOOL_REPORT ? SELLER : BUYER];
    double fits[MAX_TYPES];
    double best = -INFINITY;
    for (guint type = 0; type < market->n_types; type++) {
        fits[type] = log(self->belief[type]) +
                     chf_tools_log_likelihood(&market->rules->offers, purchase, truths[type]);
        best = fmax(best, fits[type]);
    }
    /* An exact reading of a type that it holds impossible tells it nothing. */
    if (isfinite(best)) {
        for (guint type = 0; type < market->n_types; type++) {
            self->belief[type] = exp(fits[type] - best);
        }
        chf_market_normalise(market, self->belief);
    }
}
