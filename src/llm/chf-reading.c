#include "llm/chf-reading.h"

#include "core/chf-name.h"

void chf_reading_make(ChfCall *call) {
    if (chf_call_is_embedding(call)) {
        return;
    }
    g_auto(ChfReply) reply = {0};
    ChfVerdict verdict = chf_reply_read(&reply, call->game, call->question, call->reply);
    call->status = verdict.status;
    call->reason = g_strdup(verdict.reason);
    if (verdict.status == CHF_STATUS_OK) {
        g_autoptr(JsonObject) reading = chf_fields_to_json(call->question->fields, reply.values);
        call->reading = chf_json_object_text(reading, CHF_JSON_COMPACT);
    }
}

static JsonNode *node_of(JsonObject *reading, const ChfField *field) {
    JsonObject *object = field->section != NULL
                             ? chf_json_as_object(chf_json_at(reading, field->section->key))
                             : reading;
    /* A user's name may hold a dot, and is no path. */
    return object != NULL ? json_object_get_member(object, field->key) : NULL;
}

gboolean chf_reading_restore(ChfReply *reply, const ChfGame *game, const ChfQuestion *question,
                             const ChfCall *call) {
    if (call->reading == NULL) {
        return FALSE;
    }
    g_autoptr(JsonObject) reading = chf_json_parse_object(call->reading, -1, NULL);
    for (int i = 0; question->fields[i].key != NULL; i++) {
        JsonNode *node = node_of(reading, &question->fields[i]);
        const char *text = chf_json_as_string(node);
        gboolean is_name = text != NULL && question->fields[i].type == CHF_FIELD_NAME;
        reply->values[i] =
            (ChfValue){chf_json_as_number(node), is_name ? chf_name_tidy(text) : g_strdup(text)};
    }
    if (chf_call_is_embedding(call)) {
        return reply->values[0].text != NULL;
    }
    return game->judge(question, reply->values).status == CHF_STATUS_OK;
}
