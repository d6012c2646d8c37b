#include "app/results/chf-section-bar.h"

#include "analysis/chf-quality-text.h"
#include "analysis/chf-scope.h"
#include "analysis/chf-trained-policies.h"
#include "analysis/chf-twin-source.h"
#include "app/widgets/chf-ui.h"
#include "app/widgets/chf-wrap-box.h"
#include "core/chf-tournament.h"

#include <glib/gi18n.h>

enum { COMPARE, FIGURES, QUALITY, N_PANES };

/* Those that are alike in every game. */
static const ChfChoice panes[N_PANES] = {
    [COMPARE] = {"compare", N_("Compare")},
    [FIGURES] = {"figures", N_("Figures")},
    [QUALITY] = {"quality", N_("Data Quality")},
};

/* Comes before the game's sections. */
static const char tournament_section[] = N_("Tournament");

struct _ChfSectionBar {
    GtkBox parent_instance;
    GtkWidget *sections, *pane_box, *verdict_box, *verdict_icon, *verdict, *twin_button;
    GtkWidget *policies_button;
    GtkWidget *belief_button;
    GtkToggleButton *pane_buttons[N_PANES];

    const char *section; /* on show, or last on show */
    GtkToggleButton *section_button;
    gboolean has_models, offering;
};

G_DEFINE_FINAL_TYPE(ChfSectionBar, chf_section_bar, GTK_TYPE_BOX)

static int active_pane(const ChfSectionBar *self) {
    for (int i = 0; i < N_PANES; i++) {
        if (gtk_toggle_button_get_active(self->pane_buttons[i])) {
            return i;
        }
    }
    return -1;
}

const char *chf_section_bar_pane(const ChfSectionBar *self) {
    int pane = active_pane(self);
    return pane >= 0                             ? panes[pane].key
           : self->section == tournament_section ? "tournament"
                                                 : "estimates";
}

const char *chf_section_bar_section(const ChfSectionBar *self) {
    return self->section;
}

void chf_section_bar_choose(ChfSectionBar *self, const char *pane) {
    for (int i = 0; i < N_PANES; i++) {
        if (g_str_equal(pane, panes[i].key)) {
            gtk_toggle_button_set_active(self->pane_buttons[i], TRUE);
            return;
        }
    }
    if (self->section_button != NULL) {
        gtk_toggle_button_set_active(self->section_button, TRUE);
    } else if (active_pane(self) >= 0) {
        gtk_toggle_button_set_active(self->pane_buttons[active_pane(self)], FALSE);
    }
}

void chf_section_bar_choose_section(ChfSectionBar *self, const char *section) {
    for (GtkWidget *button = gtk_widget_get_first_child(self->sections); button != NULL;
         button = gtk_widget_get_next_sibling(button)) {
        if (g_strcmp0(g_object_get_data(G_OBJECT(button), "chf-section"), section) == 0) {
            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
        }
    }
}

static void on_toggled(GtkToggleButton *button, ChfSectionBar *self) {
    if (!gtk_toggle_button_get_active(button) || self->offering) {
        return;
    }
    if (active_pane(self) < 0) {
        self->section_button = button;
        self->section = g_object_get_data(G_OBJECT(button), "chf-section");
    }
    g_signal_emit_by_name(self, "changed");
}

static GtkToggleButton *add_button(ChfSectionBar *self, GtkWidget *box, const char *label) {
    GtkToggleButton *button =
        GTK_TOGGLE_BUTTON(chf_ui_add(box, gtk_toggle_button_new_with_label(label)));
    gtk_toggle_button_set_group(button, self->pane_buttons[0]);
    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), self);
    return button;
}

static gboolean are_same_section(gconstpointer a, gconstpointer b) {
    return g_strcmp0(a, b) == 0;
}

static void note_section(GPtrArray *sections, const char *section) {
    if (!g_ptr_array_find_with_equal_func(sections, section, are_same_section, NULL)) {
        g_ptr_array_add(sections, (gpointer)section);
    }
}

/* Those that have something to show, in the order of their first metrics and then charts. */
static GPtrArray *list_sections(const ChfDesign *design) {
    GPtrArray *sections = g_ptr_array_new();
    if (chf_is_tournament(design->json)) {
        note_section(sections, tournament_section);
    }
    for (const ChfMetric *metric = design->game->metrics; metric->key != NULL; metric++) {
        if (chf_metric_applies(metric, design)) {
            note_section(sections, metric->section);
        }
    }
    for (const ChfChartRecipe *recipe = design->game->charts; recipe->key != NULL; recipe++) {
        if (chf_chart_why_not(recipe, design) == NULL) {
            note_section(sections, recipe->section);
        }
    }
    if (sections->len == 0) {
        note_section(sections, NULL);
    }
    return sections;
}

