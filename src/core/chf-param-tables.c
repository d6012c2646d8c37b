#include "core/chf-param-tables.h"

#include "core/chf-error.h"
#include "core/chf-name.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>
#include <math.h>

/* Thirds that are typed to six places pass. */
#define SUM_TOLERANCE 1e-5
#define MAX_GLOSS_BYTES 1000

static char *fold(const char *text) {
    g_autofree char *tidy = text != NULL ? chf_name_tidy(text) : NULL;
    return tidy != NULL ? chf_name_fold(tidy) : NULL;
}

int chf_names_find(const char *const *names, const char *name) {
    g_autofree char *wanted = fold(name);
    for (int i = 0; wanted != NULL && names[i] != NULL; i++) {
        g_autofree char *folded = fold(names[i]);
        if (g_strcmp0(folded, wanted) == 0) {
            return i;
        }
    }
    return -1;
}

GStrv chf_names_of(JsonNode *value) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    JsonArray *list = chf_json_as_array(value);
    for (guint i = 0; list != NULL && i < json_array_get_length(list); i++) {
        g_autofree char *text = chf_json_display(json_array_get_element(list, i));
        g_strv_builder_add(names, text);
    }
    if (chf_json_as_object(value) != NULL) {
        CHF_JSON_FOREACH(json_node_get_object(value), name, member) {
            g_strv_builder_add(names, name);
        }
    }
    return g_strv_builder_end(names);
}

JsonNode *chf_names_look_up(JsonObject *object, const char *name) {
    if (object == NULL || name == NULL) {
        return NULL;
    }
    if (json_object_has_member(object, name)) {
        return json_object_get_member(object, name);
    }
    CHF_JSON_FOREACH(object, key, member) {
        if (chf_names_find((const char *[]){key, NULL}, name) == 0) {
            return member;
        }
    }
    return NULL;
}

int chf_names_require(const char *const *names, const char *name, const char *path,
                      GError **error) {
    int place = chf_names_find(names, name);
    if (place < 0) {
        g_autofree char *list = g_strjoinv(", ", (char **)names);
        chf_refuse_key(error, path, _("“%s” is unknown; the names here are %s"), name,
                       *list != '\0' ? list : _("none"));
    }
    return place;
}

gboolean chf_shares_read(JsonObject *given, const char *const *names, const char *path,
                         double *shares, GError **error) {
    memset(shares, 0, g_strv_length((char **)names) * sizeof *shares);
    CHF_JSON_FOREACH(given, name, share) {
        int place = chf_names_require(names, name, path, error);
        if (place < 0) {
            return FALSE;
        }
        shares[place] = chf_json_as_number(share);
    }
    return TRUE;
}

static GHashTable *new_name_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Names are written in replies and tables as "a=b; c=d". */
static gboolean check_name(const char *name, GHashTable *seen, const char *path, GError **error) {
    char *folded = fold(name);
    if (folded == NULL || strpbrk(folded, "=;\"{}") != NULL) {
        g_free(folded);
        return chf_refuse_key(error, path,
                              _("a name is 1 to 60 characters on one line, in quotes, with none of "
                                "= ; \" { }"));
    }
    return g_hash_table_add(seen, folded) ||
           chf_refuse_key(error, path, _("the name “%s” is there twice"), name);
}

static JsonObject *check_names(JsonNode *value, double fewest, double most, const char *path,
                               GError **error) {
    JsonObject *object = chf_param_object(value, path, error);
    if (object == NULL) {
        return NULL;
    }
    guint size = json_object_get_size(object);
    if (size < fewest || size > most) {
        chf_refuse_key(error, path, _("must have from %u to %u names, not %u"), (guint)fewest,
                       (guint)most, size);
        return NULL;
    }
    g_autoptr(GHashTable) seen = new_name_set();
    CHF_JSON_FOREACH(object, name, member) {
        if (!check_name(name, seen, path, error)) {
            return NULL;
        }
    }
    return object;
}

static gboolean check_shares(JsonNode *value, const char *path, GError **error) {
    JsonObject *shares = check_names(value, 1, CHF_LIST_MAX_ITEMS, path, error);
    if (shares == NULL) {
        return FALSE;
    }
    double sum = 0;
    CHF_JSON_FOREACH(shares, name, node) {
        double share = chf_json_as_number(node);
        if (!(share >= 0)) {
            return chf_refuse_key(error, path,
                                  share < 0 ? _("the weight of “%s” is negative")
                                            : _("the weight of “%s” must be a number from 0 to 1"),
                                  name);
        }
        sum += share;
    }
    g_autofree char *shown = chf_number_text(round(fmin(sum, 1e15) * 1e6) / 1e6);
    return fabs(sum - 1) <= SUM_TOLERANCE ||
           chf_refuse_key(error, path, _("the weights must sum to 1, not %s"), shown);
}

