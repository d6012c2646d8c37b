#include "app/explorer/chf-combine-dialog.h"

#include "app/explorer/chf-form-parts.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

typedef struct {
    GtkWindow *window;
    GtkWidget *name, *status;
    ChfCheckList *list;
    ChfShelf *shelf;
    GPtrArray *offered; /* ChfSavedFigure, in the order of the list */
    GPtrArray *chosen;  /* of those, in the order in which they were checked */
} Dialog;

static void free_dialog(gpointer data) {
    Dialog *self = data;
    g_ptr_array_unref(self->chosen);
    g_ptr_array_unref(self->offered);
    g_object_unref(self->shelf);
    g_free(self);
}

static ChfSavedFigure *combine(const Dialog *self) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name))));
    ChfSavedFigure *figure = chf_saved_figure_new(name);
    figure->size.width_mm = CHF_FIGURE_TWO_COLUMNS_MM;
    figure->size.height_mm = 0;
    for (guint i = 0; i < self->chosen->len; i++) {
        const GPtrArray *views = ((ChfSavedFigure *)self->chosen->pdata[i])->views;
        for (guint j = 0; j < views->len; j++) {
            g_ptr_array_add(figure->views, chf_view_ref(views->pdata[j]));
        }
    }
    return figure;
}

static char *list_letters(const Dialog *self) {
    GString *text = g_string_new(NULL);
    for (guint i = 0, letter = 0; i < self->chosen->len; i++) {
        const ChfSavedFigure *part = self->chosen->pdata[i];
        g_string_append_printf(text, "%s%c", i > 0 ? "\n" : "", chf_figure_letter(letter));
        letter += part->views->len;
        if (part->views->len > 1) {
            g_string_append_printf(text, "–%c", chf_figure_letter(letter - 1));
        }
        g_string_append_printf(text, "\t%s", part->name);
    }
    return g_string_free(text, FALSE);
}

/* NULL if it can be saved. */
static char *why_not(const Dialog *self, const ChfSavedFigure *figure) {
    g_autoptr(GError) error = NULL;
    if (!chf_design_check_name(figure->name, &error)) {
        return chf_ui_sentence(error->message);
    }
    if (chf_shelf_find_by_name(self->shelf, figure->name) != NULL) {
        return g_strdup(_("Another figure has that name."));
    }
    if (figure->views->len > CHF_FIGURE_MOST_PLOTS) {
        return g_strdup_printf(_("A figure has at most %d charts."), CHF_FIGURE_MOST_PLOTS);
    }
    return self->chosen->len < 2 ? g_strdup(_("Check two or more, in the order of their letters."))
                                 : NULL;
}

static void on_changed(Dialog *self) {
    for (guint i = 0; i < self->offered->len; i++) {
        gpointer part = self->offered->pdata[i];
        if (!chf_check_list_is_checked(self->list, i)) {
            g_ptr_array_remove(self->chosen, part);
        } else if (!g_ptr_array_find(self->chosen, part, NULL)) {
            g_ptr_array_add(self->chosen, part);
        }
    }
    g_autoptr(ChfSavedFigure) figure = combine(self);
    g_autofree char *reason = why_not(self, figure);
    g_autofree char *letters = reason == NULL ? list_letters(self) : NULL;
    chf_ui_set_text(self->status, reason != NULL ? reason : letters);
    gtk_widget_set_sensitive(gtk_window_get_default_widget(self->window), reason == NULL);
}

static void on_accepted(gpointer data) {
    Dialog *self = data;
    g_autoptr(ChfSavedFigure) figure = combine(self);
    chf_shelf_save(self->shelf, figure);
    gtk_window_destroy(self->window);
}

static void offer_figures(Dialog *self) {
    for (guint i = 0; i < self->shelf->figures->len; i++) {
        const ChfSavedFigure *figure = self->shelf->figures->pdata[i];
        if (figure->damage == NULL) {
            g_autofree char *label = g_strdup_printf(_("Saved: %s"), figure->name);
            g_ptr_array_add(self->offered, chf_shelf_copy_figure(figure));
            chf_check_list_append(self->list, label, FALSE);
        }
    }
}

static void offer_charts(Dialog *self, const ChfExperiment *experiment) {
    const ChfDesign *design = experiment->design;
    for (const ChfChartRecipe *recipe = design->game->charts; recipe->key != NULL; recipe++) {
        if (chf_chart_why_not(recipe, design) == NULL) {
            ChfSavedFigure *figure = chf_saved_figure_new(_(recipe->title));
            g_ptr_array_add(figure->views, chf_view_new_for_chart(experiment->id, recipe->key));
            g_ptr_array_add(self->offered, figure);
            chf_check_list_append(self->list, figure->name, FALSE);
        }
    }
}

void chf_combine_dialog_show(GtkWidget *parent, ChfShelf *shelf, const ChfExperiment *experiment) {
    GtkWidget *content = NULL;
    Dialog *self = g_new0(Dialog, 1);
    self->shelf = g_object_ref(shelf);
    self->offered = g_ptr_array_new_with_free_func((GDestroyNotify)chf_saved_figure_free);
    self->chosen = g_ptr_array_new();
    self->window = chf_dialog_new(parent, _("Combine Charts"), _("Combine"), 460, 540, &content);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_dialog);
    chf_ui_on_click(gtk_window_get_default_widget(self->window), on_accepted, self, NULL);

    g_autofree char *name = chf_shelf_free_name(shelf, _("Figure"));
    self->name = g_object_new(GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL);
    chf_form_add_field(content, _("Name"), chf_ui_named(self->name, _("Name")));
    self->list = chf_check_list_new();
    chf_form_add_field(content, _("Charts"), chf_ui_styled(GTK_WIDGET(self->list), "card setting"));
    self->status = chf_ui_add(content, chf_ui_label(NULL, NULL));
    offer_figures(self);
    offer_charts(self, experiment);
    g_signal_connect_swapped(self->name, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->list, "changed", G_CALLBACK(on_changed), self);
    on_changed(self);
    gtk_window_present(self->window);
}
