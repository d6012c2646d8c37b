#include "analysis/chf-pilot.h"

#include "analysis/chf-plan.h"
#include "core/chf-error.h"
#include "core/chf-person.h"
#include "store/chf-tally.h"

#include <glib/gi18n.h>

static ChfCondition *reseeded(const ChfCondition *condition, gint64 seed) {
    g_autoptr(JsonObject) settings = chf_json_copy_object(condition->settings);
    json_object_set_int_member(settings, "seed", seed);
    return chf_condition_new(condition->varied, settings, NULL);
}

/* With a seed of its own, a pilot gives no early look at the experiment's scenarios. */
static ChfDesign *pilot_design(const ChfDesign *design, guint runs, gint64 number, GError **error) {
    gint64 replications = 0;
    g_autoptr(GPtrArray) picked = chf_plan_pilot(design, runs, &replications);
    gint64 seed =
        (gint64)(chf_stream_branch(chf_stream_named(design->seed, "pilot"), number) >> 33);
    GPtrArray *conditions = g_ptr_array_new_with_free_func((GDestroyNotify)chf_condition_free);
    for (guint i = 0; i < picked->len; i++) {
        g_ptr_array_add(conditions, reseeded(picked->pdata[i], seed));
    }
    g_autoptr(JsonObject) json = chf_json_copy_object(design->json);
    json_object_set_int_member(json, "seed", seed);
    json_object_set_int_member(json, "replications", replications);
    return chf_design_restore(json, conditions, error);
}

gboolean chf_pilot_fits(const ChfDesign *pilot, const ChfDesign *design) {
    guint fitting = 0;
    for (guint i = 0; pilot->game == design->game && i < pilot->conditions->len; i++) {
        const ChfCondition *played = pilot->conditions->pdata[i];
        const ChfCondition *planned = chf_design_find_condition(design, played->identity);
        g_autoptr(ChfCondition) same = planned != NULL ? reseeded(planned, pilot->seed) : NULL;
        g_autofree char *change = same != NULL ? chf_condition_find_change(played, same) : NULL;
        fitting += same != NULL && change == NULL;
    }
    g_autoptr(GPtrArray) tried = chf_design_models(pilot);
    g_autoptr(GPtrArray) models = chf_design_models(design);
    return fitting == pilot->conditions->len && tried->len == models->len;
}

gboolean chf_pilot_check(const ChfDesign *design, GError **error) {
    if (chf_people_count(design->conditions) > 0) {
        return chf_refuse(error, _("a pilot cannot stand in for a person; to try out a model, "
                                   "pilot a copy in which a script has the person’s place"));
    }
    g_autoptr(GPtrArray) models = chf_design_models(design);
    return models->len > 0 ||
           chf_refuse(error,
                      _("no language model plays, so there is nothing for a pilot to measure"));
}

ChfExperiment *chf_pilot_launch(ChfProject *project, const ChfDesign *design, guint runs,
                                GError **error) {
    gint64 number = 0;
    g_autoptr(ChfExperiment) last = NULL;
    if (!chf_pilot_check(design, error) ||
        !chf_experiment_last_pilot(project, design->name, &number, &last, error)) {
        return NULL;
    }
    g_autofree ChfTally *tallies = last != NULL ? chf_tallies_read(project, last, NULL) : NULL;
    g_autoptr(ChfDesign) again = tallies != NULL ? pilot_design(design, runs, number, NULL) : NULL;
    if (again != NULL && chf_design_check_extends(last->design, again, NULL) &&
        tallies[last->design->conditions->len].finished < chf_design_count_runs(again)) {
        return chf_experiment_launch_pilot(project, design, again, number, error);
    }
    g_autoptr(ChfDesign) next = pilot_design(design, runs, number + 1, error);
    return next != NULL ? chf_experiment_launch_pilot(project, design, next, number + 1, error)
                        : NULL;
}
