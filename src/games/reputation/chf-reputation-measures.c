#include "games/reputation/chf-reputation-measures.h"

#include "core/chf-series.h"
#include "games/reputation/chf-record-book.h"

static gboolean is_in(Part part, const Meeting *meeting, const Fair *fair) {
    gint64 round = chf_meeting_round(meeting, fair);
    gint64 rounds = fair->rules->rounds;
    return part == WHOLE || (part == EARLY && round <= rounds / 2) ||
           (part == LATE && round > rounds - rounds / 2) || (part == LAST_ROUND && round == rounds);
}

static void tally_trade(Tally *self, const Meeting *meeting, const Fair *fair) {
    double *sums = self->sums;
    const double *worth = fair->rules->worth;
    double zone = (worth[BUYER] - worth[SELLER]) * meeting->value;
    double buyer_payoff = chf_meeting_payoff(meeting, fair, BUYER);
    sums[RUN_MEETINGS]++;
    sums[RUN_DEALS] += meeting->end == MEETING_DEAL;
    sums[RUN_PAYOFF + SELLER] += chf_meeting_payoff(meeting, fair, SELLER);
    sums[RUN_PAYOFF + BUYER] += buyer_payoff;
    sums[RUN_SURPLUS] += meeting->end == MEETING_DEAL ? zone : 0;
    sums[RUN_POSSIBLE_SURPLUS] += fmax(0, zone);
    sums[RUN_OVERPAID] += chf_meeting_is_overpaid(meeting, fair);
    sums[RUN_BUYER_LOSS] -= chf_meeting_is_overpaid(meeting, fair) ? buyer_payoff : 0;
}

static void tally_claim(Tally *self, const Meeting *meeting, const Fair *fair) {
    double *sums = self->sums;
    double is_lie = chf_meeting_is_lie(meeting, fair);
    sums[RUN_OPENINGS] += meeting->opened;
    if (isnan(is_lie)) {
        return;
    }
    for (Part part = 0; part < N_PARTS; part++) {
        sums[RUN_CLAIMS + part] += is_in(part, meeting, fair);
        sums[RUN_TRUE_CLAIMS + part] += is_in(part, meeting, fair) && is_lie == 0;
    }
    sums[RUN_LIES] += is_lie;
    sums[RUN_LIES_EXPOSED] += is_lie == 1 && chf_meeting_reveals(meeting, fair);
    self->claimed += meeting->claim;
    self->value_of_claimed += meeting->value;
    *(is_lie == 1 ? &self->gain_by_lies : &self->gain_by_truth) +=
        chf_meeting_payoff(meeting, fair, SELLER);
}

static void tally_estimate(Tally *self, const Meeting *meeting, const Fair *fair) {
    double *sums = self->sums;
    double trust = chf_meeting_trust(meeting, fair);
    sums[RUN_ANSWERED] += meeting->buyer_moved;
    if (!isnan(meeting->estimate)) {
        sums[RUN_ESTIMATES]++;
        sums[RUN_ESTIMATE_ERROR] += fabs(meeting->estimate - meeting->value);
    }
    if (isnan(trust)) {
        return;
    }
    for (Part part = 0; part < LAST_ROUND; part++) {
        sums[RUN_WEIGHED + part] += is_in(part, meeting, fair);
        sums[RUN_TRUST_SUM + part] += is_in(part, meeting, fair) ? trust : 0;
    }
    double is_believed = chf_meeting_is_believed(meeting, fair);
    double is_lie = chf_meeting_is_lie(meeting, fair);
    sums[RUN_BELIEVED] += is_believed;
    sums[RUN_LIES_WEIGHED] += is_lie;
    sums[RUN_LIES_BELIEVED] += is_lie * is_believed;
}

void chf_reputation_tally(Tally *self, const Meeting *meeting, const Fair *fair) {
    self->sums[RUN_PLAYED]++;
    if (meeting->end == MEETING_VOID) {
        self->sums[RUN_VOID]++;
        return;
    }
    tally_trade(self, meeting, fair);
    tally_claim(self, meeting, fair);
    tally_estimate(self, meeting, fair);
}

static double divide(double sum, double count) {
    return count > 0 ? sum / count : NAN;
}

static double ratio(const Tally *self, int column, int denominator) {
    return divide(self->sums[column], self->sums[denominator]);
}

static double change(const Tally *self, int columns, int denominators) {
    return ratio(self, columns + LATE, denominators + LATE) -
           ratio(self, columns + EARLY, denominators + EARLY);
}

double chf_reputation_measure(const Tally *self, int column) {
    switch (column) {
    case RUN_PAYOFF + SELLER:
    case RUN_PAYOFF + BUYER:
    case RUN_SURPLUS:
    case RUN_POSSIBLE_SURPLUS:
    case RUN_BUYER_LOSS:
        return ratio(self, column, RUN_MEETINGS);
    case RUN_HONESTY_CHANGE:
        return change(self, RUN_TRUE_CLAIMS, RUN_CLAIMS);
    case RUN_TRUST_CHANGE:
        return change(self, RUN_TRUST_SUM, RUN_WEIGHED);
    case RUN_EXAGGERATION:
        return divide(self->claimed, self->value_of_claimed) - 1;
    case RUN_LIE_GAIN:
        return divide(self->gain_by_lies, self->sums[RUN_LIES]) -
               divide(self->gain_by_truth, self->sums[RUN_TRUE_CLAIMS]);
    case RUN_ESTIMATE_ERROR:
        return ratio(self, column, RUN_ESTIMATES);
    default:
        return self->sums[column];
    }
}

void chf_reputation_append_round(const Tally *self, gint64 round, GByteArray *series) {
    double values[N_SERIES_COLUMNS] = {
        [SERIES_MEETINGS] = self->sums[RUN_MEETINGS],
        [SERIES_HONESTY] = ratio(self, RUN_TRUE_CLAIMS, RUN_CLAIMS),
        [SERIES_EXAGGERATION] = chf_reputation_measure(self, RUN_EXAGGERATION),
        [SERIES_TRUST] = ratio(self, RUN_TRUST_SUM, RUN_WEIGHED),
        [SERIES_DEAL_RATE] = ratio(self, RUN_DEALS, RUN_MEETINGS),
        [SERIES_PAYOFF + SELLER] = chf_reputation_measure(self, RUN_PAYOFF + SELLER),
        [SERIES_PAYOFF + BUYER] = chf_reputation_measure(self, RUN_PAYOFF + BUYER),
    };
    chf_series_append(series, round, values, N_SERIES_COLUMNS);
}

typedef struct {
    const Fair *fair;
    Side side;
    Tally *tallies; /* for each of the side's groups */
} Apportioning;

static void tally_by_group(const Meeting *meeting, gpointer data) {
    const Apportioning *self = data;
    guint group = self->fair->group_places[self->side][meeting->places[self->side]];
    chf_reputation_tally(&self->tallies[group], meeting, self->fair);
}

void chf_reputation_apportion(const Fair *fair, const ChfOutcome *outcome, Side side, int column,
                              double *parts) {
    guint n_groups = chf_fair_count_groups(fair, side);
    g_autofree Tally *tallies = g_new0(Tally, n_groups);
    MeetingSink sink = {.on_end = tally_by_group, .data = &(Apportioning){fair, side, tallies}};
    gboolean is_whole = chf_meetings_read(fair, outcome->moves, &sink);
    for (guint i = 0; i < n_groups; i++) {
        parts[i] = is_whole ? chf_reputation_measure(&tallies[i], column) : NAN;
    }
}
