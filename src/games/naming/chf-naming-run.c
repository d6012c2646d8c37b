#include "games/naming/chf-naming-run.h"

#include "games/naming/chf-naming-report.h"
#include "games/population/chf-skips.h"

/* So that 0.55 of 100 agents is 55 of them, however the product rounds. */
#define ROUNDING 1e-9

void chf_naming_run_init(Run *self, const ChfCondition *condition) {
    const Rules *rules = condition->rules;
    *self = (Run){
        .condition = condition,
        .rules = rules,
        .max_steps = chf_naming_max_steps(condition),
        .quorum = isnan(rules->consensus)
                      ? 0
                      : (guint32)ceil(rules->consensus * condition->n_agents - ROUNDING),
        .series_width = chf_naming_series_width(condition),
        .lexicon = chf_lexicon_new(condition->n_agents),
        .coiners = g_ptr_array_new(),
        .series = g_byte_array_new(),
        .texts = g_ptr_array_new_with_free_func(g_free),
    };
    chf_cast_init(&self->cast, condition, self->lexicon);
    self->n_listed_names = chf_lexicon_size(self->lexicon);
    chf_crowd_init(&self->crowd, condition, &self->cast, self->lexicon);
}

void chf_naming_run_clear(Run *self) {
    g_clear_pointer(&self->reporter, chf_naming_reporter_free);
    chf_crowd_clear(&self->crowd);
    chf_pairing_clear(&self->pairing);
    chf_cast_clear(&self->cast);
    chf_lexicon_free(self->lexicon);
    g_ptr_array_unref(self->coiners);
    g_ptr_array_unref(self->texts);
    g_byte_array_unref(self->series);
}

static gpointer *coiner_of(Run *self, guint32 name) {
    if (name >= self->coiners->len) {
        g_ptr_array_set_size(self->coiners, (int)name + 1);
    }
    return &self->coiners->pdata[name];
}

static void credit(Run *self, guint32 agent, guint32 name) {
    const ChfInventories *inventories = self->crowd.objects;
    if (name >= inventories->n_uses || inventories->uses[name].holders == 0) {
        *coiner_of(self, name) = (gpointer)chf_cast_script(&self->cast, agent)->group;
    }
}

gboolean chf_naming_run_is_committed_name(const Run *self, guint32 name) {
    gboolean found = FALSE;
    for (guint i = 0; i < self->cast.n_scripts; i++) {
        const Script *script = &self->cast.scripts[i];
        found |= script->is_committed && script->group->count > 0 && script->initial_name == name;
    }
    return found;
}

static gboolean has_committed_agents(const Run *self) {
    gboolean found = FALSE;
    for (guint i = 0; i < self->cast.n_scripts; i++) {
        found |= self->cast.scripts[i].is_committed && self->cast.scripts[i].group->count > 0;
    }
    return found;
}

/* Committed agents never give in, so as without a threshold only their name can win. */
static void note_leaders(Run *self, guint32 agent) {
    for (guint i = 0; self->quorum > 0 && i < self->crowd.n_objects; i++) {
        const ChfInventories *inventories = &self->crowd.objects[i];
        guint32 name = chf_inventories_preferred(inventories, agent);
        if (name != CHF_NO_NAME && inventories->uses[name].preferrers >= self->quorum &&
            (i > 0 || !has_committed_agents(self) ||
             chf_naming_run_is_committed_name(self, name))) {
            self->leaders[i] = name;
        }
    }
}

static gboolean is_settled(const Run *self, guint object) {
    const ChfInventories *inventories = &self->crowd.objects[object];
    guint32 leader = self->leaders[object];
    return !self->rules->interaction ? inventories->words == (gint64)inventories->n_agents
           : self->quorum == 0
               ? chf_inventories_agree(inventories)
               : leader != CHF_NO_NAME && inventories->uses[leader].preferrers >= self->quorum;
}

static void take_stock(Run *self) {
    gint64 words = 0;
    gint64 names = 0;
    gboolean settled = TRUE;
    for (guint i = 0; i < self->crowd.n_objects; i++) {
        words += self->crowd.objects[i].words;
        names += self->crowd.objects[i].names;
        settled &= is_settled(self, i);
    }
    self->peak_words = MAX(self->peak_words, words);
    self->peak_names = MAX(self->peak_names, names);
    if (settled) {
        self->end = self->rules->interaction ? END_CONSENSUS : END_APART;
    }
}

static void note_initial_names(Run *self) {
    for (guint i = 0; i < self->cast.n_scripts; i++) {
        const Script *script = &self->cast.scripts[i];
        if (script->initial_name != CHF_NO_NAME && script->group->count > 0) {
            /* A name that two groups start with is neither's. */
            gboolean alone =
                self->crowd.objects->uses[script->initial_name].holders == script->group->count;
            *coiner_of(self, script->initial_name) = alone ? (gpointer)script->group : NULL;
            note_leaders(self, script->group->first_agent);
        }
    }
}

void chf_naming_run_start(Run *self, gint64 replication, const ChfMoveSink *sink) {
    self->streams = chf_condition_streams(self->condition, replication);
    chf_pairing_start(&self->pairing, self->condition, self->rules->network, replication);
    chf_lexicon_reset(self->lexicon, self->n_listed_names,
                      chf_stream_named(self->streams.scenario, "spelling"));
    chf_crowd_start(&self->crowd, self->streams);

    self->end = STILL_PLAYING;
    self->step = self->skipped = self->repeated = 0;
    self->peak_words = self->peak_names = 0;
    self->verdicts[0] = self->verdicts[1] = self->yeses[0] = self->yeses[1] = 0;
    self->twin_decisions = self->twin_outside = 0;
    memset(self->leaders, 0xff, sizeof self->leaders);
    g_byte_array_set_size(self->series, 0);
    self->next_sample = self->next_look = 1;
    self->last_sample = self->successes = self->skipped_before = 0;
    note_initial_names(self);
    take_stock(self);

    g_clear_pointer(&self->reporter, chf_naming_reporter_free);
    self->reporter = sink != NULL ? chf_naming_reporter_new(self, sink) : NULL;
}

void chf_naming_run_commit(Run *self, const Exchange *exchange) {
    ChfPair pair = exchange->meeting.pair;
    if (exchange->invented && exchange->object == 0) {
        credit(self, pair.speaker, exchange->name);
    }
    if (self->reporter != NULL) {
        chf_naming_reporter_before_step(self->reporter, exchange);
    }
    chf_crowd_apply(&self->crowd, exchange);
    if (self->reporter != NULL) {
        chf_naming_reporter_after_step(self->reporter, exchange);
    }
    self->successes += exchange->accepted;
    if (exchange->judged) {
        self->verdicts[exchange->knew]++;
        self->yeses[exchange->knew] += exchange->accepted;
        self->twin_decisions += chf_cast_script(&self->cast, pair.listener)->is_twin;
        self->twin_outside += exchange->outside;
    }
    note_leaders(self, pair.speaker);
    note_leaders(self, pair.listener);
    chf_naming_run_close_step(self);
    take_stock(self);
}

void chf_naming_run_skip(Run *self) {
    self->skipped++;
    chf_naming_run_close_step(self);
    /* However long it went on it would be invalid, so no more is spent on it. */
    if (chf_skipped_too_many(self->skipped, self->max_steps)) {
        self->end = CHF_END_INVALID;
    }
}
