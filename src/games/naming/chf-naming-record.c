/* A run's series and its row of results. */
#include "core/chf-series.h"
#include "games/naming/chf-naming-report.h"
#include "games/population/chf-agreement.h"
#include "games/population/chf-skips.h"

#define MOST_LONE_CHOICES 50

guint chf_naming_series_width(const ChfCondition *condition) {
    return chf_network_has_communities(((const Rules *)condition->rules)->network) ||
                   chf_naming_temperatures_move(condition)
               ? N_SERIES
               : SERIES_WITHIN;
}

static double mean_temperature(const Crowd *crowd) {
    double sum = 0;
    double count = 0;
    for (gsize agent = 0; crowd->temperatures != NULL && agent < crowd->objects->n_agents;
         agent++) {
        if (!isnan(crowd->temperatures[agent])) {
            sum += crowd->temperatures[agent];
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

static void measure_communities(const Run *self, double *row) {
    const ChfNetwork *network = self->pairing.network;
    if (network == NULL || network->community == NULL) {
        row[SERIES_WITHIN] = row[SERIES_BETWEEN] = NAN;
        return;
    }
    for (guint i = 0; i < self->crowd.n_objects; i++) {
        g_autofree guint32 *preferred = chf_inventories_list_preferred(&self->crowd.objects[i]);
        ChfAgreement agreement = chf_agreement_measure(network, preferred);
        row[SERIES_WITHIN] += agreement.within / self->crowd.n_objects;
        row[SERIES_BETWEEN] += agreement.between / self->crowd.n_objects;
    }
}

static void take_sample(Run *self) {
    gint64 played = self->step - self->last_sample - (self->skipped - self->skipped_before);
    double row[N_SERIES] = {
        [SERIES_SUCCESS_RATE] =
            played > 0 && self->rules->interaction ? (double)self->successes / (double)played : NAN,
        [SERIES_TEMPERATURE] = mean_temperature(&self->crowd),
    };
    guint n_named = 0;
    for (guint i = 0; i < self->crowd.n_objects; i++) {
        ChfInventories *inventories = &self->crowd.objects[i];
        double consensus = 0;
        double entropy = 0;
        chf_inventories_census(inventories, &consensus, &entropy);
        row[SERIES_CONSENSUS] += consensus;
        row[SERIES_NAMES] += (double)inventories->names;
        row[SERIES_WORDS] += (double)inventories->words;
        row[SERIES_ENTROPY] += isnan(entropy) ? 0 : entropy;
        n_named += !isnan(entropy);
    }
    row[SERIES_CONSENSUS] /= self->crowd.n_objects;
    row[SERIES_ENTROPY] = n_named > 0 ? row[SERIES_ENTROPY] / n_named : NAN;
    measure_communities(self, row);
    chf_series_append(self->series, self->step, row, self->series_width);

    self->last_sample = self->step;
    self->next_sample = MIN(chf_series_next_step(self->step), self->max_steps);
    self->skipped_before = self->skipped;
    self->successes = 0;
    if (self->reporter != NULL && self->step > 0) {
        chf_naming_reporter_take_census(self->reporter);
    }
}

void chf_naming_take_look(Run *self) {
    if (self->step == self->next_sample) {
        take_sample(self);
    } else {
        chf_naming_reporter_take_census(self->reporter);
    }
    gint64 census =
        self->reporter != NULL ? chf_naming_reporter_next_census(self->reporter) : G_MAXINT64;
    self->next_look = MIN(self->next_sample, census);
}

static const char *keep_text(Run *self, char *text) {
    g_ptr_array_add(self->texts, text);
    return text;
}

static guint32 winner_of(const Run *self, guint object) {
    return self->quorum > 0 ? self->leaders[object]
                            : chf_inventories_preferred(&self->crowd.objects[object], 0);
}

static void write_winners(Run *self) {
    const ChfGroup *coiner = self->coiners->pdata[winner_of(self, 0)];
    self->values[COLUMN_WINNER].text =
        keep_text(self, g_strdup(chf_lexicon_spell(self->lexicon, winner_of(self, 0))));
    self->values[COLUMN_WINNER_GROUP].text = coiner != NULL ? coiner->name : NULL;
    if (self->crowd.n_objects > 1) {
        JsonArray *names = json_array_new();
        for (guint i = 0; i < self->crowd.n_objects; i++) {
            json_array_add_string_element(names,
                                          chf_lexicon_spell(self->lexicon, winner_of(self, i)));
        }
        g_autoptr(JsonNode) list = json_node_new(JSON_NODE_ARRAY);
        json_node_take_array(list, names);
        self->values[COLUMN_WINNERS].text = keep_text(self, chf_json_text(list, CHF_JSON_COMPACT));
    }
}

static void write_verdicts(Run *self) {
    ChfValue *values = self->values;
    for (guint i = 0; i < self->cast.n_scripts; i++) {
        if (self->cast.scripts[i].gives_verdicts) {
            values[COLUMN_KNOWN_VERDICTS].number = (double)self->verdicts[TRUE];
            values[COLUMN_KNOWN_YES].number = (double)self->yeses[TRUE];
            values[COLUMN_UNKNOWN_VERDICTS].number = (double)self->verdicts[FALSE];
            values[COLUMN_UNKNOWN_YES].number = (double)self->yeses[FALSE];
        }
        if (self->cast.scripts[i].is_twin) {
            values[COLUMN_TWIN_DECISIONS].number = (double)self->twin_decisions;
            values[COLUMN_TWIN_OUTSIDE].number = (double)self->twin_outside;
        }
    }
}

static void write_conversions(Run *self, int end) {
    gboolean any_committed = FALSE;
    for (guint i = 0; i < self->cast.n_scripts; i++) {
        any_committed |= self->cast.scripts[i].is_committed;
    }
    if (!any_committed || end == CHF_END_INVALID) {
        return;
    }
    double others = 0;
    double converted = 0;
    for (guint32 agent = 0; agent < self->condition->n_agents; agent++) {
        if (!chf_cast_script(&self->cast, agent)->is_committed) {
            others++;
            converted += chf_naming_run_is_committed_name(
                self, chf_inventories_preferred(self->crowd.objects, agent));
        }
    }
    self->values[COLUMN_CONVERTED].number = others > 0 ? converted / others : NAN;
    self->values[COLUMN_TIPPED].number =
        end == END_CONSENSUS && chf_naming_run_is_committed_name(self, winner_of(self, 0));
}

static int by_commonness(gconstpointer a, gconstpointer b) {
    const ChfNameCount *one = a;
    const ChfNameCount *other = b;
    return one->holders != other->holders ? (one->holders < other->holders ? 1 : -1)
                                          : strcmp(one->text, other->text);
}

/* Shares are of those who have had their turn to choose. */
static void write_lone_choices(Run *self) {
    const ChfInventories *inventories = self->crowd.objects;
    g_autoptr(GArray) names = chf_naming_count_names(self, 0);
    g_autoptr(JsonObject) shares = json_object_new();
    g_array_sort(names, by_commonness);
    for (guint i = 0; i < MIN(names->len, MOST_LONE_CHOICES); i++) {
        const ChfNameCount *name = &g_array_index(names, ChfNameCount, i);
        double share = name->holders / (double)inventories->words;
        json_object_set_double_member(shares, name->text, share);
        if (i == 0) {
            self->values[COLUMN_LONE_CONSENSUS].number = share;
        }
    }
    self->values[COLUMN_LONE_CHOICES].text =
        keep_text(self, chf_json_object_text(shares, CHF_JSON_COMPACT));
}

void chf_naming_write_outcome(Run *self, ChfOutcome *outcome) {
    if (self->last_sample != self->step || self->step == 0) {
        take_sample(self);
    }
    if (self->reporter != NULL) {
        chf_naming_reporter_finish(self->reporter);
    }
    outcome->end = chf_skipped_too_many(self->skipped, self->step) ? CHF_END_INVALID : self->end;

    ChfValue *values = self->values;
    g_ptr_array_set_size(self->texts, 0);
    for (int i = 0; i < N_COLUMNS; i++) {
        values[i] = CHF_MISSING;
    }
    values[COLUMN_STEPS].number = (double)self->step;
    values[COLUMN_PEAK_WORDS].number = (double)self->peak_words;
    values[COLUMN_PEAK_NAMES].number = (double)self->peak_names;
    values[COLUMN_SKIPPED].number = (double)self->skipped;
    values[COLUMN_REPEATED].number = (double)self->repeated;
    if (outcome->end == END_CONSENSUS) {
        write_winners(self);
    }
    if (self->rules->interaction) {
        write_verdicts(self);
        write_conversions(self, outcome->end);
    } else {
        write_lone_choices(self);
    }
    outcome->values = values;
    outcome->series = (ChfBlob){self->series->data, self->series->len};
}
