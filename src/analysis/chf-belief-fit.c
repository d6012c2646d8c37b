#include "analysis/chf-belief-fit.h"

#include "analysis/chf-belief-scores.h"
#include "analysis/chf-prose.h"
#include "analysis/chf-strata.h"
#include "core/chf-error.h"
#include "core/chf-param-tables.h"
#include "learn/chf-belief-model.h"
#include "learn/chf-believing.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

#define HELD_OUT_ONE_IN 4
#define FEWEST_SCENARIOS 20
/* These are shared evenly among the conditions. */
#define MOST_GAMES 20000
#define MOST_CUES_SAID 4000000
#define MOST_CONDITIONS (MOST_GAMES / FEWEST_SCENARIOS)
#define MOST_NAME_CHARACTERS 180
#define MOST_CONDITIONS_LISTED 100

static void clear_fit(gpointer data) {
    ChfBeliefFit *self = data;
    g_clear_pointer(&self->json, json_object_unref);
    g_clear_pointer(&self->cues, g_array_unref);
    g_clear_pointer(&self->corpus, chf_corpus_free);
    g_array_unref(self->held_out);
    g_array_unref(self->cells);
    chf_experiment_unref(self->experiment);
}

ChfBeliefFit *chf_belief_fit_ref(ChfBeliefFit *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_belief_fit_unref(ChfBeliefFit *self) {
    g_atomic_rc_box_release_full(self, clear_fit);
}

const char *chf_belief_fit_why_not(const ChfCondition *condition) {
    const ChfBelieving *believing = condition->game->believing;
    return believing != NULL ? believing->why_not(condition)
                             : N_("its game has no hidden type to have a belief about");
}

static const char *const *types_of(const ChfCondition *condition) {
    return condition->game->categories(condition, condition->game->believing->column);
}

static gboolean has_same_types(const ChfBeliefFit *self, const ChfCondition *condition) {
    const char *const *types = types_of(condition);
    gboolean same = g_strv_length((char **)types) == self->n_types;
    for (; same && *types != NULL; types++) {
        same = chf_names_find(self->types, *types) >= 0;
    }
    return same;
}

static gboolean choose_cells(ChfBeliefFit *self, const gboolean *chosen, GError **error) {
    GPtrArray *conditions = self->experiment->design->conditions;
    const char *why = N_("no condition is chosen");
    for (guint cell = 0; cell < conditions->len; cell++) {
        const ChfCondition *condition = conditions->pdata[cell];
        if (chosen != NULL && !chosen[cell]) {
            continue;
        }
        why = chf_belief_fit_why_not(condition);
        if (why != NULL && chosen != NULL) {
            return chf_refuse(error, _("nothing can be learned from “%s”: %s"), condition->label,
                              _(why));
        }
        if (why == NULL && self->types == NULL) {
            self->types = types_of(condition);
            self->n_types = g_strv_length((char **)self->types);
        }
        if (why == NULL && !has_same_types(self, condition)) {
            return chf_refuse(error,
                              _("“%s” has other types than the conditions before it; "
                                "choose conditions with the same types"),
                              condition->label);
        }
        g_array_append_vals(self->cells, &cell, why == NULL);
    }
    if (self->cells->len > MOST_CONDITIONS) {
        return chf_refuse(error,
                          _("a belief model learns from at most 1,000 conditions; choose some"));
    }
    return self->cells->len > 0 ||
           chf_refuse(error, _("there is nothing to learn a belief from: %s"), _(why));
}

/* One of each block, so that the share is exact and more replications move none. Which one is
 * random, or it would keep step with an opener that alternates. */
static gboolean is_held_out(gint64 replication) {
    guint64 random =
        chf_random_at(chf_stream_named(0, "held out"), (replication - 1) / HELD_OUT_ONE_IN);
    return (replication - 1) % HELD_OUT_ONE_IN == chf_random_below(random, HELD_OUT_ONE_IN);
}

/* Of one condition's runs. */
typedef struct {
    ChfBeliefFit *fit;
    guint source, cell;
    const ChfCondition *condition;
    gboolean words_only;
    GCancellable *cancellable;
    gint64 last; /* the last replication that was read */
    gint64 n_valid;
    ChfSampling sampling;
    ChfListener *listener;
} Reading;

static gboolean retell(const Reading *self, const ChfOutcome *outcome, ChfHearing *hearing,
                       GError **error) {
    if (self->condition->game->believing->retell(self->condition, outcome, hearing)) {
        return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
    }
    g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE, _("the moves of run %ld of “%s” are damaged"),
                (long)outcome->replication, self->condition->label);
    return FALSE;
}

