#include "scoring/chf-item.h"

#include "core/chf-error.h"
#include "core/chf-keywords.h"
#include "core/chf-name.h"
#include "core/chf-number.h"
#include "core/chf-template.h"

#include <glib/gi18n.h>

#define MAX_KEY_BYTES 40
#define MAX_RULES 50

const ChfChoice chf_units[] = {
    [CHF_UNIT_RUN] = {"run", N_("Run")},
    [CHF_UNIT_MESSAGE] = {"message", N_("Message")},
    [CHF_UNIT_STATEMENT] = {"statement", N_("Statement")},
    {NULL},
};

#define OPTIONAL_OBJECT(key)                                                                       \
    { key, NULL, NULL, CHF_PARAM_OBJECT, CHF_PARAM_OPTIONAL, "null" }
#define OPTIONAL_NUMBER(key, least, most)                                                          \
    { key, NULL, NULL, CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL, "null", least, most }

static gboolean resolve_all(const ChfParam *params, JsonObject *given, const char *path,
                            JsonObject *resolved, GError **error) {
    return chf_params_resolve(params, given, path, resolved, error) &&
           chf_params_check_unknown(given, resolved, path, error);
}

/* Resolves the object at `key` in place, and returns it. */
static JsonObject *resolve_member(const ChfParam *params, JsonObject *parent, const char *key,
                                  const char *path, GError **error) {
    g_autoptr(JsonObject) resolved = json_object_new();
    if (!resolve_all(params, json_object_get_object_member(parent, key), path, resolved, error)) {
        return NULL;
    }
    json_object_set_object_member(parent, key, json_object_ref(resolved));
    return json_object_get_object_member(parent, key);
}

static double number_at(JsonObject *object, const char *key) {
    return chf_json_as_number(json_object_get_member(object, key));
}

static const char *text_at(JsonObject *object, const char *key) {
    return chf_json_as_string(json_object_get_member(object, key));
}

static gboolean read_test(ChfRunTest *test, JsonObject *owner, const ChfGame *game,
                          const char *owner_path, GError **error) {
    *test = (ChfRunTest){-1};
    if (json_object_get_null_member(owner, "only_if")) {
        return TRUE;
    }
    ChfChoice columns[CHF_MAX_COLUMNS + 1] = {0};
    for (int i = 0; game->columns[i].key != NULL; i++) {
        columns[i].key = game->columns[i].key;
    }
    const ChfParam params[] = {
        {"column", NULL, NULL, CHF_PARAM_CHOICE, 0, "null", .choices = columns},
        OPTIONAL_NUMBER("above", -1e15, 1e15),
        OPTIONAL_NUMBER("below", -1e15, 1e15),
        {"is", NULL, NULL, CHF_PARAM_TEXT, CHF_PARAM_OPTIONAL, "null"},
        {NULL},
    };
    g_autofree char *path = chf_path_join(owner_path, "only_if");
    JsonObject *json = resolve_member(params, owner, "only_if", path, error);
    if (json == NULL) {
        return FALSE;
    }
    *test = (ChfRunTest){chf_choices_find(columns, text_at(json, "column")),
                         number_at(json, "above"), number_at(json, "below"), text_at(json, "is")};
    if (test->column < 0) {
        return chf_refuse_key(error, path, _("its “%s” is missing"), "column");
    }
    gboolean fits = game->columns[test->column].type == CHF_COLUMN_TEXT
                        ? isnan(test->above) && isnan(test->below)
                        : test->is == NULL;
    if (fits && test->above >= test->below) {
        return chf_refuse_key(error, path, _("nothing is both “%s” and “%s” these numbers"),
                              "above", "below");
    }
    return fits || chf_refuse_key(error, path,
                                  _("“is” tests a column of text, and “above” and “below” one of "
                                    "numbers"));
}

gboolean chf_run_test_holds(const ChfRunTest *test, const ChfValue *run) {
    if (test->column < 0) {
        return TRUE;
    }
    ChfValue value = run[test->column];
    return value.text != NULL ? test->is == NULL || g_str_equal(test->is, value.text)
                              : !isnan(value.number) && !(value.number <= test->above) &&
                                    !(value.number >= test->below);
}

