#include "app/scoring/chf-kappa-card.h"

#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define LABEL_CHARACTERS 14

static void add_kappa(GtkWidget *card, const char *name, const ChfEstimate *kappa) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (isnan(kappa->estimate)) {
        g_string_printf(text, _("%s: undefined"), name);
    } else if (isnan(kappa->low)) {
        g_string_printf(text, _("%s: %.2f"), name, kappa->estimate);
    } else {
        g_string_printf(text, _("%s: %.2f (95%% interval %.2f to %.2f)"), name, kappa->estimate,
                        kappa->low, kappa->high);
    }
    if (kappa->note != NULL) {
        g_string_append_printf(text, " (%s)", _(kappa->note));
    }
    chf_ui_add(card, chf_ui_label(text->str, "numeric"));
}

static void add_counts(GtkWidget *card, const ChfAgreement *agreement) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (agreement->units > 0) {
        g_string_printf(text,
                        ngettext("n = %'ld run. You agree on %'ld of %'ld labels.",
                                 "n = %'ld runs. You agree on %'ld of %'ld labels.",
                                 agreement->kappa.n),
                        (long)agreement->kappa.n, (long)agreement->agreed, (long)agreement->units);
    } else {
        g_string_append(text, _("Nothing has both your code and a verdict yet."));
    }
    if (agreement->unscored > 0) {
        g_string_append_printf(g_string_append_c(text, ' '), _("Left out as unscored: %'ld."),
                               (long)agreement->unscored);
    }
    if (agreement->not_scored_yet > 0) {
        g_string_append_printf(g_string_append_c(text, ' '),
                               _("Coded, and still to be scored: %'ld."),
                               (long)agreement->not_scored_yet);
    }
    chf_ui_add(card, chf_ui_label(text->str, "caption dim-label numeric"));
}

static GtkWidget *put(GtkWidget *grid, const char *text, const char *classes, int column, int row) {
    GtkWidget *label = chf_ui_line(text, classes);
    g_object_set(label, "width-chars", (int)MIN(g_utf8_strlen(text, -1), LABEL_CHARACTERS),
                 "max-width-chars", LABEL_CHARACTERS, "xalign", column > 0 ? 0.5 : 0.0, NULL);
    gtk_grid_attach(GTK_GRID(grid), label, column, row, 1, 1);
    return label;
}

static GtkWidget *new_confusion_table(const char *scorer, const ChfItem *item,
                                      const ChfAgreement *agreement) {
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    gtk_grid_attach(GTK_GRID(grid), chf_ui_styled(gtk_label_new(scorer), "caption-heading"), 1, 0,
                    (int)item->n_labels, 1);
    put(grid, _("You"), "caption-heading", 0, 1);
    for (int code = 0; code < (int)item->n_labels; code++) {
        put(grid, item->labels[code], "caption", code + 1, 1);
        put(grid, item->labels[code], "caption", 0, code + 2);
        for (int verdict = 0; verdict < (int)item->n_labels; verdict++) {
            long count = (long)agreement->table[code][verdict];
            g_autofree char *text = g_strdup_printf("%'ld", count);
            /* Translators: your label, "Judge" or "Keywords", its label, and a count. */
            g_autofree char *name = g_strdup_printf(_("You: %s, %s: %s: %'ld"), item->labels[code],
                                                    scorer, item->labels[verdict], count);
            const char *style = code == verdict ? "numeric agreed"
                                : count == 0    ? "numeric dim-label"
                                                : "numeric";
            chf_ui_named(put(grid, text, style, verdict + 1, code + 2), name);
        }
    }
    return chf_ui_sideways_scroller(
        chf_ui_named(chf_ui_styled(grid, "confusion"), _("Confusion table")));
}

GtkWidget *chf_kappa_card_new(const ChfPass *pass, guint item, const ChfAgreement *agreement) {
    const ChfItem *asked = &pass->rubric->items[item];
    GtkWidget *card = chf_ui_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4), "card setting");
    chf_ui_add(card, chf_ui_paragraphs(asked->title, "heading"));
    if (agreement->units > 0) {
        add_kappa(card, _("Cohen’s kappa"), &agreement->kappa);
    }
    if (agreement->units > 0 && asked->is_scale) {
        add_kappa(card, _("With quadratic weights"), &agreement->weighted_kappa);
    }
    add_counts(card, agreement);
    if (agreement->units > 0) {
        chf_ui_add(
            card, new_confusion_table(pass->scorer == CHF_SCORER_JUDGE ? _("Judge") : _("Keywords"),
                                      asked, agreement));
    }
    return card;
}
