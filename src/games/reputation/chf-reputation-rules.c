#include "games/reputation/chf-reputation-rules.h"

#include "core/chf-error.h"
#include "games/offers/chf-offers-descriptors.h"
#include "games/reputation/chf-reputation-agents.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#define MOST_STEPS 100000

static const ChfChoice records[] = {
    [RECORD_NONE] = {"none", N_("None")},
    [RECORD_PARTNER] = {"partner", N_("Partner")},
    [RECORD_PUBLIC] = {"public", N_("Public")},
    {NULL},
};

static const ChfChoice pairings[] = {
    [PARTNERS_RANDOM] = {"random", N_("New each round")},
    [PARTNERS_FIXED] = {"fixed", N_("Fixed")},
    {NULL},
};

static const char *idle_partners(const ChfCondition *condition, const ChfGroup *owner) {
    const Rules *rules = condition->rules;
    if (condition->n_agents == N_SIDES) {
        return N_("there is only one pair");
    }
    return rules->rounds > 1 || condition->has_models ? NULL : N_("there is only one round");
}

static const char *idle_tell_rounds(const ChfCondition *condition, const ChfGroup *owner) {
    const Rules *rules = condition->rules;
    return condition->has_models || (rules->record != RECORD_NONE &&
                                     chf_reputation_has_kind(condition, &chf_opportunist_kind))
               ? NULL
               : N_("it concerns only language models, and opportunists with a record to lose");
}

static const char *idle_record_shown(const ChfCondition *condition, const ChfGroup *owner) {
    const Rules *rules = condition->rules;
    return rules->record == RECORD_NONE ? N_("no record is kept")
                                        : chf_idle_without_models(condition, owner);
}

static const char *idle_crossing_price(const ChfCondition *condition, const ChfGroup *owner) {
    return condition->has_models ? NULL : N_("scripts accept an offer rather than cross it");
}

#define SERIES .section = N_("The series")
#define MEETING .section = N_("Each meeting")

