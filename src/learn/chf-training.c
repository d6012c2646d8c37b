#include "learn/chf-training-private.h"

/* The most games in a step that learns nothing. */
#define WATCHED_GAMES 512

const ChfTrainingSettings chf_response_settings = {
    .batch = 1024,
    .epochs = 3,
    .learning_rate = 0.01,
    .entropy = 0.1,
    .clip = 0.2,
    .gae_lambda = 0.95,
};

static ChfRunStreams streams_for(const ChfTraining *self, const char *purpose, guint64 place) {
    const ChfRunStreams *own = &self->plan.streams;
    return (ChfRunStreams){chf_stream_branch(chf_stream_named(own->scenario, purpose), place),
                           chf_stream_branch(chf_stream_named(own->agents, purpose), place)};
}

static ChfPolicy *new_policy(const ChfTraining *self, int side, guint n_hidden, ChfStream stream) {
    ChfPolicyShape shape = {0};
    self->plan.learning->shape(self->plan.condition, side, &shape);
    return chf_policy_new(&shape, n_hidden, stream);
}

static void lay_out_points(ChfTraining *self) {
    const ChfLeg *legs = (const ChfLeg *)self->legs->data, *end = &legs[self->legs->len - 1];
    self->points = g_new0(ChfTrainingPoint, end->point);
    for (const ChfLeg *leg = legs; leg < end; leg++) {
        self->points[leg->point] = (ChfTrainingPoint){
            .games = leg[1].games_before,
            .stage = leg->span.stage,
            .round = leg->span.round,
            .learner = leg->span.learner,
            .gain = {NAN, NAN},
            .gain_error = {NAN, NAN},
        };
    }
}

ChfTraining *chf_training_new(const ChfTrainingPlan *plan) {
    ChfTraining *self = g_new0(ChfTraining, 1);
    self->plan = *plan;
    for (int side = 0; side < CHF_N_SEATS; side++) {
        const ChfTrainee *trainee = &plan->sides[side];
        if (trainee->settings != NULL) {
            self->settings[side] = *trainee->settings;
            self->plan.sides[side].settings = &self->settings[side];
            chf_pupil_init(&self->pupils[side],
                           trainee->policy != NULL
                               ? chf_policy_copy(trainee->policy)
                               : new_policy(self, side, (guint)trainee->settings->hidden,
                                            streams_for(self, "weights", side).agents));
        }
    }
    self->legs = chf_schedule_new(plan);
    lay_out_points(self);
    return self;
}

void chf_training_free(ChfTraining *self) {
    if (self == NULL) {
        return;
    }
    for (int side = 0; side < CHF_N_SEATS; side++) {
        chf_pupil_clear(&self->pupils[side]);
    }
    chf_pupil_clear(&self->response);
    chf_rollout_free(self->rollout);
    g_array_unref(self->legs);
    g_free(self->points);
    g_free(self);
}

void chf_training_renew_response(ChfTraining *self) {
    const ChfLeg *leg = current_leg(self);
    chf_pupil_clear(&self->response);
    if (leg->kind == CHF_LEG_RESPONSE || leg->kind == CHF_LEG_TRIAL) {
        chf_pupil_init(&self->response,
                       new_policy(self, !leg->target, self->pupils[leg->target].policy->n_hidden,
                                  streams_for(self, "response weights", self->leg).agents));
    }
}

/* The leg's next games, between the sides as they stand. */
static ChfRolloutOrder order_games(const ChfTraining *self, ChfRunStreams streams, gint64 most) {
    return (ChfRolloutOrder){
        .policies = {chf_training_policy(self, 0), chf_training_policy(self, 1)},
        .usurped = CHF_NO_SIDE,
        .streams = streams,
        .first_game = self->leg_games,
        .max_games = (guint)MIN(current_leg(self)->games - self->leg_games, most),
    };
}

static ChfRolloutOrder order_batch(const ChfTraining *self, ChfRunStreams streams, gint64 batch) {
    ChfRolloutOrder order = order_games(self, streams, 2 * batch);
    order.enough = (guint)batch;
    return order;
}

static void seat_response(const ChfTraining *self, ChfRolloutOrder *order) {
    order->usurped = !current_leg(self)->target;
    order->policies[order->usurped] = self->response.policy;
}

static ChfStream shuffling_of(const ChfRolloutOrder *order, int side) {
    return chf_stream_branch(chf_stream_named(order->streams.agents, "shuffling"),
                             CHF_N_SEATS * order->first_game + side);
}

static void add_up(Sums *sums, const ChfExperience *batch) {
    for (const ChfEpisode *game = batch->episodes; game < batch->episodes + batch->n_games;
         game++) {
        for (int side = 0; side < CHF_N_SEATS; side++) {
            sums->payoff[side] += game->payoff[side];
        }
        for (int i = 0; i < CHF_MAX_GAUGES; i++) {
            sums->amount[i] += game->amount[i];
            sums->out_of[i] += game->out_of[i];
        }
    }
}

static guint survey(ChfTraining *self) {
    ChfRolloutOrder order = order_games(self, streams_for(self, "survey", 0), WATCHED_GAMES);
    ChfExperience batch = chf_rollout_play(self->rollout, &order);
    add_up(&self->sums, &batch);
    return batch.n_games;
}

/* The share that is left of the side's games before the rounds, or of its turn in a round. */
static double find_vigour(const ChfTraining *self, int side) {
    const ChfStageSpan *span = &current_leg(self)->span;
    gint64 games = chf_training_games(self);
    return span->round > 0 ? 1 - (double)(games - span->games_before) / (double)span->games
                           : 1 - (double)games / (double)self->settings[side].games;
}

