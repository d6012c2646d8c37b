#include "llm/chf-response.h"

#include "llm/chf-embedding.h"

#define MAX_SHOWN_ERROR_BYTES 500
#define MAX_TOKENS 1e9

/* What Anthropic charges for cached input, as a multiple of the usual price. */
#define CACHE_READ_WEIGHT 0.1
#define CACHE_WRITE_WEIGHT 1.25
#define HOUR_CACHE_WRITE_WEIGHT 2.0

/* A model's answer, whatever the protocol. */
typedef struct {
    GString *text, *reasoning;
    const char *finish;
    JsonNode *vector;
    gboolean refused;
    double input, billed_input, output;
} Answer;

static const char *text_at(JsonObject *object, const char *path) {
    const char *text = chf_json_as_string(chf_json_at(object, path));
    return text != NULL ? text : "";
}

static double count_at(JsonObject *object, const char *path) {
    double count = chf_json_as_number(chf_json_at(object, path));
    return count >= 0 && count <= MAX_TOKENS ? count : NAN;
}

static gboolean is_true(JsonNode *node) {
    return node != NULL && json_node_get_value_type(node) == G_TYPE_BOOLEAN &&
           json_node_get_boolean(node);
}

static JsonObject *object_in(JsonArray *array, guint index) {
    return array != NULL && index < json_array_get_length(array)
               ? chf_json_as_object(json_array_get_element(array, index))
               : NULL;
}

static void join_blocks(JsonArray *blocks, Answer *answer) {
    for (guint i = 0; blocks != NULL && i < json_array_get_length(blocks); i++) {
        JsonObject *block = object_in(blocks, i);
        if (g_str_equal(text_at(block, "type"), "text")) {
            g_string_append(answer->text, text_at(block, "text"));
        }
        g_string_append(answer->reasoning, text_at(block, "thinking"));
    }
}

static JsonObject *first_choice(JsonObject *body) {
    return object_in(chf_json_as_array(chf_json_at(body, "choices")), 0);
}

/* OpenRouter puts an error in the choice if its upstream had begun to answer. */
static JsonObject *holder_of_error(JsonObject *body) {
    JsonObject *choice = first_choice(body);
    return chf_json_as_object(chf_json_at(choice, "error")) != NULL ? choice : body;
}

static gboolean read_openai(JsonObject *body, Answer *answer) {
    JsonObject *choice = first_choice(body);
    JsonObject *message = chf_json_as_object(chf_json_at(choice, "message"));
    const char *refusal = text_at(message, "refusal");
    const char *reasoning = text_at(message, "reasoning_content");
    answer->refused = *refusal != '\0';
    g_string_append(answer->text, answer->refused ? refusal : text_at(message, "content"));
    g_string_append(answer->reasoning,
                    *reasoning != '\0' ? reasoning : text_at(message, "reasoning"));
    join_blocks(chf_json_as_array(chf_json_at(message, "content")), answer);
    answer->finish = text_at(choice, "finish_reason");
    /* Gemini adds the filter's name to the reason, and then gives no message. */
    answer->refused = answer->refused || g_str_has_prefix(answer->finish, "content_filter");
    answer->billed_input = answer->input = count_at(body, "usage.prompt_tokens");
    /* Gemini bills its reasoning, but counts it in the total alone. */
    answer->output = fmax(count_at(body, "usage.completion_tokens"),
                          count_at(body, "usage.total_tokens") - answer->input);
    answer->output = answer->output >= 0 ? answer->output : NAN;
    return message != NULL || answer->refused || g_str_equal(answer->finish, "length");
}

