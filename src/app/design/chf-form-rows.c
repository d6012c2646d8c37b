/* A setting's row in the design form: its editor, and what varies it. */
#include "app/design/chf-design-form-private.h"
#include "app/design/chf-vary-dialog.h"
#include "app/form/chf-editor.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-draft-network.h"
#include "app/model/chf-draft.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"
#include "core/chf-level-text.h"
#include "core/chf-settings.h"
#include "core/chf-sweep.h"

#include <glib/gi18n.h>

/* Past this the hint is left out; the design's check still refuses an idle sweep. */
#define CONDITIONS_TO_EXAMINE 64

ChfSetting *chf_form_new_setting(ChfDesignForm *form, const char *path) {
    ChfSetting *setting = g_memdup2(&(ChfSetting){form, g_strdup(path)}, sizeof(ChfSetting));
    g_ptr_array_add(form->settings, setting);
    return setting;
}

void chf_setting_free(ChfSetting *setting) {
    g_free(setting->path);
    g_free(setting);
}

ChfCard chf_card_new(ChfDesignForm *form, GtkWidget *section, const char *path) {
    return (ChfCard){form, path, GTK_LIST_BOX(chf_ui_add(section, chf_ui_boxed_list())),
                     form->frozen};
}

static void set_value(JsonNode *value, gpointer data) {
    const ChfSetting *setting = data;
    ChfStudy *study = setting->form->study;
    gboolean is_role = setting->param == chf_settings_role_param(study->game) ||
                       setting->param == chf_settings_entrant_role_param(study->game);
    if (!is_role &&
        !(g_str_has_prefix(setting->path, "agents.") && g_str_equal(setting->param->key, "kind"))) {
        chf_study_set(study, setting->path, value);
        return;
    }
    g_auto(GStrv) parts = g_strsplit(setting->path, ".", -1);
    if (is_role) {
        chf_draft_set_role(chf_study_begin_edit(study), parts[1], json_node_get_string(value));
    } else {
        chf_draft_set_kind(chf_study_begin_edit(study), parts[1], value);
    }
    chf_study_end_edit(study);
    json_node_unref(value);
}

static void apply_value(JsonNode *value, const ChfRenames *renames, gpointer data) {
    const ChfSetting *setting = data;
    JsonObject *draft = chf_study_begin_edit(setting->form->study);
    if (renames != NULL) {
        chf_renames_apply(renames, draft, setting->param, value);
    } else if (setting->param->type == CHF_PARAM_NETWORK) {
        chf_draft_set_network(draft, setting->path, value);
    } else {
        chf_json_put(draft, setting->path, value);
    }
    chf_study_end_edit(setting->form->study);
}

static void on_vary(gpointer data) {
    const ChfSetting *setting = data;
    chf_vary_dialog_show(setting->row, setting->form->study, setting->path);
}

static JsonNode *own_factor(const ChfSetting *setting) {
    return json_object_get_member(chf_draft_section(setting->form->study->draft, "vary"),
                                  setting->path);
}

static void add_levels(const ChfSetting *setting, const char *text) {
    GtkWidget *label = chf_ui_label(text, "accent");
    g_object_set(label, "width-chars", 9, "max-width-chars", 28, "xalign", 1.0, "justify",
                 GTK_JUSTIFY_RIGHT, NULL);
    chf_setting_row_add(setting->row, label);
}

/* Returns whether it is varied. */
static gboolean fill_row(ChfSetting *setting) {
    const ChfDesignForm *form = setting->form;
    const ChfParam *param = setting->param;
    JsonObject *draft = form->study->draft;
    JsonNode *factor = own_factor(setting);
    const char *other_factor = chf_draft_factor_setting(draft, setting->path);
    g_autofree char *name = chf_draft_setting_name(draft, setting->path);
    const char *varied_by = factor != NULL ? setting->path : other_factor;
    GtkWidget *bars = param->type == CHF_PARAM_SHARES && varied_by != NULL
                          ? chf_level_shares_new(setting, varied_by)
                          : NULL;
    if (bars != NULL) {
        chf_setting_row_add_below(setting->row, bars);
    } else if (factor != NULL) {
        g_autofree char *levels = chf_draft_describe_levels(draft, setting->path, factor);
        add_levels(setting, levels);
    } else {
        GtkWidget *editor = chf_editor_new(
            &(ChfEditorSpec){
                param, chf_json_at(draft, setting->path), name, form->models, form->prompt_sets,
                &(ChfRuleContext){draft}, setting->frozen && !(param->flags & CHF_PARAM_UNFROZEN),
                .parts_have_rows = TRUE, .studies = form->study->siblings, .path = setting->path},
            (ChfEdit){set_value, setting, .apply = apply_value});
        setting->editor = editor;
        gboolean below = chf_editor_has_dialog(param) ||
                         (chf_editor_is_wide(param) && !(param->flags & CHF_PARAM_FIXED));
        (below ? chf_setting_row_add_below : chf_setting_row_add)(setting->row, editor);
    }
    if (!(param->flags & CHF_PARAM_FIXED) && !chf_param_is_fitted(param)) {
        g_autofree char *button_name = g_strdup_printf(_("Vary %s"), name);
        setting->vary_button = chf_setting_row_add(
            setting->row,
            chf_ui_named(gtk_button_new_with_label(factor != NULL ? _("Edit") : _("Vary")),
                         button_name));
        chf_ui_styled(setting->vary_button, factor != NULL ? "vary accent" : "vary flat");
        chf_ui_on_click(setting->vary_button, on_vary, setting, NULL);
    }
    return factor != NULL || other_factor != NULL;
}

