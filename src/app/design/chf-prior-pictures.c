/* A weighted list as scripted agents will draw from it: a bar for each temperature in the design.
 */
#include "app/design/chf-design-form-private.h"
#include "app/model/chf-draft.h"
#include "app/widgets/chf-share-bar.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-distribution.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

#define MOST_BARS 5

static int compare_numbers(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static GArray *collect_temperatures(const ChfDesign *design) {
    GArray *temperatures = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; design != NULL && i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        CHF_JSON_FOREACH(chf_draft_section(condition->settings, "agents"), name, node) {
            JsonObject *group = json_node_get_object(node);
            double temperature = chf_json_as_number(chf_json_at(group, "temperature"));
            if (!isnan(temperature) && !json_object_has_member(group, "model") &&
                !g_array_binary_search(temperatures, &temperature, compare_numbers, NULL)) {
                g_array_append_val(temperatures, temperature);
                g_array_sort(temperatures, compare_numbers);
            }
        }
    }
    return temperatures;
}

void chf_form_show_prior_bars(GtkWidget *box, const ChfStudy *study, const ChfParam *param) {
    if (study->design == NULL) {
        return; /* the last sound picture stays, so that the form does not jump */
    }
    JsonObject *weights = chf_json_as_object(
        chf_json_at(chf_draft_section(study->design->json, "rules"), param->key));
    g_autoptr(GArray) temperatures = collect_temperatures(study->design);
    guint n_names = json_object_get_size(weights);
    g_autofree char *path = chf_path_join("rules", param->key);
    gboolean varied = json_object_has_member(chf_draft_section(study->draft, "vary"), path) ||
                      chf_draft_factor_setting(study->draft, path) != NULL;
    guint n_bars = n_names > 0 && !varied ? MIN(temperatures->len, MOST_BARS) : 0;
    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    chf_ui_empty(box);
    gtk_widget_set_visible(box, n_bars > 0);
    for (guint bar = 0; bar < n_bars; bar++) {
        double temperature =
            g_array_index(temperatures, double, bar *(temperatures->len - 1) / MAX(n_bars - 1, 1));
        g_autofree const char **names = g_new0(const char *, n_names + 1);
        g_autofree double *chances = g_new(double, n_names);
        guint i = 0;
        CHF_JSON_FOREACH(weights, name, weight) {
            names[i] = name;
            chances[i++] = chf_json_as_number(weight);
        }
        chf_weights_temper(chances, n_names, temperature);

        g_autofree char *number = chf_number_text(temperature);
        g_autofree char *title = g_strdup_printf(_("Temperature %s"), number);
        GtkWidget *line = chf_ui_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
        gtk_size_group_add_widget(labels, chf_ui_add(line, chf_ui_styled(label, "caption")));
        chf_share_bar_set(chf_ui_add(line, chf_share_bar_new()), (GStrv)names, chances);
    }
}
