/* Training curves: a line for each condition, with a band across its policies. */
#include "analysis/chf-policy-curves.h"
#include "charts/chf-stage-marks.h"

#include <glib/gi18n.h>

static const ChfPolicyCurves *curves_of(const ChfDraft *self, guint cell) {
    return self->results->cells[cell].training;
}

static void add_line(ChfDraft *self, guint cell) {
    const ChfPolicyCurves *curves = curves_of(self, cell);
    ChfSeries *series = chf_draft_add_series(self, cell, CHF_MARK_LINE, curves->n_points);
    g_autofree char *condition = chf_draft_heading(self, cell);
    series->has_markers = self->recipe->x == CHF_TRAINING_GAIN;
    series->headings = g_new0(char *, curves->n_points + 1);
    gsize filled = 0;
    for (guint i = 0; i < curves->n_points; i++) {
        const ChfTrainingPoint *point = chf_policy_curves_point(curves, i);
        ChfEstimate mean = chf_policy_curves_mean(curves, self->recipe, i);
        if (!isnan(mean.estimate)) {
            g_autofree char *stage =
                chf_stage_describe(curves->condition->game,
                                   (ChfStageSpan){point->stage, point->round, point->learner});
            series->headings[filled] = g_strjoin("\n", stage, condition, NULL);
            chf_series_set_mean(series, filled++, (double)point->games,
                                self->recipe->share ? chf_estimate_within(mean, 0, 1) : mean, 0);
        }
    }
    series->n = filled;
    chf_draft_count(self, cell, curves->n_policies);
}

static void say_method(ChfDraft *self) {
    gboolean is_finished = TRUE;
    gboolean has_gaps = FALSE;
    for (guint place = 0; place < self->n_shown; place++) {
        const ChfPolicyCurves *curves = curves_of(self, self->shown[place]);
        const ChfSeries *series = self->plot->series->pdata[place];
        is_finished &= curves->is_finished;
        for (gsize i = 0; i < series->n; i++) {
            has_gaps |= series->counts[i] < curves->n_policies;
        }
    }
    chf_draft_say(self, chf_basis_most(self->basis) <= 1 ? _("One policy gives no band.")
                        : has_gaps ? _("Means with 95%% t bands across the policies that have a "
                                       "value there.")
                                   : _("Means with 95%% t bands across policies."));
    if (!is_finished) {
        chf_draft_say(self, _("Training is unfinished: a line goes as far as all its policies."));
    }
}

void chf_draft_training(ChfDraft *self) {
    ChfAxis *axis = &self->plot->x;
    axis->low = axis->high = 0;
    axis->whole = TRUE;
    for (guint place = 0; place < self->n_shown; place++) {
        guint cell = self->shown[place];
        add_line(self, cell);
        axis->high = fmax(axis->high, (double)curves_of(self, cell)->planned_games);
    }
    gulong most = (gulong)chf_basis_most(self->basis);
    self->unit = self->is_lone ? ngettext("policy", "policies", most)
                               : ngettext("policy per condition", "policies per condition", most);
    chf_basis_count_policies(self->basis);
    say_method(self);
    chf_draft_mark_stages(self);
    if (self->recipe->x == CHF_TRAINING_GAIN) {
        ChfReference *zero = chf_plot_add_reference(self->plot, _("No gain"), 2);
        zero->x[0] = zero->y[0] = zero->y[1] = 0;
        zero->x[1] = axis->high;
        zero->is_quiet = TRUE;
    }
    chf_draft_fit_bands(self);
}