static gboolean read_anthropic(JsonObject *body, Answer *answer) {
    JsonArray *blocks = chf_json_as_array(chf_json_at(body, "content"));
    join_blocks(blocks, answer);
    answer->finish = text_at(body, "stop_reason");
    double fresh = count_at(body, "usage.input_tokens");
    double read = fmax(count_at(body, "usage.cache_read_input_tokens"), 0);
    double written = fmax(count_at(body, "usage.cache_creation_input_tokens"), 0);
    double for_an_hour = fmax(count_at(body, "usage.cache_creation.ephemeral_1h_input_tokens"), 0);
    answer->input = fresh + read + written;
    answer->billed_input = fresh + CACHE_READ_WEIGHT * read + CACHE_WRITE_WEIGHT * written +
                           (HOUR_CACHE_WRITE_WEIGHT - CACHE_WRITE_WEIGHT) * for_an_hour;
    answer->output = count_at(body, "usage.output_tokens");
    return blocks != NULL;
}

static gboolean read_ollama(JsonObject *body, Answer *answer) {
    g_string_append(answer->text, text_at(body, "message.content"));
    g_string_append(answer->reasoning, text_at(body, "message.thinking"));
    answer->billed_input = answer->input = count_at(body, "prompt_eval_count");
    answer->output = count_at(body, "eval_count");
    JsonNode *done = chf_json_at(body, "done");
    if (chf_json_as_object(chf_json_at(body, "message")) == NULL || done == NULL ||
        json_node_get_value_type(done) != G_TYPE_BOOLEAN) {
        return FALSE;
    }
    /* Ollama cuts off a model that keeps repeating a token, and says only that it is not done. */
    answer->finish = json_node_get_boolean(done) ? text_at(body, "done_reason") : "length";
    return json_node_get_boolean(done) || answer->text->len + answer->reasoning->len > 0;
}

static gboolean read_embedding(JsonObject *body, ChfApi api, Answer *answer) {
    answer->vector = chf_embedding_find(body, api);
    answer->finish = "";
    answer->billed_input = answer->input =
        fmax(count_at(body, "usage.prompt_tokens"), count_at(body, "prompt_eval_count"));
    return answer->vector != NULL;
}

static ChfStatus status_of(const Answer *answer) {
    static const struct {
        const char *finish;
        ChfStatus status;
    } endings[] = {
        {"length", CHF_STATUS_TRUNCATED},
        {"max_tokens", CHF_STATUS_TRUNCATED},
        {"model_length", CHF_STATUS_TRUNCATED},
        {"model_context_window_exceeded", CHF_STATUS_TRUNCATED},
        {"pause_turn", CHF_STATUS_TRUNCATED},
        {"refusal", CHF_STATUS_REFUSED},
        {"error", CHF_STATUS_TRANSPORT_ERROR},
        {"abort", CHF_STATUS_TRANSPORT_ERROR},
        {"aborted", CHF_STATUS_TRANSPORT_ERROR},
        {"insufficient_system_resource", CHF_STATUS_TRANSPORT_ERROR},
        {"load", CHF_STATUS_TRANSPORT_ERROR},
        {"unload", CHF_STATUS_TRANSPORT_ERROR},
    };
    for (gsize i = 0; !answer->refused && i < G_N_ELEMENTS(endings); i++) {
        if (g_str_equal(answer->finish, endings[i].finish)) {
            return endings[i].status;
        }
    }
    return answer->refused ? CHF_STATUS_REFUSED : CHF_STATUS_OK;
}

/* Gemini puts its errors in an array. */
static JsonObject *parse_body(const char *text, GError **error) {
    if (text[strspn(text, " \t\r\n")] != '[') {
        return chf_json_parse_object(text, -1, error);
    }
    g_autofree char *wrapped = g_strconcat("{\"all\":", text, "}", NULL);
    g_autoptr(JsonObject) outer = chf_json_parse_object(wrapped, -1, error);
    JsonObject *first = object_in(chf_json_as_array(chf_json_at(outer, "all")), 0);
    return first != NULL && json_object_has_member(first, "error") ? json_object_ref(first) : NULL;
}

