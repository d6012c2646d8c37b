#include "app/models/chf-model-card.h"

#include "app/form/chf-editor.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-library.h"
#include "app/models/chf-key-row.h"
#include "app/models/chf-model-picker.h"
#include "app/models/chf-trial-row.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"
#include "llm/chf-origin.h"

#include <glib/gi18n.h>

/* Saved in place of what may be a key. It is a mistake in any field, or names no model. */
#define WITHHELD "(not saved)"

typedef struct Card Card;

typedef struct {
    Card *card;
    const ChfParam *param;
    GtkWidget *row, *editor;
    gboolean shows_key;
} Field;

struct Card {
    ChfDocument *document;
    JsonObject *entry;
    GHashTable *opened;
    gboolean frozen;
    GtkListBox *list;
    GtkWidget *head, *toggle, *summary;

    /* Made when it is first opened. */
    GPtrArray *fields; /* one for each of chf_model_params */
    GtkWidget *key_row, *trial_row;
};

static Card *card_of(gpointer list) {
    return g_object_get_data(list, "chf-card");
}

static void free_card(gpointer data) {
    Card *card = data;
    g_object_unref(card->document);
    json_object_unref(card->entry);
    g_hash_table_unref(card->opened);
    g_ptr_array_unref(card->fields);
    g_free(card);
}

static const char *name_of(const Card *card) {
    return json_object_get_string_member(card->entry, "name");
}

static JsonObject *settings_of(const Card *card) {
    return json_object_get_object_member(card->entry, "settings");
}

static const char *text_of(const Card *card, const char *key) {
    const char *text = chf_json_as_string(chf_json_at(settings_of(card), key));
    return text != NULL ? text : "";
}

static void show_summary(const Card *card) {
    g_autofree char *model = chf_ui_excerpt(text_of(card, "model"));
    g_autofree char *summary =
        g_strdup_printf("%s · %s", _(chf_apis[chf_library_api(settings_of(card))].label), model);
    gtk_label_set_label(GTK_LABEL(card->summary), summary);
}

/* What is worth saying of a field that has no mistake, or NULL for its help. */
static char *note_for(const Field *field) {
    JsonObject *settings = settings_of(field->card);
    const char *key = field->param->key;
    const char *url = chf_library_address(settings);
    ChfApi chosen = chf_library_api(settings);
    ChfApi api = chf_api_for_address(chosen, url);
    if (g_str_equal(key, "api")) {
        return chf_providers[api].caveat != NULL ? g_strdup(_(chf_providers[api].caveat)) : NULL;
    }
    if (g_str_equal(key, "url") && api != chosen) {
        return g_strdup_printf(_("This is %s’s, so requests are written for that"),
                               _(chf_apis[api].label));
    }
    if (g_str_equal(key, "url") && *text_of(field->card, key) == '\0') {
        return g_strdup_printf(_("Left empty, it is %s"), url);
    }
    if (!g_str_has_prefix(key, "usd_")) {
        return NULL;
    }
    double price = chf_json_as_number(chf_json_at(settings, key));
    return isnan(price)
               ? g_strdup(_("US dollars per million tokens. Without it, costs are unknown"))
           : price == 0 && !chf_url_is_loopback(url)
               ? g_strdup(_("Counted as free, though the server is not on this computer"))
               : NULL;
}

static void show_check(const Card *card) {
    g_autoptr(GError) mistake = NULL;
    g_autoptr(JsonObject) resolved = chf_model_resolve(name_of(card), settings_of(card), &mistake);
    gboolean ready = resolved != NULL;
    for (guint i = 0; i < card->fields->len; i++) {
        const Field *field = card->fields->pdata[i];
        g_autofree char *path = g_strjoin(".", "models", name_of(card), field->param->key, NULL);
        g_autoptr(GError) warning = NULL;
        if (field->shows_key) {
            ready = chf_refuse_key(
                &warning, path, _("this may hold a key, so it is not saved. A key goes under Key"));
        }
        if (!chf_setting_row_show_mistake(field->row, warning != NULL ? warning : mistake, path)) {
            g_autofree char *note = note_for(field);
            chf_setting_row_set_note(field->row, note);
        } else if (field->param->flags & CHF_PARAM_FOLDED) {
            adw_expander_row_set_expanded(
                ADW_EXPANDER_ROW(gtk_widget_get_ancestor(field->row, ADW_TYPE_EXPANDER_ROW)), TRUE);
        }
    }
    chf_key_row_set_address(CHF_KEY_ROW(card->key_row), chf_library_address(settings_of(card)));
    chf_trial_row_set_ready(card->trial_row, ready);
    show_summary(card);
}

