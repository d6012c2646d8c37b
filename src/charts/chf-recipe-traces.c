/* Clouds and courses. A lone condition's tracks have a colour each. With several, colours are the
 * conditions', and dashes and markers tell the tracks apart. */
#include "charts/chf-recipe-private.h"

#include <glib/gi18n.h>

#define MOST_MARKED_STEPS 30

/* A band of fewer runs may be any width, and is left to run off the chart. */
#define LEAST_RUNS_TO_FIT_BAND 8

static const ChfTraces *traces_at(const ChfDraft *self, guint place) {
    return chf_draft_data(self, self->shown[place])->traces;
}

static gboolean is_in_use(const ChfDraft *self, guint track) {
    gboolean any = FALSE;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfTraces *traces = chf_draft_data(self, cell)->traces;
        any |= traces != NULL &&
               (traces->tracks[track].points.n > 0 || traces->tracks[track].examples->len > 0);
    }
    return any;
}

/* The tracks (guint) that have points in any condition, and are references or are not. */
static GArray *list_tracks(const ChfDraft *self, gboolean references) {
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; self->recipe->tracks[i].label != NULL; i++) {
        if ((self->recipe->tracks[i].style == CHF_TRACK_REFERENCE) == references &&
            is_in_use(self, i)) {
            g_array_append_val(tracks, i);
        }
    }
    return tracks;
}

static void fill_course(ChfDraft *self, ChfSeries *series, const ChfTraces *traces, guint track) {
    const ChfTrackData *data = &traces->tracks[track];
    gboolean within_shares = traces->recipe->share && data->low >= 0 && data->high <= 1;
    gsize filled = 0;
    for (guint x = 0; x < data->examples->len; x++) {
        ChfEstimate mean = chf_traces_mean(traces, track, x);
        chf_interval_set_add(&self->intervals, &mean);
        if (!isnan(mean.estimate)) {
            chf_series_set_mean(series, filled++, x,
                                within_shares ? chf_estimate_within(mean, 0, 1) : mean,
                                g_array_index(data->examples, guint32, x));
        }
    }
    series->n = filled;
}

static ChfSeries *add_track(ChfDraft *self, guint place, guint track) {
    const ChfTraces *traces = traces_at(self, place);
    const ChfTrackData *data = &traces->tracks[track];
    gboolean is_course = self->recipe->kind == CHF_CHART_COURSE;
    ChfSeries *series =
        chf_draft_add_series(self, self->shown[place], is_course ? CHF_MARK_LINE : CHF_MARK_POINTS,
                             is_course ? data->examples->len : data->points.n);
    if (is_course) {
        fill_course(self, series, traces, track);
    } else {
        chf_series_copy_points(series, &data->points);
    }
    g_autofree char *condition = chf_draft_heading(self, self->shown[place]);
    series->heading = g_strjoin("\n", _(self->recipe->tracks[track].label), condition, NULL);
    return series;
}

static ChfTrackStyle style_of(const ChfDraft *self, guint track) {
    guint longest = 0;
    for (guint cell = 0; cell < self->n_cells; cell++) {
        const ChfTraces *traces = chf_draft_data(self, cell)->traces;
        longest = MAX(longest, traces != NULL ? traces->tracks[track].examples->len : 0);
    }
    return self->recipe->kind == CHF_CHART_CLOUD ? CHF_TRACK_POINTS
           : self->recipe->tracks[track].style == CHF_TRACK_LINE || longest > MOST_MARKED_STEPS
               ? CHF_TRACK_LINE
               : CHF_TRACK_PATH;
}

static guint count_own_tracks(const ChfChartRecipe *recipe) {
    guint count = 0;
    for (const ChfTrack *track = recipe->tracks; track->label != NULL; track++) {
        count += track->style != CHF_TRACK_REFERENCE;
    }
    return count;
}

