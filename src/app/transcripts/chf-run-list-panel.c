#include "app/transcripts/chf-run-list-panel.h"

#include "app/widgets/chf-lazy-list.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-level-text.h"

#include <glib/gi18n.h>

#define WIDTH 240

struct _ChfRunListPanel {
    GtkBox parent_instance;
    GtkDropDown *sort;
    GtkWidget *direction, *foot, *count, *spinner, *update_button;
    GtkListView *view;
    GListModel *rows;

    const ChfRunFilter *everything;
    ChfStarSet *stars;
    ChfRunList *list;
    gboolean descending;
    gboolean is_filling; /* what changes then is not the user's doing */
};

G_DEFINE_FINAL_TYPE(ChfRunListPanel, chf_run_list_panel, GTK_TYPE_BOX)

static GtkSingleSelection *selection_of(ChfRunListPanel *self) {
    return GTK_SINGLE_SELECTION(gtk_list_view_get_model(self->view));
}

static GtkWidget *make_row(guint position, gpointer data) {
    ChfRunListPanel *self = data;
    const ChfExperiment *experiment = self->list->experiment;
    const ChfFoundRun *run = chf_run_list_at(self->list, position);
    g_autofree char *name = chf_found_run_describe(run, experiment->design->game);
    GtkWidget *row = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4), "run-row");
    GtkWidget *words =
        chf_ui_add(row, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL));
    chf_ui_add(words, chf_ui_line(name, run->end == CHF_END_INVALID ? "warning" : NULL));
    g_autofree char *key = chf_run_list_describe_key(self->list, run);
    if (key != NULL) {
        chf_ui_add(words, chf_ui_line(key, "caption"));
    }
    if (experiment->design->factors->len > 0) {
        g_autofree char *levels =
            chf_condition_describe(chf_found_run_condition(run, experiment), "\n");
        GtkWidget *label = chf_ui_add(words, chf_ui_line(levels, "caption dim-label"));
        gtk_label_set_single_line_mode(GTK_LABEL(label), FALSE);
    }
    g_autofree char *star_name = g_strdup_printf(_("Star Run %ld"), (long)run->replication);
    GtkWidget *star = chf_ui_add(
        row, chf_star_button_new(self->stars, chf_found_run_id(run, experiment), star_name));
    gtk_widget_set_focusable(star, FALSE);
    return row;
}

static void emit(ChfRunListPanel *self, const char *signal) {
    if (!self->is_filling) {
        g_signal_emit_by_name(self, signal);
    }
}

static void on_sorted(ChfRunListPanel *self) {
    emit(self, "sorted");
}

static void on_selected(ChfRunListPanel *self) {
    emit(self, "selected");
}

static void on_update_wanted(gpointer self) {
    emit(self, "update-wanted");
}

static void set_direction(ChfRunListPanel *self, gboolean descending) {
    self->descending = descending;
    g_object_set(self->direction, "icon-name",
                 descending ? "view-sort-descending-symbolic" : "view-sort-ascending-symbolic",
                 "tooltip-text", descending ? _("Highest first") : _("Lowest first"), NULL);
}

static void reverse(gpointer data) {
    ChfRunListPanel *self = data;
    set_direction(self, !self->descending);
    emit(self, "sorted");
}

void chf_run_list_panel_empty(ChfRunListPanel *self) {
    g_signal_handlers_block_by_func(selection_of(self), on_selected, self);
    chf_lazy_list_reset(self->rows, 0);
    g_signal_handlers_unblock_by_func(selection_of(self), on_selected, self);
    gtk_label_set_label(GTK_LABEL(self->count), "");
    g_clear_pointer(&self->list, chf_run_list_unref);
}

void chf_run_list_panel_reset(ChfRunListPanel *self, const ChfRunFilter *everything,
                              ChfStarSet *stars) {
    self->is_filling = TRUE;
    chf_run_list_panel_empty(self);
    self->everything = everything;
    self->stars = stars;
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (guint i = 0; everything != NULL && i < everything->fields->len; i++) {
        gtk_string_list_append(names, ((ChfRunField *)everything->fields->pdata[i])->label);
    }
    gtk_drop_down_set_model(self->sort, G_LIST_MODEL(names));
    set_direction(self, FALSE);
    chf_run_list_panel_set_busy(self, FALSE);
    self->is_filling = FALSE;
}

void chf_run_list_panel_write_order(ChfRunListPanel *self, JsonObject *filter) {
    const ChfRunField *field =
        self->everything->fields->pdata[gtk_drop_down_get_selected(self->sort)];
    json_object_set_string_member(filter, "sort", field->key);
    json_object_set_boolean_member(filter, "descending", self->descending);
}

void chf_run_list_panel_set_busy(ChfRunListPanel *self, gboolean busy) {
    g_object_set(self->spinner, "visible", busy, "spinning", busy, NULL);
    (busy ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self->view),
                                                                    "stale");
}

