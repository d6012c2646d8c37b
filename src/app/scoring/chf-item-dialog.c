#include "app/scoring/chf-item-dialog.h"

#include "app/form/chf-setting-row.h"
#include "app/model/chf-draft.h"
#include "app/model/chf-pass-draft.h"
#include "app/scoring/chf-item-dialog-private.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

#define MOST_ROLES 8

static const ChfChoice kinds[] = {{"labels", N_("Labels")}, {"scale", N_("A scale")}, {NULL}};

static const ChfParam key_param = {"key", N_("Name"), N_("In tables, and in the judge’s reply"),
                                   CHF_PARAM_TEXT};
static const ChfParam kind_param = {
    "kind",           N_("Answers"),    N_("A scale also gives a mean"),
    CHF_PARAM_CHOICE, .choices = kinds, CHF_RESHAPES};
static const ChfParam item_params[] = {
    {"title", N_("Title"), N_("Above its chart"), CHF_PARAM_TEXT},
    {"question", N_("Question"), N_("What the judge, or a person who codes, is asked"),
     CHF_PARAM_TEXT, CHF_PARAM_PROSE},
    {"unit", N_("Unit"), N_("What gets a label: the whole run, each message or each sentence"),
     CHF_PARAM_CHOICE, .choices = chf_units},
    {NULL},
};
static const ChfParam scale_params[] = {
    {"from", N_("Lowest"), NULL, CHF_PARAM_INTEGER, .min = -1000, .max = 1000, .step = 1},
    {"to", N_("Highest"), NULL, CHF_PARAM_INTEGER, .min = -1000, .max = 1000, .step = 1},
    {NULL},
};

static const char *text_at(JsonObject *object, const char *key) {
    const char *text = chf_json_as_string(json_object_get_member(object, key));
    return text != NULL ? text : "";
}

static gboolean is_scale(const ChfItemDialog *self) {
    return g_str_equal(text_at(self->own, "kind"), "scale");
}

GStrv chf_item_dialog_list_labels(const ChfItemDialog *self, const char *member) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    double from = chf_json_as_number(chf_json_at(self->scale, "from"));
    double span = chf_json_as_number(chf_json_at(self->scale, "to")) - from;
    for (int i = 0; is_scale(self) && span < CHF_ITEM_MAX_LABELS && i <= span; i++) {
        g_autofree char *number = chf_number_text(from + i);
        g_strv_builder_add(names, number);
    }
    for (guint i = 0; !is_scale(self) && i < self->labels->len; i++) {
        g_autofree char *name = g_strdup(text_at(self->labels->pdata[i], member));
        g_strv_builder_add(names, g_strstrip(name));
    }
    return g_strv_builder_end(names);
}

static JsonObject *new_label(const char *id, const char *label, const char *meaning) {
    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "id", id);
    json_object_set_string_member(entry, "label", label);
    json_object_set_string_member(entry, "meaning", meaning);
    return entry;
}

/* Takes a sound item. */
static void take_apart(ChfItemDialog *self, JsonObject *item) {
    JsonObject *scale = chf_json_as_object(chf_json_at(item, "scale"));
    g_autoptr(JsonNode) usual_scale = chf_json_literal("{\"from\": 1, \"to\": 5}");
    self->item = item;
    self->scale = chf_json_copy_object(scale != NULL ? scale : json_node_get_object(usual_scale));
    self->own = json_object_new();
    json_object_set_string_member(self->own, "kind", kinds[scale != NULL].key);
    self->points = json_object_new();
    self->labels = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    self->rules = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    CHF_JSON_FOREACH(chf_draft_section(item, "labels"), label, meaning) {
        if (scale != NULL) {
            json_object_set_member(self->points, label, chf_json_copy(meaning));
        } else {
            g_ptr_array_add(self->labels, new_label(label, label, json_node_get_string(meaning)));
        }
    }
    JsonArray *rules = chf_json_as_array(chf_json_at(item, "keywords"));
    for (guint i = 0; rules != NULL && i < json_array_get_length(rules); i++) {
        JsonObject *rule = chf_json_copy_object(json_array_get_object_element(rules, i));
        if (!json_object_get_null_member(rule, "label")) {
            g_autofree char *id = chf_json_display(chf_json_at(rule, "label")); /* or a number */
            json_object_set_string_member(rule, "label", id);
        }
        g_ptr_array_add(self->rules, rule);
    }
}

