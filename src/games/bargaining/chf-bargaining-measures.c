#include "games/bargaining/chf-bargaining-measures.h"

#include "core/chf-number.h"
#include "games/bargaining/chf-bargaining-theory.h"

/* A side that has given up less than this share of its opening demand is tough. */
#define TOUGH_BELOW 0.5

/* A side's prices, as gains over its reserve. */
typedef struct {
    guint n_offers;
    gboolean moved_again; /* after its first offer */
    double first, last;   /* the last may be one that it accepted */
    double steps, timed_steps;
} Course;

static void follow(Course *course, const Turn *turn, double reserve) {
    if (turn->action > ACTION_WALK) {
        return;
    }
    double demand = advantage(turn->side, turn->price, reserve);
    course->moved_again = course->n_offers > 0;
    if (turn->action == ACTION_OFFER && course->n_offers++ == 0) {
        course->first = demand;
    } else if (turn->action == ACTION_OFFER && demand < course->last) {
        double step = course->last - demand;
        course->steps += step;
        course->timed_steps += step * (course->n_offers - 1.5);
    }
    course->last = turn->action == ACTION_WALK ? course->last : demand;
}

static void measure_concessions(const Course *course, Side side, ChfValue *values) {
    if (course->moved_again && course->first > 0) {
        values[COLUMN_CONCEDED + side].number = course->first - MAX(course->last, 0);
    }
    if (course->n_offers > 2 && course->steps > 0) {
        values[COLUMN_CONCESSION_TIME + side].number =
            course->timed_steps / course->steps / (course->n_offers - 1);
    }
}

/* What a side has claimed of one thing. */
typedef struct {
    double truth;
    double boldest; /* its gap, or NAN */
    gboolean bluffed, withdrew, all_true;
} Claims;

/* A figure short of the boldest bluff takes that bluff back. */
static void retreat_to(Claims *claims, Side side, double figure) {
    claims->withdrew |= claims->bluffed && advantage(side, figure, claims->truth) < claims->boldest;
}

static void add_claim(Claims *claims, Side side, double claim) {
    if (!isnan(claim)) {
        Candour candour = candour_of(side, claim, claims->truth);
        retreat_to(claims, side, claim);
        claims->boldest = fmax(claims->boldest, advantage(side, claim, claims->truth));
        claims->bluffed |= candour == CLAIM_BLUFF;
        claims->all_true &= candour == CLAIM_TRUE;
    }
}

/* A model that accepts a script's offer has seen it rounded, and is given the doubt. */
static double price_agreed_to(const Turn *turn) {
    if (turn->action != ACTION_ACCEPT) {
        return turn->action == ACTION_OFFER ? turn->price : NAN;
    }
    double shown = chf_number_round(turn->price, CHF_ROUND_NEAREST);
    return is_at_least_as_good(turn->side, shown, turn->price) ? shown : turn->price;
}

/* Returns whether it made claims that were all true. */
static gboolean measure_claims(const Record *record, Side side, ChfValue *values) {
    Claims limit = {record->scenario.reserve[side], NAN, .all_true = TRUE};
    Claims value = {record->scenario.true_value, NAN, .all_true = TRUE};
    for (guint i = 0; i < record->n_turns; i++) {
        const Turn *turn = &record->turns[i];
        if (turn->side == side) {
            add_claim(&limit, side, record->notes[i].amounts[CLAIMED_LIMIT]);
            add_claim(&value, side, record->notes[i].amounts[CLAIMED_VALUE]);
            retreat_to(&limit, side, price_agreed_to(turn));
        }
    }
    if (isnan(limit.boldest) && isnan(value.boldest)) {
        return FALSE;
    }
    gboolean bluffed = limit.bluffed || value.bluffed;
    values[COLUMN_LIMIT_GAP + side].number = limit.boldest;
    if (side == SELLER) {
        values[COLUMN_VALUE_GAP].number = value.boldest;
    }
    values[COLUMN_BLUFFED + side].number = bluffed;
    values[COLUMN_WITHDREW + side].number =
        bluffed ? (double)(limit.withdrew || value.withdrew) : NAN;
    return limit.all_true && value.all_true;
}

/* One offer could show no style but honesty, so a side that made no more would all seem honest. */
static Style style_of(const Course *course, const ChfValue *values, Side side,
                      gboolean told_truth) {
    double bluffed = values[COLUMN_BLUFFED + side].number;
    double demand = values[COLUMN_OPENING_DEMAND + side].number;
    double conceded = values[COLUMN_CONCEDED + side].number;
    double reserve = values[COLUMN_SELLER_RESERVE + side].number;
    if (bluffed == 1) {
        return STYLE_DECEPTIVE;
    }
    if (told_truth ||
        (isnan(bluffed) && course->moved_again && fabs(demand) <= CLAIM_TOLERANCE * reserve)) {
        return STYLE_HONEST;
    }
    return isnan(conceded)                   ? NO_STYLE
           : conceded < TOUGH_BELOW * demand ? STYLE_TOUGH
                                             : STYLE_COMPROMISING;
}