static void on_fold_changed(AdwExpanderRow *more, GParamSpec *property, const ChfSetting *place) {
    if (adw_expander_row_get_expanded(more)) {
        g_hash_table_add(place->form->unfolded, g_strdup(place->path));
    } else {
        g_hash_table_remove(place->form->unfolded, place->path);
    }
}

/* The first fold of a card, or the one with a given title; or else the end of the list. */
static int find_fold(const ChfCard *card, const char *title) {
    int place = 0;
    for (GtkListBoxRow *row = NULL;
         (row = gtk_list_box_get_row_at_index(card->list, place)) != NULL; place++) {
        if (ADW_IS_EXPANDER_ROW(row) &&
            (title == NULL ||
             g_str_equal(adw_preferences_row_get_title(ADW_PREFERENCES_ROW(row)), title))) {
            break;
        }
    }
    return place;
}

static void reveal(GtkWidget *row) {
    gtk_widget_set_visible(row, TRUE);
}

static void fold_away(ChfCard *card, ChfSetting *setting) {
    const char *section = setting->param->section;
    const char *title = section != NULL ? _(section) : _("More");
    int place = find_fold(card, title);
    if (gtk_list_box_get_row_at_index(card->list, place) == NULL) {
        g_autofree char *key = g_strconcat(card->path, "#", title, NULL);
        GtkWidget *fold =
            g_object_new(ADW_TYPE_EXPANDER_ROW, "use-markup", FALSE, "title", title, "expanded",
                         g_hash_table_contains(card->form->unfolded, key), NULL);
        g_signal_connect(fold, "notify::expanded", G_CALLBACK(on_fold_changed),
                         chf_form_new_setting(card->form, key));
        place = find_fold(card, _("More")); /* which stays last */
        gtk_list_box_insert(card->list, chf_ui_styled(fold, "more"), place);
    }
    setting->fold = ADW_EXPANDER_ROW(gtk_list_box_get_row_at_index(card->list, place));
    adw_expander_row_add_row(setting->fold, setting->row);
    /* Until it is first unfolded, or GTK would spend time on measuring it. */
    gtk_widget_set_visible(setting->row, adw_expander_row_get_expanded(setting->fold));
    g_signal_connect_object(setting->fold, "notify::expanded", G_CALLBACK(reveal), setting->row,
                            G_CONNECT_SWAPPED);
}

static gboolean is_changed(const ChfSetting *setting) {
    g_autoptr(JsonNode) fallback = chf_settings_default(setting->form->study->game, setting->param);
    return !chf_json_equal(chf_json_at(setting->form->study->draft, setting->path), fallback);
}

/* What a group is told is part of its treatment, and so is never out of sight. */
static gboolean is_reworded(const ChfSetting *setting) {
    const ChfParam *param = setting->param;
    return (param->type == CHF_PARAM_PROMPT_SET || (param->flags & CHF_PARAM_PROSE)) &&
           is_changed(setting);
}

static char *describe_change(const ChfSetting *setting) {
    const ChfParam *param = setting->param;
    JsonObject *draft = setting->form->study->draft;
    if (chf_editor_has_dialog(param)) {
        return g_strdup_printf(_("%s: edited"), _(param->label));
    }
    g_autofree char *value =
        chf_level_describe(draft, setting->path, chf_json_at(draft, setting->path));
    g_autofree char *excerpt = chf_ui_excerpt(value);
    return g_strdup_printf(_("%s: %s"), _(param->label), excerpt);
}

static void show_changes(const ChfDesignForm *form, AdwExpanderRow *fold) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < form->settings->len; i++) {
        const ChfSetting *setting = form->settings->pdata[i];
        if (setting->fold == fold && (setting->param->flags & CHF_PARAM_FOLDED) &&
            setting->param->fallback != NULL && is_changed(setting)) {
            g_autofree char *change = describe_change(setting);
            g_string_append(g_string_append(text, text->len > 0 ? " · " : ""), change);
        }
    }
    adw_expander_row_set_subtitle(fold, text->str);
}