static void scroll_to_selection(GtkWidget *view) {
    guint position = gtk_single_selection_get_selected(
        GTK_SINGLE_SELECTION(gtk_list_view_get_model(GTK_LIST_VIEW(view))));
    if (position != GTK_INVALID_LIST_POSITION) {
        gtk_widget_activate_action(view, "list.scroll-to-item", "u", position);
    }
}

static void select_run(ChfRunListPanel *self, const ChfFoundRun *wanted) {
    for (guint i = 0; wanted->replication != 0 && i < self->list->runs->len; i++) {
        const ChfFoundRun *run = chf_run_list_at(self->list, i);
        if (run->cell == wanted->cell && run->replication == wanted->replication) {
            chf_lazy_list_reach(self->rows, i);
            gtk_single_selection_set_selected(selection_of(self), i);
            chf_ui_after_layout(GTK_WIDGET(self->view), scroll_to_selection);
            return;
        }
    }
}

void chf_run_list_panel_show(ChfRunListPanel *self, ChfRunList *list, const ChfFoundRun *wanted,
                             gint64 n_finished) {
    guint n_runs = list->runs->len;
    g_autofree char *count =
        n_runs >= n_finished
            ? g_strdup_printf(ngettext("%'u run", "%'u runs", n_runs), n_runs)
            : g_strdup_printf(ngettext("%'u of %'ld run", "%'u of %'ld runs", n_finished), n_runs,
                              (long)n_finished);
    /* The first run, which is selected meanwhile, must not take the place of the one on show. */
    self->is_filling = TRUE;
    chf_run_list_panel_empty(self);
    self->list = chf_run_list_ref(list);
    chf_lazy_list_reset_gently(self->rows, n_runs);
    select_run(self, wanted);
    gtk_label_set_label(GTK_LABEL(self->count), count);
    self->is_filling = FALSE;
    emit(self, "selected");
}

void chf_run_list_panel_offer_update(ChfRunListPanel *self, gboolean offered) {
    gtk_widget_set_visible(self->update_button, offered);
}

void chf_run_list_panel_add_tool(ChfRunListPanel *self, GtkWidget *tool) {
    chf_ui_add(self->foot, tool);
}

ChfRunList *chf_run_list_panel_get_list(ChfRunListPanel *self) {
    return self->list;
}

const ChfFoundRun *chf_run_list_panel_get_selected(ChfRunListPanel *self) {
    guint position = gtk_single_selection_get_selected(selection_of(self));
    return self->list != NULL && position < self->list->runs->len
               ? chf_run_list_at(self->list, position)
               : NULL;
}

static void chf_run_list_panel_class_init(ChfRunListPanelClass *klass) {
    static const char *const signals[] = {"sorted", "selected", "update-wanted"};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_signal_new(signals[i], CHF_TYPE_RUN_LIST_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
    }
}

static void add_order(ChfRunListPanel *self) {
    GtkWidget *head =
        chf_ui_add(self, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), "list-bar"));
    chf_ui_add(head, gtk_label_new(_("Sort")));
    self->sort = g_object_new(GTK_TYPE_DROP_DOWN, "hexpand", TRUE, NULL);
    chf_ui_keep_within(self->sort, 10);
    chf_ui_add(head, chf_ui_named(GTK_WIDGET(self->sort), _("Sort by")));
    self->direction = chf_ui_add(
        head, chf_ui_icon_button("view-sort-ascending-symbolic", _("Reverse the Order")));
    g_signal_connect_object(self->sort, "notify::selected", G_CALLBACK(on_sorted), self,
                            G_CONNECT_SWAPPED);
    chf_ui_on_click(self->direction, reverse, self, NULL);
}

static void chf_run_list_panel_init(ChfRunListPanel *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", WIDTH, "hexpand",
                 FALSE, NULL);
    chf_ui_styled(GTK_WIDGET(self), "side-panel");
    add_order(self);
    GtkWidget *view = chf_ui_styled(gtk_list_view_new(NULL, NULL), "navigation-sidebar");
    self->view = GTK_LIST_VIEW(chf_ui_named(view, _("Runs")));
    self->rows = chf_lazy_list_attach(self->view, TRUE, make_row, self);
    g_signal_connect_object(selection_of(self), "notify::selected", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);
    chf_ui_add(self, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "vexpand", TRUE, "child", view, NULL));
    self->update_button =
        chf_ui_add(self, chf_ui_styled(gtk_button_new_with_label(_("Show New Runs")), "flat"));
    chf_ui_on_click(self->update_button, on_update_wanted, self, NULL);
    chf_ui_add(self, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    self->foot =
        chf_ui_add(self, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), "list-bar"));
    self->count = chf_ui_add(self->foot, chf_ui_label(NULL, "caption dim-label"));
    gtk_widget_set_hexpand(self->count, TRUE);
    self->spinner = chf_ui_add(self->foot, chf_ui_named(gtk_spinner_new(), _("Finding runs")));
}
