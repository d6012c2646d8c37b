#include "run/chf-dispatcher.h"

#include "core/chf-error.h"
#include "llm/chf-chat.h"
#include "llm/chf-reading.h"
#include "llm/chf-response.h"
#include "run/chf-budget.h"
#include "store/chf-journal.h"
#include "store/chf-spend.h"

#include <glib/gi18n.h>

struct ChfDispatcher {
    ChfDispatcherSetup setup;
    ChfClient *client;
    ChfBudget *budget;
    GMutex lock;
    GHashTable *returned_models; /* by chf_call_model_name(); under the lock */
    ChfModel *models;            /* with a shard's share of their limits */
    gboolean is_shard;
    guint capacity;
};

static void on_halt(const GError *cause, gpointer data) {
    const ChfDispatcher *self = data;
    self->setup.on_halt(cause, self->setup.data);
}

static void halt(ChfDispatcher *self, ChfErrorCode code, char *message) {
    g_autoptr(GError) cause = g_error_new_literal(CHF_ERROR, code, message);
    g_free(message);
    on_halt(cause, self);
}

static gboolean admit(ChfSending *sending) {
    ChfDispatcher *self = sending->data;
    ChfGrant grant =
        chf_budget_reserve(self->budget, sending->call, sending->is_ahead, &sending->reserved_usd);
    if (grant == CHF_BUDGET_EXHAUSTED) {
        g_autofree char *cause =
            chf_budget_describe_exhaustion(self->budget, sending->reserved_usd);
        halt(self, CHF_ERROR_BUDGET,
             self->is_shard ? g_strdup_printf(_("%s (that cap is this shard’s share)"), cause)
                            : g_steal_pointer(&cause));
    }
    return grant == CHF_BUDGET_GRANTED;
}

static void on_reserve_written(const GError *failure, gpointer data) {
    ChfDispatcher *self = data;
    if (failure != NULL) {
        on_halt(failure, self);
    }
    chf_client_wake(self->client);
}

/* The slot is held until here, so a crash loses no more calls than the server was sent at once. */
static void on_journaled(const GError *failure, gpointer data) {
    ChfSending *sending = data;
    ChfDispatcher *self = sending->data;
    if (failure != NULL) {
        on_halt(failure, self);
    }
    chf_budget_settle(self->budget, sending->result, sending->reserved_usd);
    chf_client_proceed(self->client, sending, failure == NULL);
}

/* Another model behind the same address would be another treatment under the same label. */
static void check_returned_model(ChfDispatcher *self, ChfCall *result) {
    g_autofree char *name = chf_call_model_name(result);
    g_mutex_lock(&self->lock);
    const char *before = g_hash_table_lookup(self->returned_models, name);
    if (before == NULL) {
        g_hash_table_insert(self->returned_models, g_steal_pointer(&name),
                            g_strdup(result->returned_model));
    }
    g_mutex_unlock(&self->lock);
    if (before != NULL && !g_str_equal(before, result->returned_model)) {
        g_free(result->reason);
        g_clear_pointer(&result->reading, g_free);
        result->status = CHF_STATUS_TRANSPORT_ERROR;
        result->reason = g_strdup(CHF_REASON_OTHER_MODEL);
        halt(self, CHF_ERROR_NEW_MODEL,
             g_strdup_printf(_("the server for “%s” now answers as “%s”, where it was “%s”"),
                             result->model, result->returned_model, before));
    }
}

static void judge(ChfDispatcher *self, ChfCall *result) {
    if (result->status != CHF_STATUS_TRANSPORT_ERROR && result->returned_model != NULL) {
        check_returned_model(self, result);
    }
    if (result->status == CHF_STATUS_OK) {
        chf_reading_make(result);
    }
}

static void on_result(ChfSending *sending) {
    ChfDispatcher *self = sending->data;
    judge(self, sending->result);
    chf_writer_put_call(self->setup.writer, sending->result, on_journaled, sending);
}

static void on_reuse_journaled(const GError *failure, gpointer data) {
    g_autofree ChfSending *reuse = data;
    ChfDispatcher *self = reuse->data;
    if (failure != NULL) {
        on_halt(failure, self);
    }
    if (failure != NULL || reuse->result->status == CHF_STATUS_TRANSPORT_ERROR) {
        g_clear_pointer(&reuse->result, chf_call_free);
    }
    self->setup.on_return(reuse->owner, reuse->result);
}