/* Its place among the fit's types; -1 where the run is invalid, or its type damaged. */
static int type_of(const Reading *self, const ChfOutcome *outcome) {
    const char *type = outcome->values[self->condition->game->believing->column].text;
    return outcome->end != CHF_END_INVALID && type != NULL ? chf_names_find(self->fit->types, type)
                                                           : -1;
}

static void hear(const char *message, const char *claims, gpointer data) {
    const Reading *self = data;
    claims = self->words_only ? NULL : claims;
    if (self->listener != NULL) {
        chf_listener_hear(self->listener, message, claims);
    } else {
        chf_corpus_hear(self->fit->corpus, message, claims);
    }
}

static gboolean learn_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Reading *self = data;
    ChfBeliefFit *fit = self->fit;
    int type = type_of(self, outcome);
    if (outcome->replication > FEWEST_SCENARIOS &&
        chf_corpus_size(fit->corpus) >
            (self->source + 1) * (gsize)MOST_CUES_SAID / fit->cells->len) {
        fit->is_cut_short = TRUE;
        return TRUE;
    }
    self->last = outcome->replication;
    if (type < 0) {
        fit->n_invalid++;
        return TRUE;
    }
    self->n_valid++;
    chf_sampling_add(&self->sampling, outcome);
    if (is_held_out(outcome->replication)) {
        return TRUE;
    }
    fit->n_learned++;
    chf_corpus_begin_game(fit->corpus, self->source, (guint)outcome->replication, type);
    return retell(self, outcome, &(ChfHearing){hear, self}, error);
}

static gboolean learn_condition(Reading *self, ChfProject *project, GError **error) {
    gint64 unbroken = 0;
    gint64 most = MOST_GAMES / self->fit->cells->len;
    if (!chf_runs_unbroken(project, self->condition, self->fit->experiment->design->replications,
                           &unbroken, error)) {
        return FALSE;
    }
    self->fit->is_cut_short |= unbroken > most;
    return chf_runs_read(project, self->condition, (ChfRange){1, MIN(unbroken, most)}, CHF_READ_ALL,
                         learn_run, self, error);
}

/* From the condition's order of types to the fit's. */
static void reorder(const Reading *self, const double *own, double *belief) {
    for (guint type = 0; type < self->fit->n_types; type++) {
        belief[chf_names_find(self->fit->types, types_of(self->condition)[type])] = own[type];
    }
}

static gboolean test_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Reading *self = data;
    int type = type_of(self, outcome);
    if (type < 0 || !is_held_out(outcome->replication)) {
        return TRUE;
    }
    double by_keywords[CHF_MAX_TYPES] = {0};
    double by_model[CHF_MAX_TYPES] = {0};
    ChfHearing hearing = {hear, self, by_keywords};
    chf_listener_start(self->listener);
    if (!retell(self, outcome, &hearing, error)) {
        return FALSE;
    }
    const double *prior = self->condition->game->believing->prior(self->condition);
    chf_listener_believe(self->listener, prior, by_model);
    int stratum = MAX(chf_sampling_find(&self->sampling, outcome), 0);
    ChfHeldOut game = {self->cell, (guint)outcome->replication, type,
                       chf_sampling_weight(&self->sampling, stratum) *
                           (self->sampling.strata != NULL ? (double)self->n_valid : 1)};
    reorder(self, prior, game.beliefs[CHF_BY_PRIOR]);
    reorder(self, by_keywords, game.beliefs[CHF_BY_KEYWORDS]);
    reorder(self, by_model, game.beliefs[CHF_BY_MODEL]);
    g_array_append_vals(self->fit->held_out, &game, hearing.believed != FALSE);
    return TRUE;
}

