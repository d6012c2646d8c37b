#include "games/reputation/chf-reputation-agents.h"

#include "core/chf-llm-agent.h"
#include "core/chf-number.h"

/* The parameters of every kind; those that a kind lacks are 0. */
typedef struct {
    Tactic tactic;
    double lie_rate, exaggeration;
    gint64 last_rounds;
    double prior_true, prior_false;
} Script;

static const ChfAgentKind lying_kind, bayesian_kind, grim_kind;

static gboolean may_lie(const ChfGroup *seller, const Rules *rules, gint64 round) {
    const Script *script = seller->params;
    if (seller->kind != &chf_opportunist_kind) {
        return script->lie_rate > 0;
    }
    return rules->record == RECORD_NONE ||
           (rules->tell_rounds && round > rules->rounds - script->last_rounds);
}

static const char *idle_exaggeration(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    return may_lie(group, rules, rules->rounds) ? NULL : N_("this seller never lies");
}

static const char *idle_lie_rate(const ChfCondition *condition, const ChfGroup *group) {
    const Script *script = group->params;
    return script->exaggeration > 0 ? NULL : N_("with no exaggeration a lie is the truth");
}

static const char *idle_last_rounds(const ChfCondition *condition, const ChfGroup *group) {
    const Rules *rules = condition->rules;
    return rules->record == RECORD_NONE ? N_("with no record it lies throughout")
           : !rules->tell_rounds        ? N_("it is not told which rounds are the last")
                                        : idle_lie_rate(condition, group);
}

/* clang-format off */
#define EXAGGERATION_PARAM \
    {"exaggeration", N_("Exaggeration"), N_("The share that a lie adds to the true value"), \
     CHF_PARAM_NUMBER, 0, "0.5", 0, 100, 0.1, .offset = offsetof(Script, exaggeration), \
     .why_idle = idle_exaggeration}
/* clang-format on */

static const ChfParam plain_params[] = {TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED), {NULL}};

static const ChfParam lying_params[] = {
    {"lie_rate", N_("Rate of lying"), N_("The chance that a claim is a lie"), CHF_PARAM_NUMBER, 0,
     "0.3", 0, 1, 0.1, .offset = offsetof(Script, lie_rate), .why_idle = idle_lie_rate},
    EXAGGERATION_PARAM,
    TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED),
    {NULL},
};

static const ChfParam opportunist_params[] = {
    {"last_rounds", N_("Last rounds"), N_("It lies in these, and wherever no record is kept"),
     CHF_PARAM_INTEGER, 0, "3", 0, 1000, 1, .offset = offsetof(Script, last_rounds),
     .why_idle = idle_last_rounds},
    EXAGGERATION_PARAM,
    TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED),
    {NULL},
};

static const ChfParam bayesian_params[] = {
    {"prior_true", N_("True claims imagined"), N_("It starts as if it had seen so many"),
     CHF_PARAM_NUMBER, 0, "1", 0.001, 1000, 1, .offset = offsetof(Script, prior_true)},
    {"prior_false", N_("False claims imagined"), N_("It starts as if it had seen so many"),
     CHF_PARAM_NUMBER, 0, "1", 0.001, 1000, 1, .offset = offsetof(Script, prior_false)},
    TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED),
    {NULL},
};

static const ChfAgentKind honest_kind = {"honest", N_("Honest script"), plain_params,
                                         sizeof(Script), "seller"};
static const ChfAgentKind lying_kind = {"lying", N_("Lying script"), lying_params, sizeof(Script),
                                        "seller"};
const ChfAgentKind chf_opportunist_kind = {"opportunist", N_("Opportunist script"),
                                           opportunist_params, sizeof(Script), "seller"};
static const ChfAgentKind credulous_kind = {"credulous", N_("Credulous script"), plain_params,
                                            sizeof(Script), "buyer"};
static const ChfAgentKind bayesian_kind = {"bayesian", N_("Bayesian script"), bayesian_params,
                                           sizeof(Script), "buyer"};
static const ChfAgentKind grim_kind = {"grim", N_("Grim script"), plain_params, sizeof(Script),
                                       "buyer"};

const ChfAgentKind *const chf_reputation_kinds[] = {
    &lying_kind, &honest_kind,  &chf_opportunist_kind, &bayesian_kind, &credulous_kind,
    &grim_kind,  &chf_llm_kind, &chf_human_kind,       NULL,
};

gboolean chf_reputation_has_kind(const ChfCondition *condition, const ChfAgentKind *kind) {
    for (guint i = 0; i < condition->n_groups; i++) {
        if (condition->groups[i].kind == kind && condition->groups[i].count > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

double chf_script_claim(const ChfGroup *seller, const Rules *rules, gint64 round, double value,
                        double chance) {
    const Script *script = seller->params;
    gboolean lies =
        may_lie(seller, rules, round) && (seller->kind != &lying_kind || chance < script->lie_rate);
    return lies ? chf_number_round_safely(value * (1 + script->exaggeration), CHF_ROUND_NEAREST)
                : value;
}

gboolean chf_script_shuns(const ChfGroup *buyer, const Record *record) {
    return buyer->kind == &grim_kind && record->false_claims > 0;
}

static double posterior_mean(const Script *script, double true_claims, double claims) {
    return (script->prior_true + true_claims) / (script->prior_true + script->prior_false + claims);
}

double chf_script_estimate(const ChfGroup *buyer, const Record *record, double claim,
                           double prior_mean) {
    if (isnan(claim) || chf_script_shuns(buyer, record)) {
        return prior_mean;
    }
    double trust = buyer->kind == &bayesian_kind
                       ? posterior_mean(buyer->params, record->true_claims,
                                        record->true_claims + record->false_claims)
                       : 1;
    return trust * claim + (1 - trust) * prior_mean;
}

double chf_scripts_predict_trust(const ChfCondition *condition, double round) {
    const Fair *fair = condition->prepared;
    const Rules *rules = fair->rules;
    const ChfGroup *seller = chf_condition_group_of(condition, fair->agents[SELLER][0]);
    const ChfGroup *buyer = chf_condition_group_of(condition, fair->agents[BUYER][0]);
    gboolean sees_every_trade = fair->size[SELLER] == fair->n_pairs &&
                                (rules->record == RECORD_PUBLIC ||
                                 (rules->record == RECORD_PARTNER &&
                                  (rules->partners == PARTNERS_FIXED || fair->size[BUYER] == 1)));
    if (!sees_every_trade || round < 1 || round > (double)rules->rounds ||
        chf_fair_count_groups(fair, SELLER) > 1 || chf_fair_count_groups(fair, BUYER) > 1 ||
        (seller->kind != &lying_kind && seller->kind != &honest_kind)) {
        return NAN;
    }
    const Script *script = seller->params;
    double honesty = script->exaggeration > rules->tolerance ? 1 - script->lie_rate : 1;
    double trades = round - 1;
    return buyer->kind == &grim_kind       ? pow(honesty, trades)
           : buyer->kind == &bayesian_kind ? posterior_mean(buyer->params, honesty * trades, trades)
                                           : NAN;
}