static void on_edited(JsonNode *taken, gpointer data);

static void put_editor(Field *field) {
    const ChfParam *param = field->param;
    g_autofree char *name = g_strdup_printf(_("%s: %s"), name_of(field->card), _(param->label));
    g_autoptr(JsonNode) fallback = chf_json_literal(param->fallback);
    JsonNode *value = chf_json_at(settings_of(field->card), param->key);
    if (field->editor != NULL) {
        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(field->editor)), field->editor);
    }
    ChfEditorSpec spec = {param, value != NULL ? value : fallback, name};
    field->editor =
        chf_setting_row_add(field->row, chf_editor_new(&spec, (ChfEdit){on_edited, field}));
    field->shows_key = FALSE;
    gtk_widget_set_sensitive(field->editor,
                             !field->card->frozen || (param->flags & CHF_PARAM_UNFROZEN));
}

/* `source` is the field that already shows its change, or NULL. */
static void apply(Card *card, JsonObject *changes, const Field *source) {
    for (guint i = 0; i < card->fields->len; i++) {
        Field *field = card->fields->pdata[i];
        JsonNode *value = json_object_get_member(changes, field->param->key);
        if (value != NULL) {
            chf_document_set_model_value(card->document, card->entry, field->param->key,
                                         chf_json_copy(value));
        }
        if (value != NULL && field != source) {
            put_editor(field);
        }
    }
    show_check(card);
}

static void on_edited(JsonNode *taken, gpointer data) {
    Field *field = data;
    g_autoptr(JsonNode) typed = taken;
    field->shows_key = chf_library_may_hold_key(field->param, typed);
    g_autoptr(JsonNode) value =
        field->shows_key ? chf_json_new_string(WITHHELD) : chf_json_copy(typed);
    g_autoptr(JsonObject) changes =
        chf_library_plan_edit(field->card->entry, field->param->key, value);
    apply(field->card, changes, field);
}

static JsonNode *price_node(double price) {
    return isnan(price) ? json_node_new(JSON_NODE_NULL) : chf_json_new_number(price);
}

/* Where prices come from the list, the last model's must not stay for one that has none. */
static void on_picked(const ChfListedModel *listed, GtkWidget *list) {
    JsonObject *settings = settings_of(card_of(list));
    g_autoptr(JsonObject) changes = json_object_new();
    json_object_set_string_member(changes, "model", listed->name);
    if (chf_api_for_address(chf_library_api(settings), chf_library_address(settings)) ==
        CHF_API_OPENROUTER) {
        chf_json_put(changes, "usd_per_million_input", price_node(listed->usd_per_million_input));
        chf_json_put(changes, "usd_per_million_output", price_node(listed->usd_per_million_output));
    }
    apply(card_of(list), changes, NULL);
    if (listed->lacks_temperature) {
        chf_ui_toast(list, _("The server says that this model takes no temperature"));
    }
}

static void on_pick(gpointer data) {
    const Card *card = data;
    chf_model_picker_show(GTK_WIDGET(card->list), card->entry, on_picked);
}

static void add_settings(Card *card) {
    GtkWidget *more = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("More"), NULL);
    card->key_row = chf_key_row_new(card->document, name_of(card));
    card->trial_row = chf_trial_row_new(card->document, card->entry);
    for (const ChfParam *param = chf_model_params; param->key != NULL; param++) {
        GtkWidget *row = chf_setting_row_new(_(param->label), _(param->help));
        Field *field = g_memdup2(&(Field){card, param, row}, sizeof(Field));
        g_ptr_array_add(card->fields, field);
        if (g_str_equal(param->key, "model") && !card->frozen) {
            chf_setting_row_add_button(
                row, "view-list-symbolic",
                g_strdup_printf(_("Choose from the server’s models for %s"), name_of(card)),
                on_pick, card);
        }
        put_editor(field);
        if (param->flags & CHF_PARAM_FOLDED) {
            adw_expander_row_add_row(ADW_EXPANDER_ROW(more), row);
        } else {
            gtk_list_box_append(card->list, row);
        }
        if (g_str_equal(param->key, "url")) {
            gtk_list_box_append(card->list, card->key_row);
        } else if (g_str_equal(param->key, "model")) {
            gtk_list_box_append(card->list, card->trial_row);
        }
    }
    gtk_list_box_append(card->list, chf_ui_styled(more, "more"));
    show_check(card);
}

