#include "learn/chf-schedule.h"

#include <glib/gi18n.h>

#define MAX_POINTS 48 /* before the adversarial rounds, and again in them */
#define LEAST_POINT_GAMES 500
#define SURVEY_GAMES 1000
#define ASSESSED_ROUNDS 3

const ChfChoice chf_training_stages[] = {
    [CHF_STAGE_OPPONENT] = {"opponent", N_("Against the opponent")},
    [CHF_STAGE_SELF_PLAY] = {"self-play", N_("Self-play")},
    [CHF_STAGE_ADVERSARIAL] = {"adversarial", N_("Adversarial rounds")},
    {NULL},
};

ChfTrainingSettings chf_schedule_shared_settings(const ChfTrainingPlan *plan) {
    ChfTrainingSettings shared = *plan->sides[plan->sides[0].settings == NULL].settings;
    if (plan->sides[0].settings == NULL || plan->sides[1].settings == NULL) {
        shared.rounds = 0;
    }
    return shared;
}

static void add_span(GArray *spans, ChfStage stage, int round, int learner, gint64 games) {
    ChfStageSpan span = {stage, round, learner, 0, games};
    if (spans->len > 0) {
        const ChfStageSpan *last = &g_array_index(spans, ChfStageSpan, spans->len - 1);
        span.games_before = last->games_before + last->games;
    }
    if (games > 0) {
        g_array_append_val(spans, span);
    }
}

GArray *chf_training_plan_spans(const ChfTrainingPlan *plan) {
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(ChfStageSpan));
    gint64 games[CHF_N_SEATS];
    for (int side = 0; side < CHF_N_SEATS; side++) {
        games[side] = plan->sides[side].settings != NULL ? plan->sides[side].settings->games : 0;
    }
    add_span(spans, CHF_STAGE_SELF_PLAY, 0, CHF_NO_SIDE, MIN(games[0], games[1]));
    add_span(spans, CHF_STAGE_OPPONENT, 0, games[1] > games[0], ABS(games[0] - games[1]));
    gint64 rounds = chf_schedule_shared_settings(plan).rounds;
    for (int round = 1; round <= rounds; round++) {
        for (int side = 0; side < CHF_N_SEATS; side++) {
            add_span(spans, CHF_STAGE_ADVERSARIAL, round, side,
                     plan->sides[side].settings->round_games);
        }
    }
    return spans;
}

typedef struct {
    const ChfTrainingPlan *plan;
    ChfTrainingSettings shared;
    GArray *legs;
    ChfLeg next;
} Builder;

static void add_leg(Builder *self, ChfLegKind kind, gint64 games) {
    self->next.kind = kind;
    self->next.games = games;
    g_array_append_val(self->legs, self->next);
    self->next.work_before += chf_leg_work(&self->next, games);
    self->next.games_before += kind == CHF_LEG_LEARNING ? games : 0;
}

static void add_point(Builder *self, ChfLegKind kind, gint64 games, gboolean is_assessed) {
    gint64 response_games = is_assessed ? self->shared.response_games : 0;
    add_leg(self, kind, games);
    for (int side = 0; side < CHF_N_SEATS && response_games > 0; side++) {
        if (self->plan->sides[side].settings != NULL) {
            self->next.target = side;
            add_leg(self, CHF_LEG_RESPONSE, response_games);
            add_leg(self, CHF_LEG_TRIAL, chf_response_trial_games(response_games));
        }
    }
    self->next.point++;
}

/* Best responses are trained at the end of what comes before the rounds, and of a few of those,
 * evenly spread. With no rounds, they are also trained after a quarter and half of the games. */
static gboolean is_assessed(const Builder *self, gint64 from, gint64 to, gint64 first_games,
                            gboolean ends_round) {
    gint64 rounds = self->shared.rounds, round = self->next.span.round;
    if (round > 0) {
        return ends_round &&
               round * ASSESSED_ROUNDS / rounds > (round - 1) * ASSESSED_ROUNDS / rounds;
    }
    gint64 quarter = first_games / 4, half = first_games / 2;
    return to == first_games ||
           (rounds == 0 && ((from < quarter && quarter <= to) || (from < half && half <= to)));
}

GArray *chf_schedule_new(const ChfTrainingPlan *plan) {
    g_autoptr(GArray) array = chf_training_plan_spans(plan);
    const ChfStageSpan *spans = (const ChfStageSpan *)array->data;
    Builder self = {plan, chf_schedule_shared_settings(plan),
                    g_array_new(FALSE, FALSE, sizeof(ChfLeg))};
    gint64 games[2] = {0}; /* before the rounds, and in them */
    for (guint i = 0; i < array->len; i++) {
        games[spans[i].round > 0] += spans[i].games;
    }
    for (guint i = 0; i < array->len; i++) {
        const ChfStageSpan *span = &spans[i];
        self.next.span = *span;
        if (i == 0) {
            /* A policy that it starts from is worth assessing; a random one is not. */
            gboolean is_given = FALSE;
            for (int side = 0; side < CHF_N_SEATS; side++) {
                is_given |= plan->sides[side].settings != NULL && plan->sides[side].policy != NULL;
            }
            add_point(&self, CHF_LEG_SURVEY, MIN(SURVEY_GAMES, games[0] + games[1]), is_given);
        }
        gint64 n =
            MIN(MAX_POINTS * span->games / games[span->round > 0], span->games / LEAST_POINT_GAMES);
        n = MAX(n, 1);
        gboolean ends_round = i + 1 == array->len || span[1].round != span->round;
        for (gint64 p = 1; p <= n; p++) {
            gint64 from = self.next.games_before, to = span->games_before + span->games * p / n;
            add_point(&self, CHF_LEG_LEARNING, to - from,
                      is_assessed(&self, from, to, games[0], ends_round && p == n));
        }
    }
    add_leg(&self, CHF_LEG_SURVEY, 0);
    return self.legs;
}

static ChfLeg find_totals(const ChfTrainingPlan *plan) {
    g_autoptr(GArray) legs = chf_schedule_new(plan);
    return g_array_index(legs, ChfLeg, legs->len - 1);
}

gint64 chf_training_plan_games(const ChfTrainingPlan *plan) {
    return find_totals(plan).games_before;
}

gint64 chf_training_plan_work(const ChfTrainingPlan *plan) {
    return find_totals(plan).work_before;
}
