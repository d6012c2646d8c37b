#pragma once

#include "app/prompts/chf-prompts-dialog.h"
#include "core/chf-template.h"

#include <adwaita.h>

typedef struct {
    GtkWidget *title, *reset, *mistake, *note, *placeholders, *placeholders_help;
    GtkTextView *view;
    gboolean typing; /* in an edit that has begun, so that it is undone at once */
} ChfTemplatePane;

typedef struct {
    GtkDropDown *conditions, *groups, *kinds;
    GtkWidget *notice, *notice_text, *try_it, *use_it, *status, *unused, *caption;
    GtkTextView *view;
    GPtrArray *samples; /* ChfSample, or NULL */
    const char *why_empty;
    guint condition;
    char *group;
    gboolean seek; /* move to a group that uses what is being edited, if there is one */
    GCancellable *working;
} ChfPreviewPane;

typedef struct {
    GtkWindow *window;
    ChfStudy *study;
    JsonObject *built_in; /* those that the study runs with */
    GPtrArray *templates;

    char *set;
    int language;
    const ChfTemplate *template;
    guint n_undoable, n_redoable; /* of the edits made here */
    gboolean undecided; /* the template is merely the first, so the preview may choose a better */
    gboolean syncing;   /* the controls are being set, not worked */

    GtkDropDown *sets, *languages;
    GtkWidget *add, *duplicate, *rename, *delete, *undo, *redo;
    GtkListBox *list;
    ChfTemplatePane editor;
    ChfPreviewPane preview;
} ChfPromptsDialog;

/* chf-prompts-dialog.c */
JsonObject *chf_prompts_dialog_begin_edit(ChfPromptsDialog *self);
/* In the chosen set and language; NULL if it is as built in. */
const char *chf_prompts_dialog_edit_of(const ChfPromptsDialog *self, const ChfTemplate *template);
/* Whether the set is part of an experiment that has results. */
gboolean chf_prompts_dialog_is_frozen(const ChfPromptsDialog *self);
GtkDropDown *chf_prompts_new_choice(ChfPromptsDialog *self, const char *name,
                                    const ChfChoice *choices,
                                    void (*on_chosen)(ChfPromptsDialog *));
void chf_prompts_set_choices(ChfPromptsDialog *self, GtkDropDown *list, GStrv labels, guint chosen);

/* chf-template-pane.c */
GtkWidget *chf_template_pane_new(ChfPromptsDialog *self);
void chf_template_pane_show(ChfPromptsDialog *self);

/* chf-preview-pane.c */
GtkWidget *chf_preview_pane_new(ChfPromptsDialog *self);
void chf_preview_pane_update(ChfPromptsDialog *self);
/* As the last, after the user has turned to another set, language or template. */
void chf_preview_pane_follow(ChfPromptsDialog *self);
void chf_preview_pane_clear(ChfPreviewPane *pane);
