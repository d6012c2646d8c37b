/* The share of runs that have ended, over time. */
#include "charts/chf-recipe-private.h"

#include <glib/gi18n.h>

/* Finer stairs could not be seen. */
#define MOST_STAIRS 500

/* How far before the first ending the chart begins. */
#define LEAD_IN 0.7

static GArray *durations_of(const ChfDraft *self, guint cell) {
    guint metric = chf_metric_find(self->results->design->game, self->recipe->metric);
    const ChfMetricData *data = self->results->cells[cell].metrics[metric];
    return data != NULL ? chf_metric_data_durations(data) : NULL;
}

static double find_start(const ChfDraft *self) {
    double first = INFINITY;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const GArray *durations = durations_of(self, cell);
        for (guint i = 0; durations != NULL && i < durations->len; i++) {
            first = fmin(first, g_array_index(durations, ChfDuration, i).time);
        }
    }
    return fmax(1, floor(LEAD_IN * first));
}

static void append_stair(GArray *corners, ChfEnded stair, gboolean follows_last) {
    ChfEnded level = g_array_index(corners, ChfEnded, corners->len - 1);
    /* Times are whole numbers, so the old share holds until one before. */
    if (follows_last && level.time < stair.time - 1) {
        level.time = stair.time - 1;
        g_array_append_val(corners, level);
    }
    g_array_append_val(corners, stair);
}

/* ChfEnded, from `start` to the longest run's last step. */
static GArray *trace_stairs(GArray *durations, double start) {
    g_autoptr(GArray) stairs = chf_estimate_ended((gpointer)durations->data, durations->len);
    const ChfDuration *longest = &g_array_index(durations, ChfDuration, durations->len - 1);
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(ChfEnded));
    ChfEnded none = {start, chf_estimate_none_of(durations->len), longest->replication};
    /* A band for each wait before a first ending would only smear the foot of the chart. */
    none.share.high = stairs->len > 0 ? NAN : none.share.high;
    g_array_append_val(corners, none);
    guint last = G_MAXUINT;
    for (guint i = 0; i < stairs->len; i++) {
        const ChfEnded *stair = &g_array_index(stairs, ChfEnded, i);
        double rise = stair->share.estimate -
                      g_array_index(corners, ChfEnded, corners->len - 1).share.estimate;
        if (i == 0 || i + 1 == stairs->len || rise * MOST_STAIRS >= 1 - CHF_NEGLIGIBLE) {
            append_stair(corners, *stair, i == last + 1);
            last = i;
        }
    }
    ChfEnded level = g_array_index(corners, ChfEnded, corners->len - 1);
    if (level.time < longest->time) {
        g_array_append_vals(corners, &(ChfEnded){longest->time, level.share, longest->replication},
                            1);
    }
    if (stairs->len > 0 && g_array_index(stairs, ChfEnded, 0).time <= start) {
        g_array_remove_index(corners, 0);
    }
    return corners;
}

void chf_draft_ended(ChfDraft *self) {
    ChfMeasure measure = {chf_metric_find(self->results->design->game, self->recipe->metric)};
    double start = find_start(self);
    gint64 censored = 0;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        GArray *durations = durations_of(self, cell);
        if (durations == NULL || !chf_draft_shows(self, cell)) {
            continue;
        }
        g_autoptr(GArray) corners = durations->len > 0 ? trace_stairs(durations, start) : NULL;
        ChfSeries *series =
            chf_draft_add_series(self, cell, CHF_MARK_LINE, corners != NULL ? corners->len : 0);
        for (guint i = 0; corners != NULL && i < corners->len; i++) {
            const ChfEnded *corner = &g_array_index(corners, ChfEnded, i);
            chf_series_set_estimate(series, i, corner->time, corner->share, corner->replication);
        }
        chf_draft_count(self, cell, durations->len);
        censored += chf_results_read(self->results, cell, &measure).censored;
    }
    self->plot->x.logarithmic = TRUE;
    chf_axis_span_shares(&self->plot->y, CHF_SHARE_MARGIN / 2);
    chf_draft_say(self, _("Kaplan-Meier estimates with 95%% bands."));
    if (censored > 0) {
        chf_draft_say(self,
                      ngettext("%ld run counts until it was cut off.",
                               "%ld runs count until they were cut off.", (gulong)censored),
                      (long)censored);
    }
}
