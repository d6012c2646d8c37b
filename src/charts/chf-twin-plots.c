#include "charts/chf-twin-plots.h"

#include "analysis/chf-twin-text.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

static void add_curve(ChfPlot *plot, const char *label, const ChfRunSample *sample) {
    g_autoptr(GArray) points = chf_run_sample_curve(sample);
    ChfSeries *series = chf_plot_add_series(plot, CHF_MARK_LINE, label, points->len);
    for (guint i = 0; i < points->len; i++) {
        const ChfCurvePoint *point = &g_array_index(points, ChfCurvePoint, i);
        chf_series_set_estimate(series, i, point->step, point->mean, 0);
    }
}

ChfPlot *chf_twin_curves_plot(const ChfTwinTrial *trial) {
    const ChfCondition *condition = trial->condition;
    g_autofree char *where = chf_condition_describe(condition, ", ");
    ChfPlot *plot = chf_plot_new();
    plot->title = g_strdup(_("The twin against the real runs"));
    plot->x = (ChfAxis){g_strdup(_("Step")), NAN, NAN, .logarithmic = TRUE};
    plot->y = (ChfAxis){g_strdup(_(condition->game->twinning->curve_label)), 0, 1, .percent = TRUE};
    add_curve(plot, _("Real"), &trial->real);
    add_curve(plot, _("Twin"), &trial->twin);
    plot->note = g_strdup_printf(
        _("N = %u (%s); n = %u real runs, and %u of a twin that was fitted to them. Means with "
          "95%% t intervals; a converged run is carried forward, and a curve stops where runs were "
          "cut off."),
        condition->n_agents, where, trial->real.durations->len, trial->twin.durations->len);
    return plot;
}

/* `places` follow their rate's total. Returns how many they are. */
static guint add_rate(ChfPlot *plot, const char *label, const ChfRate *places, guint most) {
    guint n = 0;
    while (n < most && !isnan(places[n].at)) {
        n++;
    }
    g_autofree char *real_label = g_strdup_printf(_("%s, real"), label);
    g_autofree char *twin_label = g_strdup_printf(_("%s, twin"), label);
    ChfSeries *real = chf_plot_add_series(plot, CHF_MARK_ESTIMATES, real_label, n);
    ChfSeries *twin = chf_plot_add_series(plot, CHF_MARK_LINE, twin_label, n);
    for (guint i = 0; i < n; i++) {
        chf_series_set_estimate(real, i, places[i].at, places[i].observed, 0);
        twin->x[i] = places[i].at;
        twin->y[i] = places[i].fitted;
    }
    return n;
}

ChfPlot *chf_twin_rates_plot(const ChfFittedTwin *twin, const ChfFitCheck *fit) {
    const ChfTwinning *twinning = twin->condition->game->twinning;
    g_autofree char *temperature = chf_fit_check_title(fit);
    ChfPlot *plot = chf_plot_new();
    plot->title = g_strdup(_("Measured and fitted rates"));
    plot->x = (ChfAxis){g_strdup(_(twinning->rate_axis)), NAN, NAN, .whole = TRUE};
    plot->y = (ChfAxis){g_strdup(_("Share of decisions")), 0, 1, .percent = TRUE};
    for (guint i = 0; i < fit->rates->len; i++) {
        const ChfRate *total = &g_array_index(fit->rates, ChfRate, i);
        i += add_rate(plot, _(twinning->rates[total->rate].label), total + 1,
                      fit->rates->len - i - 1);
    }
    plot->note =
        g_strdup_printf(_("Twin of %s. %s; n = %ld decisions in %u runs. Whiskers are 95%% "
                          "intervals, over decisions or over runs, whichever is wider."),
                        twin->name, temperature, (long)chf_decisions_count(fit->decisions),
                        chf_decisions_count_runs(fit->decisions));
    return plot;
}
