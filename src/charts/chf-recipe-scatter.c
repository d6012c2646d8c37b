/* Scatters. Where runs coincide or weigh differently, a point cannot stand for a run, so those at
 * one place become a bubble. */
#include "charts/chf-numerals.h"
#include "charts/chf-recipe-private.h"

#include <glib/gi18n.h>

#define MOST_COLUMNS 400 /* distinct values of an x that is not continuous */
#define MOST_BUBBLES 3000
#define MOST_EXACT_BUBBLES_EACH 150
#define COARSEST_GRID 8
#define FINEST_GRID 80

typedef struct {
    double low_x, high_x, low_y, high_y;
    GArray *columns; /* the distinct x in order, up to one more than MOST_COLUMNS */
    gsize points, repeats;
    gboolean weighted;
} Survey;

static void note_column(GArray *columns, double x) {
    guint low = 0;
    guint high = columns->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(columns, double, middle) < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == columns->len || g_array_index(columns, double, low) != x) {
        g_array_insert_val(columns, low, x);
    }
}

static Survey survey_points(const ChfDraft *self) {
    Survey survey = {INFINITY, -INFINITY, INFINITY, -INFINITY,
                     g_array_new(FALSE, FALSE, sizeof(double))};
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfPoints *points = chf_draft_points(self, cell);
        g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(double));
        for (guint i = 0; i < points->n; i++) {
            survey.low_x = MIN(survey.low_x, points->x[i]);
            survey.high_x = MAX(survey.high_x, points->x[i]);
            survey.low_y = MIN(survey.low_y, points->y[i]);
            survey.high_y = MAX(survey.high_y, points->y[i]);
            if (survey.columns->len <= MOST_COLUMNS && own->len <= MOST_COLUMNS) {
                note_column(own, points->x[i]);
            }
        }
        for (guint i = 0; i < own->len && survey.columns->len <= MOST_COLUMNS; i++) {
            note_column(survey.columns, g_array_index(own, double, i));
        }
        survey.points += points->n;
        survey.repeats += points->n - own->len;
        survey.weighted |= chf_draft_sampling(self, cell)->strata != NULL;
    }
    return survey;
}

/* Values within a step are merged; with a step of 0, only equal ones are. */
typedef struct {
    double x, y;
} Grid;

typedef struct {
    Grid place;
    double share, x, y;
    guint32 count, first;
    ChfBounds xs, ys;
} Bubble;

static guint hash_place(gconstpointer place) {
    guint64 bits[2];
    memcpy(bits, place, sizeof bits);
    return (guint)(chf_stream_branch(bits[0], (gint64)bits[1]) >> 32);
}

static gboolean places_equal(gconstpointer a, gconstpointer b) {
    return ((const Grid *)a)->x == ((const Grid *)b)->x &&
           ((const Grid *)a)->y == ((const Grid *)b)->y;
}

/* Adding 0 makes one of the two zeros. */
static double snap(double value, double step) {
    return (step > 0 ? round(value / step) : value) + 0.0;
}

/* Bubble, in the order of their first runs; NULL if there would be more than `most`. */
static GPtrArray *gather(const ChfDraft *self, guint cell, Grid grid, guint most) {
    const ChfPoints *points = chf_draft_points(self, cell);
    double weights[CHF_MAX_STRATA];
    chf_draft_weigh_points(self, cell, weights);
    g_autoptr(GPtrArray) bubbles = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_place = g_hash_table_new(hash_place, places_equal);
    for (guint i = 0; i < points->n; i++) {
        Grid place = {snap(points->x[i], grid.x), snap(points->y[i], grid.y)};
        Bubble *bubble = g_hash_table_lookup(by_place, &place);
        if (bubble == NULL) {
            if (bubbles->len == most) {
                return NULL;
            }
            bubble = g_new(Bubble, 1);
            *bubble = (Bubble){place,
                               0,
                               points->x[i],
                               points->y[i],
                               0,
                               points->replications[i],
                               CHF_NO_BOUNDS,
                               CHF_NO_BOUNDS};
            g_ptr_array_add(bubbles, bubble);
            g_hash_table_add(by_place, bubble);
        }
        double weight = weights[points->strata[i]];
        bubble->count++;
        chf_bounds_include(&bubble->xs, points->x[i]);
        chf_bounds_include(&bubble->ys, points->y[i]);
        bubble->share += weight;
        bubble->x += (points->x[i] - bubble->x) * weight / bubble->share;
        bubble->y += (points->y[i] - bubble->y) * weight / bubble->share;
    }
    return g_steal_pointer(&bubbles);
}

