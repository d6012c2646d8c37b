#include "games/naming/chf-crowd.h"

#include "games/naming/chf-memory.h"

/* A moving temperature is kept to millionths, so that 0.7 + 0.1 is sent as 0.8. */
#define TEMPERATURE_PARTS 1e6

void chf_crowd_init(Crowd *self, const ChfCondition *condition, const Cast *cast,
                    ChfLexicon *lexicon) {
    const Rules *rules = condition->rules;
    guint n_objects = chf_naming_count_objects(rules);
    *self = (Crowd){
        .rules = rules,
        .cast = cast,
        .lexicon = lexicon,
        .has_models = condition->has_models,
        .n_objects = n_objects,
        .objects = g_new(ChfInventories, n_objects),
        .temperatures =
            chf_naming_temperatures_move(condition) ? g_new(double, condition->n_agents) : NULL,
        .inventions = g_new(guint32, condition->n_agents),
        .scratch = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    for (guint i = 0; i < n_objects; i++) {
        chf_inventories_init(&self->objects[i], condition->n_agents,
                             chf_naming_needs_weights(rules));
    }
}

void chf_crowd_clear(Crowd *self) {
    for (guint i = 0; i < self->n_objects; i++) {
        chf_inventories_clear(&self->objects[i]);
    }
    g_free(self->objects);
    g_free(self->temperatures);
    g_free(self->inventions);
    g_array_unref(self->scratch);
}

static void weigh_newest(ChfInventories *inventories, guint32 agent) {
    if (inventories->weights != NULL) {
        chf_inventories_weights(inventories, agent)[inventories->holders[agent].size - 1] = 1;
    }
}

void chf_crowd_start(Crowd *self, ChfRunStreams streams) {
    self->name_draws = streams.agents;
    self->verdict_draws = chf_stream_named(streams.agents, "verdict");
    self->object_draws = chf_stream_named(streams.scenario, "object");
    for (guint i = 0; i < self->n_objects; i++) {
        chf_inventories_empty(&self->objects[i]);
    }
    for (guint32 agent = 0; agent < self->objects->n_agents; agent++) {
        const Script *script = chf_cast_script(self->cast, agent);
        self->inventions[agent] = 0;
        if (self->temperatures != NULL) {
            self->temperatures[agent] = script->temperature;
        }
        if (script->initial_name != CHF_NO_NAME) {
            chf_inventories_coin(self->objects, agent, script->initial_name);
            weigh_newest(self->objects, agent);
        }
    }
}

void chf_crowd_draw_object(const Crowd *self, Exchange *exchange) {
    exchange->object =
        self->n_objects == 1
            ? 0
            : chf_random_below(chf_random_at(self->object_draws, exchange->meeting.step),
                               self->n_objects);
    exchange->invented =
        self->objects[exchange->object].holders[exchange->meeting.pair.speaker].size == 0;
}

static guint32 draw_at_another_temperature(Crowd *self, double temperature, guint64 random) {
    ChfNamePrior prior;
    chf_name_prior_init(&prior, self->rules->name_prior, temperature, self->lexicon);
    guint32 name = chf_name_prior_draw(&prior, random);
    chf_name_prior_clear(&prior);
    return name;
}

static guint32 invent(Crowd *self, guint32 speaker, guint64 random) {
    const Script *script = chf_cast_script(self->cast, speaker);
    double temperature = chf_crowd_temperature(self, speaker);
    if (script->prior.n_names > 0) {
        return script->is_tempered && temperature != script->temperature
                   ? draw_at_another_temperature(self, temperature, random)
                   : chf_name_prior_draw(&script->prior, random);
    }
    /* Models know a name only by its spelling, so among them the spelling is the name. */
    if (!self->has_models && self->inventions[speaker] == 0) {
        return speaker;
    }
    g_autofree char *word = chf_lexicon_make_up(self->lexicon, speaker, self->inventions[speaker]);
    return chf_lexicon_intern(self->lexicon, word);
}

void chf_crowd_speak(Crowd *self, Exchange *exchange) {
    const ChfInventories *inventories = &self->objects[exchange->object];
    guint32 speaker = exchange->meeting.pair.speaker;
    guint32 size = inventories->holders[speaker].size;
    guint64 random = chf_random_at(self->name_draws, exchange->meeting.step);
    if (size == 0) {
        exchange->name = invent(self, speaker, random);
    } else if (size > 1 &&
               (chf_naming_picks_by_weight(self->rules) || self->rules->pick == PICK_FAMILIAR)) {
        gboolean tempered = chf_cast_script(self->cast, speaker)->is_tempered;
        exchange->name = chf_memory_pick(self->rules, inventories, speaker,
                                         tempered ? chf_crowd_temperature(self, speaker) : 1,
                                         random, self->scratch);
    } else {
        exchange->name = chf_inventories_pick(inventories, speaker, random);
    }
}

/* The other object for which the agent holds the exchange's name, or -1. */
static int find_clash(const Crowd *self, guint32 agent, const Exchange *exchange) {
    for (guint i = 0; i < self->n_objects; i++) {
        if (i != exchange->object &&
            chf_inventories_holds(&self->objects[i], agent, exchange->name)) {
            return (int)i;
        }
    }
    return -1;
}

/* Whether the agent's commitment is at stake. It is for the first object. */
static gboolean is_bound(const Crowd *self, guint32 agent, const Exchange *exchange) {
    const Script *script = chf_cast_script(self->cast, agent);
    return script->is_committed &&
           (exchange->object == 0 || exchange->name == script->initial_name);
}

void chf_crowd_hear(const Crowd *self, Exchange *exchange) {
    const ChfInventories *inventories = &self->objects[exchange->object];
    guint32 listener = exchange->meeting.pair.listener;
    exchange->listener_names = inventories->holders[listener].size;
    exchange->knew = chf_inventories_holds(inventories, listener, exchange->name);
    exchange->accepted = exchange->knew && self->rules->interaction;
    exchange->decided = !self->rules->interaction ||
                        !chf_cast_script(self->cast, listener)->gives_verdicts ||
                        find_clash(self, listener, exchange) >= 0;
}

void chf_crowd_judge(const Crowd *self, Exchange *exchange) {
    guint32 listener = exchange->meeting.pair.listener;
    double chance = chf_script_chance_of_yes(chf_cast_script(self->cast, listener),
                                             chf_crowd_temperature(self, listener), exchange->knew,
                                             exchange->listener_names, &exchange->outside);
    exchange->accepted =
        chf_random_unit(chf_random_at(self->verdict_draws, exchange->meeting.step)) < chance;
    exchange->judged = TRUE;
}

/* An agent holds a name for one object only. */
static void release_for_reuse(Crowd *self, guint32 agent, const Exchange *exchange) {
    int other = find_clash(self, agent, exchange);
    if (other >= 0 && !is_bound(self, agent, exchange)) {
        ChfInventories *inventories = &self->objects[other];
        chf_inventories_drop(inventories, agent,
                             chf_inventories_place(inventories, agent, exchange->name));
    }
}

static void move_temperature(Crowd *self, guint32 agent, gboolean success) {
    const GroupParams *params = chf_cast_script(self->cast, agent)->params;
    double step = success ? params->after_success : params->after_failure;
    if (step != 0) {
        double moved =
            round((self->temperatures[agent] + step) * TEMPERATURE_PARTS) / TEMPERATURE_PARTS;
        self->temperatures[agent] = CLAMP(moved, params->min_temperature, params->max_temperature);
    }
}

static inline void conclude(Crowd *self, guint32 agent, gboolean holds_name,
                            const Exchange *exchange) {
    ChfInventories *inventories = &self->objects[exchange->object];
    if (exchange->accepted) {
        chf_memory_succeed(self->rules, inventories, agent, exchange->name);
    }
    if (self->rules->memory != MEMORY_ALL && holds_name) {
        chf_memory_forget(self->rules, inventories, agent, exchange->name);
    }
    if (self->temperatures != NULL) {
        move_temperature(self, agent, exchange->accepted);
    }
}

void chf_crowd_apply(Crowd *self, const Exchange *exchange) {
    ChfInventories *inventories = &self->objects[exchange->object];
    ChfPair pair = exchange->meeting.pair;
    if (self->rules->memory == MEMORY_WEIGHTED && self->rules->interaction) {
        chf_memory_fade(self->rules, inventories, pair.speaker);
        chf_memory_fade(self->rules, inventories, pair.listener);
    }
    if (exchange->invented) {
        release_for_reuse(self, pair.speaker, exchange);
        chf_inventories_coin(inventories, pair.speaker, exchange->name);
        weigh_newest(inventories, pair.speaker);
        self->inventions[pair.speaker]++;
    }
    if (!self->rules->interaction) {
        return;
    }
    gboolean learns = !exchange->knew && !is_bound(self, pair.listener, exchange);
    if (learns) {
        release_for_reuse(self, pair.listener, exchange);
        chf_inventories_learn(inventories, pair.listener, exchange->name);
        weigh_newest(inventories, pair.listener);
    }
    conclude(self, pair.speaker, TRUE, exchange);
    conclude(self, pair.listener, exchange->knew || learns, exchange);
}
