#include "analysis/chf-chronicle.h"

#include "core/chf-error.h"
#include "core/chf-series.h"
#include "core/chf-twinning.h"
#include "run/chf-replay.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

/* The samples of a series are 6% apart, and a large population turns faster than that. */
#define EVEN_CENSUSES 200

typedef struct {
    const ChfChronicleSubject *subject;
    ChfReplayer *replayer;
    ChfChronicler *chronicler;
    gint64 interval; /* 0 until the run is found */
    int end;
    double twin_outside;
} Loader;

static void add_census(const ChfCensus *census, gpointer loader) {
    chf_chronicler_add(((Loader *)loader)->chronicler, census);
}

static gint64 next_census(gint64 step, gpointer data) {
    const Loader *loader = data;
    gint64 next = (step / loader->interval + 1) * loader->interval;
    return loader->subject->step > step ? MIN(next, loader->subject->step) : next;
}

static gboolean replay_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Loader *loader = data;
    guint width = chf_condition_series_width(loader->subject->condition);
    gsize n_samples = chf_series_length(outcome->series, width);
    double steps =
        n_samples > 0 ? chf_series_at(outcome->series, width, n_samples - 1, CHF_SERIES_STEP) : 0;
    loader->interval = (gint64)fmin(fmax(ceil(steps / EVEN_CENSUSES), 1), 0x1p60);
    loader->end = outcome->end;
    const ChfTwinning *twinning = loader->subject->condition->game->twinning;
    loader->twin_outside = twinning == NULL
                               ? NAN
                               : outcome->values[twinning->outside_column].number /
                                     outcome->values[twinning->decisions_column].number;
    ChfMoveSink sink = {.data = loader, .on_census = add_census, .next_census = next_census};
    return chf_replayer_moves(loader->replayer, outcome, &sink, error);
}

ChfChronicle *chf_chronicle_load(ChfProject *project, ChfExperiment *experiment,
                                 ChfChronicleSubject subject, GCancellable *cancellable,
                                 GError **error) {
    g_autoptr(ChfReplayer) replayer = chf_replayer_new(project, experiment, subject.condition);
    g_autoptr(ChfChronicler) chronicler = chf_chronicler_new(subject.object);
    chf_replayer_set_cancellable(replayer, cancellable);
    Loader loader = {&subject, replayer, chronicler};
    if (!chf_runs_read(project, subject.condition,
                       (ChfRange){subject.replication, subject.replication}, CHF_READ_ALL,
                       replay_run, &loader, error)) {
        return NULL;
    }
    if (loader.interval == 0) {
        chf_refuse(error, _("replication %ld has not finished"), (long)subject.replication);
        return NULL;
    }
    ChfChronicle *self = chf_chronicler_finish(chronicler, error);
    if (self != NULL) {
        self->experiment = chf_experiment_ref(experiment);
        self->condition = subject.condition;
        self->replication = subject.replication;
        self->end = loader.end;
        self->twin_outside = loader.twin_outside;
    }
    return self;
}

static void clear_chronicle(gpointer data) {
    ChfChronicle *self = data;
    for (guint i = 0; i < self->moments->len; i++) {
        g_free(chf_chronicle_moment(self, i)->camps);
    }
    g_array_unref(self->moments);
    g_ptr_array_unref(self->names);
    g_ptr_array_unref(self->topics);
    g_clear_pointer(&self->network, chf_network_free);
    g_clear_pointer(&self->experiment, chf_experiment_unref);
}

ChfChronicle *chf_chronicle_ref(ChfChronicle *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_chronicle_unref(ChfChronicle *self) {
    g_atomic_rc_box_release_full(self, clear_chronicle);
}

guint chf_chronicle_moment_at(const ChfChronicle *self, gint64 step) {
    guint moment = 0;
    while (moment + 1 < self->moments->len &&
           chf_chronicle_moment(self, moment + 1)->step <= step) {
        moment++;
    }
    return moment;
}

guint chf_chronicle_turning_point(const ChfChronicle *self) {
    guint ahead = 0;
    while (ahead < self->moments->len &&
           2 * chf_chronicle_moment(self, ahead)->sizes[0] <= self->n_agents) {
        ahead++;
    }
    return (ahead > 0 ? ahead : self->moments->len) - 1;
}
