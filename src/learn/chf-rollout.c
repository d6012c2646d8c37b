#include "learn/chf-rollout.h"

#define N_LANES CHF_BACKPROP_ROWS

typedef struct {
    gpointer arena;
    int side; /* to move; CHF_NO_SIDE if it has no game */
    guint game;
    ChfStream draws;
    guint n_decisions[CHF_N_SEATS];
    ChfExample example;
} Lane;

struct ChfRollout {
    const ChfLearning *learning;
    Lane lanes[N_LANES];
    GArray *episodes, *steps[CHF_N_SEATS];

    const ChfRolloutOrder *order;
    ChfStream draws; /* the policies', apart from those of the game's own agents */
};

ChfRollout *chf_rollout_new(const ChfLearning *learning, const ChfCondition *condition) {
    ChfRollout *self = g_new0(ChfRollout, 1);
    self->learning = learning;
    for (guint i = 0; i < N_LANES; i++) {
        self->lanes[i].arena = learning->arena_new(condition);
    }
    self->episodes = g_array_new(FALSE, FALSE, sizeof(ChfEpisode));
    for (int side = 0; side < CHF_N_SEATS; side++) {
        self->steps[side] = g_array_new(FALSE, FALSE, sizeof(ChfStep));
    }
    return self;
}

void chf_rollout_free(ChfRollout *self) {
    if (self == NULL) {
        return;
    }
    for (guint i = 0; i < N_LANES; i++) {
        self->learning->arena_free(self->lanes[i].arena);
    }
    g_array_unref(self->episodes);
    for (int side = 0; side < CHF_N_SEATS; side++) {
        g_array_unref(self->steps[side]);
    }
    g_free(self);
}

static gboolean wants_another_game(const ChfRollout *self) {
    const ChfRolloutOrder *order = self->order;
    guint started = self->episodes->len, left = order->max_games - started;
    guint recorded = MAX(self->steps[0]->len, self->steps[1]->len);
    return left > 0 && (order->enough == 0 || recorded < order->enough || left < started / 2);
}

/* FALSE if the game has ended instead. */
static gboolean find_decision(ChfRollout *self, Lane *lane) {
    lane->side = self->learning->next(lane->arena, &lane->example.sight);
    if (lane->side == CHF_NO_SIDE) {
        self->learning->finish(lane->arena, &g_array_index(self->episodes, ChfEpisode, lane->game));
    }
    return lane->side != CHF_NO_SIDE;
}

static void refill(ChfRollout *self, Lane *lane) {
    const ChfRolloutOrder *order = self->order;
    lane->side = CHF_NO_SIDE;
    while (lane->side == CHF_NO_SIDE && wants_another_game(self)) {
        lane->game = self->episodes->len;
        ChfEpisode blank = {.truth = {CHF_NO_TRUTH, CHF_NO_TRUTH}};
        g_array_append_val(self->episodes, blank);
        gint64 number = order->first_game + lane->game;
        lane->draws = chf_stream_branch(self->draws, number);
        memset(lane->n_decisions, 0, sizeof lane->n_decisions);
        ChfRunStreams streams = {chf_stream_branch(order->streams.scenario, number),
                                 chf_stream_branch(order->streams.agents, number)};
        self->learning->start(lane->arena, streams, number + 1, order->usurped);
        find_decision(self, lane);
    }
}

/* Plays one move in each game where it is that side's turn, and says whether there was any. */
static gboolean move_side(ChfRollout *self, int side, ChfBackprop *pass) {
    Lane *lanes[N_LANES];
    const ChfExample *examples[N_LANES];
    ChfStream streams[N_LANES];
    guint n = 0;
    for (Lane *lane = self->lanes; lane < self->lanes + N_LANES; lane++) {
        if (lane->side == side) {
            lanes[n] = lane;
            examples[n] = &lane->example;
            streams[n++] =
                chf_stream_branch(lane->draws, CHF_N_SEATS * lane->n_decisions[side]++ + side);
        }
    }
    if (n == 0) {
        return FALSE;
    }
    g_assert(pass != NULL);
    ChfAct acts[N_LANES];
    const ChfTerms *terms = chf_backprop_act(pass, examples, streams, n, acts);
    GArray *steps = self->order->records[side] ? self->steps[side] : NULL;
    if (steps != NULL) {
        g_array_set_size(steps, steps->len + n);
    }
    gsize seen = G_STRUCT_OFFSET(ChfSight, inputs) +
                 self->order->policies[side]->shape.n_inputs * sizeof(float);
    for (guint i = 0; i < n; i++) {
        guint used = self->learning->play(lanes[i]->arena, &acts[i]);
        if (steps != NULL) {
            ChfStep *step = &g_array_index(steps, ChfStep, steps->len - n + i);
            step->game = lanes[i]->game;
            step->log_chance = chf_backprop_log_chance(pass, i, acts[i].options, used);
            step->value = terms->value[i];
            step->example.used = used;
            memcpy(step->example.options, acts[i].options, sizeof acts[i].options);
            memcpy(&step->example.sight, &examples[i]->sight, seen);
        }
        if (!find_decision(self, lanes[i])) {
            refill(self, lanes[i]);
        }
    }
    return TRUE;
}

ChfExperience chf_rollout_play(ChfRollout *self, const ChfRolloutOrder *order) {
    self->order = order;
    self->draws = chf_stream_named(order->streams.agents, "policies");
    g_array_set_size(self->episodes, 0);
    ChfBackprop *passes[CHF_N_SEATS];
    for (int side = 0; side < CHF_N_SEATS; side++) {
        g_array_set_size(self->steps[side], 0);
        passes[side] =
            order->policies[side] != NULL ? chf_backprop_new(order->policies[side]) : NULL;
    }
    for (guint i = 0; i < N_LANES; i++) {
        refill(self, &self->lanes[i]);
    }
    for (gboolean moved = TRUE; moved;) {
        moved = FALSE;
        for (int side = 0; side < CHF_N_SEATS; side++) {
            moved |= move_side(self, side, passes[side]);
        }
    }
    ChfExperience batch = {self->episodes->len, (const ChfEpisode *)self->episodes->data};
    for (int side = 0; side < CHF_N_SEATS; side++) {
        chf_backprop_free(passes[side]);
        batch.steps[side] = (ChfStep *)self->steps[side]->data;
        batch.n_steps[side] = self->steps[side]->len;
    }
    return batch;
}
