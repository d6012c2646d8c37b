#include "core/chf-json.h"

#include "core/chf-error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static int escaped_unit(const char *p, const char *end) {
    if (end - p < 6 || p[0] != '\\' || p[1] != 'u') {
        return -1;
    }
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(p[i])) {
            return -1;
        }
        unit = unit * 16 + g_ascii_xdigit_value(p[i]);
    }
    return unit;
}

/* json-glib ends a string at \u0000 and garbles a lone surrogate, so these become U+FFFD. It reads
 * \0 and \377 as raw bytes and drops other backslashes, so an escape that JSON lacks gives NULL. */
static const char *copy_string(GString *out, const char *p, const char *end) {
    const char *copied = p++;
    while (p < end && *p != '"') {
        if (*p != '\\') {
            p++;
            continue;
        }
        int unit = escaped_unit(p, end);
        if ((unit & 0xfc00) == 0xd800 && (escaped_unit(p + 6, end) & 0xfc00) == 0xdc00) {
            p += 12;
        } else if (unit == 0 || (unit & 0xf800) == 0xd800) {
            g_string_append(g_string_append_len(out, copied, p - copied), "\\ufffd");
            copied = p += 6;
        } else if (unit > 0 || (end - p >= 2 && strchr("\"\\/bfnrt", p[1]) != NULL)) {
            p += 2;
        } else {
            return NULL;
        }
    }
    p += p < end;
    g_string_append_len(out, copied, p - copied);
    return p;
}

/* json-glib reads 010 as 8 and 0x10 as 16, lets a long integer wrap and makes 1e999 infinite. */
static gboolean copy_word(GString *out, const char *word, gsize length) {
    static GRegex *valid;
    if (g_once_init_enter(&valid)) {
        g_once_init_leave(&valid, g_regex_new("^(true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?"
                                              "([eE][-+]?\\d+)?)$",
                                              G_REGEX_RAW, 0, NULL));
    }
    g_string_append_len(out, word, (gssize)length);
    const char *copy = out->str + out->len - length;
    gboolean plain = length < 18 && *copy != '0' && strspn(copy, "0123456789") == length;
    if (!plain && (!g_regex_match(valid, copy, 0, NULL) || isinf(g_ascii_strtod(copy, NULL)))) {
        return FALSE;
    }
    if (length >= 18 && strpbrk(copy, ".eE") == NULL) {
        g_string_append(out, ".0");
    }
    return TRUE;
}

static gboolean refuse_at(const char *text, const char *place, const char *cause, GError **error) {
    guint line = 1;
    for (const char *p = text; p < place; p++) {
        line += *p == '\n';
    }
    return chf_refuse(error, _("line %u: %s"), line, cause);
}

static gboolean copy_guarded(GString *out, const char *text, const char *end, gsize *n_members,
                             GError **error) {
    int depth = 0;
    gboolean closed = FALSE;
    for (const char *p = text; p < end;) {
        if (g_ascii_isspace(*p)) {
            g_string_append_c(out, *p++);
        } else if (closed) {
            return refuse_at(text, p, _("there is more text after the closing brace"), error);
        } else if (depth == 0 && *p != '{') {
            /* json-glib leaks a value that another follows. */
            return chf_refuse(error, _("expected a JSON object, in braces"));
        } else if (*p == '"') {
            const char *string = p;
            p = copy_string(out, p, end);
            if (p == NULL) {
                return refuse_at(text, string, _("a backslash in text must be written twice"),
                                 error);
            }
        } else if (strchr("{}[]:,", *p) != NULL) {
            depth += (*p == '{' || *p == '[') - (*p == '}' || *p == ']');
            closed = depth <= 0;
            *n_members += *p == ':';
            if (depth > CHF_JSON_MAX_DEPTH) {
                return refuse_at(text, p, _("the JSON is nested more than 64 levels deep"), error);
            }
            g_string_append_c(out, *p++);
        } else {
            const char *word = p;
            while (p < end && !g_ascii_isspace(*p) && strchr("{}[]:,\"", *p) == NULL) {
                p++;
            }
            if (!copy_word(out, word, p - word)) {
                g_autofree char *shown = g_utf8_make_valid(word, MIN(p - word, 40));
                g_autofree char *cause = g_strdup_printf(_("“%s” is not valid JSON"), shown);
                return refuse_at(text, word, cause, error);
            }
        }
    }
    return depth == 0 || chf_refuse(error, _("the JSON ends before a brace or bracket is closed"));
}

typedef struct {
    GHashTable *sizes; /* each object's size after its previous member */
    char *repeated;
} KeyWatch;

static void watch_key(JsonParser *parser, JsonObject *object, const char *key, KeyWatch *watch) {
    gpointer size = GUINT_TO_POINTER(json_object_get_size(object));
    if (watch->repeated == NULL && g_hash_table_lookup(watch->sizes, object) == size) {
        watch->repeated = g_strdup(key);
    }
    g_hash_table_insert(watch->sizes, object, size);
}

/* Watching the parser is slow, so it is done only where a member is known to have been lost. */
static void refuse_repeated_key(JsonParser *parser, const GString *text, GError **error) {
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    KeyWatch watch = {.sizes = sizes};
    g_signal_connect(parser, "object-member", G_CALLBACK(watch_key), &watch);
    json_parser_load_from_data(parser, text->str, (gssize)text->len, NULL);
    chf_refuse(error, _("the key “%s” is given twice"),
               watch.repeated != NULL ? watch.repeated : "");
    g_free(watch.repeated);
}

