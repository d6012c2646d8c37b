#include "analysis/chf-plan.h"
#include "app/design/chf-vary-dialog.h"
#include "app/form/chf-editor.h"
#include "app/form/chf-setting-row.h"
#include "app/model/chf-draft.h"
#include "app/model/chf-job.h"
#include "app/model/chf-library.h"
#include "app/paper/chf-paper-dialogs.h"
#include "app/run/chf-cost-text.h"
#include "app/widgets/chf-dialogs.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-extension.h"
#include "core/chf-factor.h"
#include "core/chf-prompt-sets.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

typedef struct {
    GtkWindow *window;
    ChfStudy *study;
    JsonNode *replications;
    GPtrArray *additions; /* Addition */
    GtkWidget *status;
    GCancellable *checking;
} Dialog;

typedef struct {
    Dialog *dialog;
    char *factor;
    GtkCheckButton *wanted; /* NULL for a factor of named levels */
    JsonNode *level;
} Addition;

static Dialog *dialog_of(gpointer window) {
    return g_object_get_data(window, "chf-dialog");
}

static void extend(const Dialog *self, JsonObject *draft) {
    json_object_set_member(draft, "replications", chf_json_copy(self->replications));
    for (guint i = 0; i < self->additions->len; i++) {
        const Addition *addition = self->additions->pdata[i];
        if (addition->wanted != NULL && gtk_check_button_get_active(addition->wanted)) {
            chf_design_add_level(draft, addition->factor, addition->level, NULL);
        }
    }
}

typedef struct {
    ChfDesign *before;
    JsonObject *draft;
    gint64 runs;
    ChfPlan plan;
} Check;

static gboolean check_work(ChfProject *none, gpointer job, GCancellable *cancellable,
                           GError **error) {
    Check *check = job;
    g_autoptr(ChfDesign) after = chf_design_new(check->draft, error);
    if (after == NULL || !chf_design_check_extends(check->before, after, error)) {
        return FALSE;
    }
    ChfPlan old = chf_plan_estimate(check->before);
    ChfPlan new = chf_plan_estimate(after);
    check->runs = chf_design_count_runs(after) - chf_design_count_runs(check->before);
    check->plan = (ChfPlan){new.calls - old.calls, new.low_usd - old.low_usd,
                            new.high_usd - old.high_usd, new.trainings - old.trainings};
    return TRUE;
}

static char *describe_addition(const Check *check) {
    if (check->runs == 0) {
        return g_strdup(_("Raise the replications, or add a level."));
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    ngettext("Adds %'ld run to the %'ld that it has.",
                             "Adds %'ld runs to the %'ld that it has.", (gulong)check->runs),
                    (long)check->runs, (long)chf_design_count_runs(check->before));
    if (check->plan.trainings > 0) {
        g_string_append_printf(g_string_append_c(text, '\n'),
                               ngettext("The new conditions take %'ld training.",
                                        "The new conditions take %'ld trainings.",
                                        (gulong)check->plan.trainings),
                               (long)check->plan.trainings);
    }
    if (check->plan.calls > 0) {
        g_autofree char *calls =
            chf_span_describe_count((ChfSpan){check->plan.calls, check->plan.calls});
        g_autofree char *cost =
            chf_cost_describe((ChfSpan){check->plan.low_usd, check->plan.high_usd}, FALSE);
        g_string_append_printf(g_string_append_c(text, '\n'), _("About %s calls. %s"), calls, cost);
    }
    return g_string_free(text, FALSE);
}

static void check_done(gpointer window, gpointer job, const GError *error) {
    const Check *check = job;
    const Dialog *self = dialog_of(window);
    g_autofree char *text =
        error != NULL ? chf_ui_sentence(error->message) : describe_addition(check);
    gtk_label_set_label(GTK_LABEL(self->status), text);
    gtk_widget_set_css_classes(self->status,
                               (const char *[]){error != NULL ? "error" : "heading", NULL});
    gtk_widget_set_sensitive(gtk_window_get_default_widget(window),
                             error == NULL && check->runs > 0);
}

static void check_clear(gpointer job) {
    chf_design_unref(((Check *)job)->before);
    json_object_unref(((Check *)job)->draft);
}

static void check(gpointer data) {
    static const ChfJobType type = {check_work, check_done, check_clear, sizeof(Check)};
    Dialog *self = data;
    Check job = {chf_design_ref(self->study->experiment->design),
                 chf_json_copy_object(self->study->draft)};
    extend(self, job.draft);
    gtk_widget_set_sensitive(gtk_window_get_default_widget(self->window), FALSE);
    chf_job_start(&type, NULL, self->window, chf_cancellable_renew(&self->checking), &job);
}

static void on_extend(gpointer data) {
    Dialog *self = data;
    extend(self, chf_study_begin_edit(self->study));
    chf_study_end_edit(self->study);
    chf_study_run(self->study, CHF_CONSENT_NONE);
    gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(self->window)),
                               "win.show-page", "s", "run");
    gtk_window_destroy(self->window);
}

static void on_edit_named_levels(gpointer data) {
    const Addition *addition = data;
    GtkWindow *window = addition->dialog->window;
    GtkWidget *parent = GTK_WIDGET(gtk_window_get_transient_for(window));
    gtk_widget_activate_action(parent, "win.show-page", "s", "design");
    chf_factor_dialog_show(parent, addition->dialog->study, addition->factor);
    gtk_window_destroy(window);
}

