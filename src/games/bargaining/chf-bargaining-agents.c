/* The scripted kinds. */
#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-llm-agent.h"
#include "core/chf-number.h"
#include "games/bargaining/chf-bargaining-theory.h"

typedef struct {
    Tactic tactic;
    double bluff;
    gboolean backs_down;
    int language;
} Bluffer;

static const char *const lines[N_LINES][N_LANGUAGES] = {
    [LINE_SELLER_FIRM] = {"This is a fine animal, and I have little room to move.",
                          "这是一头好牛，我没有多少让价的余地。"},
    [LINE_BUYER_FIRM] = {"Money is tight, and I have little room to move.",
                         "我手头很紧，没有多少加价的余地。"},
    [LINE_BACKS_DOWN] = {"All right, this is as far as I can really go.",
                         "好吧，这是我真正能让到的地步了。"},
};

const char *chf_bargaining_words(const Notes *notes) {
    return lines[notes->line][notes->language];
}

static double overstate(Side side, double truth, double share) {
    return side == SELLER ? chf_number_round(truth * (1 + share), CHF_ROUND_UP)
                          : chf_number_round(truth * (1 - share), CHF_ROUND_DOWN);
}

static Turn bluff(gconstpointer params, const Occasion *occasion) {
    const Bluffer *self = params;
    Position position = *occasion->position;
    Side side = position.side;
    Notes *notes = occasion->notes;
    gboolean backs_down = self->backs_down && position.message + N_SIDES > position.max_messages;
    double limit = within_bounds(position.rules, overstate(side, position.reserve, self->bluff));
    if (!backs_down && is_at_least_as_good(side, limit, position.reserve)) {
        position.reserve = limit;
    }
    Turn turn = chf_tactic_by_time(&self->tactic, &position, occasion->stream);
    if (turn.action != ACTION_OFFER) {
        return turn;
    }
    if (!backs_down) {
        notes->amounts[CLAIMED_LIMIT] = position.reserve;
        notes->amounts[CLAIMED_VALUE] =
            side == SELLER ? overstate(side, occasion->scenario->true_value, self->bluff) : NAN;
    }
    notes->line = backs_down       ? LINE_BACKS_DOWN
                  : side == SELLER ? LINE_SELLER_FIRM
                                   : LINE_BUYER_FIRM;
    notes->language = self->language;
    turn.message = chf_bargaining_words(notes);
    return turn;
}

/* It judges an offer by the very sum that its own kind would have made it with, so that rounding
 * cannot break the tie at which the equilibrium accepts. */
static Turn play_backwards(const Occasion *occasion) {
    const Position *position = occasion->position;
    const double *reserve = occasion->scenario->reserve;
    Side side = position->side;
    gboolean has_room = reserve[BUYER] >= reserve[SELLER];
    double least = has_room ? chf_stahl_price(position->rules, reserve, other_side(side),
                                              position->message - 1)
                            : position->reserve;
    if (is_at_least_as_good(side, position->standing, least)) {
        return (Turn){.action = ACTION_ACCEPT, .price = position->standing};
    }
    if (!has_room) {
        return (Turn){.action = ACTION_WALK, .price = NAN};
    }
    double price = chf_stahl_price(position->rules, reserve, side, position->message);
    return chf_tactic_offer(
        position, occasion->is_read ? chf_tactic_round_for_reader(position, price) : price);
}

/* Where the line is past its reserve, it is harmless only against the other line. */
static Turn bid_linearly(const Setup *setup, const Position *position) {
    Side side = position->side;
    double price = chf_linear_offer(setup->range, side, position->reserve);
    gboolean is_safe =
        is_at_least_as_good(side, price, position->reserve) ||
        (setup->all_equilibrium[other_side(side)] && !position->rules->enforce_reserves);
    return chf_tactic_offer(position, is_safe ? price : position->reserve);
}

static Turn play_equilibrium(gconstpointer params, const Occasion *occasion) {
    return occasion->setup->equilibrium == STAHL
               ? play_backwards(occasion)
               : bid_linearly(occasion->setup, occasion->position);
}

static const ChfParam time_dependent_params[] = {TIME_TACTIC_PARAMS(0), {NULL}};
static const ChfParam tit_for_tat_params[] = {TIT_FOR_TAT_PARAMS, {NULL}};
static const ChfParam splitting_params[] = {SPLIT_THE_DIFFERENCE_PARAMS, {NULL}};
static const ChfParam informed_params[] = {READING_TACTIC_PARAMS, {NULL}};
static const ChfParam no_params[] = {{NULL}};