static const char *find_name(GStrv ids, GStrv names, const char *id) {
    for (guint i = 0; ids[i] != NULL; i++) {
        if (g_str_equal(ids[i], id)) {
            return names[i];
        }
    }
    return "";
}

static JsonNode *compose_rules(const ChfItemDialog *self, GStrv names) {
    if (self->rules->len == 0) {
        return json_node_new(JSON_NODE_NULL);
    }
    g_auto(GStrv) ids = chf_item_dialog_list_labels(self, "id");
    JsonArray *rules = json_array_new();
    for (guint i = 0; i < self->rules->len; i++) {
        JsonObject *rule = chf_json_copy_object(self->rules->pdata[i]);
        if (!json_object_get_null_member(rule, "label")) {
            json_object_set_string_member(rule, "label",
                                          find_name(ids, names, text_at(rule, "label")));
        }
        json_object_set_member(rule, "only_if", chf_item_dialog_compose_test(self, rule));
        json_array_add_object_element(rules, rule);
    }
    return chf_json_take_array(rules);
}

static JsonObject *compose_item(const ChfItemDialog *self, GError **error) {
    g_autoptr(JsonObject) item = chf_json_copy_object(self->item);
    g_auto(GStrv) names = chf_item_dialog_list_labels(self, "label");
    JsonObject *labels = json_object_new();
    json_object_set_object_member(item, "labels", labels);
    for (guint i = 0; names[i] != NULL; i++) {
        const char *meaning = is_scale(self) ? text_at(self->points, names[i])
                                             : text_at(self->labels->pdata[i], "meaning");
        if (json_object_has_member(labels, names[i])) {
            g_autofree char *path = chf_path_join(self->path, "labels");
            chf_refuse_key(error, path, _("the name “%s” is there twice"), names[i]);
            return NULL;
        }
        if (!is_scale(self) || *meaning != '\0') {
            json_object_set_string_member(labels, names[i], meaning);
        }
    }
    json_object_set_member(item, "scale",
                           is_scale(self) ? chf_json_take_object(chf_json_copy_object(self->scale))
                                          : json_node_new(JSON_NODE_NULL));
    json_object_set_member(item, "only_if", chf_item_dialog_compose_test(self, item));
    json_object_set_member(item, "keywords", compose_rules(self, names));
    return g_steal_pointer(&item);
}

/* The item with every default filled in, as it would be under `key`. */
static JsonNode *resolve_item(const ChfItemDialog *self, const char *key, GError **error) {
    JsonObject *item = compose_item(self, error);
    if (item == NULL) {
        return NULL;
    }
    /* By itself, so that a mistake elsewhere in the rubric is not laid at its door. */
    g_autoptr(JsonObject) alone = json_object_new();
    JsonObject *items = json_object_new();
    json_object_set_object_member(items, key, item);
    json_object_set_object_member(alone, "items", items);
    json_object_set_member(alone, "word_lists",
                           chf_json_copy(chf_json_at(self->grading->draft, "rubric.word_lists")));
    g_autoptr(ChfRubric) rubric =
        chf_rubric_new(alone, self->grading->subject->design->game, error);
    return rubric != NULL ? chf_json_copy(json_object_get_member(
                                chf_draft_section(rubric->json, "items"), key))
                          : NULL;
}

static gboolean check_key(const ChfItemDialog *self, GError **error) {
    const char *key = text_at(self->own, "key");
    JsonObject *items = chf_json_as_object(chf_json_at(self->grading->draft, "rubric.items"));
    if (g_strcmp0(key, self->old_key) != 0 && json_object_has_member(items, key)) {
        return chf_refuse_key(error, "key", _("another item has this name"));
    }
    return chf_item_check_key(key, "key", error);
}