/* Takes the call, if the answer that was set aside for it can now be played. Its tokens and cost
 * stay with the entry that bought it. */
static gboolean reuse_set_aside(ChfDispatcher *self, ChfCall *call, gpointer owner) {
    const ChfCall *bought = call->set_aside;
    if (bought == NULL || bought->response == NULL || !self->setup.accept_new_model) {
        return FALSE;
    }
    chf_chat_write(call, bought->api);
    if (!g_str_equal(call->request_hash, bought->request_hash)) {
        return FALSE;
    }
    call->response = g_strdup(bought->response);
    call->returned_at = g_strdup(bought->returned_at);
    chf_response_read(call, &(ChfHttpHead){.status = 200});
    call->input_tokens = call->output_tokens = call->cost_usd = 0;
    call->latency_ms = bought->latency_ms;
    judge(self, call);
    ChfSending reuse = {.result = call, .owner = owner, .data = self};
    chf_writer_put_call(self->setup.writer, call, on_reuse_journaled,
                        g_memdup2(&reuse, sizeof reuse));
    return TRUE;
}

static void add_model(ChfDispatcher *self, const ChfModel *model, GPtrArray *last_answers) {
    int api = -1;
    for (guint i = 0; i < last_answers->len; i++) {
        const ChfCall *answer = last_answers->pdata[i];
        if (g_str_equal(answer->model, model->key)) {
            api = chf_call_is_embedding(answer) ? api : answer->api;
            if (!self->setup.accept_new_model) {
                g_hash_table_insert(self->returned_models, chf_call_model_name(answer),
                                    g_strdup(answer->returned_model));
            }
        }
    }
    chf_client_add_model(self->client, model, g_hash_table_lookup(self->setup.keys, model->key),
                         api);
    self->capacity += (guint)model->max_in_flight;
}

ChfDispatcher *chf_dispatcher_new(ChfProject *project, const ChfExperiment *experiment,
                                  const ChfDispatcherSetup *setup, GError **error) {
    ChfSpend spend;
    g_autoptr(GPtrArray) last_answers = chf_journal_last_answers(project, experiment, error);
    if (last_answers == NULL || !chf_spend_recover(project, experiment->owner, error) ||
        !chf_spend_read(project, experiment->owner, &spend, error)) {
        return NULL;
    }
    GHashTable *dearest = chf_spend_dearest_calls(project, experiment->owner, error);
    if (dearest == NULL) {
        return NULL;
    }
    ChfDispatcher *self = g_new0(ChfDispatcher, 1);
    self->setup = *setup;
    g_mutex_init(&self->lock);
    self->returned_models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->budget = chf_budget_new(chf_shard_budget_usd(experiment->shard, experiment->design),
                                  spend.usd + spend.unsure_usd, dearest, setup->writer,
                                  on_reserve_written, self);
    self->client =
        chf_client_new((ChfClientHooks){admit, on_result, setup->on_return, on_halt, self});
    g_autoptr(GPtrArray) models = chf_design_models(experiment->design);
    self->is_shard = experiment->shard.count > 0;
    self->models = g_new(ChfModel, models->len);
    for (guint i = 0; i < models->len; i++) {
        self->models[i] = chf_shard_model(experiment->shard, models->pdata[i]);
        add_model(self, &self->models[i], last_answers);
    }
    return self;
}

void chf_dispatcher_free(ChfDispatcher *self) {
    chf_client_free(self->client);
    chf_budget_free(self->budget);
    g_free(self->models);
    g_hash_table_unref(self->returned_models);
    g_mutex_clear(&self->lock);
    g_free(self);
}

guint chf_dispatcher_capacity(const ChfDispatcher *self) {
    return self->capacity;
}

ChfClient *chf_dispatcher_client(const ChfDispatcher *self) {
    return self->client;
}

void chf_dispatcher_send(ChfDispatcher *self, ChfCall *call, gpointer owner) {
    if (!reuse_set_aside(self, call, owner)) {
        chf_client_send(self->client, call, owner);
    }
}

void chf_dispatcher_stop(ChfDispatcher *self, double grace_seconds) {
    chf_client_stop(self->client, grace_seconds);
}