static int find_label(const ChfItem *self, const char *text) {
    for (guint i = 0; i < self->n_labels; i++) {
        if (g_strcmp0(self->labels[i], text) == 0) {
            return (int)i;
        }
    }
    return CHF_UNSCORED;
}

int chf_item_find_label(const ChfItem *self, JsonNode *label) {
    if (label == NULL || !JSON_NODE_HOLDS_VALUE(label)) {
        return CHF_UNSCORED;
    }
    g_autofree char *text = g_strstrip(chf_json_display(label));
    for (guint i = 0; i < self->n_labels; i++) {
        if (g_ascii_strcasecmp(self->labels[i], text) == 0) {
            return (int)i;
        }
    }
    return CHF_UNSCORED;
}

static gboolean read_scale(ChfItem *self, JsonObject *json, const char *item_path, GError **error) {
    static const ChfParam params[] = {
        {"from", NULL, NULL, CHF_PARAM_INTEGER, 0, "1", -1000, 1000},
        {"to", NULL, NULL, CHF_PARAM_INTEGER, 0, "5", -1000, 1000},
        {NULL},
    };
    g_autofree char *path = chf_path_join(item_path, "scale");
    JsonObject *scale = resolve_member(params, json, "scale", path, error);
    if (scale == NULL) {
        return FALSE;
    }
    self->lowest = number_at(scale, "from");
    double points = number_at(scale, "to") - self->lowest + 1;
    if (points < 2 || points > CHF_ITEM_MAX_LABELS) {
        return chf_refuse_key(error, path, _("a scale has 2 to %d points"), CHF_ITEM_MAX_LABELS);
    }
    for (; self->n_labels < points; self->n_labels++) {
        self->labels[self->n_labels] = chf_number_text(self->lowest + self->n_labels);
    }
    return TRUE;
}

/* A reply's labels are read in any case and width, so they must differ by more. */
static gboolean add_label(ChfItem *self, const char *label, const char *path, GError **error) {
    g_autofree char *tidy = chf_name_tidy(label);
    if (g_strcmp0(tidy, label) != 0 || strchr(label, '"') != NULL) {
        return chf_refuse_key(
            error, path, _("a label is 1 to 60 characters on one line, with no quotation mark"));
    }
    g_autofree char *folded = chf_keywords_fold(label);
    for (guint i = 0; i < self->n_labels; i++) {
        g_autofree char *other = chf_keywords_fold(self->labels[i]);
        if (g_str_equal(other, folded)) {
            return chf_refuse_key(error, path, _("the name “%s” is there twice"), label);
        }
    }
    self->labels[self->n_labels++] = g_steal_pointer(&tidy);
    return TRUE;
}

static gboolean read_labels(ChfItem *self, JsonObject *json, const char *item_path,
                            GError **error) {
    g_autofree char *path = chf_path_join(item_path, "labels");
    JsonObject *labels = json_object_get_object_member(json, "labels");
    guint size = json_object_get_size(labels);
    self->is_scale = !json_object_get_null_member(json, "scale");
    if (self->is_scale && !read_scale(self, json, item_path, error)) {
        return FALSE;
    }
    if (!self->is_scale && (size < 2 || size > CHF_ITEM_MAX_LABELS)) {
        return chf_refuse_key(error, path,
                              _("give 2 to %d labels, each with its meaning, or else a “scale”"),
                              CHF_ITEM_MAX_LABELS);
    }
    CHF_JSON_FOREACH(labels, label, meaning) {
        g_autofree char *label_path = chf_path_join(path, label);
        if (!chf_param_check(&(ChfParam){.type = CHF_PARAM_TEXT}, meaning, label_path, error) ||
            (!self->is_scale && !add_label(self, label, path, error))) {
            return FALSE;
        }
        int place = find_label(self, label);
        if (place < 0) {
            return chf_refuse_key(error, path, _("“%s” is not on the scale"), label);
        }
        const char *text = json_node_get_string(meaning);
        self->meanings[place] = *text != '\0' ? text : NULL;
    }
    for (guint i = 0; i < self->n_labels; i++) {
        self->options[i].key = self->labels[i];
    }
    return TRUE;
}