/* The engine refuses these too, but in the terms of a file. */
static gboolean check_blanks(const ChfItemDialog *self, GError **error) {
    g_autofree char *question = g_strdup(text_at(self->item, "question"));
    if (*g_strstrip(question) == '\0') {
        g_autofree char *path = chf_path_join(self->path, "question");
        return chf_refuse_key(error, path, _("write a question"));
    }
    g_auto(GStrv) ids = chf_item_dialog_list_labels(self, "id");
    for (guint i = 0; ids[0] != NULL && i < self->rules->len; i++) {
        JsonObject *rule = self->rules->pdata[i];
        g_autofree char *path = g_strdup_printf("%s.keywords.%u", self->path, i + 1);
        if (*text_at(rule, "label") != '\0' &&
            !g_strv_contains((const char *const *)ids, text_at(rule, "label"))) {
            return chf_refuse_key(error, path, _("this rule’s label is gone; choose another"));
        }
        if (i + 1 < self->rules->len && *text_at(rule, "list") == '\0' &&
            chf_json_as_string(chf_json_at(rule, "only_if.column")) == NULL) {
            return chf_refuse_key(error, path,
                                  _("choose one of the rubric’s word lists, or which runs"));
        }
    }
    return TRUE;
}

static void show_check(ChfItemDialog *self) {
    g_autoptr(GError) mistake = NULL;
    g_autoptr(JsonNode) item = check_key(self, &mistake) && check_blanks(self, &mistake)
                                   ? resolve_item(self, "item", &mistake)
                                   : NULL;
    chf_json_form_show_mistake(self->form, mistake);
    g_autofree char *cause = mistake != NULL ? chf_ui_sentence(chf_error_cause(mistake)) : NULL;
    if (!self->frozen) {
        gtk_widget_set_sensitive(gtk_window_get_default_widget(self->window), item != NULL);
        gtk_label_set_label(GTK_LABEL(self->status), cause != NULL ? cause : "");
    }
}

static void on_apply(gpointer data) {
    ChfItemDialog *self = data;
    const char *key = text_at(self->own, "key");
    chf_pass_draft_replace(chf_draft_section(self->grading->draft, "rubric"), "items",
                           self->old_key, key, resolve_item(self, key, NULL));
    chf_grading_reshape(self->grading);
    gtk_window_destroy(self->window);
}

typedef struct {
    ChfItemDialog *dialog;
    GPtrArray *list;
    gpointer entry;
} Removal;

static void on_remove(gpointer data) {
    const Removal *removal = data;
    ChfItemDialog *self = removal->dialog;
    g_ptr_array_remove(removal->list, removal->entry);
    if (self->rules->len == 1 && removal->list == self->rules) {
        g_ptr_array_set_size(self->rules, 0);
    }
    chf_item_dialog_reshape(self);
}

void chf_item_dialog_offer_removal(ChfItemDialog *self, GtkWidget *row, char *name, GPtrArray *list,
                                   gpointer entry) {
    if (!self->frozen) {
        GtkWidget *button = chf_ui_icon_button("user-trash-symbolic", name);
        chf_ui_on_click(
            GTK_IS_BOX(row) ? chf_ui_add(row, button) : chf_setting_row_add(row, button), on_remove,
            g_memdup2(&(Removal){self, list, entry}, sizeof(Removal)), g_free);
    }
    g_free(name);
}

static void on_add_label(gpointer data) {
    ChfItemDialog *self = data;
    /* No label has a quotation mark, so this id is no other's. */
    g_autofree char *id = g_strdup_printf("\"%u\"", ++self->n_added);
    g_ptr_array_add(self->labels, new_label(id, "", ""));
    chf_item_dialog_reshape(self);
}

static GtkWidget *add_entry(ChfItemDialog *self, GtkWidget *line, JsonObject *object,
                            const ChfParam *param, const char *name) {
    GtkWidget *entry = chf_ui_add(
        line, chf_json_form_editor(self->form, object,
                                   (ChfEditorSpec){param, .name = name, .frozen = self->frozen}));
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), _(param->label));
    return entry;
}

