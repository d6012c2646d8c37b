#include "llm/chf-chat.h"

#include "core/chf-number.h"
#include "llm/chf-embedding.h"

#define LEAST_OLLAMA_CONTEXT 8192

char *chf_chat_url(ChfApi api, const char *base, ChfRoute route) {
    static const struct {
        const char *routes[CHF_N_ROUTES];
        const char *surplus; /* what people leave on the end of a base */
    } dialects[] = {
        [CHF_DIALECT_OPENAI] = {{"/chat/completions", "/models", "/embeddings"},
                                "(/+chat/completions|/+embeddings)?/*$"},
        [CHF_DIALECT_ANTHROPIC] = {{"/v1/messages", "/v1/models"}, "(/+v1(/messages)?)?/*$"},
        [CHF_DIALECT_OLLAMA] = {{"/api/chat", "/api/tags", "/api/embed"},
                                "(/+v1(/chat/completions)?|/+api(/chat|/embed)?)?/*$"},
    };
    ChfDialect dialect = chf_providers[api].dialect;
    g_auto(GStrv) parts = g_regex_split_simple(dialects[dialect].surplus, base, 0, 0);
    return g_strconcat(parts[0], dialects[dialect].routes[route], NULL);
}

GStrv chf_chat_headers(ChfApi api, const char *key) {
    const ChfProvider *provider = &chf_providers[api];
    g_autoptr(GStrvBuilder) headers = g_strv_builder_new();
    if (provider->dialect == CHF_DIALECT_ANTHROPIC) {
        g_strv_builder_add(headers, "anthropic-version: 2023-06-01");
    }
    if (key != NULL) {
        g_autofree char *header = g_strconcat(
            provider->key_header != NULL ? provider->key_header : "Authorization: Bearer ", key,
            NULL);
        g_strv_builder_add(headers, header);
    }
    return g_strv_builder_end(headers);
}

static void append_option(GString *out, const char *option, gboolean is_first) {
    chf_json_append_string(g_string_append(out, is_first ? ",\"enum\":[" : ","), option);
}

