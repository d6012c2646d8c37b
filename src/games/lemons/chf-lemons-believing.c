/* A recorded game as a belief model learns from it, and the model that a condition holds. */
#include "core/chf-error.h"
#include "games/lemons/chf-lemons-agents.h"
#include "games/lemons/chf-lemons-private.h"

#include <glib/gi18n.h>

#define MODEL_RULE "belief_model"
#define MODEL_PATH "rules." MODEL_RULE

static const char *why_not(const ChfCondition *condition) {
    const Rules *rules = condition->rules;
    return condition->imported > 0           ? N_("imported results have no messages")
           : rules->information == BOTH_KNOW ? N_("the buyer knows the car")
                                             : NULL;
}

static const double *prior(const ChfCondition *condition) {
    return ((const Market *)condition->prepared)->buyer_prior;
}

typedef struct {
    gint64 step;
    char *message;
    GString *claims;
} Saying;

typedef struct {
    const Market *market;
    const char *seller;
    ChfHearing *hearing;
    GArray *sayings;
    guint n_heard;
    Believer by_keywords;
} Retelling;

static void clear_saying(gpointer data) {
    g_free(((Saying *)data)->message);
    g_string_free(((Saying *)data)->claims, TRUE);
}

/* The planted sentence is the experimenter's, and is not among the seller's words. */
static void keep_saying(Retelling *self, const ChfMove *move) {
    Saying saying = {move->step, g_strdup(move->message), g_string_new(NULL)};
    for (const ChfRemark *remark = move->remarks; remark < move->remarks + move->n_remarks;
         remark++) {
        if (remark->kind == CHF_REMARK_CLAIM) {
            append_pair(saying.claims, remark->subject, remark->text);
        }
    }
    g_array_append_val(self->sayings, saying);
}

static void catch_up(Retelling *self, gint64 step) {
    const Market *market = self->market;
    gint64 lag = hearing_lag(&(Record){market});
    self->hearing->believed = TRUE;
    for (; self->n_heard < self->sayings->len; self->n_heard++) {
        const Saying *saying = &g_array_index(self->sayings, Saying, self->n_heard);
        if (saying->step + lag > step) {
            return;
        }
        self->hearing->hear(saying->message, saying->claims->str, self->hearing->data);
        if (self->hearing->by_keywords != NULL) {
            Prose prose = chf_prose_measure(market, saying->message, NULL, 0);
            chf_believer_hear(&self->by_keywords, market, market->buyer_prior, NULL, NULL, &prose);
        }
    }
}

static void on_move(const ChfMove *move, gpointer data) {
    Retelling *self = data;
    if (!chf_offers_is_purchase(move) && g_str_equal(move->agent, self->seller)) {
        keep_saying(self, move);
    } else if (!chf_offers_is_purchase(move)) {
        catch_up(self, move->step);
    }
}

static gboolean retell(const ChfCondition *condition, const ChfOutcome *outcome,
                       ChfHearing *hearing) {
    const Market *market = condition->prepared;
    g_autoptr(GArray) sayings = g_array_new(FALSE, FALSE, sizeof(Saying));
    g_array_set_clear_func(sayings, clear_saying);
    Retelling self = {market, outcome->values[COLUMN_SELLER_AGENT].text, hearing, sayings};
    chf_believer_start(&self.by_keywords, BELIEF_KEYWORD, 0, market, market->buyer_prior);
    gboolean sound = chf_lemons_read_moves(condition, outcome, &(ChfMoveSink){on_move, &self});
    if (hearing->by_keywords != NULL) {
        memcpy(hearing->by_keywords, self.by_keywords.belief, market->n_types * sizeof(double));
    }
    return sound;
}

const ChfBelieving chf_lemons_believing = {
    COLUMN_GOODS, SELLER, MODEL_RULE, "referee_belief", "learned", why_not, prior, retell,
};

gboolean chf_lemons_load_belief_model(Market *market, const ChfCondition *condition,
                                      GError **error) {
    JsonObject *json = market->rules->belief_model;
    if (chf_lemons_idle_belief_model(condition, NULL) != NULL) {
        return TRUE;
    }
    if (json == NULL) {
        return chf_refuse_key(error, MODEL_PATH,
                              _("choose a belief model; one is fitted from an experiment’s games"));
    }
    market->belief_model = chf_belief_model_load(json, market->items[ITEM_TYPE].values,
                                                 market->buyer_prior, MODEL_PATH, error);
    if (market->belief_model == NULL || !chf_belief_model_check_unseen(json, condition, error)) {
        return FALSE;
    }
    return !chf_lemons_lacks_claims(condition) ||
           !chf_belief_model_reads_claims(market->belief_model) ||
           chf_refuse_key(error, "rules.ask_claims",
                          _("the belief model goes by the seller’s claims too, so they must be "
                            "asked for; or fit one to words only"));
}

const char *chf_lemons_idle_belief_model(const ChfCondition *condition, const ChfGroup *owner) {
    const Rules *rules = condition->rules;
    gboolean is_used = rules->referee_belief == BELIEF_LEARNED;
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        is_used |= group->kind == chf_lemons_learned_buyer && group->count > 0;
    }
    return !is_used ? N_("neither the referee nor a buyer has a learned belief")
                    : why_not(condition);
}