static char *describe_error(const char *text, long status, JsonObject *body,
                            const GError *unparsed) {
    const char *message = text_at(body, "error.message");
    message = *message != '\0' ? message : text_at(body, "error");
    message = *message != '\0' ? message : text;
    message = status == 200 && unparsed != NULL ? unparsed->message : message;
    message =
        status / 100 == 3 ? "A redirect, which is never followed. Check the address" : message;
    /* OpenRouter's own message only says that its upstream failed. */
    const char *upstream = text_at(body, "error.metadata.raw");
    g_autofree char *all = g_strjoin(": ", message, *upstream != '\0' ? upstream : NULL, NULL);
    g_autofree char *shown = g_utf8_make_valid(all, (gssize)strnlen(all, MAX_SHOWN_ERROR_BYTES));
    for (char *p = shown; *p != '\0'; p++) {
        *p = g_ascii_iscntrl(*p) ? ' ' : *p; /* it will be printed on a terminal */
    }
    return g_strdup_printf("HTTP %ld: %s", status, g_strstrip(shown));
}

char *chf_response_describe_error(const char *text, long status) {
    g_autoptr(GError) unparsed = NULL;
    g_autoptr(JsonObject) body = parse_body(text, &unparsed);
    return describe_error(text, status, body, unparsed);
}

static gboolean is_billing_error(JsonObject *body) {
    static const char *const paths[] = {"error.type", "error.code", "error.details.error_code"};
    static const char *const codes[] = {"insufficient_quota",
                                        "credit_balance_exhausted",
                                        "organization_usage_limit_exceeded",
                                        "enforced_spend_limit_reached",
                                        "billing_error",
                                        NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *code = text_at(body, paths[i]);
        if (g_strv_contains(codes, code) || g_str_has_suffix(code, "_spend_limit_exceeded")) {
            return TRUE;
        }
    }
    return FALSE;
}

static void classify_fault(ChfResponse *response, const ChfHttpHead *head, JsonObject *body) {
    /* OpenRouter has sent 200 by the time that its upstream fails, and gives the status inside. */
    double inner = chf_json_as_number(chf_json_at(body, "error.code"));
    long status = head->status == 200 && inner >= 400 && inner < 600 ? (long)inner : head->status;
    gboolean busy = status == 429 || status == 529 || (status == 402 && head->retry_after >= 0);
    gboolean may_pass = busy || status == 200 || status == 408 || status == 409 || status >= 500;
    may_pass =
        head->should_retry == CHF_ADVICE_NONE ? may_pass : head->should_retry == CHF_ADVICE_YES;
    response->kind = !may_pass || is_billing_error(body) ? CHF_RESPONSE_REJECTED
                     : busy                              ? CHF_RESPONSE_SLOW_DOWN
                                                         : CHF_RESPONSE_FAULT;
    response->maybe_billed =
        status == 200 || status == 408 || (status >= 500 && status != 503 && status != 529);
}

/* Some errors are the model's doing, and sending the call again would resample it unseen. */
static ChfStatus status_of_error(long status, JsonObject *body) {
    /* That is how llama.cpp says that the model wrote bytes that are not UTF-8. */
    if (status == 500 &&
        g_str_has_prefix(text_at(body, "error.message"), "Failed to parse input")) {
        return CHF_STATUS_UNREADABLE;
    }
    if (strstr(text_at(body, "error"), "token repeat limit reached") != NULL) {
        return CHF_STATUS_TRUNCATED; /* by a later Ollama */
    }
    gboolean filtered =
        g_str_equal(text_at(body, "error.code"), "content_filter") ||
        g_str_equal(text_at(body, "error.metadata.error_type"), "content_policy_violation") ||
        *text_at(body, "error.metadata.flagged_input") != '\0';
    return filtered ? CHF_STATUS_REFUSED : CHF_STATUS_TRANSPORT_ERROR;
}