static void append_field_schema(GString *out, const ChfField *field, GStrv options,
                                const ChfProvider *provider) {
    if (field->type == CHF_FIELD_PRICE) {
        g_string_append(out, provider->lacks_type_lists
                                 ? "{\"anyOf\":[{\"type\":\"number\"},{\"type\":\"null\"}]}"
                                 : "{\"type\":[\"number\",\"null\"]}");
        return;
    }
    if (field->type == CHF_FIELD_PROBABILITY) {
        g_string_append(out, "{\"type\":\"number\"}");
        return;
    }
    g_string_append(out, "{\"type\":\"string\"");
    if (field->type == CHF_FIELD_CHOICE) {
        for (const ChfOption *option = field->options; option->key != NULL; option++) {
            append_option(out, option->key, option == field->options);
        }
        g_string_append_c(out, ']');
    } else if (field->type == CHF_FIELD_VERDICT) {
        g_string_append(out, ",\"enum\":[\"yes\",\"no\"]");
    } else if (field->type != CHF_FIELD_TEXT && options != NULL) {
        for (char **option = options; *option != NULL; option++) {
            append_option(out, *option, option == options);
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}

/* Every key required, no others allowed and no bounds: the form that all servers take. The object
 * begins with `first`, and is the whole reply's if `section` is NULL. */
static void append_object_schema(GString *out, const ChfField *first,
                                 const ChfFieldSection *section, GStrv options,
                                 const ChfProvider *provider) {
    g_autoptr(GString) keys = g_string_new(NULL);
    g_string_append(out, "{\"type\":\"object\",\"properties\":{");
    const ChfField *field = first;
    while (field->key != NULL && (section == NULL || field->section == section)) {
        gboolean is_nested = field->section != section;
        const char *key = is_nested ? field->section->key : field->key;
        chf_json_append_string(g_string_append(keys, field > first ? "," : ""), key);
        chf_json_append_string(g_string_append(out, field > first ? "," : ""), key);
        g_string_append_c(out, ':');
        if (is_nested) {
            append_object_schema(out, field, field->section, options, provider);
        } else {
            append_field_schema(out, field, options, provider);
        }
        field = is_nested ? chf_field_skip(field) : field + 1;
    }
    g_string_append_printf(out, "},\"required\":[%s],\"additionalProperties\":false}", keys->str);
}

static void append_schema(GString *out, const ChfQuestion *question, const ChfProvider *provider) {
    append_object_schema(out, question->fields, NULL, question->options, provider);
}

static GString *append_key(GString *out, const char *key) {
    chf_json_append_string(g_string_append(out, out->str[out->len - 1] == '{' ? "" : ","), key);
    return g_string_append_c(out, ':');
}

static void append_messages(GString *out, const ChfCall *call, ChfDialect dialect) {
    if (dialect == CHF_DIALECT_ANTHROPIC) {
        chf_json_append_string(append_key(out, "system"), call->system);
        g_string_append(out, ",\"messages\":[");
    } else {
        g_string_append(out, ",\"messages\":[{\"role\":\"system\",\"content\":");
        chf_json_append_string(out, call->system);
        g_string_append(out, "},");
    }
    chf_json_append_string(g_string_append(out, "{\"role\":\"user\",\"content\":"), call->user);
    g_string_append(out, "}]");
}

static void append_sampling(GString *out, const ChfCall *call, const ChfProvider *provider) {
    if (provider->takes_n) {
        g_string_append_c(append_key(out, "n"), '1');
    }
    chf_number_append(append_key(out, "temperature"), call->temperature);
    if (provider->takes_seed) {
        chf_number_append(append_key(out, "seed"), (double)call->seed);
    }
    chf_number_append(append_key(out, provider->cap_key), (double)call->settings->max_tokens);
}

static void append_unless_given(GString *out, const ChfRequestField *fields, JsonObject *given) {
    for (; fields != NULL && fields->key != NULL; fields++) {
        if (!json_object_has_member(given, fields->key)) {
            g_string_append(append_key(out, fields->key), fields->json);
        }
    }
}

/* Canonical, so that the order of the keys in a file does not change the hash. */
static void close_with(GString *out, JsonObject *given) {
    g_autofree char *members = chf_json_object_text(given, CHF_JSON_CANONICAL);
    gboolean between = json_object_get_size(given) > 0 && out->str[out->len - 1] != '{';
    g_string_append(g_string_append(out, between ? "," : ""), members + 1);
}

static void move_member(JsonObject *from, const char *key, JsonObject *to) {
    json_object_set_member(to, key, json_object_dup_member(from, key));
    json_object_remove_member(from, key);
}

/* Takes from `extra` what belongs in the provider's section: at the top it would be ignored. */
static JsonObject *take_section(JsonObject *extra, const ChfProvider *provider) {
    JsonObject *given = chf_json_as_object(json_object_get_member(extra, provider->section));
    JsonObject *section = given != NULL ? json_object_ref(given) : json_object_new();
    json_object_remove_member(extra, provider->section);
    for (const ChfRequestField *field = provider->section_fields; field && field->key; field++) {
        if (json_object_has_member(extra, field->key)) {
            move_member(extra, field->key, section);
        }
    }
    return section;
}

/* Extra fields that were written for Ollama's OpenAI protocol mean the same in its own. */
static void translate_for_ollama(JsonObject *extra, JsonObject *options) {
    static const char *const top[] = {"think",        "keep_alive", "tools", "logprobs",
                                      "top_logprobs", "truncate",   "shift", NULL};
    const char *effort = chf_json_as_string(json_object_get_member(extra, "reasoning_effort"));
    if (effort != NULL) {
        json_object_set_member(extra, "think",
                               g_str_equal(effort, "none") ? chf_json_literal("false")
                                                           : chf_json_new_string(effort));
        json_object_remove_member(extra, "reasoning_effort");
    }
    g_autoptr(GList) keys = json_object_get_members(extra);
    for (GList *key = keys; key != NULL; key = key->next) {
        if (!g_strv_contains(top, key->data)) {
            move_member(extra, key->data, options);
        }
    }
}

/* The window grows with the call, so that Chaffer's own choice never stops an experiment. Ollama
 * loads the model again for each size, so there are few. */
static double ollama_context(const ChfCall *call) {
    gint64 tokens =
        (gint64)(strlen(call->system) + strlen(call->user)) / 2 + call->settings->max_tokens;
    return ldexp(1, (int)g_bit_storage((gulong)MAX(tokens, LEAST_OLLAMA_CONTEXT) - 1));
}

static void append_section(GString *out, const ChfCall *call, const ChfProvider *provider,
                           const ChfQuestion *schema, JsonObject *extra) {
    g_autoptr(JsonObject) given = take_section(extra, provider);
    gsize start = out->len;
    g_string_append_c(append_key(out, provider->section), '{');
    if (provider->dialect == CHF_DIALECT_OLLAMA) {
        translate_for_ollama(extra, given);
        /* Only a design that names another `api` for this server can have given these. */
        json_object_remove_member(given, "temperature");
        json_object_remove_member(given, "seed");
        json_object_remove_member(given, provider->cap_key);
        append_sampling(out, call, provider);
        if (!json_object_has_member(given, "num_ctx")) {
            chf_number_append(append_key(out, "num_ctx"), ollama_context(call));
        }
    } else if (provider->dialect == CHF_DIALECT_ANTHROPIC && schema != NULL) {
        g_string_append(append_key(out, "format"), "{\"type\":\"json_schema\",\"schema\":");
        append_schema(out, schema, provider);
        g_string_append_c(out, '}');
    }
    append_unless_given(out, provider->section_fields, given);
    if (out->str[out->len - 1] == '{' && json_object_get_size(given) == 0) {
        g_string_truncate(out, start);
    } else {
        close_with(out, given);
    }
}

static void append_format(GString *out, const ChfProvider *provider, const ChfQuestion *schema) {
    if (provider->dialect == CHF_DIALECT_OLLAMA) {
        append_schema(append_key(out, "format"), schema, provider);
    } else if (provider->lacks_schemas) {
        g_string_append(append_key(out, "response_format"), "{\"type\":\"json_object\"}");
    } else if (provider->dialect == CHF_DIALECT_OPENAI) {
        g_string_append(append_key(out, "response_format"),
                        "{\"type\":\"json_schema\",\"json_schema\":"
                        "{\"name\":\"reply\",\"strict\":true,\"schema\":");
        append_schema(out, schema, provider);
        g_string_append(out, "}}");
    }
}

static char *write_chat(const ChfCall *call, ChfApi api) {
    const ChfProvider *provider = &chf_providers[api];
    const ChfModel *model = call->settings;
    const ChfQuestion *schema = call->wants_json && model->json_schema ? call->question : NULL;
    g_autoptr(JsonObject) extra = chf_json_copy_object(model->extra);
    GString *out = g_string_append_c(g_string_sized_new(4096), '{');
    chf_json_append_string(append_key(out, "model"), model->model);
    append_messages(out, call, provider->dialect);
    if (provider->dialect != CHF_DIALECT_OLLAMA) {
        append_sampling(out, call, provider);
    }
    append_unless_given(out, provider->fields, extra);
    if (schema != NULL) {
        append_format(out, provider, schema);
    }
    if (provider->section != NULL) {
        append_section(out, call, provider, schema, extra);
    }
    close_with(out, extra);
    return g_string_free(out, FALSE);
}

void chf_chat_write(ChfCall *call, ChfApi api) {
    g_free(call->request);
    g_free(call->request_hash);
    call->api = api;
    call->request =
        chf_call_is_embedding(call) ? chf_embedding_request(call, api) : write_chat(call, api);
    call->request_hash = chf_chat_hash(call->request);
}

char *chf_chat_hash(const char *request) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, request, -1);
}

