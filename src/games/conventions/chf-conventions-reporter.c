/* Tells a ChfMoveSink of a run's moves, its censuses and the lives of its names. */
#include "core/chf-census.h"
#include "games/conventions/chf-conventions-private.h"

typedef struct {
    ChfNameLife told; /* its `text` is NULL while no one holds the name */
    guint32 coiner;
} Life;

struct Reporter {
    const ChfCondition *condition;
    const Setup *setup;
    const ChfMoveSink *sink;
    const ChfNetwork *network;
    const guint32 *held, *holders;
    GString *labels[2];
    Life lives[CHF_POOL_MAX];
};

static void tell_life(Reporter *self, Life *life, gint64 died) {
    life->told.died = died;
    if (life->told.born > 0) {
        life->told.coiner =
            chf_condition_agent_label(self->condition, life->coiner, self->labels[0]);
    }
    self->sink->on_life(&life->told, self->sink->data);
    life->told.text = NULL;
}

/* `picks` is NULL before the first step. */
static void follow_lives(Reporter *self, gint64 step, const Pick *picks) {
    for (guint name = 0; self->sink->on_life != NULL && name < self->setup->n_names; name++) {
        Life *life = &self->lives[name];
        if (self->holders[name] == 0 && life->told.text != NULL) {
            tell_life(self, life, step);
        } else if (self->holders[name] > 0 && life->told.text == NULL) {
            *life = (Life){{.text = self->setup->names[name], .born = step},
                           picks != NULL ? picks[picks[0].name != name].agent : 0};
        }
        if (self->holders[name] > life->told.peak_holders) {
            life->told.peak_holders = self->holders[name];
            life->told.peak_step = step;
        }
    }
}

Reporter *chf_reporter_new(const ChfCondition *condition, const ChfMoveSink *sink,
                           const ChfNetwork *network, const guint32 *held, const guint32 *holders) {
    Reporter *self = g_new(Reporter, 1);
    *self = (Reporter){condition,
                       condition->prepared,
                       sink,
                       network,
                       held,
                       holders,
                       .labels = {g_string_new(NULL), g_string_new(NULL)}};
    follow_lives(self, 0, NULL);
    chf_reporter_census(self, 0);
    return self;
}

void chf_reporter_free(Reporter *self) {
    g_string_free(self->labels[0], TRUE);
    g_string_free(self->labels[1], TRUE);
    g_free(self);
}

static void tell_move(const Reporter *self, gint64 step, const Pick *picks, int side) {
    gboolean match = picks[0].name == picks[1].name;
    ChfValue values[N_MOVE_COLUMNS] = {
        [MOVE_NAME] = {NAN, self->setup->names[picks[side].name]},
        [MOVE_PARTNER] = {NAN, self->labels[!side]->str},
        [MOVE_PARTNER_NAME] = {NAN, self->setup->names[picks[!side].name]},
        [MOVE_SUCCESS] = {match},
        [MOVE_PAYOFF] = {chf_conventions_payoff(self->condition->rules, match)},
    };
    ChfMove move = {
        .step = step,
        .agent = self->labels[side]->str,
        .audience = self->labels[!side]->str,
        .action = picks[side].flags & PICK_REPEATED ? ACTION_REPEAT : ACTION_PICK,
        .values = values,
    };
    self->sink->func(&move, self->sink->data);
}

void chf_reporter_meeting(Reporter *self, gint64 step, const Pick *picks) {
    const ChfMoveSink *sink = self->sink;
    if (sink->func != NULL && (sink->last_step == 0 || step <= sink->last_step)) {
        /* Neither moves first, so they come in the order of their labels, as calls do. */
        int first =
            strcmp(chf_condition_agent_label(self->condition, picks[0].agent, self->labels[0]),
                   chf_condition_agent_label(self->condition, picks[1].agent, self->labels[1])) > 0;
        tell_move(self, step, picks, first);
        tell_move(self, step, picks, !first);
    }
    follow_lives(self, step, picks);
}

gboolean chf_reporter_wants_census(const Reporter *self, gint64 step) {
    return chf_census_next_wanted(self->sink, step - 1) == step;
}

void chf_reporter_census(const Reporter *self, gint64 step) {
    if (self->sink->on_census == NULL) {
        return;
    }
    ChfNameCount names[CHF_POOL_MAX];
    ChfCensus census = {.step = step,
                        .names = names,
                        .preferred = self->held,
                        .n_agents = self->condition->n_agents,
                        .network = self->network,
                        .network_setting = ((const Rules *)self->condition->rules)->network};
    for (guint32 name = 0; name < self->setup->n_names; name++) {
        guint32 holders = self->holders[name];
        if (holders > 0) {
            names[census.n_names++] =
                (ChfNameCount){name, self->setup->names[name], holders, holders};
        }
    }
    self->sink->on_census(&census, self->sink->data);
}

void chf_reporter_finish(Reporter *self) {
    for (Life *life = self->lives; life < self->lives + self->setup->n_names; life++) {
        if (life->told.text != NULL) {
            tell_life(self, life, -1);
        }
    }
}