static gsize count_members(JsonNode *node) {
    JsonObject *object = chf_json_as_object(node);
    JsonArray *array = chf_json_as_array(node);
    gsize count = 0;
    if (object != NULL) {
        CHF_JSON_FOREACH(object, key, member) {
            count += 1 + count_members(member);
        }
    }
    for (guint i = 0; array != NULL && i < json_array_get_length(array); i++) {
        count += count_members(json_array_get_element(array, i));
    }
    return count;
}

JsonObject *chf_json_parse_object(const char *text, gssize length, GError **error) {
    const char *end = text + (length < 0 ? strlen(text) : (gsize)length);
    const char *bad_byte = NULL;
    if (!g_utf8_validate_len(text, end - text, &bad_byte)) {
        refuse_at(text, bad_byte, _("the text is not UTF-8"), error);
        return NULL;
    }
    if (end > text && g_utf8_get_char(text) == 0xfeff) {
        text = g_utf8_next_char(text);
    }
    g_autoptr(GString) guarded = g_string_sized_new(end - text);
    gsize n_members = 0;
    if (!copy_guarded(guarded, text, end, &n_members, error)) {
        return NULL;
    }

    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) failure = NULL;
    gboolean parsed =
        json_parser_load_from_data(parser, guarded->str, (gssize)guarded->len, &failure);
    JsonObject *object = parsed ? chf_json_as_object(json_parser_get_root(parser)) : NULL;
    if (!parsed) {
        /* The message begins with "<data>:", where a file's name would stand. */
        g_autofree char *cause = g_utf8_make_valid(failure->message, -1);
        chf_refuse(error, _("not valid JSON at line %s"),
                   cause + (g_str_has_prefix(cause, "<data>:") ? strlen("<data>:") : 0));
    } else if (object == NULL) {
        chf_refuse(error, _("expected a JSON object, in braces"));
    } else if (count_members(json_parser_get_root(parser)) != n_members) {
        refuse_repeated_key(parser, guarded, error);
    } else {
        return json_object_ref(object);
    }
    return NULL;
}

JsonNode *chf_json_literal(const char *text) {
    JsonNode *node = json_from_string(text, NULL);
    g_assert(node != NULL);
    return node;
}

gboolean chf_json_equal(JsonNode *a, JsonNode *b) {
    if (a == NULL || b == NULL) {
        return a == b;
    }
    g_autofree char *a_text = chf_json_text(a, CHF_JSON_CANONICAL);
    g_autofree char *b_text = chf_json_text(b, CHF_JSON_CANONICAL);
    return g_str_equal(a_text, b_text);
}

JsonObject *chf_json_copy_object(JsonObject *object) {
    JsonObject *copy = json_object_new();
    CHF_JSON_FOREACH(object, key, node) {
        json_object_set_member(copy, key, chf_json_copy(node));
    }
    return copy;
}

/* json_node_copy() shares containers and values, which are not safe to share between threads. */
JsonNode *chf_json_copy(JsonNode *node) {
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        return chf_json_take_object(chf_json_copy_object(json_node_get_object(node)));
    }
    if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        JsonArray *copy = json_array_new();
        for (guint i = 0; i < json_array_get_length(array); i++) {
            json_array_add_element(copy, chf_json_copy(json_array_get_element(array, i)));
        }
        return chf_json_take_array(copy);
    }
    JsonNode *copy = json_node_new(json_node_get_node_type(node));
    if (JSON_NODE_HOLDS_VALUE(node)) {
        g_auto(GValue) value = G_VALUE_INIT;
        json_node_get_value(node, &value);
        json_node_set_value(copy, &value);
    }
    return copy;
}

JsonNode *chf_json_new_number(double value) {
    return json_node_init_double(json_node_alloc(), value);
}

JsonNode *chf_json_new_string(const char *text) {
    return json_node_init_string(json_node_alloc(), text);
}

JsonNode *chf_json_take_object(JsonObject *object) {
    JsonNode *node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, object);
    return node;
}

JsonNode *chf_json_take_array(JsonArray *array) {
    JsonNode *node = json_node_new(JSON_NODE_ARRAY);
    json_node_take_array(node, array);
    return node;
}

JsonObject *chf_json_as_object(JsonNode *node) {
    return node != NULL && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

JsonArray *chf_json_as_array(JsonNode *node) {
    return node != NULL && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

const char *chf_json_as_string(JsonNode *node) {
    gboolean is_string = node != NULL && json_node_get_value_type(node) == G_TYPE_STRING;
    return is_string ? json_node_get_string(node) : NULL;
}

double chf_json_as_number(JsonNode *node) {
    GType type = node != NULL ? json_node_get_value_type(node) : G_TYPE_INVALID;
    double value = type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double(node) : NAN;
    return isfinite(value) ? value : NAN;
}

JsonNode *chf_json_at(JsonObject *root, const char *path) {
    const char *dot = strchr(path, '.');
    if (root == NULL || dot == NULL) {
        return root != NULL ? json_object_get_member(root, path) : NULL;
    }
    g_autofree char *key = g_strndup(path, dot - path);
    return chf_json_at(chf_json_as_object(json_object_get_member(root, key)), dot + 1);
}

void chf_json_put(JsonObject *root, const char *path, JsonNode *value) {
    const char *dot = strchr(path, '.');
    if (dot == NULL) {
        json_object_set_member(root, path, value);
        return;
    }
    g_autofree char *key = g_strndup(path, dot - path);
    if (chf_json_as_object(json_object_get_member(root, key)) == NULL) {
        json_object_set_object_member(root, key, json_object_new());
    }
    chf_json_put(json_object_get_object_member(root, key), dot + 1, value);
}
