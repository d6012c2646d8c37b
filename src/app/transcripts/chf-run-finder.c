#include "app/transcripts/chf-run-finder.h"

#include "analysis/chf-run-search.h"
#include "analysis/chf-scope.h"
#include "app/transcripts/chf-criterion-dialog.h"
#include "app/widgets/chf-ui.h"
#include "app/widgets/chf-wrap-box.h"

#include <glib/gi18n.h>

#define CHOICE_CHARACTERS 14
#define CHIP_CHARACTERS 60
#define MOST_NAMED_CONDITIONS 2

/* A drop-down whose first choice lets every run through, and each other stands for a criterion. */
typedef struct {
    GtkDropDown *list;
    JsonArray *criteria;
} Shortcut;

enum { CONDITIONS, OUTCOMES, N_SHORTCUTS };

struct _ChfRunFinder {
    GtkBox parent_instance;
    GtkEditable *search;
    Shortcut shortcuts[N_SHORTCUTS];
    GtkToggleButton *starred;
    GtkWidget *chips, *caveat;

    const char *project;
    ChfExperiment *experiment;
    const ChfRunFilter *everything;
    JsonArray *criteria; /* those of the chips */
    gboolean counted;
    char *words;         /* as last reported */
    gboolean is_filling; /* what changes then is not the user's doing */
};

G_DEFINE_FINAL_TYPE(ChfRunFinder, chf_run_finder, GTK_TYPE_BOX)

static void on_changed(ChfRunFinder *self) {
    if (!self->is_filling && self->experiment != NULL) {
        g_signal_emit_by_name(self, "changed");
    }
}

/* The entry reports late, and also what the program itself has put there. */
static void on_typed(ChfRunFinder *self) {
    g_autofree char *words = g_strstrip(g_strdup(gtk_editable_get_text(self->search)));
    if (g_strcmp0(words, self->words) != 0) {
        chf_ui_set_text(self->caveat, *words != '\0' && self->experiment != NULL
                                          ? chf_run_search_caveat(self->experiment->design)
                                          : NULL);
        g_free(self->words);
        self->words = g_steal_pointer(&words);
        on_changed(self);
    }
}

static void clear_search(GtkEditable *search) {
    gtk_editable_set_text(search, "");
}

static void show_chips(ChfRunFinder *self);

static void remove_chip(GtkWidget *chip, ChfRunFinder *self) {
    guint place = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(chip), "chf-place"));
    if (place < json_array_get_length(self->criteria)) {
        json_array_remove_element(self->criteria, place);
    } else {
        self->counted = FALSE;
    }
    chf_run_finder_focus_search(self);
    show_chips(self);
    on_changed(self);
}

static void add_chip(ChfRunFinder *self, GtkWidget *row, const char *text, guint place) {
    g_autofree char *name = g_strdup_printf(_("Remove the filter: %s"), text);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_label_set_max_width_chars(GTK_LABEL(chf_ui_add(content, chf_ui_line(text, NULL))),
                                  CHIP_CHARACTERS);
    chf_ui_add(content, gtk_image_new_from_icon_name("window-close-symbolic"));
    GtkWidget *chip = g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", name, NULL);
    g_object_set_data(G_OBJECT(chip), "chf-place", GUINT_TO_POINTER(place));
    g_signal_connect(chip, "clicked", G_CALLBACK(remove_chip), self);
    chf_wrap_box_add(row, chf_ui_named(chf_ui_styled(chip, "filter-chip"), name));
}

static void clear_all(gpointer data) {
    ChfRunFinder *self = data;
    chf_run_finder_focus_search(self);
    chf_run_finder_set(self, self->everything);
    on_changed(self);
}

/* The start of a long list of conditions would pass for all of it. */
static char *describe(const ChfCriterion *criterion) {
    guint n = criterion->field->kind == CHF_RUN_FIELD_CONDITION && criterion->values != NULL &&
                      !criterion->is_negated
                  ? criterion->values->len
                  : 0;
    return n > MOST_NAMED_CONDITIONS
               ? g_strdup_printf(ngettext("%u condition", "%u conditions", n), n)
               : chf_criterion_describe(criterion);
}

static void show_chips(ChfRunFinder *self) {
    guint n_criteria = json_array_get_length(self->criteria);
    chf_ui_empty(self->chips);
    gtk_widget_set_visible(self->chips, n_criteria > 0 || self->counted);
    GtkWidget *row = chf_ui_add(self->chips, chf_wrap_box_new());
    for (guint i = 0; i < n_criteria; i++) {
        g_autoptr(ChfCriterion) criterion = chf_criterion_new(
            self->everything->fields, json_array_get_object_element(self->criteria, i), NULL);
        g_autofree char *text = describe(criterion);
        add_chip(self, row, text, i);
    }
    if (self->counted) {
        add_chip(self, row, _("Only runs that the estimates use"), n_criteria);
    }
    GtkWidget *clear = chf_ui_styled(gtk_button_new_with_label(_("Clear Filters")), "flat small");
    chf_ui_on_click(chf_wrap_box_add(row, clear), clear_all, self, NULL);
}