static guint learn(ChfTraining *self) {
    int learner = current_leg(self)->span.learner;
    ChfRolloutOrder order = order_batch(self, streams_for(self, "learning", 0),
                                        chf_schedule_shared_settings(&self->plan).batch);
    order.first_game = chf_training_games(self);
    for (int side = 0; side < CHF_N_SEATS; side++) {
        order.records[side] = learner == side || learner == CHF_NO_SIDE;
    }
    ChfExperience batch = chf_rollout_play(self->rollout, &order);
    add_up(&self->sums, &batch);
    for (int side = 0; side < CHF_N_SEATS; side++) {
        if (order.records[side]) {
            chf_pupil_learn(&self->pupils[side], &batch, side, &self->settings[side],
                            find_vigour(self, side), shuffling_of(&order, side));
            self->decisions += batch.n_steps[side];
        }
    }
    return batch.n_games;
}

static guint train_response(ChfTraining *self) {
    ChfRolloutOrder order =
        order_batch(self, streams_for(self, "response", self->leg), chf_response_settings.batch);
    seat_response(self, &order);
    order.records[order.usurped] = TRUE;
    ChfExperience batch = chf_rollout_play(self->rollout, &order);
    chf_pupil_learn(&self->response, &batch, order.usurped, &chf_response_settings,
                    1 - (double)self->leg_games / (double)current_leg(self)->games,
                    shuffling_of(&order, order.usurped));
    return batch.n_games;
}

static guint try_response(ChfTraining *self) {
    int seat = !current_leg(self)->target;
    ChfRolloutOrder order = order_games(self, streams_for(self, "trial", self->leg), WATCHED_GAMES);
    double held[WATCHED_GAMES] = {0};
    ChfExperience batch = chf_rollout_play(self->rollout, &order);
    for (guint g = 0; g < batch.n_games; g++) {
        held[g] = batch.episodes[g].payoff[seat];
    }
    seat_response(self, &order);
    batch = chf_rollout_play(self->rollout, &order);
    Sums *sums = &self->sums;
    for (guint g = 0; g < batch.n_games; g++) {
        double gain = batch.episodes[g].payoff[seat] - held[g], surprise = gain - sums->gain_mean;
        sums->gain_mean += surprise / (double)(self->leg_games + g + 1);
        sums->gain_squares += surprise * (gain - sums->gain_mean);
    }
    return batch.n_games;
}

static void enter_in_point(ChfTraining *self) {
    const ChfLeg *leg = current_leg(self);
    const Sums *sums = &self->sums;
    ChfTrainingPoint *point = &self->points[leg->point];
    double n = (double)leg->games;
    if (leg->kind == CHF_LEG_TRIAL) {
        point->gain[leg->target] = sums->gain_mean;
        point->gain_error[leg->target] = sqrt(sums->gain_squares / (n - 1) / n);
    } else if (leg->kind != CHF_LEG_RESPONSE) {
        for (int side = 0; side < CHF_N_SEATS; side++) {
            point->payoff[side] = sums->payoff[side] / n;
        }
        for (int i = 0; i < CHF_MAX_GAUGES; i++) {
            point->gauges[i] = sums->out_of[i] > 0 ? sums->amount[i] / sums->out_of[i] : NAN;
        }
    }
}

static void end_leg(ChfTraining *self) {
    enter_in_point(self);
    self->leg++;
    self->leg_games = 0;
    self->sums = (Sums){0};
    if (current_leg(self)->kind != CHF_LEG_TRIAL) {
        chf_training_renew_response(self);
    }
    if (chf_training_is_finished(self)) {
        g_clear_pointer(&self->rollout, chf_rollout_free);
    }
}

gboolean chf_training_step(ChfTraining *self) {
    static guint (*const play[])(ChfTraining *) = {
        [CHF_LEG_SURVEY] = survey,
        [CHF_LEG_LEARNING] = learn,
        [CHF_LEG_RESPONSE] = train_response,
        [CHF_LEG_TRIAL] = try_response,
    };
    if (chf_training_is_finished(self)) {
        return FALSE;
    }
    if (self->rollout == NULL) {
        self->rollout = chf_rollout_new(self->plan.learning, self->plan.condition);
    }
    self->leg_games += play[current_leg(self)->kind](self);
    if (self->leg_games == current_leg(self)->games) {
        end_leg(self);
    }
    return !chf_training_is_finished(self);
}

gboolean chf_training_is_finished(const ChfTraining *self) {
    return self->leg + 1 == self->legs->len;
}

gint64 chf_training_games(const ChfTraining *self) {
    const ChfLeg *leg = current_leg(self);
    return leg->games_before + (leg->kind == CHF_LEG_LEARNING ? self->leg_games : 0);
}

gint64 chf_training_work(const ChfTraining *self) {
    return current_leg(self)->work_before + chf_leg_work(current_leg(self), self->leg_games);
}

gint64 chf_training_decisions(const ChfTraining *self) {
    return self->decisions;
}

const ChfTrainingPoint *chf_training_curve(const ChfTraining *self, guint *n_points) {
    *n_points = current_leg(self)->point;
    return self->points;
}

const ChfPolicy *chf_training_policy(const ChfTraining *self, int side) {
    const ChfPolicy *trained = self->pupils[side].policy;
    return trained != NULL ? trained : self->plan.sides[side].policy;
}