char *chf_chat_show_request(const char *request) {
    g_autoptr(JsonObject) body = chf_json_parse_object(request, -1, NULL);
    JsonArray *messages = chf_json_as_array(chf_json_at(body, "messages"));
    GString *out =
        g_string_new(chf_json_as_string(chf_json_at(body, messages != NULL ? "system" : "input")));
    for (guint i = 0; messages != NULL && i < json_array_get_length(messages); i++) {
        JsonObject *message = chf_json_as_object(json_array_get_element(messages, i));
        const char *content = chf_json_as_string(chf_json_at(message, "content"));
        g_string_append(g_string_append(out, out->len > 0 ? "\n\n" : ""),
                        content != NULL ? content : "");
    }
    return g_string_free(out, FALSE);
}

gboolean chf_chat_recall_messages(ChfCall *call) {
    g_autoptr(JsonObject) body = chf_json_parse_object(call->request, -1, NULL);
    JsonArray *messages = body != NULL ? chf_json_as_array(chf_json_at(body, "messages")) : NULL;
    const char *system = body != NULL ? chf_json_as_string(chf_json_at(body, "system")) : NULL;
    const char *user = NULL;
    for (guint i = 0; messages != NULL && i < json_array_get_length(messages); i++) {
        JsonObject *message = chf_json_as_object(json_array_get_element(messages, i));
        const char *content = chf_json_as_string(chf_json_at(message, "content"));
        if (g_strcmp0(chf_json_as_string(chf_json_at(message, "role")), "system") == 0) {
            system = content;
        } else {
            user = content;
        }
    }
    call->system = g_strdup(system);
    call->user = g_strdup(user);
    return system != NULL && user != NULL;
}
