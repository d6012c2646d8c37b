#include "charts/chf-run-map.h"

#include "charts/chf-network-plot.h"
#include "charts/chf-numerals.h"
#include "charts/chf-run-plots.h"

#include <glib/gi18n.h>

struct ChfRunMap {
    ChfChronicle *chronicle;
    ChfLayout *layout;
    char *note;
    ChfNodeCategory categories[CHF_N_CAMPS];
    guint n_categories;
    guint32 category_of[CHF_N_CAMPS];
};

ChfRunMap *chf_run_map_new(ChfChronicle *chronicle) {
    ChfRunMap *self = g_new0(ChfRunMap, 1);
    self->chronicle = chf_chronicle_ref(chronicle);
    self->layout =
        chf_layout_new(chronicle->network_setting, chronicle->network, chronicle->n_agents);
    const ChfCondition *condition = chronicle->condition;
    for (guint i = 0; i < condition->n_groups; i++)
        chf_layout_add_group(self->layout, condition->groups[i].name,
                             (guint)condition->groups[i].count);
    g_autofree char *network = chronicle->network != NULL
                                   ? chf_layout_describe(self->layout)
                                   : g_strdup(_("Where an agent is drawn means nothing."));
    self->note = chf_run_plot_note(chronicle, network);
    for (guint camp = 0; camp < CHF_N_CAMPS; camp++) {
        ChfTone tone = CHF_TONE_OWN;
        char *label = chf_camp_describe(chronicle, camp, &tone);
        if (label != NULL) {
            self->category_of[camp] = self->n_categories;
            self->categories[self->n_categories++] = (ChfNodeCategory){label, tone};
        }
    }
    return self;
}

void chf_run_map_free(ChfRunMap *self) {
    for (guint i = 0; i < self->n_categories; i++)
        g_free((char *)self->categories[i].label);
    g_free(self->note);
    chf_layout_unref(self->layout);
    chf_chronicle_unref(self->chronicle);
    g_free(self);
}

ChfPlot *chf_run_map_plot(const ChfRunMap *self, guint moment) {
    const ChfMoment *shown = chf_chronicle_moment(self->chronicle, moment);
    g_autofree guint32 *category_of = g_new(guint32, self->chronicle->n_agents);
    for (guint agent = 0; agent < self->chronicle->n_agents; agent++)
        category_of[agent] = self->category_of[shown->camps[agent]];
    ChfPlot *plot =
        chf_network_plot(self->layout, self->categories, self->n_categories, category_of);
    g_autofree char *step = chf_numerals_format((double)shown->step, 0, 0, FALSE);
    plot->title = g_strdup_printf(_("Preferred names at step %s"), step);
    plot->note = g_strdup(self->note);
    return plot;
}
