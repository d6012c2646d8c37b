#include "charts/chf-score-plot.h"

#include "charts/chf-recipe-looks.h"
#include "core/chf-error.h"
#include "core/chf-level-text.h"
#include "core/chf-model.h"

#include <glib/gi18n.h>

int chf_score_plot_find(const ChfPass *pass, const char *key, GError **error) {
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < pass->rubric->n_items; i++) {
        const char *each = pass->rubric->items[i].key;
        if (chf_pass_scores_item(pass, i) && g_str_equal(each, key)) {
            return (int)i;
        }
        if (chf_pass_scores_item(pass, i)) {
            g_string_append_printf(keys, "%s%s", keys->len > 0 ? ", " : "", each);
        }
    }
    chf_refuse(error, _("there is no chart called “%s”; this pass has %s"), key, keys->str);
    return -1;
}

/* What the note tells, over all the conditions. */
typedef struct {
    gint64 runs, invalid, too_long, unscored;
    ChfIntervalSet intervals;
    gboolean reweighted, any_bare;
} Totals;

static void add_condition(ChfPlot *plot, const ChfScores *scores, guint cell, guint item,
                          Totals *totals) {
    const ChfCellScores *counts = &scores->cells[cell];
    g_autofree char *label =
        chf_condition_list_levels(scores->pass->subject->design->conditions->pdata[cell]);
    ChfSeries *series = chf_plot_add_series(plot, CHF_MARK_BARS, *label != '\0' ? label : NULL,
                                            scores->pass->rubric->items[item].n_labels);
    for (guint i = 0; i < series->n; i++) {
        ChfEstimate share = chf_scores_share(scores, cell, item, i);
        chf_series_set_estimate(series, i, i, share, 0);
        chf_basis_count(plot->basis, cell, share.n);
        chf_interval_set_add(&totals->intervals, &share);
        totals->any_bare |= !isnan(share.estimate) && isnan(share.low);
    }
    chf_basis_add(plot->basis, cell, scores->pass->subject->design->conditions->pdata[cell], 0);
    totals->runs += counts->runs;
    totals->invalid += counts->invalid;
    totals->too_long += counts->too_long;
    totals->unscored += counts->items[item].unscored;
    totals->reweighted |= counts->sampling.strata != NULL;
}

static void say(GString *note, const char *sentence) {
    g_string_append(g_string_append_c(note, ' '), sentence);
}

static void say_count(GString *note, const char *name, gint64 count) {
    if (count > 0) {
        g_string_append_printf(g_string_append_c(note, ' '), _("%s: %ld."), name, (long)count);
    }
}

static char *write_note(const ChfPass *pass, const ChfBasis *basis, const Totals *totals) {
    const ChfDesign *design = pass->subject->design;
    const ChfModel *judge =
        ((ChfCondition *)pass->scoring->design->conditions->pdata[0])->groups->model;
    g_autofree char *runs = chf_basis_describe(basis);
    GString *note = g_string_new(runs);
    g_autofree char *scorer = judge != NULL
                                  ? g_strdup_printf(_("Labelled by the model %s."), judge->model)
                                  : g_strdup(_("Labelled by keywords."));
    say(note, scorer);
    say_count(note, _("Runs not yet scored"), chf_design_count_runs(design) - totals->runs);
    say_count(note, _("Unscored units left out"), totals->unscored);
    say_count(note, _("Invalid runs left out"), totals->invalid);
    say_count(note, _("Runs too long to score"), totals->too_long);
    if (totals->reweighted) {
        say(note, _("Strata are reweighted to the true mix."));
    }
    g_autofree char *intervals = chf_intervals_describe(totals->intervals);
    g_string_append_printf(g_string_append_c(note, ' '),
                           totals->intervals.most > 0 ? _("Whiskers are %s.")
                           : totals->any_bare ? _("Whiskers are %s over runs, where runs differ.")
                                              : _("Whiskers are %s over runs."),
                           intervals);
    return g_string_free(note, FALSE);
}

ChfPlot *chf_score_plot(const ChfScores *scores, guint item) {
    static const char *const shares[] = {[CHF_UNIT_RUN] = N_("Share of runs"),
                                         [CHF_UNIT_MESSAGE] = N_("Share of messages"),
                                         [CHF_UNIT_STATEMENT] = N_("Share of statements")};
    const ChfDesign *design = scores->pass->subject->design;
    const ChfItem *asked = &scores->pass->rubric->items[item];
    ChfPlot *plot = chf_plot_new();
    plot->title = g_strdup(asked->title);
    plot->legend_title = chf_legend_title(design);
    plot->x.label = g_strdup(asked->is_scale ? _("Rating") : _("Label"));
    plot->y = (ChfAxis){g_strdup(_(shares[asked->unit])), 0, 1, .percent = TRUE};
    chf_plot_group_bars(plot, g_strdupv((char **)asked->labels));
    plot->basis = chf_basis_new(design->conditions->len);
    chf_basis_set_unit(plot->basis,
                       design->conditions->len > 1 ? _("runs per condition") : _("runs"));
    Totals totals = {0};
    g_auto(ChfGrouping) colours = chf_grouping_make(design, design->factors, NULL);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        add_condition(plot, scores, cell, item, &totals);
        ((ChfSeries *)plot->series->pdata[cell])->colour = chf_looks_colour(&colours, cell);
    }
    plot->note = write_note(scores->pass, plot->basis, &totals);
    return plot;
}
