#include "app/scoring/chf-run-verdicts.h"

#include "app/widgets/chf-ui.h"
#include "app/widgets/chf-wrap-box.h"
#include "scoring/chf-verdicts.h"

#include <glib/gi18n.h>

#define WHOLE_RUN G_MAXUINT
#define MOST_IN_A_PANEL 40

struct ChfRunVerdicts {
    GPtrArray *passes, *sheets; /* a sheet for each pass */
};

ChfRunVerdicts *chf_run_verdicts_load(ChfProject *project, const ChfTranscript *transcript,
                                      guint cell, GError **error) {
    g_autoptr(GPtrArray) passes = chf_passes_load(project, transcript->experiment, error);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)chf_sheet_free);
    for (guint i = 0; passes != NULL && i < passes->len; i++) {
        ChfSheet *sheet = chf_verdicts_of_run(project, passes->pdata[i], cell,
                                              transcript->outcome.replication, error);
        if (sheet == NULL) {
            return NULL;
        }
        g_ptr_array_add(sheets, sheet);
    }
    if (passes == NULL) {
        return NULL;
    }
    ChfRunVerdicts self = {g_steal_pointer(&passes), g_steal_pointer(&sheets)};
    return g_memdup2(&self, sizeof self);
}

void chf_run_verdicts_free(ChfRunVerdicts *self) {
    g_ptr_array_unref(self->sheets);
    g_ptr_array_unref(self->passes);
    g_free(self);
}

static gboolean is_about(const ChfSheet *sheet, const ChfSlot *slot, guint move) {
    if (slot->label == CHF_NOT_ASKED || slot->tag == NULL || move >= sheet->moves->len) {
        return slot->label != CHF_NOT_ASKED && slot->tag == NULL && move == WHOLE_RUN;
    }
    const ChfSheetMove *played = &g_array_index(sheet->moves, ChfSheetMove, move);
    guint64 place = g_ascii_strtoull(slot->tag + 1, NULL, 10) - 1;
    return slot->item->unit == CHF_UNIT_MESSAGE
               ? place == move
               : place >= played->first_statement &&
                     place < played->first_statement + played->n_statements;
}

static void add_chip(GtkWidget *line, const ChfSlot *slot) {
    const char *label = slot->label >= 0 ? slot->item->labels[slot->label] : _("unscored");
    g_autofree char *title = chf_ui_excerpt(slot->item->title);
    g_autofree char *text = g_strdup_printf(_("%s: %s"), title, label);
    chf_wrap_box_add(
        line, chf_ui_label(text, slot->label >= 0 ? "caption chip" : "caption chip warning"));
}

/* NULL if the pass says nothing of the move. */
static GtkWidget *new_panel(const ChfPass *pass, const ChfSheet *sheet, guint move) {
    GtkWidget *panel = NULL;
    GtkWidget *line = NULL;
    const char *tag = NULL;
    guint n_shown = 0;
    for (guint i = 0; i < sheet->slots->len; i++) {
        const ChfSlot *slot = chf_sheet_slot(sheet, i);
        if (!is_about(sheet, slot, move)) {
            continue;
        }
        if (panel == NULL) {
            g_autofree char *lead = g_strdup_printf(
                pass->scorer == CHF_SCORER_JUDGE ? _("Judged in “%s”") : _("By keywords in “%s”"),
                pass->name);
            panel = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), "verdicts");
            line = chf_ui_add(panel, chf_wrap_box_new());
            chf_wrap_box_add(line, chf_ui_line(lead, "caption dim-label chip-lead"));
        }
        if (n_shown++ == MOST_IN_A_PANEL) {
            chf_ui_add(panel,
                       chf_ui_label(_("The table of verdicts has the rest."), "caption dim-label"));
            break;
        }
        if (slot->item->unit == CHF_UNIT_STATEMENT && g_strcmp0(tag, slot->tag) != 0) {
            g_autofree char *words = chf_ui_excerpt(slot->text);
            g_autofree char *quoted = g_strdup_printf(_("“%s”"), words);
            line = chf_ui_add(panel, chf_wrap_box_new());
            chf_wrap_box_add(line, chf_ui_label(quoted, "caption chip-lead"));
        }
        tag = slot->tag;
        add_chip(line, slot);
    }
    return panel;
}

void chf_run_verdicts_show_overall(const ChfRunVerdicts *self, GtkWidget *box) {
    for (guint i = self != NULL ? self->passes->len : 0; i-- > 0;) {
        GtkWidget *panel = new_panel(self->passes->pdata[i], self->sheets->pdata[i], WHOLE_RUN);
        if (panel != NULL) {
            gtk_widget_set_margin_bottom(panel, 4);
            gtk_box_prepend(GTK_BOX(box), panel);
        }
    }
}

void chf_run_verdicts_show_turn(const ChfRunVerdicts *self, const ChfTranscript *transcript,
                                guint turn, GtkWidget *box) {
    if (self == NULL || self->passes->len == 0) {
        return;
    }
    /* A sheet has only the turns in which a move was played. */
    const ChfTurn *turns = (gpointer)transcript->turns->data;
    guint move = 0;
    for (guint i = 0; i < turn && move <= CHF_SHEET_MAX_MOVES; i++) {
        move += turns[i].sentence != NULL;
    }
    for (guint i = 0; turns[turn].sentence != NULL && i < self->passes->len; i++) {
        GtkWidget *panel = new_panel(self->passes->pdata[i], self->sheets->pdata[i], move);
        if (panel != NULL) {
            chf_ui_add(box, panel);
        }
    }
}
