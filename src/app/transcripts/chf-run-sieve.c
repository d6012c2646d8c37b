#include "app/transcripts/chf-run-sieve.h"

#include "analysis/chf-results.h"
#include "analysis/chf-split.h"

#include <glib/gi18n.h>

#define NONE (-1)

/* A run has `end`, or a 1 in `column`. */
typedef struct {
    const char *label;
    int end, column;
} Event;

static GArray *list_events(const ChfGame *game) {
    GArray *events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_array_append_vals(events, &(Event){N_("Any outcome"), NONE, NONE}, 1);
    for (int end = 0; game->ends[end].key != NULL; end++) {
        g_array_append_vals(events, &(Event){game->ends[end].label, end, NONE}, 1);
    }
    for (const ChfMetric *metric = game->metrics; metric->key != NULL; metric++) {
        if (metric->estimator == CHF_ESTIMATOR_PROPORTION && metric->end == 0 &&
            metric->by == NULL) {
            g_array_append_vals(events, &(Event){metric->label, NONE, metric->column}, 1);
        }
    }
    return events;
}

static int find_split(const ChfGame *game) {
    const ChfMetric *metric = game->metrics;
    while (metric->key != NULL && (metric->by == NULL || metric->apportion != NULL)) {
        metric++;
    }
    return chf_split_column(game, metric->by);
}

GStrv chf_run_sieve_categories(const ChfDesign *design) {
    int column = find_split(design->game);
    g_autoptr(GPtrArray) categories = chf_design_categories(design, column);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, _("All types"));
    for (guint i = 0; column != NONE && i < categories->len; i++) {
        g_autofree char *name = g_strdup_printf(_("%s: %s"), _(design->game->columns[column].label),
                                                (char *)categories->pdata[i]);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

GStrv chf_run_sieve_events(const ChfGame *game) {
    g_autoptr(GArray) events = list_events(game);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < events->len; i++) {
        g_strv_builder_add(names, _(g_array_index(events, Event, i).label));
    }
    return g_strv_builder_end(names);
}

typedef struct {
    Event event;
    int split;
    const char *category; /* or NULL */
    GArray *found;
    guint next, n_kept;
} Sifting;

static gboolean sift(const ChfOutcome *outcome, gpointer data, GError **error) {
    Sifting *self = data;
    ChfFoundRun *runs = &g_array_index(self->found, ChfFoundRun, 0);
    if (self->next == self->found->len || runs[self->next].replication != outcome->replication) {
        return TRUE;
    }
    if ((self->event.end == NONE || outcome->end == self->event.end) &&
        (self->event.column == NONE || outcome->values[self->event.column].number == 1) &&
        (self->category == NULL ||
         g_strcmp0(outcome->values[self->split].text, self->category) == 0)) {
        runs[self->n_kept++] = runs[self->next];
    }
    self->next++;
    return TRUE;
}

static guint64 bit_of(int column) {
    return column != NONE ? CHF_READ_COLUMN(column) : 0;
}

gboolean chf_run_sieve_apply(ChfRunSieve sieve, ChfProject *project, const ChfDesign *design,
                             const ChfCondition *condition, GArray *found, guint first,
                             GError **error) {
    if (first == found->len || (sieve.category == 0 && sieve.event == 0)) {
        return TRUE;
    }
    int split = find_split(design->game);
    g_autoptr(GPtrArray) categories = chf_design_categories(design, split);
    g_autoptr(GArray) events = list_events(design->game);
    Sifting sifting = {g_array_index(events, Event, sieve.event),
                       split,
                       sieve.category > 0 ? categories->pdata[sieve.category - 1] : NULL,
                       found,
                       .next = first,
                       .n_kept = first};
    gboolean read =
        chf_runs_read(project, condition, CHF_ALL_REPLICATIONS,
                      bit_of(split) | bit_of(sifting.event.column), sift, &sifting, error);
    g_array_set_size(found, sifting.n_kept);
    return read;
}
