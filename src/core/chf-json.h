/* JSON through json-glib, guarded against what it would misread, and written in one stable way. */
#pragma once

#include <json-glib/json-glib.h>

#define CHF_JSON_MAX_DEPTH 64

/* Reads text that is exactly one JSON object with no key given twice. */
JsonObject *chf_json_parse_object(const char *text, gssize length, GError **error);

/* Reads a JSON value that is part of the program. */
JsonNode *chf_json_literal(const char *text);

typedef enum {
    CHF_JSON_COMPACT,
    CHF_JSON_CANONICAL, /* compact with sorted keys: equal values give equal text */
    CHF_JSON_PRETTY,
} ChfJsonStyle;

char *chf_json_text(JsonNode *node, ChfJsonStyle style);
char *chf_json_object_text(JsonObject *object, ChfJsonStyle style);
void chf_json_append_string(GString *out, const char *text);

/* A string's own text, and any other value's canonical JSON. */
char *chf_json_display(JsonNode *node);

gboolean chf_json_equal(JsonNode *a, JsonNode *b);
JsonNode *chf_json_copy(JsonNode *node);
JsonObject *chf_json_copy_object(JsonObject *object);

JsonNode *chf_json_new_number(double value);
JsonNode *chf_json_new_string(const char *text);
JsonNode *chf_json_take_object(JsonObject *object);
JsonNode *chf_json_take_array(JsonArray *array);

/* These accept NULL, and give NULL (or NAN) for a value of another type. */
JsonObject *chf_json_as_object(JsonNode *node);
JsonArray *chf_json_as_array(JsonNode *node);
const char *chf_json_as_string(JsonNode *node);
double chf_json_as_number(JsonNode *node);

/* The value at a dotted path, or NULL. */
JsonNode *chf_json_at(JsonObject *root, const char *path);

/* Takes `value` and puts it at a dotted path, making the objects on the way. */
void chf_json_put(JsonObject *root, const char *path, JsonNode *value);

#define CHF_JSON_FOREACH(object, key, node)                                                        \
    const char *key = NULL; /* NOLINT(bugprone-macro-parentheses) */                               \
    JsonNode *node = NULL;  /* NOLINT(bugprone-macro-parentheses) */                               \
    JsonObjectIter key##_iter;                                                                     \
    json_object_iter_init_ordered(&key##_iter, object);                                            \
    while (json_object_iter_next_ordered(&key##_iter, &(key), &(node)))
