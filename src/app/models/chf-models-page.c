#include "app/models/chf-models-page.h"

#include "app/form/chf-editor.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-library.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

struct _ChfModelsPage {
    AdwBin parent_instance;
    GtkWidget *cards;
    ChfDocument *document;
};

G_DEFINE_FINAL_TYPE(ChfModelsPage, chf_models_page, ADW_TYPE_BIN)

typedef struct {
    ChfModelsPage *page;
    JsonObject *entry;
    GPtrArray *rows; /* one for each of chf_model_params */
} Card;

typedef struct {
    Card *card;
    const ChfParam *param;
} Field;

static const char *name_of(const Card *card) {
    return json_object_get_string_member(card->entry, "name");
}

static void show_check(const Card *card) {
    g_autoptr(GError) mistake = NULL;
    g_autoptr(JsonObject) resolved = chf_model_resolve(
        name_of(card), json_object_get_object_member(card->entry, "settings"), &mistake);
    for (guint i = 0; i < card->rows->len; i++) {
        g_autofree char *path =
            g_strjoin(".", "models", name_of(card), chf_model_params[i].key, NULL);
        if (!chf_setting_row_show_mistake(card->rows->pdata[i], resolved == NULL ? mistake : NULL,
                                          path)) {
            chf_setting_row_set_note(card->rows->pdata[i], NULL);
        }
    }
}

static void set_value(JsonNode *value, gpointer data) {
    const Field *field = data;
    chf_document_set_model_value(field->card->page->document, field->card->entry, field->param->key,
                                 value);
    show_check(field->card);
}

static void library_changed(ChfModelsPage *self) {
    chf_document_save_library(self->document);
    chf_models_page_show(self, self->document);
}

static void on_duplicate(gpointer data) {
    const Card *card = data;
    chf_library_add_copy(card->page->document->library, name_of(card),
                         json_object_get_member(card->entry, "settings"));
    library_changed(card->page);
}

static void on_remove(gpointer data) {
    const Card *card = data;
    JsonArray *library = card->page->document->library;
    for (guint i = json_array_get_length(library); i-- > 0;) {
        if (json_array_get_object_element(library, i) == card->entry) {
            json_array_remove_element(library, i);
        }
    }
    library_changed(card->page);
}

static void rename_model(const char *name, gpointer data) {
    const Card *card = data;
    json_object_set_string_member(card->entry, "name", name);
    library_changed(card->page);
}

static void on_rename(gpointer data) {
    Card *card = data;
    g_auto(GStrv) taken = chf_library_names(card->page->document->library);
    chf_dialog_ask_name(card->page, _("Rename Model"), name_of(card), taken,
                        (ChfChosen){rename_model, card});
}

static void free_card(gpointer data) {
    Card *card = data;
    json_object_unref(card->entry);
    g_ptr_array_unref(card->rows);
    g_free(card);
}

static GtkWidget *new_head(Card *card, GPtrArray *users, gboolean frozen) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < users->len; i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", CHF_STUDY(users->pdata[i])->name);
    }
    g_autofree char *use =
        users->len == 0
            ? g_strdup(_("Not used by any experiment"))
            : g_strdup_printf(
                  frozen
                      ? _("Used by %s. It has results, so to change how it replies, duplicate it")
                      : _("Used by %s"),
                  names->str);
    GtkWidget *head = chf_ui_styled(chf_setting_row_new(name_of(card), use), "card-head");
    chf_setting_row_add_button(head, "edit-copy-symbolic",
                               g_strdup_printf(_("Duplicate %s"), name_of(card)), on_duplicate,
                               card);
    if (users->len == 0) {
        chf_setting_row_add_button(head, "document-edit-symbolic",
                                   g_strdup_printf(_("Rename %s"), name_of(card)), on_rename, card);
        chf_setting_row_add_button(head, "user-trash-symbolic",
                                   g_strdup_printf(_("Remove %s"), name_of(card)), on_remove, card);
    }
    return head;
}

static void add_card(ChfModelsPage *self, JsonObject *entry) {
    g_autoptr(GPtrArray) users = chf_document_model_users(self->document, entry);
    gboolean frozen = FALSE;
    for (guint i = 0; i < users->len; i++) {
        frozen |= chf_study_is_frozen(users->pdata[i]) || CHF_STUDY(users->pdata[i])->pause != NULL;
    }
    GtkListBox *list = GTK_LIST_BOX(chf_ui_add(self->cards, chf_ui_boxed_list()));
    Card *card = g_memdup2(&(Card){self, json_object_ref(entry), g_ptr_array_new()}, sizeof(Card));
    g_object_set_data_full(G_OBJECT(list), "chf-card", card, free_card);
    gtk_list_box_append(list, new_head(card, users, frozen));

    for (const ChfParam *param = chf_model_params; param->key != NULL; param++) {
        g_autofree char *name = g_strdup_printf(_("%s: %s"), name_of(card), _(param->label));
        JsonNode *value =
            json_object_get_member(json_object_get_object_member(entry, "settings"), param->key);
        GtkWidget *row = chf_setting_row_new(_(param->label), _(param->help));
        GtkWidget *editor = chf_setting_row_add(
            row,
            chf_editor_new(
                &(ChfEditorSpec){param, value, name},
                (ChfEdit){set_value, g_memdup2(&(Field){card, param}, sizeof(Field)), g_free}));
        gtk_widget_set_sensitive(editor, !frozen || (param->flags & CHF_PARAM_UNFROZEN));
        gtk_list_box_append(list, row);
        g_ptr_array_add(card->rows, row);
    }
    show_check(card);
}

void chf_models_page_show(ChfModelsPage *self, ChfDocument *document) {
    g_set_object(&self->document, document);
    chf_ui_empty(self->cards);
    GListModel *studies = document != NULL ? G_LIST_MODEL(document->studies) : NULL;
    for (guint i = 0; studies != NULL && i < g_list_model_get_n_items(studies); i++) {
        g_autoptr(ChfStudy) study = g_list_model_get_item(studies, i);
        chf_library_absorb(document->library, study->draft);
    }
    for (guint i = 0; document != NULL && i < json_array_get_length(document->library); i++) {
        add_card(self, json_array_get_object_element(document->library, i));
    }
}

static void add_model(GtkWidget *widget, const char *action, GVariant *api) {
    ChfModelsPage *self = CHF_MODELS_PAGE(widget);
    chf_library_add_preset(self->document->library,
                           chf_choices_find(chf_params_find(chf_model_params, "api")->choices,
                                            g_variant_get_string(api, NULL)));
    library_changed(self);
}

static void chf_models_page_finalize(GObject *object) {
    g_clear_object(&CHF_MODELS_PAGE(object)->document);
    G_OBJECT_CLASS(chf_models_page_parent_class)->finalize(object);
}

static void chf_models_page_class_init(ChfModelsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = chf_models_page_finalize;
    gtk_widget_class_install_action(widget_class, "models.add", "s", add_model);
    gtk_widget_class_set_template_from_resource(widget_class, CHF_UI_PREFIX "chf-models-page.ui");
    gtk_widget_class_bind_template_child(widget_class, ChfModelsPage, cards);
}

static void chf_models_page_init(ChfModelsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
