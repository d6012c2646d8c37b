#include "llm/chf-call.h"

ChfCall *chf_call_new(void) {
    ChfCall *call = g_new0(ChfCall, 1);
    call->input_tokens = call->output_tokens = call->cost_usd = call->latency_ms = NAN;
    return call;
}

void chf_call_free(ChfCall *call) {
    g_free(call->agent);
    g_free(call->purpose);
    g_free(call->model);
    g_free(call->requested_model);
    g_free(call->request);
    g_free(call->request_hash);
    g_free(call->reason);
    g_free(call->response);
    g_free(call->reply);
    g_free(call->reasoning);
    g_free(call->reading);
    g_free(call->returned_model);
    g_free(call->returned_at);
    g_free(call->system);
    g_free(call->user);
    g_free(call);
}

ChfCall *chf_call_copy_request(const ChfCall *call) {
    ChfCall *copy = chf_call_new();
    copy->condition = call->condition;
    copy->replication = call->replication;
    copy->step = call->step;
    copy->agent = g_strdup(call->agent);
    copy->purpose = g_strdup(call->purpose);
    copy->sample = call->sample;
    copy->attempt = call->attempt;
    copy->seed = call->seed;
    copy->temperature = call->temperature;
    copy->model = g_strdup(call->model);
    copy->requested_model = g_strdup(call->requested_model);
    copy->api = call->api;
    copy->request = g_strdup(call->request);
    copy->request_hash = g_strdup(call->request_hash);
    copy->settings = call->settings;
    copy->game = call->game;
    copy->question = call->question;
    return copy;
}

char *chf_call_place(const ChfCall *call) {
    return g_strdup_printf("%" G_GINT64_FORMAT "/%d/%d/%s/%s", call->step, (int)call->sample,
                           (int)call->attempt, call->purpose, call->agent);
}

char *chf_call_model_name(const ChfCall *call) {
    return g_strconcat(call->model, "\n", call->requested_model, NULL);
}