static void show_openness(Card *card) {
    gboolean open = g_hash_table_contains(card->opened, card->entry);
    if (open && card->fields->len == 0) {
        add_settings(card);
    }
    for (GtkWidget *row = card->head; (row = gtk_widget_get_next_sibling(row)) != NULL;) {
        gtk_widget_set_visible(row, open);
    }
    gtk_button_set_icon_name(GTK_BUTTON(card->toggle),
                             open ? "pan-up-symbolic" : "pan-down-symbolic");
    gtk_accessible_update_state(GTK_ACCESSIBLE(card->toggle), GTK_ACCESSIBLE_STATE_EXPANDED, open,
                                -1);
}

static void on_toggle(gpointer data) {
    Card *card = data;
    if (!g_hash_table_remove(card->opened, card->entry)) {
        g_hash_table_add(card->opened, json_object_ref(card->entry));
    }
    show_openness(card);
}

/* Takes `name`. */
static void add_action(Card *card, const char *icon, char *name, const char *action, guint place) {
    GtkWidget *button = chf_setting_row_add(card->head, chf_ui_icon_button(icon, name));
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", place);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    g_free(name);
}

static void add_head(Card *card, guint place) {
    g_autoptr(GPtrArray) users = chf_document_model_users(card->document, card->entry);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < users->len; i++) {
        const ChfStudy *study = users->pdata[i];
        card->frozen |= chf_study_is_frozen(study) || study->pause != NULL;
        g_string_append_printf(g_string_append(names, i > 0 ? ", " : ""), _("“%s”"), study->name);
    }
    g_autoptr(GPtrArray) judgings = chf_document_model_judgings(card->document, card->entry);
    for (guint i = 0; i < judgings->len; i++) {
        const ChfGrading *grading = judgings->pdata[i];
        card->frozen |= grading->progress.scoring.frozen || grading->pause != NULL;
        g_string_append_printf(g_string_append(names, names->len > 0 ? ", " : ""),
                               _("the pass “%s” of “%s”"), chf_grading_name(grading),
                               grading->subject->design->name);
    }
    g_autofree char *use =
        names->len == 0
            ? g_strdup(_("Not used by any experiment"))
            : g_strdup_printf(
                  card->frozen
                      ? _("Used by %s. It has results, so to change how it replies, duplicate it")
                      : _("Used by %s"),
                  names->str);
    const char *name = name_of(card);
    card->head = chf_ui_styled(chf_setting_row_new(name, use), "card-head");
    card->summary = chf_setting_row_add(card->head, chf_ui_line("", "dim-label"));
    g_object_set(card->summary, "max-width-chars", 34, NULL);
    gtk_widget_show(card->summary);
    show_summary(card);
    if (names->len == 0) {
        add_action(card, "document-edit-symbolic", g_strdup_printf(_("Rename %s"), name),
                   "models.rename", place);
        add_action(card, "user-trash-symbolic", g_strdup_printf(_("Remove %s"), name),
                   "models.remove", place);
    }
    add_action(card, "edit-copy-symbolic", g_strdup_printf(_("Duplicate %s"), name),
               "models.duplicate", place);
    g_autofree char *settings = g_strdup_printf(_("Settings of %s"), name);
    card->toggle =
        chf_setting_row_add(card->head, chf_ui_icon_button("pan-down-symbolic", settings));
    chf_ui_on_click(card->toggle, on_toggle, card, NULL);
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(card->head), TRUE);
    g_signal_connect_swapped(card->list, "row-activated", G_CALLBACK(on_toggle), card);
    gtk_list_box_append(card->list, card->head);
}

GtkWidget *chf_model_card_new(ChfDocument *document, guint place, GHashTable *opened) {
    Card *card = g_new0(Card, 1);
    card->document = g_object_ref(document);
    card->entry = json_object_ref(json_array_get_object_element(document->library, place));
    card->opened = g_hash_table_ref(opened);
    card->fields = g_ptr_array_new_with_free_func(g_free);
    card->list = GTK_LIST_BOX(chf_ui_boxed_list());
    g_object_set_data_full(G_OBJECT(card->list), "chf-card", card, free_card);
    add_head(card, place);
    show_openness(card);
    return GTK_WIDGET(card->list);
}
