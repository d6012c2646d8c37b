#include "analysis/chf-pass-tables.h"

#include "analysis/chf-agreement.h"
#include "analysis/chf-policy-text.h"
#include "analysis/chf-scores.h"
#include "analysis/chf-summary-csv.h"
#include "scoring/chf-coding.h"
#include "scoring/chf-verdicts.h"

typedef struct {
    ChfProject *project;
    const ChfPass *pass;
    const ChfDesign *design; /* the subject's */
    ChfRows *rows;
    guint cell;
} Export;

static void add_label(GString *row, const ChfItem *item, int label) {
    if (label >= 0 && item->is_scale) {
        chf_csv_number(row, item->lowest + label);
    } else {
        chf_csv_text(row, label >= 0 ? item->labels[label] : NULL);
    }
}

static GString *add_item(GString *row, const ChfItem *item) {
    chf_csv_text(row, item->key);
    chf_csv_text(row, chf_units[item->unit].key);
    return row;
}

static GString *add_scorer(GString *row, const ChfPass *pass) {
    chf_csv_text(row, json_object_get_string_member(pass->json, "scorer"));
    return row;
}

static void write_score(Export *self, const ChfScores *scores, const ChfTally *tally, guint index,
                        guint label) {
    const ChfItem *item = &self->pass->rubric->items[index];
    const ChfCellScores *cell = &scores->cells[self->cell];
    GString *row = add_item(chf_rows_begin(self->rows), item);
    gboolean is_mean = label == item->n_labels;
    ChfEstimate estimate = is_mean ? chf_scores_mean(scores, self->cell, index)
                                   : chf_scores_share(scores, self->cell, index, label);
    ChfRateBounds bounds =
        is_mean ? CHF_NO_RATE_BOUNDS : chf_scores_bounds(scores, self->cell, index, label);
    if (is_mean) {
        chf_csv_text(row, "mean");
    } else {
        add_label(row, item, (int)label);
    }
    chf_summary_csv_add_estimate(row, estimate);
    chf_csv_number(row, (double)cell->items[index].scored);
    chf_csv_number(row, (double)cell->items[index].unscored);
    chf_csv_number(row, (double)cell->runs);
    chf_csv_number(row, (double)cell->items[index].runs_unscored);
    chf_csv_number(row, (double)cell->too_long);
    chf_csv_number(row, (double)cell->invalid);
    chf_csv_text(row, chf_intervals[estimate.interval].key);
    chf_csv_number(row, bounds.low);
    chf_csv_number(row, bounds.high);
    if (self->rows->has_policies) {
        chf_summary_csv_add_policies(row, estimate);
    }
    chf_rows_add_call_counts(add_scorer(row, self->pass), tally);
    chf_rows_end(self->rows);
}

static gboolean write_summary(Export *self, GError **error) {
    const ChfRubric *rubric = self->pass->rubric;
    g_autoptr(ChfScores) scores = chf_scores_new((ChfPass *)self->pass);
    g_autofree ChfTally *tallies = chf_tallies_read(self->project, self->pass->scoring, error);
    if (tallies == NULL || !chf_scores_update(scores, self->project, error)) {
        return FALSE;
    }
    self->rows->has_policies = chf_design_has_policies(self->design);
    g_autofree char *names = g_strconcat(
        "item,unit,label,n,estimate,low,high,note,units_scored,units_unscored,runs,runs_unscored,"
        "runs_too_long,runs_invalid,interval_kind,bound_low,bound_high,",
        self->rows->has_policies ? "policies," : "", "scorer,", NULL);
    chf_rows_name_call_counts(chf_rows_begin_header(self->rows, self->design, names));
    chf_rows_end(self->rows);
    for (; self->cell < self->design->conditions->len; self->cell++) {
        chf_rows_enter(self->rows, self->pass->subject, self->cell);
        for (guint i = 0; i < rubric->n_items; i++) {
            const ChfItem *item = &rubric->items[i];
            guint n_rows =
                chf_pass_scores_item(self->pass, i) ? item->n_labels + item->is_scale : 0;
            for (guint label = 0; label < n_rows; label++) {
                write_score(self, scores, &tallies[self->cell], i, label);
            }
        }
    }
    return TRUE;
}

#define VERDICT_NAMES "replication,item,unit,tag,step,text,verdict,status,scorer,"

static GString *begin_verdict(Export *self, gint64 replication, const ChfSlot *slot) {
    GString *row = chf_rows_begin(self->rows);
    chf_csv_number(row, (double)replication);
    chf_csv_text(add_item(row, slot->item), slot->tag);
    chf_csv_number(row, slot->tag != NULL ? (double)slot->step : NAN);
    chf_csv_text(row, slot->tag != NULL ? slot->text : NULL);
    add_label(row, slot->item, slot->label);
    chf_csv_text(row, slot->label >= 0              ? "scored"
                      : slot->label == CHF_UNSCORED ? "unscored"
                                                    : "not-asked");
    return add_scorer(row, self->pass);
}