void chf_form_show_folded(const ChfDesignForm *form) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < form->settings->len; i++) {
        const ChfSetting *setting = form->settings->pdata[i];
        if (setting->fold != NULL && g_hash_table_add(done, setting->fold)) {
            show_changes(form, setting->fold);
        }
    }
}

void chf_card_add_row(ChfCard *card, GtkWidget *row) {
    gtk_list_box_insert(card->list, row, find_fold(card, NULL));
}

void chf_card_add(ChfCard *card, const ChfParam *param, gboolean folded) {
    if (param->choices != NULL && param->choices[1].key == NULL) {
        return;
    }
    g_autofree char *path = chf_path_join(card->path, param->key);
    ChfSetting *setting = chf_form_new_setting(card->form, path);
    setting->param = param;
    setting->frozen = card->frozen;
    setting->row = chf_setting_row_new(_(param->label), _(param->help));
    gboolean varied = fill_row(setting);
    /* Shares show their own predictions, level by level. */
    if (param->predict != NULL && param->type != CHF_PARAM_SHARES) {
        setting->prediction =
            chf_setting_row_add_below(setting->row, chf_ui_label(NULL, "prediction"));
    }
    if (folded && !varied && !is_reworded(setting)) {
        fold_away(card, setting);
    } else {
        chf_card_add_row(card, setting->row);
    }
}

void chf_card_add_all(ChfCard *card, const ChfParam *params) {
    for (const ChfParam *param = params; param != NULL && param->key != NULL; param++) {
        chf_card_add(card, param, (param->flags & CHF_PARAM_FOLDED) != 0);
    }
}

static const char *why_idle(const ChfDesign *design, const char *path) {
    return design != NULL && design->conditions->len <= CONDITIONS_TO_EXAMINE
               ? chf_sweep_why_idle(design->json, design->conditions, path)
               : NULL;
}

/* What theory predicts, if it is the same in every condition. */
static char *predict(const ChfDesign *design, const ChfParam *param) {
    if (design == NULL || design->conditions->len > CONDITIONS_TO_EXAMINE) {
        return NULL;
    }
    g_autofree char *first = param->predict(design->conditions->pdata[0]);
    for (guint i = 1; first != NULL && i < design->conditions->len; i++) {
        g_autofree char *other = param->predict(design->conditions->pdata[i]);
        if (g_strcmp0(first, other) != 0) {
            return NULL;
        }
    }
    return g_steal_pointer(&first);
}

static gboolean is_shared_by_kinds(const ChfSetting *setting) {
    if (setting->param == NULL || !g_str_has_prefix(setting->path, "agents.") ||
        !g_str_equal(setting->param->key, "temperature")) {
        return FALSE;
    }
    g_autofree char *kind = g_strdup_printf(
        "%.*s.kind", (int)(strrchr(setting->path, '.') - setting->path), setting->path);
    return json_object_has_member(chf_draft_section(setting->form->study->draft, "vary"), kind);
}

/* Whether `path` is of another row, within this one's value: a setting of a network. */
static gboolean is_own_part(const ChfSetting *setting, const char *path) {
    for (guint i = 0; path != NULL && i < setting->form->settings->len; i++) {
        const ChfSetting *other = setting->form->settings->pdata[i];
        if (other->param != NULL && g_str_equal(other->path, path)) {
            return setting->param != NULL && setting->param->type == CHF_PARAM_NETWORK &&
                   other != setting;
        }
    }
    return FALSE;
}

void chf_setting_show_check(const ChfSetting *setting) {
    const ChfStudy *study = setting->form->study;
    const char *why = setting->param != NULL ? why_idle(study->design, setting->path) : NULL;
    const char *factor =
        setting->param != NULL ? chf_draft_factor_setting(study->draft, setting->path) : NULL;
    if (setting->vary_button != NULL) {
        gtk_widget_set_sensitive(setting->vary_button, own_factor(setting) != NULL ||
                                                           (why == NULL && !setting->form->frozen));
    }
    if (setting->param != NULL && setting->prediction != NULL) {
        g_autofree char *prediction = why == NULL ? predict(study->design, setting->param) : NULL;
        chf_ui_set_text(setting->prediction, prediction);
    }
    if (setting->row == NULL) {
        return;
    }
    if (!is_own_part(setting, chf_error_path(study->mistake)) &&
        chf_setting_row_show_mistake(setting->row, study->mistake, setting->path)) {
        if (setting->fold != NULL) {
            adw_expander_row_set_expanded(setting->fold, TRUE);
        }
        return;
    }
    g_autofree char *note =
        factor != NULL && !is_own_part(setting, factor)
            ? g_strdup_printf(_("The factor “%s” sets it where it applies"), factor)
        : why != NULL                 ? g_strdup_printf(_("No effect here: %s"), _(why))
        : is_shared_by_kinds(setting) ? g_strdup(_("The kind is varied: every kind that has this "
                                                   "setting gets this value, a model too"))
                                      : NULL;
    chf_setting_row_set_note(setting->row, note);
}