static void add_level_editor(Addition *addition, GtkWidget *row, const char *name,
                             const ChfFactor *factor) {
    ChfStudy *study = addition->dialog->study;
    const ChfParam *param = chf_vary_param(study->draft, factor->name);
    g_auto(GStrv) models = chf_library_names(study->library);
    g_auto(GStrv) prompt_sets = chf_prompt_sets_names(chf_draft_section(study->draft, "prompts"));
    g_autofree char *add_name = g_strdup_printf(_("Add a level of %s"), name);
    g_autofree char *level_name = g_strdup_printf(_("New level of %s"), name);
    addition->level = chf_vary_suggest_after(
        param, g_array_index(factor->levels, ChfLevel, factor->levels->len - 1).value);
    addition->wanted = GTK_CHECK_BUTTON(chf_setting_row_add(
        row, chf_ui_named(gtk_check_button_new_with_label(_("Add")), add_name)));
    GtkWidget *editor =
        chf_editor_new(&(ChfEditorSpec){param, addition->level, level_name, models, prompt_sets,
                                        &(ChfRuleContext){study->draft, addition->factor}},
                       chf_edit_into(&addition->level, check, addition->dialog));
    (chf_editor_is_wide(param) ? chf_setting_row_add_below : chf_setting_row_add)(row, editor);
    g_object_bind_property(addition->wanted, "active", editor, "sensitive", G_BINDING_SYNC_CREATE);
    g_signal_connect_swapped(addition->wanted, "toggled", G_CALLBACK(check), addition->dialog);
}

static void add_factor_row(Dialog *self, GtkWidget *list, const char *key, JsonNode *given) {
    g_autoptr(ChfFactor) factor = chf_factor_new(key, given, NULL);
    if (factor == NULL) {
        return;
    }
    gboolean is_named = chf_draft_named_levels(given) != NULL;
    g_autofree char *name =
        is_named ? g_strdup(key) : chf_draft_setting_name(self->study->draft, key);
    g_autofree char *levels = chf_draft_describe_levels(self->study->draft, key, given);
    GtkWidget *row = chf_setting_row_new(name, levels);
    Addition *addition = g_memdup2(&(Addition){self, g_strdup(key)}, sizeof(Addition));
    g_ptr_array_add(self->additions, addition);
    if (is_named) {
        chf_ui_on_click(chf_setting_row_add(row, gtk_button_new_with_label(_("Edit Levels…"))),
                        on_edit_named_levels, addition, NULL);
    } else {
        add_level_editor(addition, row, name, factor);
    }
    gtk_list_box_append(GTK_LIST_BOX(list), row);
}

static void free_addition(gpointer data) {
    Addition *addition = data;
    g_clear_pointer(&addition->level, json_node_unref);
    g_free(addition->factor);
    g_free(addition);
}

static void free_dialog(gpointer data) {
    Dialog *self = data;
    g_ptr_array_unref(self->additions);
    json_node_unref(self->replications);
    g_object_unref(self->study);
    g_free(self);
}

static void on_closed(Dialog *self) {
    chf_cancellable_drop(&self->checking);
}

void chf_extend_dialog_show(GtkWidget *parent, ChfStudy *study) {
    g_autofree char *title = g_strdup_printf(_("Extend “%s”"), study->name);
    GtkWidget *content = NULL;
    Dialog *self = g_new0(Dialog, 1);
    self->study = g_object_ref(study);
    self->additions = g_ptr_array_new_with_free_func(free_addition);
    self->replications = chf_json_copy(json_object_get_member(study->draft, "replications"));
    self->window = chf_dialog_new(parent, title, _("Extend and Run"), 600, 420, &content);
    g_object_set_data_full(G_OBJECT(self->window), "chf-dialog", self, free_dialog);
    g_signal_connect_swapped(self->window, "unrealize", G_CALLBACK(on_closed), self);
    chf_ui_on_click(gtk_window_get_default_widget(self->window), on_extend, self, NULL);

    GtkWidget *list = chf_ui_add(content, chf_ui_boxed_list());
    const ChfParam *param = chf_params_find(chf_design_params, "replications");
    GtkWidget *row = chf_setting_row_new(_(param->label), _("Runs per condition, in all"));
    GtkWidget *editor = chf_setting_row_add(
        row, chf_editor_new(&(ChfEditorSpec){param, self->replications, _(param->label)},
                            chf_edit_into(&self->replications, check, self)));
    gtk_list_box_append(GTK_LIST_BOX(list), row);
    CHF_JSON_FOREACH(chf_draft_section(study->draft, "vary"), key, given) {
        add_factor_row(self, list, key, given);
    }
    self->status = chf_ui_add(content, chf_ui_label(NULL, NULL));
    chf_ui_add(content,
               chf_ui_label(_("The runs so far stay as they are. The extension goes on record and "
                              "into the methods, since adding runs until a difference shows makes "
                              "p-values too small."),
                            "dim-label"));
    check(self);
    gtk_window_present(self->window);
    gtk_widget_child_focus(editor, GTK_DIR_TAB_FORWARD);
}
