#include "llm/reply/chf-keyed.h"

#include "llm/reply/chf-field.h"
#include "llm/reply/chf-pairs.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-written-price.h"

static gboolean is_key_of(const ChfField *field, const char *key, gboolean by_label) {
    gboolean matches = g_ascii_strcasecmp(key, field->key) == 0;
    for (gsize i = 0; i < G_N_ELEMENTS(field->aliases) && field->aliases[i] != NULL; i++) {
        matches |= g_ascii_strcasecmp(key, field->aliases[i]) == 0;
    }
    return matches || (by_label && (chf_scan_equals(key, field->labels) ||
                                    chf_scan_equals(key, field->lead_ins)));
}

gboolean chf_keyed_names_section(const ChfFieldSection *section, const char *key) {
    return g_ascii_strcasecmp(key, section->key) == 0 || chf_scan_equals(key, section->labels);
}

static const char *read_node(const ChfQuestion *question, const ChfField *field, JsonNode *node,
                             ChfValue *values) {
    int index = (int)(field - question->fields);
    const char *text = chf_json_as_string(node);
    if (text != NULL) {
        return chf_field_read_text(question, index, text, TRUE, values);
    }
    return JSON_NODE_HOLDS_NULL(node)
               ? NULL
               : chf_field_read_number(question, index, chf_json_as_number(node), values);
}

/* What is neither text nor a list of texts asks nothing. */
static const char *read_questions(const ChfQuestion *question, const ChfField *field,
                                  JsonNode *node, ChfValue *values) {
    JsonArray *list = chf_json_as_array(node);
    g_autoptr(GString) lines = g_string_new(chf_json_as_string(node));
    for (guint i = 0; list != NULL && i < json_array_get_length(list); i++) {
        const char *line = chf_json_as_string(json_array_get_element(list, i));
        if (line != NULL && !chf_field_says_nothing(line)) {
            g_string_append_c(g_string_append(lines, line), '\n');
        }
    }
    return chf_field_read_text(question, (int)(field - question->fields), lines->str, TRUE, values);
}

/* `first` begins the section. */
static const char *read_section(const ChfQuestion *question, const ChfField *first, JsonNode *node,
                                ChfValue *values) {
    const char *reason = NULL;
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        CHF_JSON_FOREACH(json_node_get_object(node), key, member) {
            const ChfField *field = chf_pairs_find_field(first, key);
            if (field != NULL && reason == NULL) {
                reason = read_node(question, field, member, values);
            }
        }
    }
    JsonArray *list = chf_json_as_array(node);
    for (guint i = 0; list != NULL && i < json_array_get_length(list) && reason == NULL; i++) {
        reason = read_section(question, first, json_array_get_element(list, i), values);
    }
    const char *text = chf_json_as_string(node);
    return text != NULL ? chf_pairs_read(first, text, values + (first - question->fields)) : reason;
}

/* A move's choice or an amount may have been put beside its section, rather than in it. */
static const ChfField *find_stray(const ChfField *fields, const ChfField *first, const char *key) {
    for (const ChfField *field = fields; field->key != NULL; field++) {
        if (field->section == NULL && is_key_of(field, key, FALSE)) {
            return NULL;
        }
    }
    const ChfField *field = chf_pairs_find_field(first, key);
    return field != NULL && (field->role == CHF_FIELD_MOVE || field->type == CHF_FIELD_PRICE)
               ? field
               : NULL;
}

static const char *read_member(const ChfQuestion *question, const ChfField *field, const char *key,
                               JsonNode *node, gboolean by_label, ChfValue *values) {
    /* Sections and questions answer to their labels at once, and so are read only once. */
    if (field->section != NULL) {
        if (!by_label && chf_keyed_names_section(field->section, key)) {
            return read_section(question, field, node, values);
        }
        const ChfField *stray = by_label ? NULL : find_stray(question->fields, field, key);
        return stray != NULL ? read_node(question, stray, node, values) : NULL;
    }
    if (field->role == CHF_FIELD_QUESTIONS) {
        return !by_label && is_key_of(field, key, TRUE)
                   ? read_questions(question, field, node, values)
                   : NULL;
    }
    return is_key_of(field, key, by_label) ? read_node(question, field, node, values) : NULL;
}

const char *chf_keyed_read(const ChfQuestion *question, JsonObject *object, gboolean by_label,
                           ChfValue *values) {
    CHF_JSON_FOREACH(object, key, node) {
        for (const ChfField *field = question->fields; field->key != NULL;
             field = chf_field_skip(field)) {
            const char *reason = read_member(question, field, key, node, by_label, values);
            if (reason != NULL) {
                return reason;
            }
        }
    }
    return NULL;
}

static ChfWrittenPrice move_under(const ChfQuestion *question, const ChfField *field,
                                  const ChfKeyword *keywords, const char *key, JsonNode *node) {
    ChfWrittenPrice move = {NAN};
    const char *text = chf_json_as_string(node);
    if (chf_scan_equals(key, field->rival_keys)) {
        move.price = field->type == CHF_FIELD_PRICE ? chf_json_as_number(node) : NAN;
    } else {
        /* As in "walk": true. */
        gboolean is_flag =
            JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_BOOLEAN;
        text = is_flag && json_node_get_boolean(node) ? key : NULL;
    }
    if (text != NULL && strlen(text) <= CHF_MAX_MOVE_BYTES) {
        chf_written_price_read(text, keywords, question->standing, &move);
    }
    return move;
}

gboolean chf_keyed_has_rival(const ChfQuestion *question, JsonObject *object,
                             const ChfValue *values) {
    const ChfKeyword *keywords = NULL;
    ChfWrittenPrice move = chf_field_move(question, values, &keywords);
    double price = move.price > 0 ? move.price : question->standing;
    CHF_JSON_FOREACH(object, key, node) {
        for (const ChfField *field = question->fields; field->key != NULL; field++) {
            if (field->rival_keys == NULL || is_key_of(field, key, FALSE)) {
                continue;
            }
            ChfWrittenPrice other = move_under(question, field, keywords, key, node);
            if ((other.price > 0 && other.price != price) ||
                (other.keyword != NULL && other.keyword != move.keyword)) {
                return TRUE;
            }
        }
    }
    return FALSE;
}