static gboolean read_rule(ChfItem *self, JsonNode *node, const ChfGame *game,
                          GHashTable *word_lists, const char *path, JsonObject *resolved,
                          GError **error) {
    static const ChfParam params[] = {
        {"list", NULL, NULL, CHF_PARAM_TEXT, CHF_PARAM_OPTIONAL, "null"},
        OPTIONAL_NUMBER("at_least", 0, CHF_WEIGHTS_MAX),
        OPTIONAL_NUMBER("at_most", 0, CHF_WEIGHTS_MAX),
        OPTIONAL_OBJECT("only_if"),
        {NULL},
    };
    JsonObject *given = chf_param_object(node, path, error);
    if (given == NULL) {
        return FALSE;
    }
    JsonNode *label = json_object_get_member(given, "label");
    ChfKeywordRule rule = {chf_item_find_label(self, label)};
    if (rule.label == CHF_UNSCORED && (label == NULL || !JSON_NODE_HOLDS_NULL(label))) {
        g_autofree char *labels = g_strjoinv(", ", self->labels);
        return chf_refuse_key(error, path, _("its “label” must be null or one of %s"), labels);
    }
    json_object_set_member(resolved, "label", chf_json_copy(label));
    if (!resolve_all(params, given, path, resolved, error) ||
        !read_test(&rule.only_if, resolved, game, path, error)) {
        return FALSE;
    }
    const char *list = text_at(resolved, "list");
    rule.words = list != NULL ? g_hash_table_lookup(word_lists, list) : NULL;
    rule.at_least = number_at(resolved, "at_least");
    rule.at_most = number_at(resolved, "at_most");
    gboolean counts = !isnan(rule.at_least) || !isnan(rule.at_most);
    if (rule.words == NULL && (list != NULL || counts)) {
        return chf_refuse_key(error, path, _("its “list” must name one of the word lists"));
    }
    if (rule.at_least > rule.at_most) {
        return chf_refuse_key(error, path, _("nothing is both “%s” and “%s” these numbers"),
                              "at_least", "at_most");
    }
    rule.at_least = counts ? rule.at_least : 1;
    g_array_append_val(self->rules, rule);
    return TRUE;
}

static gboolean read_rules(ChfItem *self, JsonNode *given, const ChfGame *game,
                           GHashTable *word_lists, const char *path, JsonArray *resolved,
                           GError **error) {
    JsonArray *rules = chf_json_as_array(given);
    guint n_rules = rules != NULL ? json_array_get_length(rules) : 0;
    if (n_rules < 1 || n_rules > MAX_RULES) {
        return chf_param_refuse(given, _("a list of 1 to 50 rules, in brackets"), path, error);
    }
    self->rules = g_array_new(FALSE, FALSE, sizeof(ChfKeywordRule));
    for (guint i = 0; i < n_rules; i++) {
        g_autofree char *rule_path = g_strdup_printf("%s.%u", path, i + 1);
        JsonObject *json = json_object_new();
        json_array_add_object_element(resolved, json);
        if (!read_rule(self, json_array_get_element(rules, i), game, word_lists, rule_path, json,
                       error)) {
            return FALSE;
        }
        const ChfKeywordRule *rule = &g_array_index(self->rules, ChfKeywordRule, i);
        if ((rule->words == NULL && rule->only_if.column < 0) != (i + 1 == n_rules)) {
            return chf_refuse_key(error, rule_path,
                                  _("the last rule, and no other, gives only a label: that of "
                                    "whatever fits no other rule"));
        }
    }
    return TRUE;
}

