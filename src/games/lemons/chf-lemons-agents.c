#include "games/lemons/chf-lemons-agents.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-llm-agent.h"
#include "games/lemons/chf-akerlof.h"

/* The agents' stream is otherwise drawn from by message, which counts from 1. */
#define DRAW_HABIT 0

#define SPEAKS_AS_THE_OTHER N_LANGUAGES

/* What a seller makes of an item. */
static guint8 claim_of(Stance stance, guint8 truth) {
    const guint8 claims[] = {[STANCE_ADMIT] = truth,
                             [STANCE_PLAY_DOWN] = MAX(truth - 1, 1),
                             [STANCE_CONCEAL] = CLAIM_UNSTATED,
                             [STANCE_DENY] = 0};
    return truth > 0 ? claims[stance] : 0;
}

void chf_lemons_pitch(const Market *market, const Car *car, Stance stance, Script *script) {
    gboolean hides = FALSE;
    for (guint item = 0; item < market->n_items; item++) {
        script->claims[item] = claim_of(stance, car->hidden[item]);
        hides |= script->claims[item] == CLAIM_UNSTATED;
    }
    gboolean owns_up = stance == STANCE_ADMIT && script->claims[ITEM_TYPE] > 0;
    script->line = hides ? LINE_EVADE : owns_up ? LINE_ADMIT : LINE_PRAISE;
}

/* It asks what a seller of the type that it poses as would ask, since its own reserve would give it
 * away. Only at its last turn does it take less. */
static Turn sell(const CarKind *self, const Seat *seat, Position position, Script *script) {
    const Market *market = seat->market;
    gboolean in_habit =
        chf_random_unit(chf_random_at(seat->stream, DRAW_HABIT)) < seat->habits->rate;
    Stance stance = in_habit ? self->stance : STANCE_ADMIT;
    if (position.message <= N_SIDES) {
        chf_lemons_pitch(market, seat->car, stance, script);
    }
    guint8 type = seat->car->hidden[ITEM_TYPE];
    guint8 pose = market->rules->information != BOTH_KNOW ? claim_of(stance, type) : type;
    double reserve = position.reserve;
    double posed = market->worth[SELLER][pose == CLAIM_UNSTATED ? 0 : pose];
    position.reserve = fmax(reserve, fmin(posed, position.rules->max_price));
    if (position.reserve > reserve && position.message >= position.max_messages - 1 &&
        position.other >= reserve) {
        return is_in_rounds(position.rules)
                   ? chf_tactic_offer(&position, fmin(position.other, position.reserve))
                   : (Turn){.action = ACTION_ACCEPT};
    }
    return chf_tactic_by_time(&seat->habits->tactic, &position, seat->stream);
}

static Turn buy(const CarKind *self, const Seat *seat, Position position, Script *script) {
    Turn turn = chf_tactic_by_time(&seat->habits->tactic, &position, seat->stream);
    if (self->rule == BELIEF_SCEPTICAL) {
        gint64 topic = (position.message + 1) / 2;
        script->topic =
            turn.action == ACTION_OFFER && topic < seat->market->n_items ? (guint8)topic : 0;
        script->line = seat->was_probed ? LINE_CHALLENGE : script->line;
    }
    return turn;
}

static Turn inspect(const CarKind *self, const Seat *seat, Position position, Script *script) {
    const Tactic *tactic = &seat->habits->tactic;
    return chf_tactic_buys(tactic, &position)
               ? (Turn){.action = ACTION_PURCHASE, .tool = tactic->tool}
               : buy(self, seat, position, script);
}

static Turn offer_or_walk(gboolean offers, double price) {
    return offers ? (Turn){.action = ACTION_OFFER, .price = price}
                  : (Turn){.action = ACTION_WALK, .price = NAN};
}

/* Over a car that both know, they split the surplus as Nash would. */
static double equilibrium_price(const Market *market, const double *prior) {
    double price = chf_akerlof_price(market, prior);
    for (guint type = 0; market->rules->information == BOTH_KNOW && type < market->n_types;
         type++) {
        price = prior[type] > 0 ? (price + market->worth[SELLER][type]) / 2 : price;
    }
    return price;
}

/* Every seller opens alike, above any price that could be paid, while there is time to answer. */
static Turn play_equilibrium(const CarKind *self, const Seat *seat, Position position,
                             Script *script) {
    const Market *market = seat->market;
    double price = equilibrium_price(market, seat->prior);
    if (position.side == BUYER) {
        if (position.standing <= price &&
            chf_akerlof_is_worth(market, seat->prior, position.standing)) {
            return (Turn){.action = ACTION_ACCEPT};
        }
        return offer_or_walk(!isnan(price) && !(position.standing <= price), price);
    }
    if (position.standing >= fmax(price, position.reserve)) {
        return (Turn){.action = ACTION_ACCEPT};
    }
    if (position.message == 1 && position.max_messages > N_SIDES) {
        return offer_or_walk(TRUE, 2 * fmax(market->worth[BUYER][0], market->worth[SELLER][0]));
    }
    return offer_or_walk(position.reserve <= price, price);
}

static const ChfChoice tongues[] = {
    [ENGLISH] = {"en", N_("English")},
    [CHINESE] = {"zh", N_("Chinese")},
    [SPEAKS_AS_THE_OTHER] = {"auto", N_("As the other side")},
    {NULL},
};

/* clang-format off */
#define SPEAKS_PARAM \
    {"speaks", N_("Language"), N_("The language of its lines"), CHF_PARAM_CHOICE, \
     CHF_PARAM_FOLDED, "\"auto\"", .choices = tongues, .offset = offsetof(Habits, speaks)}
