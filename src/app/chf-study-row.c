/* A study in the sidebar. */
#include "app/chf-window-private.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

static double percent_of(gint64 part, gint64 whole) {
    return floor(100.0 * (double)part / (double)MAX(whole, 1));
}

static char *describe_state(const ChfStudy *study) {
    ChfAdvance own = chf_study_advance(study);
    double percent = percent_of(own.done, own.planned);
    const ChfGrading *grading = chf_study_running_grading(study);
    if (grading != NULL && study->pause == NULL) {
        const ChfPassProgress *progress = &grading->progress.scoring;
        return g_strdup_printf(_("Scoring, %.0f%%"),
                               percent_of(progress->tally.finished, progress->ready));
    }
    switch (chf_study_state(study)) {
    case CHF_STUDY_DRAFT:
        return g_strdup(chf_study_is_frozen(study) ? _("More runs to start") : _("Draft"));
    case CHF_STUDY_FINISHED:
        if (study->experiment->shard.count > 0) {
            return g_strdup_printf(_("Shard %ld/%ld"), (long)study->experiment->shard.number,
                                   (long)study->experiment->shard.count);
        }
        return g_strdup(chf_study_is_imported(study) ? _("Imported") : _("Finished"));
    case CHF_STUDY_PAUSED:
        return g_strdup_printf(
            own.is_training ? _("Training paused at %.0f%%") : _("Paused at %.0f%%"), percent);
    case CHF_STUDY_PILOTING:
        return g_strdup(_("Running a pilot"));
    case CHF_STUDY_ELSEWHERE:
        return g_strdup_printf(_("Running elsewhere, %.0f%%"), percent);
    default:
        return g_strdup_printf(own.is_training ? _("Training, %.0f%%") : _("Running, %.0f%%"),
                               percent);
    }
}

static void update(ChfStudy *study, GtkWidget *row) {
    GtkWidget *box = gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row));
    g_autofree char *state = describe_state(study);
    g_autofree char *subtitle = g_strconcat(_(study->game->label), " · ", state, NULL);
    chf_ui_set_text(gtk_widget_get_first_child(box), study->name);
    /* After the game's name there is no room for a percentage. */
    chf_ui_set_text(gtk_widget_get_last_child(box), strchr(state, '%') != NULL ? state : subtitle);
    g_autofree char *name = g_strdup_printf(_("%s: %s"), study->name, subtitle);
    chf_ui_named(row, name);
}

GtkWidget *chf_study_row_new(gpointer study, gpointer unused) {
    GtkWidget *box = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "study-row");
    g_object_set(chf_ui_add(box, chf_ui_label(NULL, NULL)), "lines", 2, "ellipsize",
                 PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    g_object_set(chf_ui_add(box, chf_ui_line(NULL, "caption dim-label")), "max-width-chars", 1,
                 NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_signal_connect_object(study, "checked", G_CALLBACK(update), row, 0);
    g_signal_connect_object(study, "progressed", G_CALLBACK(update), row, 0);
    g_signal_connect_object(study, "graded", G_CALLBACK(update), row, 0);
    update(study, row);
    return row;
}
