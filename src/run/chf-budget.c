#include "run/chf-budget.h"

#include "store/chf-spend.h"

#include <glib/gi18n.h>

/* A little more than is needed is written down, so that most calls wait for no write. */
#define HEADROOM 1.25
/* The rest of a cap is kept for calls that are sure to be played. */
#define SHARE_FOR_LOOKING_AHEAD 0.75

struct ChfBudget {
    double cap;
    ChfWriter *writer;
    ChfWrittenFunc on_written;
    gpointer data;

    GMutex lock;
    double spent, reserved;
    guint n_reserved;
    GHashTable *dearest; /* the most that a call to each model has cost */
    double written, writing;
};

ChfBudget *chf_budget_new(double cap_usd, double spent_usd, GHashTable *dearest, ChfWriter *writer,
                          ChfWrittenFunc on_written, gpointer data) {
    ChfBudget *self = g_new(ChfBudget, 1);
    *self = (ChfBudget){isnan(cap_usd) ? INFINITY : cap_usd,
                        writer,
                        on_written,
                        data,
                        .spent = spent_usd,
                        .dearest = dearest};
    g_mutex_init(&self->lock);
    return self;
}

void chf_budget_free(ChfBudget *self) {
    g_hash_table_unref(self->dearest);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static void on_reserve_written(const GError *failure, gpointer data) {
    ChfBudget *self = data;
    g_mutex_lock(&self->lock);
    self->written = failure == NULL ? self->writing : self->written;
    g_mutex_unlock(&self->lock);
    self->on_written(failure, self->data);
}

static double dearest_call(const ChfBudget *self, const ChfCall *call) {
    g_autofree char *name = chf_call_model_name(call);
    const double *usd = g_hash_table_lookup(self->dearest, name);
    return usd != NULL ? *usd : 0;
}

ChfGrant chf_budget_reserve(ChfBudget *self, const ChfCall *call, gboolean is_ahead,
                            double *reserved_usd) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    /* A server may bill more than it should be able to. An unknown price counts as nothing, as it
     * is refused wherever there is a cap. */
    *reserved_usd =
        fmax(chf_model_worst_cost(call->settings, strlen(call->request)), dearest_call(self, call));
    double needed = self->reserved + *reserved_usd;
    double room = self->cap - self->spent;
    if (is_ahead && self->spent + needed > SHARE_FOR_LOOKING_AHEAD * self->cap) {
        return CHF_BUDGET_WAIT;
    }
    if (needed > room) {
        return self->n_reserved > 0 ? CHF_BUDGET_WAIT : CHF_BUDGET_EXHAUSTED;
    }
    if (needed > self->written) {
        if (self->writing == self->written) {
            self->writing = fmin(HEADROOM * needed, room);
            chf_writer_put_reserve(self->writer, self->writing, on_reserve_written, self);
        }
        return CHF_BUDGET_WAIT;
    }
    self->reserved = needed;
    self->n_reserved++;
    return CHF_BUDGET_GRANTED;
}

void chf_budget_settle(ChfBudget *self, const ChfCall *result, double reserved_usd) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->spent += fmax(result->cost_usd, 0) + fmax(result->unsure_usd, 0);
    self->reserved = --self->n_reserved > 0 ? fmax(self->reserved - reserved_usd, 0) : 0;
    if (result->cost_usd > dearest_call(self, result)) {
        g_hash_table_insert(self->dearest, chf_call_model_name(result),
                            g_memdup2(&result->cost_usd, sizeof(double)));
    }
}

char *chf_budget_describe_exhaustion(ChfBudget *self, double worst_usd) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_autofree char *cap = chf_usd_text(self->cap);
    g_autofree char *spent = chf_usd_text(self->spent);
    g_autofree char *worst = chf_usd_text(worst_usd);
    return g_strdup_printf(
        _("the cap of %s is reached: %s is spent or may be, and the next call could cost %s"), cap,
        spent, worst);
}
