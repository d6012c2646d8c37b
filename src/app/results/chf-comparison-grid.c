#include "app/results/chf-comparison-grid.h"

#include "analysis/chf-comparison-text.h"
#include "app/widgets/chf-table-view.h"
#include "app/widgets/chf-ui.h"

#include <glib/gi18n.h>

#define NAME_WIDTH 16 /* characters */

enum { PAIR, EFFECT, RAW_P, HOLM_P, TEST, ESTIMATES, N_COLUMNS };

/* Enough to show the interval's half to two digits, or else the estimates to three. */
static int count_decimals(const ChfContrast *contrast) {
    double finest = (contrast->effect.high - contrast->effect.low) / 20;
    if (isnan(finest)) {
        finest = fmax(fabs(contrast->sides[CHF_CONDITION].estimate.estimate),
                      fabs(contrast->sides[CHF_REFERENCE].estimate.estimate)) /
                 100;
    }
    return finest > 0 ? (int)CLAMP(-floor(log10(finest)), 0, 8) : 2;
}

static char *format(double value, int decimals) {
    value = fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value; /* never -0.00 */
    return isnan(value) ? g_strdup("–")
                        : g_strdup_printf(fabs(value) < 1e12 ? "%'.*f" : "%.*e", decimals, value);
}

static void add_remark(GtkWidget *cell, const char *text) {
    GtkWidget *label = chf_ui_add(cell, chf_ui_label(text, "caption dim-label"));
    gtk_label_set_max_width_chars(GTK_LABEL(label), NAME_WIDTH);
}

static GtkWidget *new_effect_cell(const ChfContrast *contrast, int decimals) {
    const ChfEstimate *effect = &contrast->effect;
    g_autofree char *value = format(effect->estimate, decimals);
    g_autofree char *low = format(effect->low, decimals);
    g_autofree char *high = format(effect->high, decimals);
    g_autofree char *interval = isnan(effect->low) ? g_strdup(_("not available"))
                                                   : g_strdup_printf(_("%s to %s"), low, high);
    GtkWidget *cell = chf_table_cell_new(value, interval);
    if (contrast->bounds.low < contrast->bounds.high) {
        g_autofree char *least = format(contrast->bounds.low, decimals);
        g_autofree char *most = format(contrast->bounds.high, decimals);
        g_autofree char *bounds = g_strdup_printf(_("with invalid runs:\n%s to %s"), least, most);
        add_remark(cell, bounds);
    }
    if (effect->note != NULL) {
        add_remark(cell, _(effect->note));
    }
    return cell;
}

static GtkWidget *new_p_cell(double p, gboolean stands_out) {
    g_autofree char *text = isnan(p) ? g_strdup("–") : chf_p_text(p);
    return chf_ui_styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL),
                         stands_out ? "numeric accent" : "numeric");
}

static GtkWidget *new_test_cell(const ChfContrast *contrast) {
    long pairs = (long)contrast->pairs;
    if (contrast->across.policies > 0) {
        g_autofree char *freedom = g_strdup_printf(_("df = %.3g"), contrast->freedom);
        return chf_table_cell_new(_(chf_tests[contrast->test].label), freedom);
    }
    g_autofree char *pairing =
        pairs > 0 ? g_strdup_printf(ngettext("%'ld pair", "%'ld pairs", pairs), pairs)
                  : g_strdup(contrast->test != CHF_TEST_NONE ? _("unpaired") : "");
    return chf_table_cell_new(_(chf_tests[contrast->test].label), pairing);
}

static void add_counts(GString *lines, const char *what, gint64 own, gint64 other) {
    if (own + other > 0) {
        /* Translators: as in "2 and 0 invalid". */
        g_string_append_printf(g_string_append_c(lines, '\n'), _("%'ld and %'ld %s"), (long)own,
                               (long)other, what);
    }
}

static GtkWidget *new_estimates_cell(const ChfContrast *contrast, int decimals) {
    const ChfSide *own = &contrast->sides[CHF_CONDITION];
    const ChfSide *other = &contrast->sides[CHF_REFERENCE];
    g_autofree char *first = format(own->estimate.estimate, decimals);
    g_autofree char *second = format(other->estimate.estimate, decimals);
    g_autofree char *both = g_strdup_printf(_("%s vs %s"), first, second);
    g_autoptr(GString) counts = g_string_new(NULL);
    g_string_printf(counts, _("n = %'ld and %'ld"), (long)own->estimate.n, (long)other->estimate.n);
    add_counts(counts, _("policies"), own->estimate.policies, other->estimate.policies);
    add_counts(counts, _("invalid"), own->invalid, other->invalid);
    add_counts(counts, _("cut off"), own->censored, other->censored);
    add_counts(counts, _("too long"), own->too_long, other->too_long);
    add_counts(counts, _("verdicts missing"), own->unscored, other->unscored);
    if (!isnan(contrast->horizon)) {
        g_string_append_printf(g_string_append_c(counts, '\n'), _("means up to step %'.0f"),
                               contrast->horizon);
    }
    return chf_table_cell_new(both, counts->str);
}

static void attach_row(GtkGrid *grid, int row, GtkWidget **cells) {
    for (int column = 0; column < N_COLUMNS; column++) {
        gtk_widget_set_hexpand(cells[column], TRUE);
        gtk_widget_set_valign(cells[column], GTK_ALIGN_START);
        gtk_grid_attach(grid, cells[column], column, row, 1, 1);
    }
}

GtkWidget *chf_comparison_grid_new(const ChfComparisons *comparisons, guint first, guint count) {
    static const char *const titles[N_COLUMNS] = {N_("Conditions"), N_("Effect"), N_("Raw p"),
                                                  N_("Holm’s p"),   N_("Test"),   N_("Estimates")};
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    GtkWidget *cells[N_COLUMNS];
    for (int column = 0; column < N_COLUMNS; column++) {
        cells[column] = chf_ui_label(_(titles[column]), "heading");
        gtk_label_set_wrap(GTK_LABEL(cells[column]), FALSE);
    }
    attach_row(grid, 0, cells);
    for (int i = 0; i < (int)count; i++) {
        const ChfComparison *row = &g_array_index(comparisons->rows, ChfComparison, first + i);
        g_autofree char *name = chf_compare_family_name_pair(comparisons->family, &row->pair);
        int decimals = count_decimals(&row->contrast);
        cells[PAIR] = chf_ui_paragraphs(name, NULL);
        g_object_set(cells[PAIR], "width-chars", NAME_WIDTH, "max-width-chars", 3 * NAME_WIDTH,
                     NULL);
        cells[EFFECT] = new_effect_cell(&row->contrast, decimals);
        cells[RAW_P] = new_p_cell(row->contrast.p, FALSE);
        cells[HOLM_P] = new_p_cell(row->p_holm, row->p_holm < CHF_TEST_SIZE);
        cells[TEST] = new_test_cell(&row->contrast);
        cells[ESTIMATES] = new_estimates_cell(&row->contrast, decimals);
        gtk_grid_attach(grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, 2 * i + 1,
                        N_COLUMNS, 1);
        attach_row(grid, 2 * i + 2, cells);
    }
    return chf_ui_styled(chf_ui_named(GTK_WIDGET(grid), _("Comparisons")), "summary-grid");
}
