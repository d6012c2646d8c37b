#include "games/naming/chf-naming-report.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT(CHF_NO_NAME == CHF_CENSUS_NO_NAME);

typedef struct {
    gint64 born, peak_step;
    guint32 coiner, peak_holders; /* the peak is 0 unless the name lives */
} Life;

typedef struct {
    guint object;
    guint32 name;
} Held;

struct Reporter {
    const Run *run;
    const ChfMoveSink *sink;
    GString *agent, *listener;
    GArray *lives[CHF_MAX_OBJECTS]; /* Life, by name */
    GArray *at_risk;                /* Held: what the step under way could end */
};

static void clear_count(gpointer count) {
    g_free((char *)((ChfNameCount *)count)->text);
}

GArray *chf_naming_count_names(const Run *run, guint object) {
    const ChfInventories *inventories = &run->crowd.objects[object];
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(ChfNameCount));
    g_array_set_clear_func(counts, clear_count);
    for (guint i = 0; i < inventories->live->len; i++) {
        guint32 name = g_array_index(inventories->live, guint32, i);
        ChfNameUse use = inventories->uses[name];
        if (use.holders > 0) {
            ChfNameCount count = {name, g_strdup(chf_lexicon_spell(run->lexicon, name)),
                                  use.holders, use.preferrers};
            g_array_append_val(counts, count);
        }
    }
    return counts;
}

static const char *topic_of(const Run *run, guint object) {
    return run->crowd.n_objects > 1 ? json_array_get_string_element(run->rules->objects, object)
                                    : NULL;
}

void chf_naming_reporter_take_census(Reporter *self) {
    const Run *run = self->run;
    for (guint i = 0; self->sink->on_census != NULL && i < run->crowd.n_objects; i++) {
        g_autoptr(GArray) names = chf_naming_count_names(run, i);
        g_autofree guint32 *preferred = chf_inventories_list_preferred(&run->crowd.objects[i]);
        ChfCensus census = {run->step,
                            i,
                            (gpointer)names->data,
                            names->len,
                            preferred,
                            run->condition->n_agents,
                            run->pairing.network,
                            run->rules->network,
                            topic_of(run, i)};
        self->sink->on_census(&census, self->sink->data);
    }
}

gint64 chf_naming_reporter_next_census(const Reporter *self) {
    return chf_census_next_wanted(self->sink, self->run->step);
}

static void note_spread(Reporter *self, Held held, guint32 speaker, gint64 step) {
    GArray *lives = self->lives[held.object];
    guint32 holders = self->run->crowd.objects[held.object].uses[held.name].holders;
    g_array_set_size(lives, MAX(lives->len, held.name + 1));
    Life *life = &g_array_index(lives, Life, held.name);
    if (life->peak_holders == 0) {
        *life = (Life){.born = step, .coiner = speaker};
    }
    if (holders > life->peak_holders) {
        life->peak_holders = holders;
        life->peak_step = step;
    }
}

static void tell_life(Reporter *self, Held held, gint64 died) {
    Life *life = &g_array_index(self->lives[held.object], Life, held.name);
    if (life->peak_holders > 0) {
        ChfNameLife told = {
            .object = held.object,
            .text = chf_lexicon_spell(self->run->lexicon, held.name),
            .coiner = life->born > 0 ? chf_condition_agent_label(self->run->condition, life->coiner,
                                                                 self->agent)
                                     : NULL,
            .born = life->born,
            .died = died,
            .peak_holders = life->peak_holders,
            .peak_step = life->peak_step,
        };
        self->sink->on_life(&told, self->sink->data);
        life->peak_holders = 0;
    }
}

Reporter *chf_naming_reporter_new(const Run *run, const ChfMoveSink *sink) {
    g_assert(run->crowd.n_objects > 0);
    Reporter *self = g_new0(Reporter, 1);
    *self = (Reporter){run, sink, g_string_new(NULL), g_string_new(NULL),
                       .at_risk = g_array_new(FALSE, FALSE, sizeof(Held))};
    for (guint i = 0; i < run->crowd.n_objects; i++) {
        self->lives[i] = g_array_new(FALSE, TRUE, sizeof(Life));
    }
    const GArray *initial = run->crowd.objects->live;
    for (guint i = 0; sink->on_life != NULL && i < initial->len; i++) {
        note_spread(self, (Held){0, g_array_index(initial, guint32, i)}, 0, 0);
    }
    chf_naming_reporter_take_census(self);
    return self;
}

void chf_naming_reporter_free(Reporter *self) {
    for (guint i = 0; i < self->run->crowd.n_objects; i++) {
        g_array_unref(self->lives[i]);
    }
    g_array_unref(self->at_risk);
    g_string_free(self->agent, TRUE);
    g_string_free(self->listener, TRUE);
    g_free(self);
}

static gboolean wants_move(const Reporter *self) {
    return self->sink->func != NULL &&
           (self->sink->last_step == 0 || self->run->step < self->sink->last_step);
}

gboolean chf_naming_reporter_follows_steps(const Reporter *self) {
    return wants_move(self) || self->sink->on_life != NULL;
}

