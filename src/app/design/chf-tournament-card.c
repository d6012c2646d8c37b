/* The switch that makes a design a tournament, and the tournament's own settings. */
#include "app/design/chf-design-form-private.h"
#include "app/form/chf-editor.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-draft-tournament.h"
#include "core/chf-settings.h"
#include "core/chf-tournament.h"

#include <glib/gi18n.h>

static void set_tournament(JsonNode *value, gpointer data) {
    ChfStudy *study = ((ChfDesignForm *)data)->study;
    chf_draft_set_tournament(chf_study_begin_edit(study), json_node_get_boolean(value));
    chf_study_end_edit(study);
    json_node_unref(value);
}

void chf_form_add_tournament(ChfDesignForm *form, GtkWidget *section) {
    static const ChfParam param = {
        "tournament", N_("Tournament"),
        N_("All meet one another, in both roles and with both openers, on the same scenarios"),
        CHF_PARAM_BOOLEAN, CHF_PARAM_FIXED};
    gboolean is_tournament = chf_is_tournament(form->study->draft);
    if (form->study->game->contest == NULL || (form->frozen && !is_tournament)) {
        return;
    }
    ChfCard card = chf_card_new(form, section, param.key);
    g_autoptr(JsonNode) value = chf_json_literal(is_tournament ? "true" : "false");
    ChfSetting *setting = chf_form_new_setting(form, param.key);
    setting->param = &param;
    setting->row = chf_setting_row_new(_(param.label), _(param.help));
    GtkWidget *editor = chf_setting_row_add(
        setting->row, chf_editor_new(&(ChfEditorSpec){&param, value, _(param.label)},
                                     (ChfEdit){set_tournament, form}));
    gtk_widget_set_sensitive(editor, !form->frozen);
    gtk_list_box_append(card.list, setting->row);
    if (is_tournament) {
        chf_card_add_all(&card, chf_tournament_params);
    }
}