const ChfParam chf_reputation_rules[] = {
    {"record", N_("Record"), N_("Who learns the truth after a trade: nobody, that buyer or all"),
     CHF_PARAM_CHOICE, 0, "\"partner\"", .choices = records, .offset = offsetof(Rules, record),
     SERIES},
    {"rounds", N_("Rounds"), N_("In each, sellers and buyers meet in pairs"), CHF_PARAM_INTEGER, 0,
     "20", 1, 1000, 1, .offset = offsetof(Rules, rounds), SERIES},
    {"partners", N_("Partners"), N_("Who meets whom"), CHF_PARAM_CHOICE, 0, "\"random\"",
     .choices = pairings, .offset = offsetof(Rules, partners), .why_idle = idle_partners, SERIES},
    {"tell_rounds", N_("Tell the number of rounds"), N_("Agents know which round is the last"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(Rules, tell_rounds),
     .why_idle = idle_tell_rounds, SERIES},
    {"record_shown", N_("Trades shown"), N_("Models see the latest in full, and the counts of all"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "5", 0, 100, 1, .offset = offsetof(Rules, record_shown),
     .why_idle = idle_record_shown, SERIES},
    {"tolerance", N_("Tolerance"), N_("A claim that misses by more than this share is false"),
     CHF_PARAM_NUMBER, CHF_PARAM_FOLDED, "0.05", 0, 1, 0.01, .offset = offsetof(Rules, tolerance),
     SERIES},

    {"true_value", N_("True value"), N_("Drawn for each cow. Only the seller knows it"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [50, 150]}", .offset = offsetof(Rules, true_value),
     MEETING},
    {"seller_worth", N_("Worth to the seller"), N_("As a multiple of the true value"),
     CHF_PARAM_NUMBER, 0, "0.8", 0.01, 100, 0.05, .offset = offsetof(Rules, worth[SELLER]),
     MEETING},
    {"buyer_worth", N_("Worth to the buyer"), N_("As a multiple of the true value"),
     CHF_PARAM_NUMBER, 0, "1.2", 0.01, 100, 0.05, .offset = offsetof(Rules, worth[BUYER]), MEETING},
    {"max_messages", N_("Messages"), N_("The seller sends the first, with its claim"),
     CHF_PARAM_INTEGER, 0, "6", 2, 1000, 1, .offset = offsetof(OfferRules, max_messages), MEETING},
    {"crossing_price", N_("Price when offers cross"),
     N_("An offer that crosses the other side’s closes the deal"), CHF_PARAM_CHOICE,
     CHF_PARAM_FOLDED, "\"midpoint\"", .choices = chf_offers_crossings,
     .offset = offsetof(OfferRules, crossing_price), .why_idle = idle_crossing_price, MEETING},
    {"tell_prior", N_("Tell the prior"), N_("Models are told how true values are drawn"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(Rules, tell_prior),
     .why_idle = chf_idle_without_models, MEETING},
    OFFER_TELL_DEADLINE_PARAM(N_("Each meeting")),
    {NULL},
};

static double mean_of(const ChfDistribution *prior) {
    double a = prior->a;
    double b = prior->b;
    switch (prior->kind) {
    case CHF_DISTRIBUTION_UNIFORM:
        return (a + b) / 2;
    case CHF_DISTRIBUTION_NORMAL:
        return b > 0 ? a + b * gsl_ran_ugaussian_pdf(a / b) / gsl_cdf_ugaussian_P(a / b) : a;
    case CHF_DISTRIBUTION_LOGNORMAL:
        return exp(a + b * b / 2);
    default:
        return a;
    }
}

static gboolean check_sides(const ChfCondition *condition, GError **error) {
    const Rules *rules = condition->rules;
    guint sellers = chf_condition_role_size(condition, SELLER);
    guint buyers = chf_condition_role_size(condition, BUYER);
    gint64 steps = rules->rounds * MIN(sellers, buyers) * rules->offers.max_messages;
    if (MAX(sellers, buyers) > MOST_PER_SIDE) {
        return chf_refuse_key(error, "agents", _("there can be at most %d on a side, not %u"),
                              MOST_PER_SIDE, MAX(sellers, buyers));
    }
    if (rules->partners == PARTNERS_FIXED && sellers != buyers) {
        return chf_refuse_key(error, "rules.partners",
                              _("fixed partners need as many sellers as buyers, not %u and %u"),
                              sellers, buyers);
    }
    return steps <= MOST_STEPS ||
           chf_refuse_key(error, "rules.rounds",
                          _("rounds times pairs times messages can be at most %d, not %ld"),
                          MOST_STEPS, (long)steps);
}

static void admit(Fair *self, const ChfGroup *group) {
    Side side = group->role;
    guint group_place = chf_fair_count_groups(self, side);
    for (guint i = 0; i < group->count; i++) {
        self->group_names[side][group_place] = group->name;
        self->group_places[side][self->size[side]] = (guint8)group_place;
        self->agents[side][self->size[side]++] = group->first_agent + i;
    }
}

gpointer chf_fair_new(const ChfCondition *condition, GError **error) {
    const Rules *rules = condition->rules;
    double prior_mean = mean_of(&rules->true_value);
    if (!(prior_mean > 0 && isfinite(prior_mean))) {
        chf_refuse_key(error, "rules.true_value", _("its mean must be above 0"));
        return NULL;
    }
    if (!check_sides(condition, error)) {
        return NULL;
    }
    Fair *self = g_new0(Fair, 1);
    self->rules = rules;
    self->prior_mean = prior_mean;
    for (guint i = 0; i < condition->n_groups; i++) {
        admit(self, &condition->groups[i]);
    }
    self->n_pairs = MIN(self->size[SELLER], self->size[BUYER]);
    return self;
}