static gboolean write_run(const ChfOutcome *scoring, JsonObject *labels, gpointer data,
                          GError **error) {
    Export *self = data;
    g_autoptr(ChfSheet) sheet = chf_verdicts_blank_sheet(self->project, self->pass, self->cell,
                                                         scoring->replication, error);
    if (sheet == NULL || !chf_sheet_read_labels(sheet, labels, error)) {
        return FALSE;
    }
    if (sheet->too_long) {
        GString *row = chf_rows_begin(self->rows);
        chf_csv_number(row, (double)scoring->replication);
        add_scorer(g_string_append(row, ",,,,,,too-long,"), self->pass);
        chf_rows_end(self->rows);
    }
    for (guint i = 0; i < sheet->slots->len; i++) {
        if (chf_sheet_slot(sheet, i)->label != CHF_NOT_ASKED) {
            begin_verdict(self, scoring->replication, chf_sheet_slot(sheet, i));
            chf_rows_end(self->rows);
        }
    }
    return chf_rows_check(self->rows, error);
}

static gboolean write_verdicts(Export *self, GError **error) {
    chf_rows_begin_header(self->rows, self->design, VERDICT_NAMES);
    chf_rows_end(self->rows);
    gboolean written = TRUE;
    for (; written && self->cell < self->design->conditions->len; self->cell++) {
        chf_rows_enter(self->rows, self->pass->subject, self->cell);
        written = chf_verdicts_read(self->project, self->pass, self->cell, CHF_ALL_REPLICATIONS,
                                    write_run, self, error);
    }
    return written;
}

static gboolean write_coded_run(Export *self, const ChfCodedRun *run, GError **error) {
    g_autoptr(ChfSheet) codes = chf_coding_load(self->project, self->pass, run, error);
    g_autoptr(ChfSheet) verdicts =
        codes != NULL && chf_coding_find_cell(self->pass, run, &self->cell, error)
            ? chf_verdicts_of_run(self->project, self->pass, self->cell, run->replication, error)
            : NULL;
    if (verdicts == NULL) {
        return FALSE;
    }
    chf_rows_enter(self->rows, self->pass->subject, self->cell);
    for (guint i = 0; i < codes->slots->len; i++) {
        const ChfSlot *code = chf_sheet_slot(codes, i);
        if (code->label >= 0) {
            GString *row = begin_verdict(self, run->replication, chf_sheet_slot(verdicts, i));
            chf_csv_number(row, (double)run->number);
            add_label(row, code->item, code->label);
            chf_rows_end(self->rows);
        }
    }
    return TRUE;
}

/* What is not coded yet has no row, so that it stays blind. */
static gboolean write_codes(Export *self, GError **error) {
    chf_rows_begin_header(self->rows, self->design, VERDICT_NAMES "number,code,");
    chf_rows_end(self->rows);
    g_autoptr(GArray) sample = chf_coding_sample(self->project, self->pass, error);
    gboolean written = sample != NULL;
    for (guint i = 0; written && i < sample->len; i++) {
        const ChfCodedRun *run = &g_array_index(sample, ChfCodedRun, i);
        written = run->labels == NULL || write_coded_run(self, run, error);
    }
    return written;
}

static void write_kappa(ChfCsv *csv, const ChfItem *item, const ChfAgreement *agreement,
                        gboolean weighted) {
    GString *row = add_item(csv->buffer, item);
    chf_csv_text(row, weighted ? "weighted_kappa" : "kappa");
    chf_summary_csv_add_estimate(row, weighted ? agreement->weighted_kappa : agreement->kappa);
    chf_csv_number(row, (double)agreement->units);
    chf_csv_number(row, (double)agreement->agreed);
    chf_csv_number(row, (double)agreement->unscored);
    chf_csv_number(row, (double)agreement->not_scored_yet);
    chf_csv_end_row(csv);
}

static void write_confusion(ChfCsv *csv, const ChfItem *item, const ChfAgreement *agreement) {
    for (int code = 0; code < (int)item->n_labels; code++) {
        for (int verdict = 0; verdict < (int)item->n_labels; verdict++) {
            add_label(add_item(csv->buffer, item), item, code);
            add_label(csv->buffer, item, verdict);
            chf_csv_number(csv->buffer, (double)agreement->table[code][verdict]);
            chf_csv_end_row(csv);
        }
    }
}

static gboolean write_agreement(Export *self, ChfTable table, GError **error) {
    const ChfRubric *rubric = self->pass->rubric;
    ChfCsv *csv = &self->rows->csv;
    g_autofree ChfAgreement *items = chf_agreement_read(self->project, self->pass, error);
    if (items == NULL) {
        return FALSE;
    }
    g_string_append(csv->buffer, table == CHF_TABLE_CONFUSION
                                     ? "item,unit,code,verdict,units,"
                                     : "item,unit,statistic,n,estimate,low,high,note,units,"
                                       "units_agreed,units_unscored,units_not_asked,");
    chf_csv_end_row(csv);
    for (guint i = 0; i < rubric->n_items; i++) {
        if (!chf_pass_scores_item(self->pass, i)) {
            continue;
        }
        if (table == CHF_TABLE_CONFUSION) {
            write_confusion(csv, &rubric->items[i], &items[i]);
            continue;
        }
        for (int weighted = FALSE; weighted <= rubric->items[i].is_scale; weighted++) {
            write_kappa(csv, &rubric->items[i], &items[i], weighted);
        }
    }
    return TRUE;
}

gboolean chf_pass_table_write(ChfProject *project, const ChfPass *pass, ChfTable table,
                              ChfRows *rows, GError **error) {
    Export self = {project, pass, pass->subject->design, rows};
    return table == CHF_TABLE_SUMMARY    ? write_summary(&self, error)
           : table == CHF_TABLE_VERDICTS ? write_verdicts(&self, error)
           : table == CHF_TABLE_CODES    ? write_codes(&self, error)
                                         : write_agreement(&self, table, error);
}