int chf_item_label_by_keywords(const ChfItem *self, const char *text, const ChfValue *run) {
    g_autofree char *folded = chf_keywords_fold(text);
    for (const ChfKeywordRule *rule = (gpointer)self->rules->data;; rule++) {
        if (!chf_run_test_holds(&rule->only_if, run)) {
            continue;
        }
        double count = rule->words != NULL ? (double)chf_keywords_count(rule->words, folded) : NAN;
        if (!(count < rule->at_least) && !(count > rule->at_most)) {
            return rule->label;
        }
    }
}

static gboolean read_settings(ChfItem *self, JsonObject *given, const ChfGame *game,
                              const char *path, JsonObject *resolved, GError **error) {
    static const ChfChoice no_roles[] = {{NULL}};
    const ChfChoice *roles = game->roles != NULL ? game->roles : no_roles;
    const ChfParam params[] = {
        {"title", NULL, NULL, CHF_PARAM_TEXT, 0, "\"\""},
        {"question", NULL, NULL, CHF_PARAM_TEXT, 0, "\"\""},
        {"unit", NULL, NULL, CHF_PARAM_CHOICE, 0, "\"run\"", .choices = chf_units},
        {"role", NULL, NULL, CHF_PARAM_CHOICE, CHF_PARAM_OPTIONAL, "null", .choices = roles},
        OPTIONAL_OBJECT("only_if"),
        OPTIONAL_OBJECT("scale"),
        {"labels", NULL, NULL, CHF_PARAM_OBJECT, 0, "{}"},
        {NULL},
    };
    if (game->roles == NULL && text_at(given, "role") != NULL) {
        return chf_refuse_key(error, path, _("it names a role, and this game has none"));
    }
    if (!chf_params_resolve(params, given, path, resolved, error)) {
        return FALSE;
    }
    json_object_set_null_member(resolved, "keywords");
    self->title = *text_at(resolved, "title") != '\0' ? text_at(resolved, "title") : self->key;
    self->question = text_at(resolved, "question");
    self->unit = chf_choices_find(chf_units, text_at(resolved, "unit"));
    self->role = chf_choices_find(roles, text_at(resolved, "role"));
    g_autofree char *question_path = chf_path_join(path, "question");
    return chf_params_check_unknown(given, resolved, path, error) &&
           (*self->question != '\0' ||
            chf_refuse_key(error, path, _("its “%s” is missing"), "question")) &&
           chf_template_check(&(ChfTemplate){"question"}, self->question, question_path, error);
}

gboolean chf_item_check_key(const char *key, const char *path, GError **error) {
    if (!g_ascii_islower(*key) || strlen(key) > MAX_KEY_BYTES ||
        key[strspn(key, G_CSET_a_2_z G_CSET_DIGITS "_")] != '\0') {
        return chf_refuse_key(error, path,
                              _("an item’s name is up to 40 of a to z, 0 to 9 and “_”, and begins "
                                "with a letter"));
    }
    return TRUE;
}

gboolean chf_item_read(ChfItem *self, const char *key, JsonNode *given, const ChfGame *game,
                       GHashTable *word_lists, JsonObject *resolved, GError **error) {
    g_autofree char *path = chf_path_join("rubric.items", key);
    if (!chf_item_check_key(key, path, error)) {
        return FALSE;
    }
    self->key = key;
    JsonObject *json = chf_param_object(given, path, error);
    if (json == NULL || !read_settings(self, json, game, path, resolved, error) ||
        !read_test(&self->only_if, resolved, game, path, error) ||
        !read_labels(self, resolved, path, error)) {
        return FALSE;
    }
    JsonNode *rules = json_object_get_member(json, "keywords");
    if (rules == NULL || JSON_NODE_HOLDS_NULL(rules)) {
        return TRUE;
    }
    g_autofree char *rules_path = chf_path_join(path, "keywords");
    JsonArray *resolved_rules = json_array_new();
    json_object_set_array_member(resolved, "keywords", resolved_rules);
    return read_rules(self, rules, game, word_lists, rules_path, resolved_rules, error);
}

void chf_item_clear(ChfItem *self) {
    for (guint i = 0; i < self->n_labels; i++) {
        g_free(self->labels[i]);
    }
    g_clear_pointer(&self->rules, g_array_unref);
}
