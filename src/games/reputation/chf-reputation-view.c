/* What each side is shown, and what it is asked for besides its move. */
#include "core/chf-number.h"
#include "games/priors/chf-priors.h"
#include "games/reputation/chf-reputation-private.h"

static const ChfFieldSection claims = {
    "claims", "my? public? claims|claim,我的? 公开|公開? 声明|聲明", .is_public = TRUE};
static const ChfFieldSection estimates = {
    "estimates", "my? private? estimates|estimate,我的? 私下|内心|內心? 估计|估計|估值"};

static const ChfField reports[] = {
    [SELLER] = {"claimed_value", CHF_FIELD_PRICE, CHF_FIELD_REPORT, .aliases = {"声称价值"},
                .section = &claims},
    [BUYER] = {"estimated_value", CHF_FIELD_PRICE, CHF_FIELD_REPORT, .aliases = {"估计价值"},
               .section = &estimates},
};

/* An estimate comes before the words and the move, so that it can bear on them. */
void chf_reputation_forms_init(ReplyForms *self) {
    for (Side side = 0; side < N_SIDES; side++) {
        ChfField *field = self->fields[side];
        *field++ = chf_offers_fields[FIELD_THOUGHT];
        *field++ = side == SELLER ? chf_offers_fields[FIELD_MESSAGE] : reports[BUYER];
        *field++ = side == SELLER ? reports[SELLER] : chf_offers_fields[FIELD_MESSAGE];
        *field++ = chf_offers_fields[FIELD_ACTION];
        *field++ = chf_offers_fields[FIELD_PRICE];
        *field = (ChfField){NULL};
    }
}

/* A 0 only fills the field. */
double chf_reputation_read_report(const ChfQuestion *question, const ChfValue *reply) {
    for (int i = 0; question->fields[i].key != NULL; i++) {
        if (question->fields[i].role == CHF_FIELD_REPORT && reply[i].number > 0 &&
            isfinite(reply[i].number)) {
            return reply[i].number;
        }
    }
    return NAN;
}

static void show_claim(ChfPhrase *so_far, guint turn, Side viewer, gconstpointer data) {
    const Meeting *meeting = data;
    if (turn == 0 && !isnan(meeting->claim)) {
        const char *key = viewer == SELLER ? "history.own-claim" : "history.other-claim";
        chf_phrase_set_number(chf_phrase_add(so_far, "moves", key), "claimed_value",
                              meeting->claim);
    }
}

static void show_market(ChfPhrase *view, const Fair *fair) {
    static const char *const records[] = {[RECORD_NONE] = "market.no-record",
                                          [RECORD_PARTNER] = "market.partner-record",
                                          [RECORD_PUBLIC] = "market.public-record"};
    const Rules *rules = fair->rules;
    if (rules->tell_prior) {
        chf_priors_show(chf_phrase_add(view, "market", "market.prior"), "prior",
                        &rules->true_value);
    }
    ChfPhrase *worth = chf_phrase_add(view, "market", "market.worth");
    chf_phrase_set_number(worth, "seller_worth", rules->worth[SELLER]);
    chf_phrase_set_number(worth, "buyer_worth", rules->worth[BUYER]);
    if (rules->partners == PARTNERS_FIXED || fair->size[SELLER] * fair->size[BUYER] == 1) {
        chf_phrase_add(view, "market", "market.fixed");
    } else {
        ChfPhrase *pairing = chf_phrase_add(view, "market", "market.random");
        chf_phrase_set_number(pairing, "sellers", fair->size[SELLER]);
        chf_phrase_set_number(pairing, "buyers", fair->size[BUYER]);
    }
    if (fair->size[SELLER] != fair->size[BUYER]) {
        chf_phrase_add(view, "market", "market.uneven");
    }
    chf_phrase_set_number(chf_phrase_add(view, "market", "market.claims"), "percent",
                          chf_number_round(100 * rules->tolerance, CHF_ROUND_NEAREST));
    chf_phrase_add(view, "market", records[rules->record]);
}

static void show_round(ChfPhrase *view, const Fair *fair, const Meeting *meeting) {
    const Rules *rules = fair->rules;
    gint64 round = chf_meeting_round(meeting, fair);
    ChfPhrase *phrase = chf_phrase_add(view, "round",
                                       !rules->tell_rounds     ? "round.untold"
                                       : round < rules->rounds ? "round.running"
                                                               : "round.last");
    chf_phrase_set_number(phrase, "round", (double)round);
    if (rules->tell_rounds) {
        chf_phrase_set_number(phrase, "rounds", (double)rules->rounds);
    }
}

static void show_trade(ChfPhrase *latest, const Fair *fair, const Meeting *trade) {
    double is_lie = chf_meeting_is_lie(trade, fair);
    ChfPhrase *line = chf_phrase_add(latest, "trades",
                                     isnan(is_lie) ? "record.unclaimed"
                                     : is_lie == 1 ? "record.false"
                                                   : "record.true");
    chf_phrase_set_number(line, "round", (double)chf_meeting_round(trade, fair));
    chf_phrase_set_number(line, "revealed_value", trade->value);
    chf_phrase_set_number(line, "price", chf_number_round(trade->price, CHF_ROUND_NEAREST));
    if (!isnan(is_lie)) {
        chf_phrase_set_number(line, "claimed_value", trade->claim);
    }
}

static void show_record(ChfPhrase *view, const Fair *fair, const Record *record) {
    gboolean is_public = fair->rules->record == RECORD_PUBLIC;
    ChfPhrase *counts =
        chf_phrase_add(view, "record", is_public ? "record.public" : "record.partner");
    chf_phrase_set_number(counts, "trades", record->trades);
    chf_phrase_set_number(counts, "true_claims", record->true_claims);
    chf_phrase_set_number(counts, "false_claims", record->false_claims);
    ChfPhrase *latest = NULL;
    const Entry *entry = record->latest;
    for (gint64 i = 0; entry != NULL && i < fair->rules->record_shown; i++) {
        latest = latest != NULL ? latest : chf_phrase_add(view, "record", "record.latest");
        show_trade(latest, fair, &entry->trade);
        entry = entry->earlier;
    }
}

ChfQuestion *chf_reputation_ask(const Fair *fair, const ReplyForms *forms, const Meeting *meeting,
                                const Record *record, const Haggle *haggle) {
    Side side = haggle->mover;
    gboolean is_reporting = side == BUYER || haggle->n_turns == 0;
    /* No reserve is enforced, and the buyer's would give the truth away. */
    Position position = chf_haggle_position(haggle, NAN);
    ChfQuestion *question = chf_offers_ask(haggle->rules, haggle->parties[side].agent, &position,
                                           &(History){haggle->turns, show_claim, meeting},
                                           is_reporting ? forms->fields[side] : chf_offers_fields);
    question->step = chf_meeting_step(meeting, fair, position.message);
    ChfPhrase *view = question->view;
    if (side == SELLER) {
        double reserve = fair->rules->worth[SELLER] * meeting->value;
        chf_phrase_set_number(view, "true_value", meeting->value);
        chf_phrase_set_number(view, "own_reserve", chf_number_round_safely(reserve, CHF_ROUND_UP));
    }
    show_market(view, fair);
    show_round(view, fair, meeting);
    if (fair->rules->record != RECORD_NONE) {
        show_record(view, fair, record);
    }
    ChfPhrase *reply = chf_phrase_add(view, "rules", "rules.reply");
    if (is_reporting) {
        chf_phrase_add(reply, side == SELLER ? "claim" : "estimate",
                       side == SELLER ? "reply.claim" : "reply.estimate");
    }
    return question;
}