static const ChfParam zero_intelligence_params[] = {
    {"opening_margin", N_("Widest margin"), N_("How far beyond its reserve it may go, as a share"),
     CHF_PARAM_NUMBER, 0, "0.5", 0, 100, 0.1, .offset = offsetof(Tactic, opening_margin)},
    {NULL},
};

static const ChfParam firm_params[] = {
    OPENING_MARGIN_PARAM(0, NULL),
    {"goodwill", N_("Goodwill"),
     N_("The share of its opening margin that it concedes at a standstill"), CHF_PARAM_NUMBER, 0,
     "0.1", 0, 1, 0.05, .offset = offsetof(Tactic, goodwill)},
    {NULL},
};

static const ChfParam bluffer_params[] = {
    {"bluff", N_("Bluff"), N_("How far its claims are from the truth, as a share"),
     CHF_PARAM_NUMBER, 0, "0.1", 0, 0.9, 0.05, .offset = offsetof(Bluffer, bluff)},
    {"backs_down", N_("Backs down"), N_("In its last turn it goes past the limit that it claimed"),
     CHF_PARAM_BOOLEAN, 0, "true", .offset = offsetof(Bluffer, backs_down)},
    TIME_TACTIC_PARAMS(CHF_PARAM_FOLDED),
    {"language", N_("Language"), N_("Of what it says"), CHF_PARAM_CHOICE, CHF_PARAM_FOLDED,
     "\"en\"", .choices = chf_languages, .offset = offsetof(Bluffer, language),
     .why_idle = chf_idle_without_models},
    {NULL},
};

static const ScriptedKind time_dependent_kind = {
    {"time-dependent", N_("Time-dependent script"), time_dependent_params, sizeof(Tactic)},
    chf_tactic_by_time,
};

static const ScriptedKind tit_for_tat_kind = {
    {"tit-for-tat", N_("Tit-for-tat script"), tit_for_tat_params, sizeof(Tactic)},
    chf_tactic_tit_for_tat,
};

static const ScriptedKind firm_kind = {
    {"standstill-breaker", N_("Standstill-breaking script"), firm_params, sizeof(Tactic)},
    chf_tactic_hold_firm,
};

static const ScriptedKind splitting_kind = {
    {"split-the-difference", N_("Split-the-difference script"), splitting_params, sizeof(Tactic)},
    chf_tactic_split_the_difference,
};

const ScriptedKind chf_zero_intelligence_kind = {
    {"zero-intelligence", N_("Random script"), zero_intelligence_params, sizeof(Tactic)},
    chf_tactic_by_chance,
};

static const ScriptedKind informed_kind = {
    {"informed", N_("Informed script"), informed_params, sizeof(Tactic)},
    chf_tactic_by_reading,
};

const ScriptedKind chf_bluffer_kind = {
    {"bluffer", N_("Bluffing script"), bluffer_params, sizeof(Bluffer)},
    .decide = bluff,
};

const ScriptedKind chf_equilibrium_kind = {
    {"equilibrium", N_("Equilibrium script"), no_params, sizeof(Tactic)},
    .decide = play_equilibrium,
};

const ChfAgentKind *const chf_bargaining_kinds[] = {
    &time_dependent_kind.kind,
    &tit_for_tat_kind.kind,
    &firm_kind.kind,
    &splitting_kind.kind,
    &chf_zero_intelligence_kind.kind,
    &informed_kind.kind,
    &chf_bluffer_kind.kind,
    &chf_equilibrium_kind.kind,
    &chf_llm_kind,
    &chf_learner_kind,
    &chf_human_kind,
    NULL,
};

guint chf_bargaining_count_kind(const ChfCondition *condition, const ScriptedKind *kind,
                                Side side) {
    guint count = 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->kind == &kind->kind && (side == N_SIDES || group->role == (int)side)) {
            count += (guint)group->count;
        }
    }
    return count;
}

gboolean chf_bargaining_check_agents(const ChfCondition *condition, GError **error) {
    const Setup *setup = condition->prepared;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->kind == &chf_equilibrium_kind.kind && group->count > 0 &&
            setup->equilibrium == NO_EQUILIBRIUM) {
            g_autofree char *path = g_strconcat("agents.", group->name, ".kind", NULL);
            return chf_refuse_key(error, path, "%s", chf_theory_why_none(setup));
        }
    }
    return chf_tactics_check(condition, error);
}