static void add_labels(ChfItemDialog *self, GtkWidget *box) {
    static const ChfParam label = {"label", N_("Label"), NULL, CHF_PARAM_TEXT};
    static const ChfParam meaning = {"meaning", N_("What it means"), NULL, CHF_PARAM_TEXT};
    for (guint i = 0; i < self->labels->len; i++) {
        JsonObject *entry = self->labels->pdata[i];
        GtkWidget *line = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
        g_autofree char *name = g_strdup_printf(_("Label %u"), i + 1);
        g_autofree char *meaning_name = g_strdup_printf(_("Meaning of label %u"), i + 1);
        g_object_set(add_entry(self, line, entry, &label, name), "hexpand", FALSE, NULL);
        add_entry(self, line, entry, &meaning, meaning_name);
        chf_item_dialog_offer_removal(self, line, g_strdup_printf(_("Remove label %u"), i + 1),
                                      self->labels, entry);
    }
    if (!self->frozen && self->labels->len < CHF_ITEM_MAX_LABELS) {
        GtkWidget *button = chf_ui_add(box, gtk_button_new_with_label(_("Add Label")));
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        chf_ui_on_click(button, on_add_label, self, NULL);
    }
}

static void add_points(ChfItemDialog *self, GtkWidget *box) {
    g_auto(GStrv) numbers = chf_item_dialog_list_labels(self, "label");
    for (char **number = numbers; *number != NULL; number++) {
        GtkWidget *line = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
        g_autofree char *name = g_strdup_printf(_("Meaning of %s"), *number);
        chf_ui_add(line, g_object_new(GTK_TYPE_LABEL, "label", *number, "width-chars", 4, NULL));
        add_entry(self, line, self->points,
                  &(ChfParam){g_intern_string(*number), N_("What it means"), NULL, CHF_PARAM_TEXT},
                  name);
    }
}

static void fill_labels(ChfItemDialog *self) {
    chf_ui_empty(self->labels_box);
    (is_scale(self) ? add_points : add_labels)(self, self->labels_box);
}

