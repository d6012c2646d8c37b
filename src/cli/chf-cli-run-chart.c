#include "cli/chf-cli-run-chart.h"

#include "charts/chf-recipe.h"
#include "charts/chf-run-map.h"
#include "charts/chf-sketch.h"
#include "cli/chf-cli-conditions.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

void chf_run_choice_clear(ChfRunChoice *self) {
    g_free(self->condition);
    g_free(self->replication);
    g_free(self->object);
    g_free(self->step);
}

gboolean chf_run_choice_check_unused(const ChfRunChoice *self, GError **error) {
    return (self->condition == NULL && self->replication == NULL && self->object == NULL &&
            self->step == NULL) ||
           chf_refuse(error, _("--condition, --replication, --object and --step are for the charts "
                               "of one run"));
}

/* Leaves `number` alone if there is no text. */
static gboolean read_number(const char *option, const char *text, gint64 least, gint64 most,
                            gint64 *number, GError **error) {
    return text == NULL || g_ascii_string_to_signed(text, 10, least, most, number, NULL) ||
           chf_refuse(error, _("%s must be a whole number from %ld to %ld"), option, (long)least,
                      (long)most);
}

static ChfPlot *plot_network(ChfChronicle *chronicle, gint64 step, GError **error) {
    if (step > chf_chronicle_last_step(chronicle)) {
        chf_refuse(error, _("there is no step %ld; this run ended at step %ld"), (long)step,
                   (long)chf_chronicle_last_step(chronicle));
        return NULL;
    }
    g_autoptr(ChfRunMap) map = chf_run_map_new(chronicle);
    return chf_run_map_plot(map, step >= 0 ? chf_chronicle_moment_at(chronicle, step)
                                           : chf_chronicle_turning_point(chronicle));
}

ChfPlot *chf_run_choice_plot(const ChfRunChoice *self, ChfProject *project,
                             ChfExperiment *experiment, ChfRunChart chart, GError **error) {
    if (self->step != NULL && chart != CHF_RUN_CHART_NETWORK) {
        chf_refuse(error, _("--step is for the network chart"));
        return NULL;
    }
    const ChfCondition *condition =
        chf_command_find_condition(experiment->design, self->condition, error);
    gint64 replication = 1;
    gint64 object = 1;
    gint64 step = -1;
    if (condition == NULL ||
        !read_number("--replication", self->replication, 1, experiment->design->replications,
                     &replication, error) ||
        !read_number("--object", self->object, 1, G_MAXINT32, &object, error) ||
        !read_number("--step", self->step, 0, G_MAXINT64, &step, error)) {
        return NULL;
    }
    g_autoptr(ChfChronicle) chronicle = chf_chronicle_load(
        project, experiment, (ChfChronicleSubject){condition, replication, (guint)object - 1, step},
        NULL, error);
    if (chronicle == NULL) {
        return NULL;
    }
    return chart == CHF_RUN_CHART_STREAM ? chf_stream_plot(chronicle)
                                         : plot_network(chronicle, step, error);
}

const ChfChartRecipe *chf_run_choice_find_sketch(const ChfRunChoice *self, const ChfGame *game,
                                                 const char *key) {
    gboolean names_run = self->condition != NULL || self->replication != NULL;
    return names_run || chf_recipe_find(game, key, NULL) < 0 ? chf_sketch_find(game, key) : NULL;
}

ChfPlot *chf_run_choice_sketch(const ChfRunChoice *self, ChfProject *project,
                               const ChfExperiment *experiment, const ChfChartRecipe *recipe,
                               GError **error) {
    if (self->object != NULL || self->step != NULL) {
        chf_refuse(error, _("--object and --step are for the charts stream and network"));
        return NULL;
    }
    const ChfCondition *condition =
        chf_command_find_condition(experiment->design, self->condition, error);
    gint64 replication = 1;
    return condition != NULL && read_number("--replication", self->replication, 1,
                                            experiment->design->replications, &replication, error)
               ? chf_sketch_load(project, experiment, recipe, condition, replication, error)
               : NULL;
}
