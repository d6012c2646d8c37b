#include "analysis/chf-belief-tables.h"

#include "analysis/chf-belief-scores.h"
#include "analysis/chf-codebook.h"
#include "analysis/chf-rows.h"

#include <glib/gi18n.h>

enum { TABLE_SCORES, TABLE_CALIBRATION, TABLE_CUES, TABLE_HELD_OUT, TABLE_CODEBOOK };

const ChfChoice chf_belief_tables[] = {
    [TABLE_SCORES] = {"scores", N_("Scores")},
    [TABLE_CALIBRATION] = {"calibration", N_("Calibration")},
    [TABLE_CUES] = {"cues", N_("Cues")},
    [TABLE_HELD_OUT] = {"held-out", N_("Held-Out Games")},
    [TABLE_CODEBOOK] = {"codebook", N_("Codebook")},
    {NULL},
};

static void write_header(ChfCsv *csv, const char *names) {
    g_string_append(csv->buffer, names);
    chf_csv_end_row(csv);
}

static void end_with_estimate(ChfCsv *csv, ChfEstimate estimate) {
    chf_csv_estimate(csv->buffer, estimate);
    chf_csv_end_row(csv);
}

static const char *label_of(const ChfBeliefFit *fit, guint cell) {
    GPtrArray *conditions = fit->experiment->design->conditions;
    return cell != CHF_ALL_CELLS ? ((const ChfCondition *)conditions->pdata[cell])->label : NULL;
}

static void write_scores_of(ChfCsv *csv, const ChfBeliefFit *fit, guint cell) {
    for (int row = 0; row < CHF_N_BELIEFS + CHF_BY_MODEL; row++) {
        gboolean is_gain = row >= CHF_N_BELIEFS;
        ChfBeliefBy by = row % CHF_N_BELIEFS;
        g_autofree char *key =
            g_strconcat(is_gain ? "gain_over_" : "", chf_beliefs_by[by].key, NULL);
        for (ChfBeliefScore score = 0; score < CHF_N_BELIEF_SCORES; score++) {
            chf_csv_text(csv->buffer, label_of(fit, cell));
            chf_csv_text(csv->buffer, key);
            chf_csv_text(csv->buffer, chf_belief_scores[score].key);
            end_with_estimate(csv,
                              (is_gain ? chf_belief_gain : chf_belief_score)(fit, cell, by, score));
        }
    }
}

static void write_scores(ChfCsv *csv, const ChfBeliefFit *fit) {
    write_header(csv, "condition,belief,metric,n,estimate,low,high,");
    write_scores_of(csv, fit, CHF_ALL_CELLS);
    for (guint i = 0; fit->cells->len > 1 && i < fit->cells->len; i++) {
        write_scores_of(csv, fit, g_array_index(fit->cells, guint, i));
    }
}

static void write_calibration(ChfCsv *csv, const ChfBeliefFit *fit) {
    write_header(csv, "from,games,confidence,n,estimate,low,high,");
    for (guint i = 0; i < CHF_CALIBRATION_BINS; i++) {
        ChfCalibrationBin bin = chf_belief_calibration(fit, i);
        if (bin.games > 0) {
            chf_csv_number(csv->buffer, (double)i / CHF_CALIBRATION_BINS);
            chf_csv_number(csv->buffer, bin.games);
            chf_csv_number(csv->buffer, bin.confidence);
            end_with_estimate(csv, bin.right);
        }
    }
}

static void write_cues(ChfCsv *csv, const ChfBeliefFit *fit) {
    write_header(csv, "cue,games,type,weight,");
    for (guint i = 0; i < fit->cues->len * fit->n_types; i++) {
        const ChfCue *cue = &g_array_index(fit->cues, ChfCue, i / fit->n_types);
        chf_csv_text(csv->buffer, cue->text);
        chf_csv_number(csv->buffer, cue->games);
        chf_csv_text(csv->buffer, fit->types[i % fit->n_types]);
        chf_csv_number(csv->buffer, cue->weights[i % fit->n_types]);
        chf_csv_end_row(csv);
    }
}

static void write_held_out(ChfCsv *csv, const ChfBeliefFit *fit) {
    write_header(csv, "condition,replication,weight,true_type,type,prior,keyword,learned,");
    for (guint i = 0; i < fit->held_out->len * fit->n_types; i++) {
        const ChfHeldOut *game = &g_array_index(fit->held_out, ChfHeldOut, i / fit->n_types);
        chf_csv_text(csv->buffer, label_of(fit, game->cell));
        chf_csv_number(csv->buffer, game->replication);
        chf_csv_number(csv->buffer, game->weight);
        chf_csv_text(csv->buffer, fit->types[game->type]);
        chf_csv_text(csv->buffer, fit->types[i % fit->n_types]);
        for (ChfBeliefBy by = 0; by < CHF_N_BELIEFS; by++) {
            chf_csv_number(csv->buffer, game->beliefs[by][i % fit->n_types]);
        }
        chf_csv_end_row(csv);
    }
}

static void write_codebook(ChfCsv *csv, const ChfBeliefFit *fit) {
    chf_codebook_write_for_check(fit->experiment->design, "belief-", chf_belief_tables, csv);
}

char *chf_belief_table_text(const ChfBeliefFit *fit, guint table, gboolean byte_order_mark) {
    static void (*const writers[])(ChfCsv *, const ChfBeliefFit *) = {
        [TABLE_SCORES] = write_scores,     [TABLE_CALIBRATION] = write_calibration,
        [TABLE_CUES] = write_cues,         [TABLE_HELD_OUT] = write_held_out,
        [TABLE_CODEBOOK] = write_codebook,
    };
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    g_auto(ChfRows) rows = chf_rows_make(stream, byte_order_mark);
    writers[table](&rows.csv, fit);
    return chf_csv_take_text(&rows.csv);
}