static void add_answers(ChfItemDialog *self) {
    GtkWidget *list = chf_ui_add(self->content, chf_ui_boxed_list());
    chf_json_form_add(self->form, list, self->own, "",
                      (ChfEditorSpec){&kind_param, .frozen = self->frozen});
    g_autofree char *scale_path = chf_path_join(self->path, "scale");
    if (is_scale(self)) {
        GtkWidget *row = chf_json_form_add_row(self->form, list,
                                               chf_setting_row_new(_("Scale"), NULL), scale_path);
        for (const ChfParam *param = scale_params; param->key != NULL; param++) {
            chf_setting_row_add(row, gtk_label_new(_(param->label)));
            chf_setting_row_add(
                row, chf_json_form_editor(self->form, self->scale,
                                          (ChfEditorSpec){param, .frozen = self->frozen}));
        }
    }
    g_autofree char *path = chf_path_join(self->path, "labels");
    GtkWidget *row = chf_json_form_add_row(
        self->form, list,
        chf_setting_row_new(is_scale(self) ? _("Points") : _("Labels"),
                            _("The judge is told each meaning that you give")),
        path);
    self->labels_box = chf_setting_row_add_below(row, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    fill_labels(self);
}

static void add_role(ChfItemDialog *self, GtkWidget *list) {
    const ChfChoice *roles = self->grading->subject->design->game->roles;
    ChfChoice choices[MOST_ROLES + 2] = {{"", N_("Everybody")}};
    for (int i = 0; roles != NULL && i < MOST_ROLES && roles[i].key != NULL; i++) {
        choices[i + 1] = roles[i];
    }
    const ChfParam role = {"role", N_("Role"), N_("Whose words are labelled"), CHF_PARAM_CHOICE,
                           .choices = choices};
    if (roles != NULL) {
        chf_json_form_add(self->form, list, self->item, self->path,
                          (ChfEditorSpec){&role, .frozen = self->frozen});
    }
}

static void build(gpointer data) {
    ChfItemDialog *self = data;
    self->rebuild_source = 0;
    chf_ui_drop_focus(self->content);
    chf_ui_empty(self->content);
    chf_json_form_clear(self->form);
    GtkWidget *list = chf_ui_add(self->content, chf_ui_boxed_list());
    chf_json_form_add(self->form, list, self->own, "",
                      (ChfEditorSpec){&key_param, .frozen = self->frozen});
    for (const ChfParam *param = item_params; param->key != NULL; param++) {
        chf_json_form_add(self->form, list, self->item, self->path,
                          (ChfEditorSpec){param, .frozen = self->frozen});
    }
    add_role(self, list);
    chf_item_dialog_add_test(self, list, self->item, self->path, _("Item"));
    add_answers(self);
    chf_item_dialog_add_rules(self);
    show_check(self);
}

void chf_item_dialog_reshape(ChfItemDialog *self) {
    if (self->rebuild_source == 0) {
        self->rebuild_source = g_idle_add_once(build, self);
    }
}

static void on_changed(const ChfParam *param, gpointer data) {
    ChfItemDialog *self = data;
    if (param->section != NULL) {
        chf_item_dialog_reshape(self);
        return;
    }
    gboolean of_scale = chf_params_find(scale_params, param->key) != NULL;
    if (of_scale) {
        fill_labels(self);
    }
    if (of_scale || (param->type == CHF_PARAM_TEXT && g_str_equal(param->key, "label"))) {
        chf_item_dialog_fill_label_choices(self);
    }
    show_check(self);
}

static void on_closed(ChfItemDialog *self) {
    g_clear_handle_id(&self->rebuild_source, g_source_remove);
}

static void free_dialog(gpointer data) {
    ChfItemDialog *self = data;
    g_ptr_array_unref(self->label_choices);
    g_ptr_array_unref(self->rules);
    g_ptr_array_unref(self->labels);
    json_object_unref(self->points);
    json_object_unref(self->scale);
    json_object_unref(self->own);
    json_object_unref(self->item);
    g_object_unref(self->grading);
    g_free(self->old_key);
    g_free(self);
}

static char *find_unused_key(JsonObject *items) {
    for (guint number = json_object_get_size(items) + 1;; number++) {
        g_autofree char *key = g_strdup_printf("item_%u", number);
        if (!json_object_has_member(items, key)) {
            return g_steal_pointer(&key);
        }
    }
}

void chf_item_dialog_show(GtkWidget *parent, ChfGrading *grading, const char *key,
                          gboolean frozen) {
    JsonObject *items = chf_json_as_object(chf_json_at(grading->draft, "rubric.items"));
    ChfItemDialog *self = g_new(ChfItemDialog, 1);
    *self = (ChfItemDialog){g_object_ref(grading), g_strdup(key), frozen,
                            .label_choices = g_ptr_array_new(), .path = "rubric.items.item"};
    take_apart(self, key != NULL ? chf_json_copy_object(json_object_get_object_member(items, key))
                                 : chf_pass_draft_blank_item());
    g_autofree char *unused = find_unused_key(items);
    json_object_set_string_member(self->own, "key", key != NULL ? key : unused);
    self->window = chf_dialog_new(parent, key != NULL ? _("Item") : _("New Item"),
                                  frozen        ? NULL
                                  : key != NULL ? _("Apply")
                                                : _("Add"),
                                  720, 560, &self->content);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_dialog);
    g_signal_connect_swapped(self->window, "unrealize", G_CALLBACK(on_closed), self);
    gtk_box_set_spacing(GTK_BOX(self->content), 18);
    self->form = chf_json_form_new(GTK_WIDGET(self->window), on_changed, self);
    if (!frozen) {
        /* Below what scrolls, and always there, so that nothing jumps as the user types. */
        self->status = chf_ui_add(adw_window_get_content(ADW_WINDOW(self->window)),
                                  chf_ui_line(NULL, "error setting"));
        chf_ui_on_click(gtk_window_get_default_widget(self->window), on_apply, self, NULL);
    }
    build(self);
    gtk_window_present(self->window);
}
