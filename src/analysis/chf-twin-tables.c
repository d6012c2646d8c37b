#include "analysis/chf-twin-tables.h"

#include "analysis/chf-codebook.h"
#include "analysis/chf-rows.h"

#include <glib/gi18n.h>

enum { TABLE_COMPARISON, TABLE_CURVES, TABLE_RATES, TABLE_LOSS, TABLE_CODEBOOK };

const ChfChoice chf_twin_tables[] = {
    [TABLE_COMPARISON] = {"comparison", N_("Comparison")},
    [TABLE_CURVES] = {"curves", N_("Curves")},
    [TABLE_RATES] = {"rates", N_("Rates")},
    [TABLE_LOSS] = {"log-loss", N_("Log-Loss")},
    [TABLE_CODEBOOK] = {"codebook", N_("Codebook")},
    {NULL},
};

static void write_comparisons(ChfRows *rows, const ChfTwinTrial *trial, gboolean of_twin) {
    for (guint i = 0; i < trial->comparisons->len; i++) {
        const ChfTwinComparison *each = &g_array_index(trial->comparisons, ChfTwinComparison, i);
        GString *row = chf_rows_begin(rows);
        chf_csv_text(row, each->key);
        chf_csv_estimate(row, of_twin ? each->twin : each->real);
        chf_csv_text(row, chf_matches[each->match].key);
        chf_rows_end(rows);
    }
    if (of_twin) {
        GString *row = chf_rows_begin(rows);
        chf_csv_text(row, "twin_outside");
        chf_csv_estimate(row, chf_estimate_within(chf_estimate_ratio(&trial->twin.outside), 0, 1));
        chf_csv_text(row, NULL);
        chf_rows_end(rows);
    }
}

static void write_curve(ChfRows *rows, const ChfTwinTrial *trial, gboolean of_twin) {
    g_autoptr(GArray) points = chf_run_sample_curve(of_twin ? &trial->twin : &trial->real);
    for (guint i = 0; i < points->len; i++) {
        const ChfCurvePoint *point = &g_array_index(points, ChfCurvePoint, i);
        GString *row = chf_rows_begin(rows);
        chf_csv_number(row, point->step);
        chf_csv_estimate(row, point->mean);
        chf_rows_end(rows);
    }
}

static void write_trials(ChfRows *rows, const ChfFitting *fitting, const char *names,
                         void (*write)(ChfRows *, const ChfTwinTrial *, gboolean of_twin)) {
    chf_rows_begin_header(rows, fitting->experiment->design, names);
    chf_rows_end(rows);
    for (guint i = 0; i < fitting->n_trials; i++) {
        const ChfTwinTrial *trial = &fitting->trials[i];
        if (trial->comparisons != NULL) {
            chf_rows_enter(rows, fitting->experiment, i);
            write(rows, trial, FALSE);
            rows->last = chf_condition_played_by(trial->twinned)->key;
            write(rows, trial, TRUE);
        }
    }
}

static GString *begin_fit_row(ChfCsv *csv, const ChfFittedTwin *twin, const ChfFitCheck *fit,
                              const char *key) {
    chf_csv_text(csv->buffer, twin->name);
    chf_csv_number(csv->buffer, fit->temperature);
    chf_csv_text(csv->buffer, key);
    return csv->buffer;
}

static void write_rates(ChfCsv *csv, const ChfFittedTwin *twin, const ChfFitCheck *fit) {
    for (guint i = 0; i < fit->rates->len; i++) {
        const ChfRate *rate = &g_array_index(fit->rates, ChfRate, i);
        GString *row =
            begin_fit_row(csv, twin, fit, twin->condition->game->twinning->rates[rate->rate].key);
        chf_csv_number(row, rate->at);
        chf_csv_estimate(row, rate->observed);
        chf_csv_number(row, rate->fitted);
        chf_csv_end_row(csv);
    }
}

static void write_losses(ChfCsv *csv, const ChfFittedTwin *twin, const ChfFitCheck *fit) {
    const char *keys[] = {"twin", "table", "gain"};
    ChfEstimate losses[] = {fit->loss.twin, fit->loss.table, fit->loss.gain};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        GString *row = begin_fit_row(csv, twin, fit, keys[i]);
        chf_csv_estimate(row, losses[i]);
        chf_csv_number(row, (double)chf_decisions_count(fit->decisions));
        chf_csv_end_row(csv);
    }
}

static void write_fits(ChfCsv *csv, const ChfFitting *fitting, const char *names,
                       void (*write)(ChfCsv *, const ChfFittedTwin *, const ChfFitCheck *)) {
    g_string_append(g_string_append(csv->buffer, "twin,temperature,"), names);
    chf_csv_end_row(csv);
    for (guint i = 0; i < fitting->twins->len; i++) {
        const ChfFittedTwin *twin = fitting->twins->pdata[i];
        for (guint j = 0; j < twin->fits->len; j++) {
            write(csv, twin, &g_array_index(twin->fits, ChfFitCheck, j));
        }
    }
}

char *chf_twin_table_text(const ChfFitting *fitting, guint table, gboolean byte_order_mark) {
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    g_auto(ChfRows) rows = chf_rows_make(stream, byte_order_mark);
    if (table == TABLE_COMPARISON) {
        write_trials(&rows, fitting, "metric,n,estimate,low,high,verdict,", write_comparisons);
    } else if (table == TABLE_CURVES) {
        write_trials(&rows, fitting, "step,n,estimate,low,high,", write_curve);
    } else if (table == TABLE_RATES) {
        write_fits(&rows.csv, fitting, "rate,at,n,estimate,low,high,fitted,", write_rates);
    } else if (table == TABLE_CODEBOOK) {
        chf_codebook_write_for_check(fitting->experiment->design, "twin-", chf_twin_tables,
                                     &rows.csv);
    } else {
        write_fits(&rows.csv, fitting, "metric,n,estimate,low,high,decisions,", write_losses);
    }
    return chf_csv_take_text(&rows.csv);
}