static void add_criterion(JsonObject *json, gpointer data) {
    ChfRunFinder *self = data;
    /* The experiment may have been replaced while the dialog was open. */
    g_autoptr(ChfCriterion) criterion =
        self->everything != NULL ? chf_criterion_new(self->everything->fields, json, NULL) : NULL;
    if (criterion != NULL) {
        chf_criteria_add(self->criteria, json);
        show_chips(self);
        on_changed(self);
    }
}

static void ask_for_criterion(gpointer data) {
    ChfRunFinder *self = data;
    if (self->experiment != NULL) {
        chf_criterion_dialog_show(GTK_WIDGET(self), self->project, self->experiment, add_criterion);
    }
}

static GtkStringList *restart_shortcut(Shortcut *shortcut, const char *first) {
    g_clear_pointer(&shortcut->criteria, json_array_unref);
    shortcut->criteria = json_array_new();
    return gtk_string_list_new((const char *[]){first, NULL});
}

static void add_choice(Shortcut *shortcut, GtkStringList *names, const char *name,
                       const char *column, const char *value) {
    gtk_string_list_append(names, name);
    json_array_add_object_element(shortcut->criteria,
                                  chf_criterion_json(column, "is", chf_json_new_string(value)));
}

static void add_values(Shortcut *shortcut, GtkStringList *names, const ChfRunField *field) {
    for (guint i = 0; i < field->values->len; i++) {
        add_choice(shortcut, names, field->names->pdata[i], field->key, field->values->pdata[i]);
    }
}

static void fill_conditions(Shortcut *shortcut, const ChfRunFilter *everything) {
    const ChfRunField *field = chf_run_fields_find(everything->fields, "condition", NULL);
    g_autoptr(GtkStringList) names = restart_shortcut(shortcut, _("All conditions"));
    add_values(shortcut, names, field);
    gtk_drop_down_set_model(shortcut->list, G_LIST_MODEL(names));
    gtk_widget_set_visible(GTK_WIDGET(shortcut->list), field->values->len > 1);
}

static void fill_outcomes(Shortcut *shortcut, const ChfRunFilter *everything) {
    const ChfGame *game = everything->design->game;
    const ChfRunField *ends = chf_run_fields_find(everything->fields, "end", NULL);
    g_autoptr(GtkStringList) names = restart_shortcut(shortcut, _("Any outcome"));
    add_values(shortcut, names, ends);
    for (const ChfMetric *metric = game->metrics; metric->key != NULL; metric++) {
        if (metric->estimator == CHF_ESTIMATOR_PROPORTION && metric->end == 0 &&
            metric->by == NULL && chf_metric_applies(metric, everything->design)) {
            add_choice(shortcut, names, _(metric->label), game->columns[metric->column].key, "1");
        }
    }
    gtk_drop_down_set_model(shortcut->list, G_LIST_MODEL(names));
}

/* Where a drop-down has the criterion, a chip beside its "All conditions" would contradict it. */
static gboolean choose_in_shortcut(ChfRunFinder *self, const ChfCriterion *criterion) {
    JsonNode *value = chf_json_at(criterion->json, "is");
    if (value == NULL || criterion->values->len != 1) {
        return FALSE;
    }
    value = JSON_NODE_HOLDS_ARRAY(value) ? json_array_get_element(json_node_get_array(value), 0)
                                         : value;
    g_autoptr(JsonObject) wanted =
        chf_criterion_json(criterion->field->key, "is", chf_json_copy(value));
    for (Shortcut *each = self->shortcuts; each < self->shortcuts + N_SHORTCUTS; each++) {
        for (guint i = 0; gtk_drop_down_get_selected(each->list) == 0 &&
                          i < json_array_get_length(each->criteria);
             i++) {
            if (json_object_equal(wanted, json_array_get_object_element(each->criteria, i))) {
                gtk_drop_down_set_selected(each->list, i + 1);
                return TRUE;
            }
        }
    }
    return FALSE;
}