static gboolean check_chances(JsonNode *value, const char *path, GError **error) {
    JsonObject *lists = check_names(value, 0, CHF_LIST_MAX_ITEMS, path, error);
    if (lists == NULL) {
        return FALSE;
    }
    CHF_JSON_FOREACH(lists, name, shares) {
        g_autofree char *inner = chf_path_join(path, name);
        if (!check_shares(shares, inner, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_row(const ChfParam *columns, JsonNode *value, const char *path,
                          GError **error) {
    JsonObject *row = chf_param_object(value, path, error);
    g_autoptr(JsonObject) resolved = json_object_new();
    if (row == NULL || !chf_params_resolve(columns, row, path, resolved, error) ||
        !chf_params_check_unknown(row, resolved, path, error)) {
        return FALSE;
    }
    for (const ChfParam *column = columns; column->key != NULL; column++) {
        if (!json_object_has_member(row, column->key)) {
            return chf_refuse_key(error, path, _("its “%s” is missing"), column->key);
        }
    }
    return TRUE;
}

/* A name is shown and looked for as it was defined, and a reply's has no space around it. */
static gboolean check_trimmed(const char *name, const char *path, GError **error) {
    gunichar last = g_utf8_get_char(g_utf8_prev_char(name + strlen(name)));
    return !(g_unichar_isspace(g_utf8_get_char(name)) || g_unichar_isspace(last)) ||
           chf_refuse_key(error, path, _("the name “%s” cannot begin or end with a space"), name);
}

static gboolean check_list(JsonNode *value, const char *path, GError **error) {
    JsonArray *items = chf_json_as_array(value);
    guint n_items = items != NULL ? json_array_get_length(items) : 0;
    if (n_items < 2 || n_items > CHF_LIST_MAX_ITEMS) {
        return chf_param_refuse(value, _("a list of 2 to 50 texts, in brackets"), path, error);
    }
    g_autoptr(GHashTable) seen = new_name_set();
    for (guint i = 0; i < n_items; i++) {
        const char *name = chf_json_as_string(json_array_get_element(items, i));
        if (!check_name(name, seen, path, error) || !check_trimmed(name, path, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_gloss(JsonNode *value, const char *path, GError **error) {
    const char *text = chf_json_as_string(value);
    return (text != NULL && strlen(text) <= MAX_GLOSS_BYTES && strpbrk(text, "\r\n") == NULL) ||
           chf_param_refuse(value, _("one line of up to 1,000 bytes, in quotes"), path, error);
}

/* Names that differ only in case are different entries, as the default's are added later. */
static JsonObject *check_entries(const ChfParam *param, JsonNode *value, const char *path,
                                 GError **error) {
    JsonObject *entries = chf_param_object(value, path, error);
    if (entries != NULL && param->min == param->max) {
        g_autoptr(JsonNode) fallback = chf_json_literal(param->fallback);
        return chf_params_check_unknown(entries, json_node_get_object(fallback), path, error)
                   ? entries
                   : NULL;
    }
    if (entries != NULL && json_object_get_size(entries) > param->max) {
        chf_refuse_key(error, path, _("can have at most %u names"), (guint)param->max);
        return NULL;
    }
    return entries;
}

static gboolean check_member(const ChfParam *param, JsonNode *value, const char *path,
                             GError **error) {
    return param->type == CHF_PARAM_TABLE     ? check_row(param->columns, value, path, error)
           : param->type == CHF_PARAM_LISTS   ? check_list(value, path, error)
           : param->type == CHF_PARAM_CHANCES ? check_chances(value, path, error)
                                              : check_gloss(value, path, error);
}

gboolean chf_param_check_table(const ChfParam *param, JsonNode *value, const char *path,
                               GError **error) {
    if (param->type == CHF_PARAM_SHARES) {
        return check_shares(value, path, error);
    }
    JsonObject *table = param->type == CHF_PARAM_GLOSSARY
                            ? check_entries(param, value, path, error)
                            : check_names(value, param->min, param->max, path, error);
    if (table == NULL) {
        return FALSE;
    }
    CHF_JSON_FOREACH(table, name, member) {
        g_autofree char *inner = chf_path_join(path, name);
        if (param->type != CHF_PARAM_GLOSSARY && strchr(name, '.') != NULL) {
            return chf_refuse_key(error, path, _("the name “%s” cannot have a “.”"), name);
        }
        gboolean defines = param->type == CHF_PARAM_TABLE || param->type == CHF_PARAM_LISTS;
        if ((defines && !check_trimmed(name, path, error)) ||
            !check_member(param, member, inner, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

JsonNode *chf_table_default_row(const ChfParam *table) {
    JsonObject *row = json_object_new();
    for (const ChfParam *column = table->columns; column->key != NULL; column++) {
        json_object_set_member(row, column->key, chf_json_literal(column->fallback));
    }
    return chf_json_take_object(row);
}

void chf_glossary_complete(const ChfParam *param, JsonObject *glossary) {
    g_autoptr(JsonNode) fallback = chf_json_literal(param->fallback);
    CHF_JSON_FOREACH(json_node_get_object(fallback), name, text) {
        if (!json_object_has_member(glossary, name)) {
            json_object_set_member(glossary, name, chf_json_copy(text));
        }
    }
}
