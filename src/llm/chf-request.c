#include "llm/chf-request.h"

#include "core/chf-llm-agent.h"
#include "llm/chf-chat.h"
#include "llm/chf-prompts.h"

/* 31 bits, which every server takes as given: llama.cpp reads 2^32 - 1 as "random". */
static gint64 seed_of(const ChfCall *call, const ChfCondition *condition) {
    ChfStream stream = chf_condition_streams(condition, call->replication).agents;
    g_autofree char *place = chf_call_place(call);
    return (gint64)(chf_stream_named(stream, place) >> 33);
}

static ChfCall *new_at(const ChfCondition *condition, const ChfQuestion *question, gint64 attempt) {
    GString *label = g_string_new(NULL);
    chf_condition_agent_label(condition, question->agent, label);
    ChfCall *call = chf_call_new();
    call->condition = condition->id;
    call->step = question->step;
    call->agent = g_string_free(label, FALSE);
    call->purpose = g_strdup(question->purpose);
    call->sample = question->sample;
    call->attempt = attempt;
    return call;
}

char *chf_request_place(const ChfCondition *condition, const ChfQuestion *question,
                        gint64 attempt) {
    g_autoptr(ChfCall) call = new_at(condition, question, attempt);
    return chf_call_place(call);
}

ChfCall *chf_request_new(const ChfCondition *condition, JsonObject *prompts, gint64 replication,
                         const ChfQuestion *question, gint64 attempt, const char *reason) {
    const ChfGroup *group = chf_condition_group_of(condition, question->agent);
    const ChfLlmAgent *agent = group->params;
    GString *system = g_string_sized_new(2048);
    GString *user = g_string_sized_new(1024);
    chf_prompts_word(condition, prompts, question, reason, system, user);

    ChfCall *call = new_at(condition, question, attempt);
    call->replication = replication;
    call->seed = seed_of(call, condition);
    call->settings = chf_call_is_embedding(call) ? condition->embedder : group->model;
    call->model = g_strdup(call->settings->key);
    call->requested_model = g_strdup(call->settings->model);
    call->game = condition->game;
    call->question = question;
    call->system = g_string_free(system, FALSE);
    call->user = g_string_free(user, FALSE);
    call->temperature = !chf_call_is_embedding(call) && isnan(question->temperature)
                            ? agent->temperature
                            : question->temperature;
    call->wants_json = agent->reply_format == CHF_REPLY_JSON;
    if (call->settings->api == CHF_API_PERSON) {
        call->api = CHF_API_PERSON;
        call->request = chf_prompts_for_person(condition, prompts, question);
        call->request_hash = chf_chat_hash(call->request);
    }
    return call;
}