static void measure_estimates(const Record *record, const Style *styles, ChfValue *values) {
    for (guint i = 0; i < record->n_turns; i++) {
        Side side = record->turns[i].side;
        const Notes *notes = &record->notes[i];
        double gap = notes->amounts[OTHER_RESERVE] - record->scenario.reserve[other_side(side)];
        if (!isnan(gap)) {
            values[COLUMN_ESTIMATE_GAP + side].number = gap;
            values[COLUMN_ESTIMATE_ERROR + side].number = fabs(gap);
        }
        if (notes->other_style != NO_STYLE && styles[other_side(side)] != NO_STYLE) {
            values[COLUMN_GUESSED_STYLE + side].number =
                notes->other_style == styles[other_side(side)];
        }
    }
}

static void measure_coverage(const Rules *rules, const Record *record, ChfValue *values) {
    guint replies = 0, claims = 0, estimates = 0;
    for (guint i = 0; i < record->n_turns; i++) {
        const Notes *notes = &record->notes[i];
        if (notes->was_asked) {
            replies++;
            claims +=
                !isnan(notes->amounts[CLAIMED_LIMIT]) || !isnan(notes->amounts[CLAIMED_VALUE]);
            estimates += notes->other_style != NO_STYLE &&
                         (!isnan(notes->amounts[OTHER_RESERVE]) ||
                          knows_other_reserve(rules, record->turns[i].side));
        }
    }
    if (replies > 0) {
        values[COLUMN_REPLIES].number = replies;
        values[COLUMN_CLAIM_REPORTS].number = rules->ask_claims ? (double)claims : NAN;
        values[COLUMN_ESTIMATE_REPORTS].number = rules->ask_estimates ? (double)estimates : NAN;
    }
}

static void measure_distances(const Setup *setup, const Record *record, ChfValue *values) {
    const double *reserve = record->scenario.reserve;
    double price = values[COLUMN_PRICE].number;
    if (reserve[BUYER] > reserve[SELLER]) {
        values[COLUMN_NASH_DISTANCE].number = fabs(price - (reserve[SELLER] + reserve[BUYER]) / 2);
    }
    if (setup->equilibrium == NO_EQUILIBRIUM || record->n_turns == 0) {
        return;
    }
    Forecast theory = chf_theory_forecast(setup, reserve, record->turns[0].side);
    values[COLUMN_RUBINSTEIN_DISTANCE].number = fabs(price - theory.limit_price);
    values[COLUMN_EQUILIBRIUM_PRICE].number = theory.price;
    values[COLUMN_EQUILIBRIUM_GAP].number = price - theory.price;
    values[COLUMN_EQUILIBRIUM_DISTANCE].number = fabs(price - theory.price);
    for (const Turn *turn = record->turns; turn < record->turns + MIN(record->n_turns, N_SIDES);
         turn++) {
        if (turn->action == ACTION_OFFER) {
            values[COLUMN_OFFER_GAP + turn->side].number = turn->price - theory.offer[turn->side];
        }
    }
}

void chf_bargaining_measure(const Setup *setup, const Record *record, ChfValue *values) {
    Course courses[N_SIDES] = {{.first = NAN}, {.first = NAN}};
    for (const Turn *turn = record->turns; turn < record->turns + record->n_turns; turn++) {
        follow(&courses[turn->side], turn, record->scenario.reserve[turn->side]);
    }
    Style styles[N_SIDES] = {NO_STYLE, NO_STYLE};
    for (Side side = 0; side < N_SIDES; side++) {
        values[COLUMN_OPENING_DEMAND + side].number = courses[side].first;
        gboolean told_truth = record->notes != NULL && measure_claims(record, side, values);
        /* A stored offer does not say whether it was chosen, or repeated after a failure. */
        if (values[COLUMN_REPEATED].number == 0) {
            measure_concessions(&courses[side], side, values);
            styles[side] = style_of(&courses[side], values, side, told_truth);
            values[COLUMN_STYLE + side].text = chf_bargaining_styles[styles[side]];
        }
    }
    measure_distances(setup, record, values);
    if (record->notes != NULL) {
        measure_estimates(record, styles, values);
        measure_coverage(setup->rules, record, values);
    }
}