static void add_tracks(ChfDraft *self) {
    g_autoptr(GArray) tracks = list_tracks(self, FALSE);
    gboolean named = count_own_tracks(self->recipe) > 1;
    gboolean by_track = self->is_lone && named;
    self->has_own_colours = by_track;
    self->has_own_patterns = named;
    for (guint i = 0; i < tracks->len; i++) {
        guint track = g_array_index(tracks, guint, i);
        const char *label = _(self->recipe->tracks[track].label);
        ChfTrackStyle style = style_of(self, track);
        for (guint place = 0; place < self->n_shown; place++) {
            ChfSeries *series = add_track(self, place, track);
            series->has_markers = style == CHF_TRACK_PATH;
            series->colour = by_track ? i : place;
            series->pattern = named ? i : self->recipe->theories != NULL ? 0 : CHF_OWN_PATTERN;
            if (by_track || i > 0) {
                g_free(series->label);
                series->label = by_track ? g_strdup(label) : NULL;
            }
        }
        if (!by_track && named) {
            chf_plot_add_key(self->plot, label, style, i);
        }
    }
    if (by_track) {
        g_ptr_array_set_size(self->factors, 0);
    }
    self->patterns_taken += self->recipe->kind == CHF_CHART_COURSE ? MAX(tracks->len, 1) - 1 : 0;
}

static ChfReference *add_level(ChfDraft *self, const char *label, double level) {
    ChfBounds span = chf_plot_bounds_x(self->plot);
    span = span.low <= span.high ? span : (ChfBounds){1, 1}; /* no run may have made a move */
    ChfReference *reference = chf_plot_add_reference(self->plot, label, 2);
    reference->x[0] = span.low - 0.3;
    reference->x[1] = span.high + 0.3;
    reference->y[0] = reference->y[1] = level;
    return reference;
}

void chf_draft_add_named_level(ChfDraft *self, const char *name, double level) {
    ChfReference *reference = add_level(self, name, level);
    reference->name = g_strdup(name);
    reference->is_quiet = TRUE;
}

/* A level runs right across, so that conditions whose runs differ in length still share it. */
static void add_course_reference(ChfDraft *self, const ChfTraces *traces, guint track) {
    const char *label = _(self->recipe->tracks[track].label);
    guint length = traces->tracks[track].examples->len;
    ChfReference *reference = chf_plot_add_reference(self->plot, label, length);
    ChfBounds span = CHF_NO_BOUNDS;
    reference->n = 0;
    for (guint x = 0; x < length; x++) {
        double mean = chf_traces_mean(traces, track, x).estimate;
        reference->x[reference->n] = x;
        reference->y[reference->n] = mean;
        reference->n += !isnan(mean);
        chf_bounds_include(&span, mean);
    }
    if (reference->n > 0 && span.high - span.low <= CHF_NEGLIGIBLE * fmax(1, fabs(span.low))) {
        g_ptr_array_remove(self->plot->references, reference);
        add_level(self, label, span.low);
    }
}

static void add_references(ChfDraft *self, guint track) {
    GPtrArray *references = self->plot->references;
    const char *label = _(self->recipe->tracks[track].label);
    guint first = references->len;
    for (guint place = 0; place < self->n_shown; place++) {
        const ChfTraces *traces = traces_at(self, place);
        if (self->recipe->kind == CHF_CHART_COURSE) {
            add_course_reference(self, traces, track);
        } else {
            chf_plot_add_reference_through(self->plot, label, &traces->tracks[track].points);
        }
        chf_draft_share_reference(self, first, place);
    }
    chf_draft_settle_references(self, first);
    gboolean several = references->len > first + 1;
    guint pattern = several ? chf_draft_next_pattern(self) : 0;
    self->patterns_taken += self->is_faceted && !several;
    for (guint i = first; i < references->len; i++) {
        ChfReference *reference = references->pdata[i];
        reference->is_quiet = TRUE;
        reference->pattern = pattern;
        reference->name = several ? NULL : g_strdup(label);
    }
    if (several) {
        chf_plot_add_key(self->plot, label, CHF_TRACK_REFERENCE, pattern);
    }
}

