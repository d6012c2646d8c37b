/* The names that win, beside those that agents choose alone. */
#include "analysis/chf-families.h"
#include "charts/chf-recipe-private.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

#define MOST_NAMES 6
#define FEWEST_NAMES 2
#define MOST_BARS 32 /* of names, unless that leaves too few */

#define NONE G_MAXUINT

/* The conditions whose bars stand together. Either may be NONE. */
typedef struct {
    guint played, control;
} Pair;

static gboolean is_control(const ChfDraft *self, guint cell) {
    return self->recipe->is_control != NULL &&
           self->recipe->is_control(chf_draft_condition(self, cell));
}

/* Each family must be a condition and its control. */
static gboolean makes_pairs(const ChfDraft *self, const char *factor) {
    g_autoptr(GPtrArray) families = chf_families_new(self->results->design, factor, NULL);
    gboolean paired = TRUE;
    for (guint i = 0; i < families->len && paired; i++) {
        const GArray *family = families->pdata[i];
        paired = family->len == 2 && is_control(self, g_array_index(family, guint, 0)) !=
                                         is_control(self, g_array_index(family, guint, 1));
    }
    return paired;
}

/* So the other conditions have the colours that they have in charts without controls. */
static int compare_controls_last(gconstpointer a, gconstpointer b) {
    return (((const Pair *)a)->played == NONE) - (((const Pair *)b)->played == NONE);
}

static GArray *list_pairs(ChfDraft *self) {
    const char *factor = NULL;
    for (guint i = 0; i < self->factors->len && factor == NULL; i++) {
        const char *each = self->factors->pdata[i];
        factor = each != self->how->experiment && makes_pairs(self, each) ? each : NULL;
    }
    g_ptr_array_remove(self->factors, (gpointer)factor);
    self->along = factor;
    g_autoptr(GPtrArray) families = chf_families_new(self->results->design, factor, NULL);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < families->len; i++) {
        const GArray *family = families->pdata[i];
        Pair pair = {NONE, NONE};
        for (guint j = 0; j < family->len; j++) {
            guint cell = g_array_index(family, guint, j);
            if (chf_draft_shows(self, cell)) {
                *(is_control(self, cell) ? &pair.control : &pair.played) = cell;
                chf_draft_count(self, cell, chf_draft_data(self, cell)->runs);
            }
        }
        pair.control = self->recipe->is_control == NULL ? pair.played : pair.control;
        if (pair.played != NONE || pair.control != NONE) {
            g_array_append_val(pairs, pair);
        }
    }
    g_array_sort(pairs, compare_controls_last);
    return pairs;
}

static GPtrArray *choose_names(const ChfDraft *self, guint n_series) {
    g_autofree const ChfWinners **all = g_new(const ChfWinners *, self->n_cells);
    for (guint cell = 0; cell < self->n_cells; cell++) {
        all[cell] = chf_draft_data(self, cell)->winners;
    }
    GPtrArray *names = chf_winners_rank(all, self->n_cells);
    guint most = CLAMP(MOST_BARS / n_series, FEWEST_NAMES, MOST_NAMES);
    /* A lone name takes no more room than "other" would. */
    if (names->len > most + 1) {
        g_ptr_array_set_size(names, (int)most);
    }
    return names;
}