void chf_run_finder_set(ChfRunFinder *self, const ChfRunFilter *filter) {
    self->is_filling = TRUE;
    clear_search(self->search);
    on_typed(self);
    gtk_toggle_button_set_active(self->starred, FALSE);
    for (int i = 0; i < N_SHORTCUTS; i++) {
        gtk_drop_down_set_selected(self->shortcuts[i].list, 0);
    }
    json_array_unref(self->criteria);
    self->criteria = json_array_new();
    for (guint i = 0; filter != NULL && i < filter->criteria->len; i++) {
        const ChfCriterion *criterion = filter->criteria->pdata[i];
        /* Where there is only one condition, naming it narrows nothing. */
        gboolean narrows =
            criterion->field->kind != CHF_RUN_FIELD_CONDITION || criterion->field->values->len > 1;
        if (narrows && !choose_in_shortcut(self, criterion)) {
            json_array_add_object_element(self->criteria, chf_json_copy_object(criterion->json));
        }
    }
    self->counted = filter != NULL && filter->counted;
    show_chips(self);
    self->is_filling = FALSE;
}

void chf_run_finder_reset(ChfRunFinder *self, const char *project, ChfExperiment *experiment,
                          const ChfRunFilter *everything) {
    self->project = project;
    self->experiment = experiment;
    self->everything = everything;
    self->is_filling = TRUE;
    if (experiment != NULL) {
        fill_conditions(&self->shortcuts[CONDITIONS], everything);
        fill_outcomes(&self->shortcuts[OUTCOMES], everything);
    }
    chf_run_finder_set(self, NULL);
}

JsonObject *chf_run_finder_get(ChfRunFinder *self) {
    JsonArray *where = json_array_new();
    for (int i = 0; i < N_SHORTCUTS; i++) {
        const Shortcut *shortcut = &self->shortcuts[i];
        guint chosen = gtk_drop_down_get_selected(shortcut->list);
        if (chosen > 0) {
            json_array_add_element(
                where, chf_json_copy(json_array_get_element(shortcut->criteria, chosen - 1)));
        }
    }
    for (guint i = 0; i < json_array_get_length(self->criteria); i++) {
        json_array_add_element(where, chf_json_copy(json_array_get_element(self->criteria, i)));
    }
    JsonObject *filter = json_object_new();
    json_object_set_array_member(filter, "where", where);
    json_object_set_string_member(filter, "search", self->words);
    json_object_set_boolean_member(filter, "starred", gtk_toggle_button_get_active(self->starred));
    json_object_set_boolean_member(filter, "counted", self->counted);
    return filter;
}

void chf_run_finder_focus_search(ChfRunFinder *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void chf_run_finder_finalize(GObject *object) {
    ChfRunFinder *self = CHF_RUN_FINDER(object);
    for (int i = 0; i < N_SHORTCUTS; i++) {
        g_clear_pointer(&self->shortcuts[i].criteria, json_array_unref);
    }
    json_array_unref(self->criteria);
    g_free(self->words);
    G_OBJECT_CLASS(chf_run_finder_parent_class)->finalize(object);
}

static void chf_run_finder_class_init(ChfRunFinderClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = chf_run_finder_finalize;
    g_signal_new("changed", CHF_TYPE_RUN_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void chf_run_finder_init(ChfRunFinder *self) {
    static const char *const titles[] = {
        [CONDITIONS] = N_("Condition"), [OUTCOMES] = N_("Outcome")};
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    chf_ui_styled(GTK_WIDGET(self), "run-finder");
    self->criteria = json_array_new();
    GtkWidget *bar = chf_ui_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                _("Search runs and replies"), "hexpand", TRUE, NULL);
    chf_ui_add(bar, chf_ui_named(GTK_WIDGET(self->search), _("Search runs and replies")));
    g_signal_connect_object(self->search, "search-changed", G_CALLBACK(on_typed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self->search, "stop-search", G_CALLBACK(clear_search), NULL);
    for (int i = 0; i < N_SHORTCUTS; i++) {
        GtkWidget *list =
            chf_ui_add(bar, chf_ui_named(gtk_drop_down_new(NULL, NULL), _(titles[i])));
        self->shortcuts[i].list = GTK_DROP_DOWN(list);
        chf_ui_keep_within(GTK_DROP_DOWN(list), CHOICE_CHARACTERS);
        g_signal_connect_object(list, "notify::selected", G_CALLBACK(on_changed), self,
                                G_CONNECT_SWAPPED);
    }
    chf_ui_on_click(chf_ui_add(bar, gtk_button_new_with_label(_("Filter…"))), ask_for_criterion,
                    self, NULL);
    self->starred = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "starred-symbolic",
                                 "tooltip-text", _("Only Starred Runs"), NULL);
    chf_ui_add(bar, chf_ui_named(GTK_WIDGET(self->starred), _("Only Starred Runs")));
    g_signal_connect_object(self->starred, "toggled", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED);
    self->chips = chf_ui_add(self, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->caveat = chf_ui_add(self, chf_ui_label(NULL, "caption dim-label"));
}
