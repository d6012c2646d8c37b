#include "llm/chf-request.h"

#include "core/chf-model.h"
#include "llm/chf-chat.h"
#include "llm/chf-prompts.h"

void chf_request_personalise(const ChfCondition *condition, ChfQuestion *question) {
    const ChfLlmAgent *agent = chf_condition_group_of(condition, question->agent)->params;
    chf_phrase_set_text(question->view, "persona", agent->persona);
}

char *chf_request_hash(const char *request) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, request, -1);
}

/* 31 bits, which every server takes as given: llama.cpp reads 2^32 - 1 as "random". */
static gint64 seed_of(const ChfCall *call) {
    ChfStream stream = chf_condition_streams(call->source, call->replication).agents;
    g_autofree char *place = chf_call_place(call);
    return (gint64)(chf_stream_named(stream, place) >> 33);
}

/* The bad reply is not sent back: it would cost tokens, and a runaway one could fill the window. */
static void append_reask(JsonObject *templates, const char *reason, GString *user) {
    g_autoptr(ChfPhrase) reask = chf_phrase_new("reask");
    g_autofree char *key = g_strconcat("reask.", reason, NULL);
    chf_phrase_add(reask, "reason", key);
    chf_prompts_render(templates, reask, "", g_string_append(user, "\n\n"));
}

ChfCall *chf_request_new(const ChfCondition *condition, JsonObject *prompts, gint64 replication,
                         const ChfQuestion *question, gint64 attempt, const char *reason) {
    const ChfGroup *group = chf_condition_group_of(condition, question->agent);
    const ChfLlmAgent *agent = group->params;
    GString *label = g_string_new(NULL);
    chf_condition_agent_label(condition, question->agent, label);

    ChfCall *call = chf_call_new();
    call->source = condition;
    call->question = question;
    call->condition = condition->id;
    call->replication = replication;
    call->step = question->step;
    call->agent = g_string_free(label, FALSE);
    call->purpose = g_strdup(question->purpose);
    call->attempt = attempt;
    call->seed = seed_of(call);
    call->model = g_strdup(group->model->key);
    call->requested_model = g_strdup(group->model->model);

    JsonObject *templates =
        json_object_get_object_member(prompts, chf_languages[agent->language].key);
    g_autoptr(GString) system = g_string_sized_new(2048);
    g_autoptr(GString) user = g_string_sized_new(1024);
    chf_prompts_render(templates, question->view, ".system", system);
    chf_prompts_render(templates, question->view, ".user", user);
    if (reason != NULL) {
        append_reask(templates, reason, user);
    }
    call->request = chf_chat_write_request(&(ChfChatRequest){
        .model = group->model,
        .system = system->str,
        .user = user->str,
        .temperature = agent->temperature,
        .seed = call->seed,
        .question = question,
    });
    call->request_hash = chf_request_hash(call->request);
    return call;
}
