#include "app/results/chf-chart-card.h"

#include "analysis/chf-tables.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define CHART_WIDTH 360

static void on_point_activated(GtkWidget *chart, guint condition, guint replication) {
    gtk_widget_activate_action(chart, "win.show-run", "(uu)", condition, replication);
}

static GtkWidget *new_action_button(const char *label, const char *action, guint target) {
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

ChfChartView *chf_chart_card_add(GtkFlowBox *gallery, int height, const char *action,
                                 guint target) {
    GtkWidget *card = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "card chart-card");
    GtkWidget *chart =
        chf_ui_add(card, g_object_new(CHF_TYPE_CHART_VIEW, "width-request", CHART_WIDTH,
                                      "height-request", height, "hexpand", TRUE, NULL));
    GtkWidget *button = chf_ui_add(card, new_action_button(_("Export Figure…"), action, target));
    gtk_widget_set_halign(chf_ui_styled(button, "flat"), GTK_ALIGN_END);
    g_signal_connect(chart, "point-activated", G_CALLBACK(on_point_activated), NULL);
    gtk_flow_box_append(gallery, card);
    gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
    return CHF_CHART_VIEW(chart);
}

void chf_chart_card_set_title(ChfChartView *chart, const char *title) {
    g_autofree char *name = g_strdup_printf(_("Export the figure “%s”"), title);
    chf_ui_named(gtk_widget_get_next_sibling(GTK_WIDGET(chart)), name);
}

GtkWidget *chf_table_button_new(guint table) {
    const char *label = _(chf_tables[table].label);
    g_autofree char *name = g_strdup_printf(_("Export CSV: %s"), label);
    return chf_ui_named(new_action_button(label, "results.export-table", table), name);
}