/* By the model as it is stored, so that the scores are of just what a design would get. */
static gboolean test_condition(Reading *self, ChfProject *project, GError **error) {
    const ChfCondition *condition = self->condition;
    g_autoptr(GError) failure = NULL;
    g_autoptr(ChfBeliefModel) model =
        chf_belief_model_load(self->fit->json, types_of(condition),
                              condition->game->believing->prior(condition), "model", &failure);
    if (model == NULL) {
        return chf_refuse(error, _("the model could not be used: %s"), chf_error_cause(failure));
    }
    g_autoptr(ChfListener) listener = chf_listener_new(model);
    Reading testing = *self;
    testing.listener = listener;
    return chf_runs_read(project, condition, (ChfRange){1, self->last}, CHF_READ_ALL, test_run,
                         &testing, error);
}

/* By number, as a label can hold the path of a model's file. */
static char *list_conditions(const ChfBeliefFit *self) {
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->cells->len; i++) {
        g_ptr_array_add(numbers, g_strdup_printf("%u", g_array_index(self->cells, guint, i) + 1));
    }
    return self->cells->len == self->experiment->design->conditions->len
               ? g_strdup("all")
               : chf_prose_join(numbers, ", ", MOST_CONDITIONS_LISTED);
}

static char *list_speakers(const ChfBeliefFit *self, const Reading *readings) {
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    for (guint i = 0; i < self->cells->len; i++) {
        const ChfCondition *condition = readings[i].condition;
        for (const ChfGroup *group = condition->groups;
             group < condition->groups + condition->n_groups; group++) {
            if (group->role == condition->game->believing->speaker && group->count > 0 &&
                readings[i].n_valid > 0 && !g_ptr_array_find(kinds, group->kind->key, NULL)) {
                g_ptr_array_add(kinds, (gpointer)group->kind->key);
            }
        }
    }
    return chf_prose_join(kinds, ", ", G_MAXUINT);
}

static void write_provenance(ChfBeliefFit *self, const Reading *readings) {
    const ChfDesign *design = self->experiment->design;
    g_autofree char *name = g_strconcat(design->name, readings->words_only ? "-words" : "", NULL);
    g_autofree char *conditions = list_conditions(self);
    g_autofree char *speakers = list_speakers(self, readings);
    self->json = json_object_new();
    json_object_set_string_member(self->json, "name", name);
    json_object_set_string_member(self->json, "experiment", design->name);
    json_object_set_string_member(self->json, "conditions", conditions);
    json_object_set_string_member(self->json, "speakers", speakers);
    json_object_set_int_member(self->json, "seed", design->seed);
}

static void write_scores(ChfBeliefFit *self) {
    const char *keys[] = {[CHF_BY_PRIOR] = "prior_cross_entropy", [CHF_BY_MODEL] = "cross_entropy"};
    json_object_set_int_member(self->json, "held_out", self->held_out->len);
    for (ChfBeliefBy by = CHF_BY_PRIOR; by <= CHF_BY_MODEL; by += CHF_BY_MODEL) {
        double nats = chf_belief_score(self, CHF_ALL_CELLS, by, CHF_CROSS_ENTROPY).estimate;
        json_object_set_member(self->json, keys[by], chf_json_new_number(round(nats * 1e6) / 1e6));
    }
}