static ChfApi recognise(ChfApi api, const ChfHttpHead *head, JsonObject *body) {
    for (ChfApi other = 0; other < CHF_N_APIS; other++) {
        const ChfProvider *provider = &chf_providers[other];
        ChfRequestField sign = provider->telltale;
        if (chf_provider_may_be_behind(provider, api) &&
            ((provider->server_header != NULL &&
              g_str_equal(provider->server_header, head->server)) ||
             (sign.key != NULL && chf_json_at(body, sign.key) != NULL &&
              (sign.json == NULL || g_str_equal(text_at(body, sign.key), sign.json))))) {
            return other;
        }
    }
    return api;
}

/* OpenRouter's upstreams each run their own copy of a model, so the upstream is part of its name.
 */
static char *returned_model(ChfApi api, JsonObject *body) {
    const char *model = chf_json_as_string(chf_json_at(body, "model"));
    const char *upstream = api == CHF_API_OPENROUTER ? text_at(body, "provider") : "";
    return model != NULL && *upstream != '\0' ? g_strdup_printf("%s (%s)", model, upstream)
                                              : g_strdup(model);
}

/* With the user's own key at the upstream, OpenRouter's figure is only its fee. */
static double stated_cost(ChfApi api, JsonObject *body) {
    gboolean apart = is_true(chf_json_at(body, "usage.is_byok"));
    return api != CHF_API_OPENROUTER
               ? NAN
               : count_at(body, "usage.cost") +
                     (apart ? count_at(body, "usage.cost_details.upstream_inference_cost") : 0);
}

ChfResponse chf_response_read(ChfCall *call, const ChfHttpHead *head) {
    static gboolean (*const readers[])(JsonObject *, Answer *) = {
        [CHF_DIALECT_OPENAI] = read_openai,
        [CHF_DIALECT_ANTHROPIC] = read_anthropic,
        [CHF_DIALECT_OLLAMA] = read_ollama,
    };
    static const char *const reasons[CHF_N_STATUSES] = {
        [CHF_STATUS_TRUNCATED] = "truncated",
        [CHF_STATUS_REFUSED] = "refused",
        [CHF_STATUS_UNREADABLE] = "no-object",
    };
    g_autoptr(GError) unparsed = NULL;
    g_autoptr(JsonObject) body = parse_body(call->response, &unparsed);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) reasoning = g_string_new(NULL);
    Answer answer = {text, reasoning};
    JsonObject *holder = holder_of_error(body);
    JsonNode *error = chf_json_at(holder, "error");
    gboolean whole =
        (chf_call_is_embedding(call) ? read_embedding(body, call->api, &answer)
                                     : readers[chf_providers[call->api].dialect](body, &answer)) &&
        head->status == 200 && chf_json_as_object(error) == NULL && *text_at(body, "error") == '\0';

    call->status = whole ? status_of(&answer) : status_of_error(head->status, holder);
    /* No prompt is empty, so a gateway that says 0 has not counted. */
    gboolean counted = answer.input != 0;
    call->input_tokens = counted ? answer.input : NAN;
    call->output_tokens = counted || answer.output > 0 ? answer.output : NAN;
    ChfResponse response = {CHF_RESPONSE_ANSWERED, call->api, head->status / 100 != 4,
                            counted ? answer.billed_input : NAN, stated_cost(call->api, body)};
    if (call->status == CHF_STATUS_TRANSPORT_ERROR) {
        call->reason = describe_error(call->response, head->status, holder, unparsed);
        classify_fault(&response, head, holder);
        return response;
    }
    call->reason = g_strdup(reasons[call->status]);
    if (whole && answer.vector != NULL) {
        chf_embedding_read(call, answer.vector);
    } else if (whole) {
        call->reply = g_strdup(text->str);
        call->reasoning = reasoning->len > 0 ? g_strdup(reasoning->str) : NULL;
    }
    call->returned_model = whole ? returned_model(call->api, body) : NULL;
    response.api = recognise(call->api, head, body);
    return response;
}