/* It has a bar for each name, then "other" and "no winner". */
static ChfSeries *add_bars(ChfDraft *self, guint cell, gboolean alone, const GPtrArray *names) {
    if (cell == NONE) {
        return chf_plot_add_series(self->plot, CHF_MARK_BARS, NULL, 0);
    }
    const ChfWinners *winners = chf_draft_data(self, cell)->winners;
    g_autoptr(GArray) readings =
        (alone ? chf_winners_read_choices : chf_winners_read_wins)(winners, names);
    g_autofree char *label = chf_draft_label(self, cell);
    ChfSeries *series = chf_plot_add_series(self->plot, CHF_MARK_BARS, label, readings->len);
    series->condition = cell;
    series->pattern = CHF_OWN_PATTERN;
    series->measure = g_strdup(alone ? _("Agents who choose it alone") : _("Runs won"));
    series->headings = g_new0(char *, readings->len + 1);
    for (guint i = 0; i < readings->len; i++) {
        const ChfReading *reading = &g_array_index(readings, ChfReading, i);
        chf_series_set_estimate(series, i, i, reading->estimate, reading->example);
        if (!alone && i < names->len) {
            chf_series_require_text(series, i,
                                    self->results->design->game->columns[self->recipe->y].key,
                                    names->pdata[i]);
        }
        series->headings[i] = chf_condition_describe(chf_draft_condition(self, cell), "\n");
    }
    return series;
}

/* Moves the bars at `from` to `to`; or, if they are all empty, takes them away and returns FALSE.
 */
static gboolean keep_if_filled(ChfPlot *plot, guint from, guint to) {
    gboolean filled = FALSE;
    for (guint i = 0; i < plot->series->len; i++) {
        const ChfSeries *series = plot->series->pdata[i];
        filled |= series->n > 0 && series->y[from] > 0;
    }
    for (guint i = 0; i < plot->series->len; i++) {
        ChfSeries *series = plot->series->pdata[i];
        if (series->n > 0) {
            series->x[from] = filled ? (double)to : NAN;
        }
    }
    return filled;
}

static void name_bars(ChfPlot *plot, const GPtrArray *names) {
    const char *rest[] = {_("(other)"), _("(no winner)")};
    GStrv categories = g_new0(char *, names->len + G_N_ELEMENTS(rest) + 1);
    guint count = 0;
    for (; count < names->len; count++) {
        categories[count] = g_strdup(names->pdata[count]);
    }
    for (guint i = 0; i < G_N_ELEMENTS(rest); i++) {
        if (keep_if_filled(plot, names->len + i, count)) {
            categories[count++] = g_strdup(rest[i]);
        }
    }
    chf_plot_group_bars(plot, categories);
}

/* The legend names the two bars of a lone pair, and else each pair once. */
static void label_pair(ChfSeries *won, ChfSeries *alone, gboolean lone) {
    if (lone) {
        g_free(won->label);
        g_free(alone->label);
        won->label = g_strdup(won->measure);
        alone->label = g_strdup(alone->measure);
    } else if (won->label != NULL) {
        g_clear_pointer(&alone->label, g_free);
    }
}

void chf_draft_winners(ChfDraft *self) {
    ChfPlot *plot = self->plot;
    g_autoptr(GArray) pairs = list_pairs(self);
    /* In every facet or in none, as they share a legend. */
    for (guint cell = 0; cell < self->n_cells; cell++) {
        plot->paired |= chf_draft_data(self, cell)->winners != NULL &&
                        (self->recipe->is_control == NULL || is_control(self, cell));
    }
    gboolean lone = pairs->len == 1 && !self->is_faceted && self->how->colour == NULL;
    g_autoptr(GPtrArray) names = choose_names(self, MAX(pairs->len, 1) * (plot->paired ? 2 : 1));
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        ChfSeries *won = add_bars(self, pair->played, FALSE, names);
        if (plot->paired) {
            label_pair(won, add_bars(self, pair->control, TRUE, names), lone);
        }
    }
    name_bars(plot, names);
    chf_axis_span_shares(&plot->y, 0);
    g_free(plot->y.label);
    plot->y.label = g_strdup(plot->paired ? _("Share") : _("Runs won"));
    if (plot->paired && lone) {
        g_ptr_array_set_size(self->factors, 0);
    } else if (plot->paired) {
        chf_draft_say(
            self, _("Filled bars are runs won; hollow ones, agents who choose the name alone."));
    }
    chf_draft_say(self, _("Whiskers are 95%% intervals across runs."));
    if (!plot->paired && self->recipe->no_control != NULL) {
        chf_draft_say(self, "%s", _(self->recipe->no_control));
    }
}