static gboolean learn(ChfBeliefFit *self, ChfProject *project, Reading *readings, GError **error) {
    gint64 most_valid = 0;
    for (guint i = 0; i < self->cells->len; i++) {
        if (!learn_condition(&readings[i], project, error)) {
            return FALSE;
        }
        most_valid = MAX(most_valid, readings[i].n_valid);
    }
    if (most_valid < FEWEST_SCENARIOS) {
        return chf_refuse(error,
                          _("a belief model needs a condition with at least 20 valid runs, "
                            "and the most here is %ld"),
                          (long)most_valid);
    }
    double penalty = NAN;
    self->cues = chf_corpus_learn(self->corpus, &penalty, readings->cancellable);
    write_provenance(self, readings);
    chf_corpus_write_model(self->corpus, self->cues, penalty, self->json);
    return !g_cancellable_set_error_if_cancelled(readings->cancellable, error);
}

ChfBeliefFit *chf_belief_fit_new(ChfProject *project, ChfExperiment *experiment,
                                 const gboolean *chosen, gboolean words_only,
                                 GCancellable *cancellable, GError **error) {
    g_autoptr(ChfBeliefFit) self = g_atomic_rc_box_new0(ChfBeliefFit);
    self->experiment = chf_experiment_ref(experiment);
    self->cells = g_array_new(FALSE, FALSE, sizeof(guint));
    self->held_out = g_array_new(FALSE, FALSE, sizeof(ChfHeldOut));
    if (!choose_cells(self, chosen, error)) {
        return NULL;
    }
    self->corpus = chf_corpus_new(self->types, self->cells->len);
    g_autofree Reading *readings = g_new0(Reading, self->cells->len);
    for (guint i = 0; i < self->cells->len; i++) {
        guint cell = g_array_index(self->cells, guint, i);
        const ChfCondition *condition = experiment->design->conditions->pdata[cell];
        readings[i] = (Reading){self,
                                i,
                                cell,
                                condition,
                                words_only,
                                cancellable,
                                .sampling = chf_sampling_make(condition)};
    }
    gboolean sound = learn(self, project, readings, error);
    for (guint i = 0; sound && i < self->cells->len; i++) {
        sound = test_condition(&readings[i], project, error);
    }
    if (!sound || (self->held_out->len == 0 &&
                   !chf_refuse(error, _("no game that was held out called for a belief")))) {
        return NULL;
    }
    write_scores(self);
    return g_steal_pointer(&self);
}

ChfDesign *chf_belief_fit_design(const ChfBeliefFit *self, GError **error) {
    const ChfDesign *source = self->experiment->design;
    const ChfBelieving *believing = source->game->believing;
    g_autoptr(JsonObject) json = chf_json_copy_object(source->json);
    g_autofree char *stem = g_utf8_substring(
        source->name, 0, MIN(g_utf8_strlen(source->name, -1), MOST_NAME_CHARACTERS));
    g_autofree char *name = g_strconcat(stem, "-learned-belief", NULL);
    g_autofree char *referee = chf_path_join("rules", believing->referee_rule);
    g_autofree char *model = chf_path_join("rules", believing->model_rule);
    JsonObject *vary = chf_json_as_object(chf_json_at(json, "vary"));
    if (vary != NULL) {
        json_object_remove_member(vary, referee);
    }
    json_object_set_string_member(json, "name", name);
    json_object_set_int_member(json, "seed", source->seed + 1);
    chf_json_put(json, referee, chf_json_new_string(believing->referee_choice));
    chf_json_put(json, model, chf_json_take_object(chf_json_copy_object(self->json)));
    g_autoptr(ChfDesign) design = chf_design_new(json, error);
    for (guint i = 0; design != NULL && i < design->conditions->len; i++) {
        JsonObject *settings = ((ChfCondition *)design->conditions->pdata[i])->settings;
        if (!chf_json_equal(chf_json_at(settings, model), chf_json_at(design->json, model)) ||
            !chf_json_equal(chf_json_at(settings, referee), chf_json_at(design->json, referee))) {
            chf_refuse(error,
                       _("a factor of this experiment sets the referee’s belief or its model, "
                         "and would replace the new one; export the model instead"));
            return NULL;
        }
    }
    return g_steal_pointer(&design);
}
