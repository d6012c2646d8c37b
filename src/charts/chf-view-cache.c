#include "charts/chf-view-cache.h"

/* Of each experiment, and of how many. A chart's can hold a point for each run. */
#define MOST_RESULTS 8
#define MOST_EXPERIMENTS 16

typedef struct {
    ChfExperiment *experiment;
    GPtrArray *results; /* the last used is last */
    GPtrArray *leagues; /* or NULL */
} Entry;

struct ChfViewCache {
    GMutex turn;
    GPtrArray *entries; /* the last used is last */
};

static void free_entry(gpointer data) {
    Entry *entry = data;
    g_ptr_array_unref(entry->results);
    g_clear_pointer(&entry->leagues, g_ptr_array_unref);
    chf_experiment_unref(entry->experiment);
    g_free(entry);
}

ChfViewCache *chf_view_cache_new(void) {
    ChfViewCache *self = g_atomic_rc_box_new0(ChfViewCache);
    g_mutex_init(&self->turn);
    self->entries = g_ptr_array_new_with_free_func(free_entry);
    return self;
}

static void clear_cache(gpointer data) {
    ChfViewCache *self = data;
    g_mutex_clear(&self->turn);
    g_ptr_array_unref(self->entries);
}

ChfViewCache *chf_view_cache_ref(ChfViewCache *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_view_cache_unref(ChfViewCache *self) {
    g_atomic_rc_box_release_full(self, clear_cache);
}

static void keep_last(GPtrArray *items, guint count) {
    g_ptr_array_remove_range(items, 0, items->len - MIN(items->len, count));
}

static gpointer move_to_end(GPtrArray *items, guint index) {
    gpointer item = g_ptr_array_steal_index(items, index);
    g_ptr_array_add(items, item);
    return item;
}

void chf_view_cache_begin_turn(ChfViewCache *self) {
    g_mutex_lock(&self->turn);
}

void chf_view_cache_end_turn(ChfViewCache *self) {
    keep_last(self->entries, MOST_EXPERIMENTS);
    for (guint i = 0; i < self->entries->len; i++) {
        keep_last(((Entry *)self->entries->pdata[i])->results, MOST_RESULTS);
    }
    g_mutex_unlock(&self->turn);
}

static Entry *find_entry(ChfViewCache *self, gint64 id) {
    for (guint i = 0; i < self->entries->len; i++) {
        if (((Entry *)self->entries->pdata[i])->experiment->id == id) {
            return move_to_end(self->entries, i);
        }
    }
    return NULL;
}

ChfExperiment *chf_view_cache_experiment(ChfViewCache *self, ChfProject *project, gint64 id,
                                         GError **error) {
    g_autofree char *name = chf_experiment_find_name(project, id, error);
    if (name == NULL) {
        return NULL;
    }
    Entry *entry = find_entry(self, id);
    ChfExperiment *newer = NULL;
    if (entry != NULL && g_str_equal(entry->experiment->design->name, name)) {
        if (!chf_experiment_reload(project, entry->experiment, &newer, error)) {
            return NULL;
        }
        if (newer == NULL) {
            return entry->experiment;
        }
    }
    newer = newer != NULL ? newer : chf_experiment_load(project, id, error);
    g_ptr_array_remove(self->entries, entry);
    if (newer != NULL) {
        Entry fresh = {newer, g_ptr_array_new_with_free_func((GDestroyNotify)chf_results_free)};
        g_ptr_array_add(self->entries, g_memdup2(&fresh, sizeof fresh));
    }
    return newer;
}

static gboolean suffices(const ChfResults *results, guint wanted, int metric) {
    return (results->wanted & wanted) == wanted &&
           (metric < 0 || (results->wanted & CHF_WANT_SUMMARY) || results->wanted_metrics[metric]);
}

const ChfResults *chf_view_cache_results(ChfViewCache *self, ChfProject *project,
                                         const ChfExperiment *experiment, guint wanted, int metric,
                                         GError **error) {
    GPtrArray *gathered = find_entry(self, experiment->id)->results;
    guint index = 0;
    while (index < gathered->len && !suffices(gathered->pdata[index], wanted, metric)) {
        index++;
    }
    if (index == gathered->len) {
        g_ptr_array_add(gathered, metric < 0
                                      ? chf_results_new(experiment->design, wanted)
                                      : chf_results_new_for_metric(experiment->design, metric));
    }
    ChfResults *results = move_to_end(gathered, index);
    return chf_results_update(results, project, error) ? results : NULL;
}

GPtrArray *chf_view_cache_leagues(ChfViewCache *self, const ChfExperiment *experiment) {
    Entry *entry = find_entry(self, experiment->id);
    if (entry->leagues == NULL) {
        entry->leagues = chf_leagues_new(experiment->design);
    }
    return entry->leagues;
}

gboolean chf_view_cache_gather(ChfViewCache *self, ChfProject *project, gint64 experiment,
                               guint wanted, GError **error) {
    chf_view_cache_begin_turn(self);
    const ChfExperiment *loaded = chf_view_cache_experiment(self, project, experiment, error);
    gboolean gathered =
        loaded != NULL && chf_view_cache_results(self, project, loaded, wanted, -1, error) != NULL;
    chf_view_cache_end_turn(self);
    return gathered;
}