static void say_what_is_traced(ChfDraft *self) {
    gboolean thinned = FALSE;
    gboolean cut = FALSE;
    gulong damaged = 0;
    for (guint place = 0; place < self->n_shown; place++) {
        const ChfCell *cell = &self->results->cells[self->shown[place]];
        const ChfTraces *traces = traces_at(self, place);
        chf_draft_count(self, self->shown[place], traces->runs);
        thinned |= traces->offered < cell->runs - cell->invalid;
        cut |= traces->is_cut;
        damaged += traces->damaged;
    }
    if (thinned) {
        chf_draft_say(self, _("Only the first runs are drawn; n counts those."));
    }
    if (cut) {
        chf_draft_say(self, _("The chart stops at %'d."), CHF_LONGEST_COURSE);
    }
    if (damaged > 0) {
        chf_draft_say(self,
                      ngettext("%lu run is left out, as its moves cannot be read.",
                               "%lu runs are left out, as their moves cannot be read.", damaged),
                      damaged);
    }
}

static void add_all(ChfDraft *self) {
    add_tracks(self);
    g_autoptr(GArray) references = list_tracks(self, TRUE);
    for (guint i = 0; i < references->len; i++) {
        add_references(self, g_array_index(references, guint, i));
    }
    say_what_is_traced(self);
    self->plot->x.percent = self->recipe->x_share;
}

void chf_draft_cloud(ChfDraft *self) {
    add_all(self);
    self->is_unweighted = TRUE;
    chf_draft_theories(self);
    chf_draft_fit_shares(self);
}

/* Conditions share their scenarios, so scripts that a factor does not touch play just alike. */
static gboolean hides_a_line(const ChfDraft *self) {
    const GPtrArray *all = self->plot->series;
    gboolean hides = FALSE;
    for (guint i = 0; i < all->len && !hides; i++) {
        const ChfSeries *one = all->pdata[i];
        for (guint j = i + 1; j % self->n_shown != 0 && one->n > 1; j++) {
            const ChfSeries *other = all->pdata[j];
            hides |= other->n > 1 && one->x[0] == other->x[0] && one->y[0] == other->y[0] &&
                     one->y[1] == other->y[1];
        }
    }
    return hides;
}

void chf_draft_fit_bands(ChfDraft *self) {
    gint64 most = chf_basis_most(self->basis);
    gint64 enough = MIN(LEAST_RUNS_TO_FIT_BAND, most);
    ChfBounds span = chf_plot_bounds_y(self->plot);
    for (guint index = 0; index < self->plot->series->len; index++) {
        const ChfSeries *series = self->plot->series->pdata[index];
        for (gsize i = 0; i < series->n; i++) {
            if (series->counts[i] >= enough) {
                chf_bounds_include(&span, series->low[i]);
                chf_bounds_include(&span, series->high[i]);
            }
        }
    }
    chf_axis_fit_bounds(&self->plot->y, span, self->recipe->share);
}

void chf_draft_course(ChfDraft *self) {
    ChfPlot *plot = self->plot;
    add_all(self);
    if (self->recipe->guide != NULL) {
        chf_draft_add_named_level(self, _(self->recipe->guide), self->recipe->guide_at);
    }
    gint64 fewest = G_MAXINT64;
    gboolean dwindles = FALSE;
    for (guint index = 0; index < plot->series->len; index++) {
        const ChfSeries *series = plot->series->pdata[index];
        for (gsize i = 0; i < series->n; i++) {
            dwindles |= series->counts[i] < chf_draft_data(self, series->condition)->traces->runs;
            fewest = MIN(fewest, series->counts[i]);
        }
    }
    g_autofree char *intervals = chf_draft_name_intervals(self, _("95% t bands"));
    const char *bands = intervals != NULL ? intervals : _("no intervals");
    if (dwindles) {
        chf_draft_say(self,
                      _("Means with %s, of the runs that lasted and have a value there "
                        "(as few as %ld)."),
                      bands, (long)fewest);
    } else {
        chf_draft_say(self, _("Means with %s."), bands);
    }
    if (hides_a_line(self)) {
        chf_draft_say(self, _("Some lines coincide."));
    }
    chf_draft_theories(self);
    chf_draft_fit_bands(self);
    plot->x.whole = TRUE;
}