/* FALSE if a condition has more than `most`. */
static gboolean add_bubbles(ChfDraft *self, Grid grid, guint most) {
    g_ptr_array_set_size(self->plot->series, 0);
    for (guint place = 0; place < self->n_shown; place++) {
        guint cell = self->shown[place];
        g_autoptr(GPtrArray) bubbles = gather(self, cell, grid, most);
        if (bubbles == NULL) {
            return FALSE;
        }
        ChfSeries *series = chf_draft_add_series(self, cell, CHF_MARK_BUBBLES, bubbles->len);
        series->shares = g_new(double, series->n);
        series->ids = g_new(guint32, series->n);
        series->counts = g_new(guint32, series->n);
        for (guint i = 0; i < bubbles->len; i++) {
            const Bubble *bubble = bubbles->pdata[i];
            series->x[i] = bubble->x;
            series->y[i] = bubble->y;
            series->shares[i] = bubble->share;
            series->ids[i] = bubble->first;
            series->counts[i] = bubble->count;
            chf_draft_require_range(self, series, i, self->recipe->x, bubble->xs);
            chf_draft_require_range(self, series, i, self->recipe->y, bubble->ys);
        }
    }
    return TRUE;
}

static void draft_bubbles(ChfDraft *self, const Survey *survey, gboolean in_columns) {
    guint each = MOST_BUBBLES / self->n_cells;
    chf_draft_say(self, "%s",
                  self->n_cells > 1 ? _("Areas are shares of a condition’s runs.")
                                    : _("Areas are shares of the runs."));
    if (!add_bubbles(self, (Grid){0}, CLAMP(each, 2 * COARSEST_GRID, MOST_EXACT_BUBBLES_EACH))) {
        double lines = in_columns ? (double)each / survey->columns->len : sqrt(each);
        lines = CLAMP(lines, COARSEST_GRID, FINEST_GRID);
        add_bubbles(self,
                    (Grid){in_columns ? 0 : (survey->high_x - survey->low_x) / lines,
                           (survey->high_y - survey->low_y) / lines},
                    G_MAXUINT);
        chf_draft_say(self, _("Nearby runs are merged."));
    }
}

static void add_points(ChfDraft *self, guint cell) {
    const ChfPoints *points = chf_draft_points(self, cell);
    ChfSeries *series = chf_draft_add_series(self, cell, CHF_MARK_POINTS, points->n);
    chf_series_copy_points(series, points);
}

char *chf_slope_describe(const ChfEstimate *slope, const char *kind) {
    double size = fmax(fabs(slope->estimate), slope->high - slope->low);
    int last_digit = chf_numerals_magnitude(fmin(size / 100, (slope->high - slope->low) / 2));
    last_digit = size > 0 ? MIN(last_digit, 0) : 0;
    g_autofree char *value = chf_numerals_format(slope->estimate, last_digit, 0, FALSE);
    if (isnan(slope->low)) {
        return g_strdup_printf("%s (%s)", value, _(slope->note));
    }
    g_autofree char *low = chf_numerals_format(slope->low, last_digit, 0, FALSE);
    g_autofree char *high = chf_numerals_format(slope->high, last_digit, 0, FALSE);
    /* Translators: a slope, the kind of its interval or nothing, and the interval's ends. */
    return g_strdup_printf(_("%s (%s%s to %s)"), value, kind, low, high);
}

static void add_fits(ChfDraft *self) {
    const char *last = NULL;
    for (guint place = 0; place < self->n_shown; place++) {
        guint cell = self->shown[place];
        ChfLine line = chf_points_fit(chf_draft_points(self, cell), chf_draft_sampling(self, cell));
        line.slope = chf_policy_sums_widen(chf_draft_data(self, cell)->by_policy, 0,
                                           chf_draft_sampling(self, cell), line.slope);
        ChfFit *fit = &((ChfSeries *)self->plot->series->pdata[place])->fit;
        if (isfinite(line.slope.estimate)) {
            g_autofree char *name = chf_estimate_name_interval(&line.slope);
            g_autofree char *kind =
                name != NULL ? g_strconcat(name, line.slope.policies > 1 ? ", " : " ", NULL) : NULL;
            g_autofree char *slope = chf_slope_describe(&line.slope, kind);
            *fit = (ChfFit){g_strdup_printf(_("Slope %s"), slope), {line.low_x, line.high_x}};
            for (int end = 0; end < 2; end++) {
                fit->y[end] = line.mean_y + line.slope.estimate * (fit->x[end] - line.mean_x);
            }
            last = fit->text;
        }
    }
    if (last != NULL && self->n_cells == 1) {
        chf_draft_say(self, _("%s, by least squares."), last);
    } else if (last != NULL) {
        chf_draft_say(self, _("Lines are least-squares fits."));
    }
}

void chf_draft_scatter(ChfDraft *self) {
    Survey survey = survey_points(self);
    g_autoptr(GArray) columns = survey.columns;
    gboolean few = columns->len <= MOST_COLUMNS;
    gboolean repeats = few && 4 * survey.repeats >= survey.points;
    if (survey.points > 0 && (repeats || survey.weighted)) {
        draft_bubbles(self, &survey, few);
    } else {
        for (guint place = 0; place < self->n_shown; place++) {
            add_points(self, self->shown[place]);
        }
    }
    for (guint place = 0; place < self->n_shown; place++) {
        chf_draft_count(self, self->shown[place], chf_draft_points(self, self->shown[place])->n);
    }
    if (self->recipe->fitted) {
        add_fits(self);
        /* A narrow range far from 0 would make a slight slope look steep. */
        self->plot->y.low = survey.points > 0 && survey.low_y > 0 ? 0 : NAN;
    }
    chf_draft_theories(self);
    chf_draft_fit_shares(self);
}