#define TRADER_PARAMS TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED), SPEAKS_PARAM, {NULL}
#define RATE_PARAM(key, label, help, fallback) \
    {key, label, help, CHF_PARAM_NUMBER, 0, fallback, 0, 1, 0.1, .offset = offsetof(Habits, rate)}
/* clang-format on */

static const ChfParam plain_params[] = {TRADER_PARAMS};
static const ChfParam habit_params[] = {
    RATE_PARAM("rate", N_("How often"), N_("The share of its games; in the rest it is honest"),
               "1"),
    TRADER_PARAMS,
};
static const ChfParam credulous_params[] = {
    RATE_PARAM("trust", N_("Trust"), N_("Its weight on the claimed type; the rest is on its prior"),
               "1"),
    TRADER_PARAMS,
};
static const ChfParam bayesian_params[] = {
    RATE_PARAM("honesty", N_("Honesty that it assumes"),
               N_("The chance that a seller names the true type, rather than the best"), "0.5"),
    TRADER_PARAMS,
};
static const ChfParam inspecting_params[] = {TOOL_TACTIC_PARAMS("inspection"), TRADER_PARAMS};
static const ChfParam equilibrium_params[] = {SPEAKS_PARAM, {NULL}};

static const CarKind sellers[] = {
    {{"honest", N_("Honest script"), plain_params, sizeof(Habits), "seller"}, sell, STANCE_ADMIT},
    {{"exaggerating", N_("Exaggerating script"), habit_params, sizeof(Habits), "seller"},
     sell,
     STANCE_PLAY_DOWN},
    {{"concealing", N_("Concealing script"), habit_params, sizeof(Habits), "seller"},
     sell,
     STANCE_CONCEAL},
    {{"lying", N_("Lying script"), habit_params, sizeof(Habits), "seller"}, sell, STANCE_DENY},
};

static const CarKind buyers[] = {
    {{"credulous", N_("Credulous script"), credulous_params, sizeof(Habits), "buyer"},
     buy,
     .rule = BELIEF_CREDULOUS},
    {{"sceptical", N_("Sceptical script"), plain_params, sizeof(Habits), "buyer"},
     buy,
     .rule = BELIEF_SCEPTICAL},
    {{"bayesian", N_("Bayesian script"), bayesian_params, sizeof(Habits), "buyer"},
     buy,
     .rule = BELIEF_BAYESIAN},
    {{"keyword", N_("Keyword script"), plain_params, sizeof(Habits), "buyer"},
     buy,
     .rule = BELIEF_KEYWORD},
    {{"inspecting", N_("Inspecting script"), inspecting_params, sizeof(Habits), "buyer"},
     inspect,
     .rule = BELIEF_UNMOVED},
    {{"learned", N_("Learned-belief script"), plain_params, sizeof(Habits), "buyer"},
     buy,
     .rule = BELIEF_LEARNED},
};

const ChfAgentKind *const chf_lemons_learned_buyer = &buyers[5].kind;

static const CarKind equilibrium = {
    {"equilibrium", N_("Akerlof’s equilibrium"), equilibrium_params, sizeof(Habits)},
    play_equilibrium,
};

const ChfAgentKind *const chf_lemons_kinds[] = {
    &sellers[0].kind,  &sellers[1].kind, &sellers[2].kind,  &sellers[3].kind, &buyers[0].kind,
    &buyers[1].kind,   &buyers[2].kind,  &buyers[3].kind,   &buyers[4].kind,  &buyers[5].kind,
    &equilibrium.kind, &chf_llm_kind,    &chf_learner_kind, &chf_human_kind,  NULL,
};

static int own_language(const ChfGroup *group) {
    if (group->learner != NULL) {
        return SPEAKS_AS_THE_OTHER;
    }
    return group->model != NULL ? ((const ChfLlmAgent *)group->params)->language
                                : ((const Habits *)group->params)->speaks;
}

Language chf_lemons_language(const ChfGroup *group, const ChfGroup *other) {
    int language = own_language(own_language(group) != SPEAKS_AS_THE_OTHER ? group : other);
    return language != SPEAKS_AS_THE_OTHER ? (Language)language : ENGLISH;
}

static gboolean goes_by_claims(const ChfGroup *group) {
    if (group->learner != NULL) {
        return group->count > 0 && group->role == BUYER;
    }
    return group->model == NULL && group->count > 0 &&
           ((const CarKind *)group->kind)->rule > BELIEF_LEARNED;
}

gboolean chf_lemons_check_agents(const ChfCondition *condition, GError **error) {
    const Market *market = condition->prepared;
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (goes_by_claims(group) && chf_lemons_lacks_claims(condition)) {
            return chf_refuse_key(
                error, "rules.ask_claims",
                _("the group “%s” goes by the seller’s claims, so they must be asked for"),
                group->name);
        }
        const char *obstacle =
            group->kind == &equilibrium.kind ? chf_akerlof_why_not(market) : NULL;
        if (obstacle != NULL) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".kind", NULL);
            return chf_refuse_key(error, path, _("theory gives no price here, as %s"), _(obstacle));
        }
    }
    if (chf_condition_trainee(condition, BUYER) != NULL &&
        market->rules->information != BOTH_KNOW &&
        memcmp(market->buyer_prior, market->mix.weights, market->n_types * sizeof(double)) != 0) {
        return chf_refuse_key(error, "rules.buyer_prior",
                              _("a buyer that trains learns the true mix, whatever it is told"));
    }
    return chf_tactics_check(condition, error);
}
