/* The network in the design form: its pictures, its settings, and what would make a file fit. */
#include "app/design/chf-design-form-private.h"
#include "app/design/chf-network-pictures.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-draft-network.h"
#include "app/model/chf-draft.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"
#include "core/chf-network-embedded.h"
#include "core/chf-network-param.h"

#include <glib/gi18n.h>

struct ChfNetworkSection {
    const ChfSetting *setting;
    GtkWidget *pictures, *remedy;
    gboolean is_disconnected;
};

static JsonObject *description_of(const ChfSetting *setting) {
    return chf_json_as_object(chf_json_at(setting->form->study->draft, setting->path));
}

static void on_remedy(gpointer data) {
    const ChfNetworkSection *self = data;
    ChfStudy *study = self->setting->form->study;
    JsonObject *description = description_of(self->setting);
    JsonObject *draft = chf_study_begin_edit(study);
    if (self->is_disconnected) {
        chf_json_put(draft, self->setting->path,
                     chf_json_take_object(chf_embedded_network_largest_part(description)));
    } else if (chf_draft_count_agents(draft) > 0) {
        chf_draft_fit_population(draft, chf_embedded_network_nodes(description));
    }
    chf_study_end_edit(study);
}

ChfNetworkSection *chf_network_section_new(ChfDesignForm *form, GtkWidget *section,
                                           const ChfParam *rule) {
    ChfNetworkSection *self = g_new0(ChfNetworkSection, 1);
    JsonObject *vary = chf_draft_section(form->study->draft, "vary");
    self->pictures = chf_ui_add(section, chf_network_pictures_new());
    ChfCard card = chf_card_new(form, section, "rules");
    chf_card_add(&card, rule, FALSE);
    self->setting = form->settings->pdata[form->settings->len - 1];
    self->remedy = chf_setting_row_add_below(
        self->setting->row,
        g_object_new(GTK_TYPE_BUTTON, "halign", GTK_ALIGN_START, "visible", FALSE, NULL));
    chf_ui_on_click(chf_ui_styled(self->remedy, "suggested-action"), on_remedy, self, NULL);
    card.path = self->setting->path;
    if (!json_object_has_member(vary, card.path)) {
        chf_card_add_all(&card,
                         chf_network_params(chf_network_kind(description_of(self->setting))));
    }
    return self;
}

/* The button's label, or NULL if there is nothing for it to do. */
static char *find_remedy(ChfNetworkSection *self) {
    const ChfSetting *setting = self->setting;
    const ChfStudy *study = setting->form->study;
    JsonObject *description = description_of(setting);
    if (setting->form->frozen || g_strcmp0(chf_error_path(study->mistake), setting->path) != 0 ||
        json_object_has_member(chf_draft_section(study->draft, "vary"), setting->path) ||
        chf_network_kind(description) != CHF_NETWORK_FILE ||
        !chf_embedded_network_check(description, "", NULL)) {
        return NULL;
    }
    guint32 n_nodes = chf_embedded_network_nodes(description);
    g_autoptr(GArray) edges = chf_embedded_network_edges(description);
    g_autoptr(GArray) parts = chf_edges_measure_parts(edges, n_nodes);
    guint n_agents = chf_draft_count_agents(study->draft);
    self->is_disconnected = parts->len > 1;
    return self->is_disconnected ? g_strdup(_("Keep Only the Largest Part"))
           : n_agents > 0 && n_agents != n_nodes && !chf_draft_varies_counts(study->draft)
               ? g_strdup_printf(_("Fit the Population to %'u"), n_nodes)
               : NULL;
}

void chf_network_section_show_check(ChfNetworkSection *self) {
    g_autofree char *remedy = find_remedy(self);
    gtk_widget_set_visible(self->remedy, remedy != NULL);
    if (remedy != NULL) {
        gtk_button_set_label(GTK_BUTTON(self->remedy), remedy);
    }
    chf_network_pictures_show(self->pictures, self->setting->form->study, self->setting->path);
}
