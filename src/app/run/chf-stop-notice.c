#include "app/run/chf-stop-notice.h"

#include "app/form/chf-editor.h"
#include "app/widgets/chf-ui.h"
#include "core/chf-error.h"
#include "core/chf-settings.h"

#include <glib/gi18n.h>

#define CAP "budget_usd"

struct _ChfStopNotice {
    GtkBox parent_instance;
    GtkWidget *cause, *agree_button, *without_button, *models_button, *cap_box;
    GtkWidget *cap_button; /* while `cap_box` is filled */

    ChfGrading *grading; /* or else: */
    ChfStudy *study;
    ChfResumeFunc resume;
    double old_cap;
    JsonNode *new_cap;
};

G_DEFINE_FINAL_TYPE(ChfStopNotice, chf_stop_notice, GTK_TYPE_BOX)

static void go_on(ChfStopNotice *self, ChfConsent consent) {
    if (self->grading != NULL) {
        chf_grading_run(self->grading, consent);
    } else {
        self->resume(self->study, consent);
    }
}

static void on_agree(gpointer self) {
    go_on(self, CHF_CONSENT_NEW_MODEL);
}

static void on_do_without(gpointer self) {
    go_on(self, CHF_CONSENT_WITHOUT_SHARDS);
}

static void on_raise(gpointer data) {
    ChfStopNotice *self = data;
    if (self->grading != NULL) {
        chf_json_put(self->grading->draft, CAP, chf_json_copy(self->new_cap));
        chf_grading_reshape(self->grading);
    } else {
        chf_study_set(self->study, CAP, chf_json_copy(self->new_cap));
    }
    go_on(self, CHF_CONSENT_NONE);
}

/* An empty field is no cap at all, which should take more than a slip: the form does that. */
static void check_cap(gpointer data) {
    ChfStopNotice *self = data;
    gtk_widget_set_sensitive(
        self->cap_button,
        chf_json_as_number(self->new_cap) > self->old_cap &&
            chf_param_check(chf_params_find(chf_design_params, CAP), self->new_cap, CAP, NULL));
}

static void offer_new_cap(ChfStopNotice *self) {
    GtkWidget *row = chf_ui_add(self->cap_box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    const char *title = _("New cap in US$");
    JsonObject *draft = self->grading != NULL ? self->grading->draft : self->study->draft;
    self->new_cap =
        chf_json_new_number(fmax(self->old_cap, chf_json_as_number(chf_json_at(draft, CAP))));
    chf_ui_add(row, gtk_label_new(title));
    chf_ui_add(row, chf_editor_new(&(ChfEditorSpec){chf_params_find(chf_design_params, CAP),
                                                    self->new_cap, title},
                                   chf_edit_into(&self->new_cap, check_cap, self)));
    self->cap_button =
        chf_ui_add(self->cap_box, gtk_button_new_with_label(_("Raise Cap and Resume")));
    chf_ui_on_click(chf_ui_styled(self->cap_button, "suggested-action"), on_raise, self, NULL);
    check_cap(self);
}

static void withdraw_new_cap(ChfStopNotice *self) {
    chf_ui_empty(self->cap_box);
    self->cap_button = NULL;
    g_clear_pointer(&self->new_cap, json_node_unref);
}

void chf_stop_notice_hide(ChfStopNotice *self) {
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    withdraw_new_cap(self);
    self->study = NULL;
    self->grading = NULL;
}

static void show_stop(ChfStopNotice *self, const ChfStop *stop) {
    if (stop->cause == NULL) {
        chf_stop_notice_hide(self);
        return;
    }
    gboolean over_cap = g_error_matches(stop->cause, CHF_ERROR, CHF_ERROR_BUDGET);
    g_autofree char *cause = chf_ui_sentence(stop->cause->message);
    if (!over_cap || self->old_cap != stop->cap_usd) {
        withdraw_new_cap(self);
    }
    self->old_cap = stop->cap_usd;
    if (over_cap && self->cap_button == NULL) {
        offer_new_cap(self);
    }
    if (!g_str_equal(gtk_label_get_label(GTK_LABEL(self->cause)), cause)) {
        g_object_set(self->cause, "label", cause, "tooltip-text", cause, NULL);
    }
    gtk_widget_set_visible(self->cap_box, over_cap);
    gtk_widget_set_visible(self->models_button, stop->blames_model);
    gtk_widget_set_visible(self->agree_button,
                           g_error_matches(stop->cause, CHF_ERROR, CHF_ERROR_NEW_MODEL));
    gtk_widget_set_visible(self->without_button,
                           g_error_matches(stop->cause, CHF_ERROR, CHF_ERROR_AWAITING));
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

void chf_stop_notice_show(ChfStopNotice *self, ChfStudy *study, const ChfStop *stop,
                          ChfResumeFunc resume) {
    self->study = study;
    self->resume = resume;
    show_stop(self, stop);
}

void chf_stop_notice_show_grading(ChfStopNotice *self, ChfGrading *grading) {
    self->grading = grading;
    show_stop(self, &grading->stop);
}

void chf_stop_notice_keep_narrow(ChfStopNotice *self) {
    g_object_set(self->cap_box, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    gtk_label_set_lines(GTK_LABEL(self->cause), 8);
}

static void chf_stop_notice_class_init(ChfStopNoticeClass *klass) {
}

static GtkWidget *add_button(ChfStopNotice *self, const char *label) {
    return chf_ui_add(
        self, g_object_new(GTK_TYPE_BUTTON, "label", label, "halign", GTK_ALIGN_START, NULL));
}

static void chf_stop_notice_init(ChfStopNotice *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", FALSE,
                 NULL);
    self->cause = chf_ui_add(self, chf_ui_label(NULL, "error"));
    g_object_set(self->cause, "selectable", TRUE, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END,
                 "max-width-chars", 1, NULL);
    self->agree_button = add_button(self, _("Continue With the New Model"));
    chf_ui_on_click(self->agree_button, on_agree, self, NULL);
    self->without_button = add_button(self, _("Buy the Missing Runs Here"));
    chf_ui_on_click(self->without_button, on_do_without, self, NULL);
    self->models_button = add_button(self, _("Check the Model’s Settings"));
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(self->models_button),
                                            "win.show-view::models");
    self->cap_box = chf_ui_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
}