static void offer_sections(ChfSectionBar *self, const ChfDesign *design) {
    for (GtkWidget *button = NULL; (button = gtk_widget_get_first_child(self->sections)) != NULL;) {
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), NULL);
        gtk_box_remove(GTK_BOX(self->sections), button);
    }
    g_autoptr(GPtrArray) sections = list_sections(design);
    gboolean is_tournament = sections->pdata[0] == tournament_section;
    for (guint i = 0; i < sections->len; i++) {
        const char *section = sections->pdata[i];
        GtkToggleButton *button =
            add_button(self, self->sections, section != NULL ? _(section) : _("Estimates"));
        g_object_set_data(G_OBJECT(button), "chf-section", (gpointer)section);
        if (i == 0 || (!is_tournament && are_same_section(section, self->section))) {
            self->section_button = button;
        }
    }
    self->section = g_object_get_data(G_OBJECT(self->section_button), "chf-section");
}

void chf_section_bar_offer(ChfSectionBar *self, const ChfDesign *design) {
    g_autoptr(GPtrArray) models = chf_design_models(design);
    self->offering = TRUE;
    self->has_models = models->len > 0;
    offer_sections(self, design);
    gtk_widget_set_visible(GTK_WIDGET(self->pane_buttons[QUALITY]), self->has_models);
    int pane = active_pane(self);
    if (pane < 0 || !gtk_widget_get_visible(GTK_WIDGET(self->pane_buttons[pane]))) {
        gtk_toggle_button_set_active(self->section_button, TRUE);
    }
    self->offering = FALSE;
    /* Where models play and nothing can be fitted, the button leads to the reason. */
    gtk_widget_set_visible(self->twin_button,
                           design->game->twinning != NULL &&
                               (self->has_models || chf_twin_source_check(design, NULL)));
    gtk_widget_set_visible(self->policies_button, chf_trained_any(design, CHF_NO_SIDE));
    gtk_widget_set_visible(self->belief_button,
                           design->game->believing != NULL && !design->imported);
    chf_section_bar_show_verdict(self, NULL);
}

/* Returns whether the findings that it names are serious. */
static gboolean word_verdict(const ChfQuality *total, GString *text) {
    g_autoptr(GArray) findings = chf_quality_findings(total);
    gboolean serious = findings->len > 0 && g_array_index(findings, ChfFinding, 0).serious;
    g_string_assign(text, findings->len == 0 ? _("No trouble found") : "");
    for (guint i = 0; i < findings->len; i++) {
        const ChfFinding *finding = &g_array_index(findings, ChfFinding, i);
        if (finding->serious == serious) {
            g_string_append(g_string_append(text, i > 0 ? " · " : ""), finding->title);
        }
    }
    return serious;
}

void chf_section_bar_show_verdict(ChfSectionBar *self, const ChfQuality *total) {
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean serious = self->has_models && total != NULL && word_verdict(total, text);
    gtk_label_set_text(GTK_LABEL(self->verdict), text->str);
    gtk_widget_set_visible(self->verdict_box, text->len > 0);
    gtk_widget_set_visible(self->verdict_icon, serious);
    (serious ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "trouble");
}

static void chf_section_bar_class_init(ChfSectionBarClass *klass) {
    g_signal_new("changed", CHF_TYPE_SECTION_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static GtkWidget *add_action(GtkWidget *box, const char *label, const char *tip,
                             const char *action) {
    return chf_ui_add(box, g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tip,
                                        "action-name", action, NULL));
}

static GtkWidget *add_linked_box(GtkWidget *choices) {
    return chf_wrap_box_add(choices,
                            chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked"));
}

static void chf_section_bar_init(ChfSectionBar *self) {
    chf_ui_styled(GTK_WIDGET(self), "view-bar");
    GtkWidget *choices = chf_ui_add(self, chf_wrap_box_new());
    self->sections = add_linked_box(choices);
    self->pane_box = add_linked_box(choices);
    for (int i = 0; i < N_PANES; i++) {
        self->pane_buttons[i] = add_button(self, self->pane_box, _(panes[i].label));
    }
    self->verdict_box = chf_wrap_box_add(
        choices, chf_ui_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), "verdict"));
    self->verdict_icon = chf_ui_add(
        self->verdict_box,
        chf_ui_styled(g_object_new(GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                      "warning"));
    self->verdict = chf_ui_add(self->verdict_box, chf_ui_label(NULL, NULL));
    gtk_widget_set_hexpand(self->verdict, TRUE);
    GtkWidget *actions = chf_wrap_box_add(
        choices, g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_END, NULL));
    self->twin_button = add_action(
        actions, _("Fit Twin…"),
        _("Fit a script to these agents’ decisions, to play large populations at no cost"),
        "win.fit-twin");
    self->policies_button =
        add_action(actions, _("Use Policies…"),
                   _("Have the trained policies face a model, a person or a script, or save them"),
                   "win.use-policies");
    self->belief_button =
        add_action(actions, _("Learn Belief…"),
                   _("Train a text classifier to tell the hidden type from what was said"),
                   "win.learn-belief");
    add_action(actions, _("New Chart"), _("Chart any metric against any factor"),
               "results.new-chart");
    add_action(actions, _("Export All…"),
               _("Write every figure, table and methods paragraph of the project into a folder"),
               "win.export-all");
}
