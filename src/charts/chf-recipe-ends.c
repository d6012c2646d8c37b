/* How runs ended: bars with whiskers for a few conditions, and a row for each of many. */
#include "charts/chf-recipe-private.h"
#include "core/chf-importer.h"

#include <glib/gi18n.h>

#define MOST_AS_BARS 4

/* The invalid end is the game's first, and the chart's last. */
static int end_at(guint place, guint n_ends) {
    return (int)((place + 1) % n_ends);
}

static void add_bars(ChfDraft *self, GStrv names) {
    guint n_ends = g_strv_length(names);
    chf_plot_group_bars(self->plot, names);
    for (guint i = 0; i < self->n_shown; i++) {
        const ChfEndings *endings = chf_draft_data(self, self->shown[i])->endings;
        ChfSeries *series = chf_draft_add_series(self, self->shown[i], CHF_MARK_BARS, n_ends);
        for (guint place = 0; place < n_ends; place++) {
            int end = end_at(place, n_ends);
            ChfEstimate share = chf_endings_share(endings, end);
            chf_interval_set_add(&self->intervals, &share);
            chf_series_set_estimate(series, place, place, share, chf_endings_example(endings, end));
            chf_draft_require_end(self, series, place, end);
        }
    }
    self->plot->y.label = g_strdup(_("Share of runs"));
    chf_axis_span_shares(&self->plot->y, 0);
    chf_draft_say_score_intervals(self);
}

static void add_stack(ChfDraft *self, const char *name, int end, double *starts) {
    ChfSeries *series = chf_plot_add_series(self->plot, CHF_MARK_STACK, name, self->n_shown);
    series->tone = end == CHF_END_INVALID ? CHF_TONE_GREY : CHF_TONE_OWN;
    series->conditions = g_memdup2(self->shown, series->n * sizeof(guint));
    series->x_low = g_new(double, series->n);
    series->x_high = g_new(double, series->n);
    for (guint row = 0; row < series->n; row++) {
        const ChfEndings *endings = chf_draft_data(self, self->shown[row])->endings;
        ChfEstimate share = chf_endings_share(endings, end);
        chf_series_set_estimate(series, row, share.estimate,
                                (ChfEstimate){share.n, row, starts[row], NAN},
                                chf_endings_example(endings, end));
        chf_draft_require_end(self, series, row, end);
        series->x_low[row] = share.low;
        series->x_high[row] = share.high;
        starts[row] += share.estimate;
    }
}

static void add_stacks(ChfDraft *self, char **names) {
    ChfPlot *plot = self->plot;
    self->has_own_colours = TRUE;
    g_autofree double *starts = g_new0(double, self->n_shown);
    for (guint place = 0; names[place] != NULL; place++) {
        add_stack(self, names[place], end_at(place, g_strv_length(names)), starts);
    }
    plot->y.categories = g_new0(char *, self->n_shown + 1);
    for (guint row = 0; row < self->n_shown; row++) {
        char *label = chf_draft_label(self, self->shown[row]);
        plot->y.categories[row] = label != NULL ? label : g_strdup("");
    }
    plot->y.label = chf_draft_legend_title(self);
    g_ptr_array_set_size(self->factors, 0);
    plot->x.label = g_strdup(_("Share of runs"));
    chf_axis_span_shares(&plot->x, 0);
}

void chf_draft_ends(ChfDraft *self) {
    const ChfChoice *ends = self->results->design->game->ends;
    guint n_ends = chf_game_count_ends(self->results->design->game, FALSE);
    g_auto(GStrv) names = g_new0(char *, n_ends + 1);
    for (guint place = 0; place < n_ends; place++) {
        names[place] = g_strdup(_(ends[end_at(place, n_ends)].label));
    }
    g_clear_pointer(&self->plot->x.label, g_free);
    g_clear_pointer(&self->plot->y.label, g_free);
    gint64 invalid = 0;
    for (guint i = 0; i < self->n_shown; i++) {
        chf_draft_count(self, self->shown[i], self->results->cells[self->shown[i]].runs);
        invalid += self->results->cells[self->shown[i]].invalid;
    }
    if (invalid > 0) {
        chf_draft_say(self, _("Invalid runs count here, unlike in the summary."));
    }
    if (self->most_together <= MOST_AS_BARS || self->how->colour != NULL) {
        add_bars(self, g_steal_pointer(&names));
    } else {
        add_stacks(self, names);
    }
}
