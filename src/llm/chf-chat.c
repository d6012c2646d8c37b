#include "llm/chf-chat.h"

#include "core/chf-model.h"
#include "core/chf-number.h"

#define MAX_SHOWN_ERROR_BYTES 500

typedef struct {
    const char *key, *value;
} Sampler;

typedef struct {
    const char *cap_key;
    Sampler neutral[13]; /* what leaves temperature as the only sampler */
} Dialect;

static const Dialect dialects[] = {
    [CHF_API_OPENAI] = {"max_completion_tokens", {{"top_p", "1"}}},
    [CHF_API_LLAMA_CPP] = {"max_tokens",
                           {{"top_k", "0"},
                            {"top_p", "1"},
                            {"min_p", "0"},
                            {"typical_p", "1"},
                            {"top_n_sigma", "-1"},
                            {"repeat_penalty", "1"},
                            {"presence_penalty", "0"},
                            {"frequency_penalty", "0"},
                            {"dry_multiplier", "0"},
                            {"xtc_probability", "0"},
                            {"dynatemp_range", "0"},
                            {"mirostat", "0"}}},
};

char *chf_chat_url(const ChfModel *model) {
    return g_build_path("/", model->url, "chat/completions", NULL);
}

static void append_field_schema(GString *out, const ChfField *field, GStrv options) {
    if (field->type == CHF_FIELD_PRICE) {
        g_string_append(out, "{\"type\":[\"number\",\"null\"]}");
        return;
    }
    g_string_append(out, "{\"type\":\"string\"");
    if (field->type != CHF_FIELD_TEXT && options != NULL) {
        for (char **option = options; *option != NULL; option++) {
            chf_json_append_string(g_string_append(out, option == options ? ",\"enum\":[" : ","),
                                   *option);
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}

/* Every key required, no others allowed and no bounds: the form that all servers take. */
static void append_schema(GString *out, const ChfQuestion *question) {
    g_string_append(out, "{\"type\":\"object\",\"properties\":{");
    for (const ChfField *field = question->fields; field->key != NULL; field++) {
        chf_json_append_string(g_string_append(out, field > question->fields ? "," : ""),
                               field->key);
        append_field_schema(g_string_append_c(out, ':'), field, question->options);
    }
    g_string_append(out, "},\"required\":[");
    for (const ChfField *field = question->fields; field->key != NULL; field++) {
        chf_json_append_string(g_string_append(out, field > question->fields ? "," : ""),
                               field->key);
    }
    g_string_append(out, "],\"additionalProperties\":false}");
}

static GString *append_key(GString *out, const char *key) {
    chf_json_append_string(g_string_append_c(out, ','), key);
    return g_string_append_c(out, ':');
}

char *chf_chat_write_request(const ChfChatRequest *request) {
    const ChfModel *model = request->model;
    const Dialect *dialect = &dialects[model->api];
    GString *out = g_string_sized_new(4096);
    chf_json_append_string(g_string_append(out, "{\"model\":"), model->model);
    g_string_append(out, ",\"messages\":[{\"role\":\"system\",\"content\":");
    chf_json_append_string(out, request->system);
    g_string_append(out, "},{\"role\":\"user\",\"content\":");
    chf_json_append_string(out, request->user);
    g_string_append(out, "}],\"n\":1");
    chf_number_append(append_key(out, "temperature"), request->temperature);
    chf_number_append(append_key(out, "seed"), (double)request->seed);
    chf_number_append(append_key(out, dialect->cap_key), (double)model->max_tokens);
    for (const Sampler *sampler = dialect->neutral; sampler->key != NULL; sampler++) {
        if (!json_object_has_member(model->extra, sampler->key)) {
            g_string_append(append_key(out, sampler->key), sampler->value);
        }
    }
    g_string_append(out, ",\"response_format\":{\"type\":\"json_schema\",\"json_schema\":"
                         "{\"name\":\"reply\",\"strict\":true,\"schema\":");
    append_schema(out, request->question);
    g_string_append(out, "}}");

    /* Canonical, so that the order of the keys in a file does not change the hash. */
    g_autofree char *extra = chf_json_object_text(model->extra, CHF_JSON_CANONICAL);
    g_string_append(out, json_object_get_size(model->extra) > 0 ? "," : "");
    return g_string_free(g_string_append(out, extra + 1), FALSE);
}

char *chf_chat_show_request(const char *request) {
    g_autoptr(JsonObject) body = chf_json_parse_object(request, -1, NULL);
    JsonArray *messages = chf_json_as_array(chf_json_at(body, "messages"));
    GString *out = g_string_new(NULL);
    for (guint i = 0; messages != NULL && i < json_array_get_length(messages); i++) {
        JsonObject *message = chf_json_as_object(json_array_get_element(messages, i));
        const char *content = chf_json_as_string(chf_json_at(message, "content"));
        g_string_append(g_string_append(out, i > 0 ? "\n\n" : ""), content != NULL ? content : "");
    }
    return g_string_free(out, FALSE);
}

static const char *text_at(JsonObject *object, const char *path) {
    const char *text = chf_json_as_string(chf_json_at(object, path));
    return text != NULL ? text : "";
}

static ChfChatResult answered(ChfCall *call, ChfStatus status, const char *reason) {
    call->status = status;
    call->reason = g_strdup(reason);
    return CHF_CHAT_ANSWERED;
}

static ChfChatResult read_fault(ChfCall *call, long http_status, JsonObject *body) {
    const char *message = text_at(body, "error.message");
    /* That is how llama.cpp says that the model wrote bytes that are not UTF-8. */
    if (http_status == 500 && g_str_has_prefix(message, "Failed to parse input")) {
        return answered(call, CHF_STATUS_UNREADABLE, "no-object");
    }
    message = *message != '\0' ? message : call->response;
    g_autofree char *shown =
        g_utf8_make_valid(message, (gssize)MIN(strlen(message), MAX_SHOWN_ERROR_BYTES));
    call->status = CHF_STATUS_TRANSPORT_ERROR;
    call->reason = g_strdup_printf("HTTP %ld: %s", http_status, g_strstrip(shown));

    gboolean may_pass = http_status == 200 || http_status == 408 || http_status == 409 ||
                        http_status == 429 || http_status >= 500;
    gboolean unpaid = g_str_equal(text_at(body, "error.type"), "insufficient_quota");
    return may_pass && !unpaid ? CHF_CHAT_RETRY : CHF_CHAT_REJECTED;
}

ChfChatResult chf_chat_read_response(ChfCall *call, long http_status) {
    g_autoptr(JsonObject) body = chf_json_parse_object(call->response, -1, NULL);
    JsonArray *choices = chf_json_as_array(chf_json_at(body, "choices"));
    JsonObject *choice = choices != NULL && json_array_get_length(choices) > 0
                             ? chf_json_as_object(json_array_get_element(choices, 0))
                             : NULL;
    const char *finish = text_at(choice, "finish_reason");
    static const char *const broken_off[] = {"error", "aborted", "insufficient_system_resource",
                                             NULL};
    if (http_status != 200 || chf_json_as_object(chf_json_at(choice, "message")) == NULL ||
        g_strv_contains(broken_off, finish)) {
        return read_fault(call, http_status, body);
    }

    call->returned_model = g_strdup(chf_json_as_string(chf_json_at(body, "model")));
    call->input_tokens = chf_json_as_number(chf_json_at(body, "usage.prompt_tokens"));
    call->output_tokens = chf_json_as_number(chf_json_at(body, "usage.completion_tokens"));
    const char *refusal = text_at(choice, "message.refusal");
    call->reply = g_strdup(*refusal != '\0' ? refusal : text_at(choice, "message.content"));
    if (*refusal != '\0' || g_str_equal(finish, "content_filter")) {
        return answered(call, CHF_STATUS_REFUSED, "refused");
    }
    return g_str_equal(finish, "length") ? answered(call, CHF_STATUS_TRUNCATED, "truncated")
                                         : answered(call, CHF_STATUS_OK, NULL);
}
