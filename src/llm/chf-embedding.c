#include "llm/chf-embedding.h"

#include "core/chf-vector.h"

static gboolean speaks_ollama(ChfApi api) {
    return chf_providers[api].dialect == CHF_DIALECT_OLLAMA;
}

char *chf_embedding_request(const ChfCall *call, ChfApi api) {
    g_autoptr(JsonObject) body = chf_json_copy_object(call->settings->extra);
    json_object_set_string_member(body, "model", call->settings->model);
    json_object_set_string_member(body, "input", call->user);
    /* Ollama would embed only the start of a text that is too long. */
    if (speaks_ollama(api) && !json_object_has_member(body, "truncate")) {
        json_object_set_boolean_member(body, "truncate", FALSE);
    }
    return chf_json_object_text(body, CHF_JSON_CANONICAL);
}

JsonNode *chf_embedding_find(JsonObject *body, ChfApi api) {
    JsonArray *all =
        chf_json_as_array(chf_json_at(body, speaks_ollama(api) ? "embeddings" : "data"));
    if (all == NULL || json_array_get_length(all) != 1) {
        return NULL;
    }
    JsonNode *only = json_array_get_element(all, 0);
    return speaks_ollama(api) ? only : chf_json_at(chf_json_as_object(only), "embedding");
}

static char *encode(JsonArray *numbers, guint length) {
    g_autofree float *values = g_new(float, length);
    for (guint i = 0; i < length; i++) {
        double number = chf_json_as_number(json_array_get_element(numbers, i));
        if (!(fabs(number) <= G_MAXFLOAT)) {
            return NULL;
        }
        values[i] = (float)number;
    }
    g_autofree char *text = chf_vector_encode(values, length);
    g_autoptr(GArray) vector = chf_vector_decode(text);
    return vector != NULL ? g_steal_pointer(&text) : NULL;
}

void chf_embedding_read(ChfCall *call, JsonNode *node) {
    JsonArray *numbers = chf_json_as_array(node);
    guint length = numbers != NULL ? json_array_get_length(numbers) : 0;
    g_autofree char *text = length > 0 ? encode(numbers, length) : NULL;
    if (text == NULL) {
        call->status = CHF_STATUS_UNREADABLE;
        call->reply = g_strdup("[no usable vector]");
        return;
    }
    call->status = CHF_STATUS_OK;
    call->reply = g_strdup_printf("[a vector of %u numbers]", length);
    call->reading = g_strconcat("{\"vector\":\"", text, "\"}", NULL);
}