static void tell_move(Reporter *self, const Exchange *exchange) {
    const Run *run = self->run;
    ChfPair pair = exchange->meeting.pair;
    gboolean heard = run->rules->interaction;
    const char *speaker = chf_condition_agent_label(run->condition, pair.speaker, self->agent);
    const char *listener = chf_condition_agent_label(run->condition, pair.listener, self->listener);
    ChfValue values[N_MOVE_COLUMNS] = {
        [MOVE_NAME] = {NAN, chf_lexicon_spell(run->lexicon, exchange->name)},
        [MOVE_LISTENER] = {NAN, heard ? listener : NULL},
        [MOVE_SUCCESS] = {heard ? (double)exchange->accepted : NAN},
        [MOVE_OBJECT] = {exchange->object + 1},
        [MOVE_KNEW] = {heard ? (double)exchange->knew : NAN},
        [MOVE_VERDICT] = {exchange->judged ? (double)exchange->accepted : NAN},
        [MOVE_LISTENER_NAMES] = {heard ? (double)exchange->listener_names : NAN},
        [MOVE_SPEAKER_TEMPERATURE] = {chf_crowd_temperature(&run->crowd, pair.speaker)},
        [MOVE_LISTENER_TEMPERATURE] = {heard ? chf_crowd_temperature(&run->crowd, pair.listener)
                                             : NAN},
    };
    /* A speaker hears the answer, but cannot tell whether it is true. */
    ChfValue own_values[N_MOVE_COLUMNS];
    memcpy(own_values, values, sizeof values);
    own_values[MOVE_KNEW] = CHF_MISSING;
    ChfMove move = {
        .step = exchange->meeting.step,
        .agent = speaker,
        .audience = heard ? listener : speaker,
        .action = exchange->invented ? "invent" : "say",
        .values = values,
        .topic = topic_of(run, exchange->object),
        .own_values = exchange->judged || exchange->knew != exchange->accepted ? own_values : NULL,
    };
    self->sink->func(&move, self->sink->data);
}

/* Only a name that no third agent holds can die in a meeting. */
static void note_names_at_risk(Reporter *self, guint32 agent) {
    for (guint i = 0; i < self->run->crowd.n_objects; i++) {
        const ChfInventories *inventories = &self->run->crowd.objects[i];
        const guint32 *row = chf_inventories_row(inventories, agent);
        for (guint32 place = 0; place < inventories->holders[agent].size; place++) {
            if (inventories->uses[row[place]].holders <= 2) {
                g_array_append_vals(self->at_risk, &(Held){i, row[place]}, 1);
            }
        }
    }
}

void chf_naming_reporter_before_step(Reporter *self, const Exchange *exchange) {
    const Run *run = self->run;
    if (wants_move(self) && (run->rules->interaction || exchange->invented)) {
        tell_move(self, exchange);
    }
    if (self->sink->on_life != NULL &&
        (exchange->accepted || run->rules->memory != MEMORY_ALL || run->crowd.n_objects > 1)) {
        note_names_at_risk(self, exchange->meeting.pair.speaker);
        note_names_at_risk(self, exchange->meeting.pair.listener);
    }
}

void chf_naming_reporter_after_step(Reporter *self, const Exchange *exchange) {
    if (self->sink->on_life == NULL) {
        return;
    }
    gint64 step = exchange->meeting.step;
    note_spread(self, (Held){exchange->object, exchange->name}, exchange->meeting.pair.speaker,
                step);
    for (guint i = 0; i < self->at_risk->len; i++) {
        Held held = g_array_index(self->at_risk, Held, i);
        if (self->run->crowd.objects[held.object].uses[held.name].holders == 0) {
            tell_life(self, held, step);
        }
    }
    g_array_set_size(self->at_risk, 0);
}

void chf_naming_reporter_finish(Reporter *self) {
    for (guint i = 0; i < self->run->crowd.n_objects; i++) {
        const GArray *live = self->run->crowd.objects[i].live;
        for (guint j = 0; self->sink->on_life != NULL && j < live->len; j++) {
            tell_life(self, (Held){i, g_array_index(live, guint32, j)}, -1);
        }
    }
}

/* Translators: each is an agent who hears a name. */
static char *narrate_hearing(const ChfMove *move) {
    gboolean knew = move->values[MOVE_KNEW].number != 0;
    gboolean success = move->values[MOVE_SUCCESS].number != 0;
    if (isnan(move->values[MOVE_KNEW].number)) {
        return g_strdup_printf(success ? _("%s says yes") : _("%s says no"), move->audience);
    }
    if (isnan(move->values[MOVE_VERDICT].number) && knew == success) {
        return g_strdup_printf(knew ? _("%s knows it: a success") : _("%s did not know it"),
                               move->audience);
    }
    return g_strdup_printf(
        knew ? (success ? _("%s knows it, and says yes") : _("%s knows it, yet says no"))
             : (success ? _("%s did not know it, yet says yes")
                        : _("%s did not know it, and says no")),
        move->audience);
}

char *chf_naming_narrate(const ChfMove *move) {
    const char *name = move->values[MOVE_NAME].text;
    if (move->values[MOVE_LISTENER].text == NULL) {
        return g_strdup_printf(_("Invents “%s”, unheard"), name);
    }
    g_autofree char *hearing = narrate_hearing(move);
    /* Translators: a name, then what its listener makes of it. */
    return g_strdup_printf(g_str_equal(move->action, "invent") ? _("Invents “%s”; %s")
                                                               : _("Says “%s”; %s"),
                           name, hearing);
}
