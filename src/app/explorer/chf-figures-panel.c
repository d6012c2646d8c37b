#include "app/explorer/chf-figures-panel.h"

#include "app/explorer/chf-combine-dialog.h"
#include "app/explorer/chf-figure-card.h"
#include "app/results/chf-chart-card.h"
#include "app/widgets/chf-page.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

struct _ChfFiguresPanel {
    AdwBin parent_instance;
    GtkFlowBox *singles, *lettered;
    GtkWidget *empty;
    GPtrArray *cards; /* ChfFigureCard, in the order of the shelf */
    ChfShelf *shelf;
};

G_DEFINE_FINAL_TYPE(ChfFiguresPanel, chf_figures_panel, ADW_TYPE_BIN)

/* A damaged figure is listed everywhere, so that it can be deleted. */
static GPtrArray *list_figures(const ChfShelf *shelf, const ChfExperiment *experiment) {
    GPtrArray *figures = g_ptr_array_new();
    for (guint i = 0; shelf != NULL && i < shelf->figures->len; i++) {
        ChfSavedFigure *figure = shelf->figures->pdata[i];
        if (figure->damage != NULL || chf_saved_figure_uses(figure, experiment->id)) {
            g_ptr_array_add(figures, figure);
        }
    }
    return figures;
}

static gboolean shows_just(const ChfFiguresPanel *self, const GPtrArray *figures) {
    gboolean same = figures->len == self->cards->len;
    for (guint i = 0; same && i < figures->len; i++) {
        same = chf_shelf_figures_equal(figures->pdata[i],
                                       chf_figure_card_get_figure(self->cards->pdata[i]));
    }
    return same;
}

static void on_edit(ChfFiguresPanel *self, const ChfSavedFigure *figure) {
    g_signal_emit_by_name(self, "edit", figure);
}

void chf_figures_panel_show(ChfFiguresPanel *self, ChfShelf *shelf, ChfExperiment *experiment) {
    g_autoptr(GPtrArray) figures = list_figures(shelf, experiment);
    g_set_object(&self->shelf, shelf);
    gtk_widget_set_visible(self->empty, figures->len == 0 && shelf != NULL && shelf->is_loaded);
    if (shows_just(self, figures)) {
        return;
    }
    g_ptr_array_set_size(self->cards, 0);
    GtkFlowBox *galleries[] = {self->singles, self->lettered};
    for (gsize i = 0; i < G_N_ELEMENTS(galleries); i++) {
        chf_cards_empty(galleries[i]);
        gtk_widget_set_visible(GTK_WIDGET(galleries[i]), FALSE);
    }
    for (guint i = 0; i < figures->len; i++) {
        const ChfSavedFigure *figure = figures->pdata[i];
        GtkFlowBox *gallery = galleries[figure->views->len > 1];
        GtkWidget *card = chf_figure_card_new(shelf, figure);
        g_signal_connect_object(card, "edit", G_CALLBACK(on_edit), self, G_CONNECT_SWAPPED);
        g_ptr_array_add(self->cards, card);
        chf_cards_add(gallery, card);
        gtk_widget_set_visible(GTK_WIDGET(gallery), TRUE);
    }
    gboolean has_pair = gtk_flow_box_get_child_at_index(self->singles, 1) != NULL;
    gtk_flow_box_set_max_children_per_line(self->singles, has_pair ? 2 : 1);
}

static void combine(gpointer data) {
    ChfFiguresPanel *self = data;
    chf_combine_dialog_show(GTK_WIDGET(self), self->shelf, chf_page_find_study(self)->experiment);
}

static void chf_figures_panel_finalize(GObject *object) {
    ChfFiguresPanel *self = CHF_FIGURES_PANEL(object);
    g_ptr_array_unref(self->cards);
    g_clear_object(&self->shelf);
    G_OBJECT_CLASS(chf_figures_panel_parent_class)->finalize(object);
}

static void chf_figures_panel_class_init(ChfFiguresPanelClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_figures_panel_finalize;
    g_signal_new("edit", CHF_TYPE_FIGURES_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static GtkFlowBox *add_gallery(GtkWidget *box, guint across) {
    GtkFlowBox *gallery = GTK_FLOW_BOX(chf_ui_add(box, GTK_WIDGET(chf_cards_new())));
    g_object_set(gallery, "max-children-per-line", across, "homogeneous", across > 1, "visible",
                 FALSE, "vexpand", FALSE, NULL);
    return gallery;
}

static void chf_figures_panel_init(ChfFiguresPanel *self) {
    self->cards = g_ptr_array_new();
    GtkWidget *box = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12), "padded");
    adw_bin_set_child(ADW_BIN(self), chf_ui_scroller(box));
    GtkWidget *head =
        chf_ui_add(box, chf_ui_heading(_("Saved Figures"),
                                       _("They are kept in the project, and follow new runs")));
    gtk_widget_set_valign(chf_ui_add_button(head, _("Combine Charts…"), NULL, combine, self),
                          GTK_ALIGN_CENTER);
    self->empty = chf_ui_add(
        box, chf_ui_label(_("None yet. Choose Explore under any chart, or New Chart, and then Save "
                            "Figure. Or combine several charts into one lettered figure."),
                          "card padded"));
    self->singles = add_gallery(box, 2);
    self->lettered = add_gallery(box, 1);
}
