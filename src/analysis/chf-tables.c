#include "analysis/chf-tables.h"
#include "analysis/chf-policy-text.h"

#include "analysis/chf-codebook.h"
#include "analysis/chf-comparison-csv.h"
#include "analysis/chf-latex-tables.h"
#include "analysis/chf-league-tables.h"
#include "analysis/chf-lives.h"
#include "analysis/chf-pass-tables.h"
#include "analysis/chf-plan.h"
#include "analysis/chf-quality-text.h"
#include "analysis/chf-scaling-table.h"
#include "analysis/chf-summary-csv.h"
#include "analysis/chf-training-table.h"
#include "core/chf-error.h"
#include "core/chf-importer.h"
#include "core/chf-series.h"
#include "core/chf-tournament.h"
#include "core/chf-whole-file.h"
#include "run/chf-replay.h"
#include "store/chf-journal.h"
#include "store/chf-tally.h"

#include <glib/gi18n.h>

const ChfChoice chf_tables[] = {
    [CHF_TABLE_SUMMARY] = {"summary", N_("Summary")},
    [CHF_TABLE_RUNS] = {"runs", N_("Runs")},
    [CHF_TABLE_MOVES] = {"moves", N_("Moves")},
    [CHF_TABLE_SERIES] = {"series", N_("Series")},
    [CHF_TABLE_NAMES] = {"names", N_("Names")},
    [CHF_TABLE_SCALING] = {"scaling", N_("Scaling")},
    [CHF_TABLE_TRAINING] = {"training", N_("Training")},
    [CHF_TABLE_CALLS] = {"calls", N_("Model calls")},
    [CHF_TABLE_QUALITY] = {"quality", N_("Quality")},
    [CHF_TABLE_COMPARISONS] = {"comparisons", N_("Comparisons")},
    [CHF_TABLE_RANKING] = {"ranking", N_("Ranking")},
    [CHF_TABLE_PAIRINGS] = {"pairings", N_("Pairings")},
    [CHF_TABLE_EXPLOITS] = {"exploits", N_("Exploits")},
    [CHF_TABLE_VERDICTS] = {"verdicts", N_("Verdicts")},
    [CHF_TABLE_CODES] = {"codes", N_("Codes")},
    [CHF_TABLE_AGREEMENT] = {"agreement", N_("Agreement")},
    [CHF_TABLE_CONFUSION] = {"confusion", N_("Confusion")},
    [CHF_TABLE_CODEBOOK] = {"codebook", N_("Codebook")},
    {NULL},
};

gboolean chf_table_is_of_tournaments(ChfTable table) {
    return table >= CHF_TABLE_RANKING && table <= CHF_TABLE_EXPLOITS;
}

gboolean chf_table_exists(ChfTable table, const ChfDesign *design) {
    const ChfGame *game = design->game;
    return (table < CHF_TABLE_VERDICTS || table == CHF_TABLE_CODEBOOK) &&
           (!chf_table_is_of_tournaments(table) || chf_is_tournament(design->json)) &&
           (table != CHF_TABLE_SCALING || chf_scaling_recipe(game) != NULL) &&
           (table != CHF_TABLE_TRAINING || chf_plan_count_trainings(design).trainings > 0) &&
           (table != CHF_TABLE_SERIES || game->series_columns != NULL) &&
           (table != CHF_TABLE_NAMES || game->has_census);
}

const char *chf_table_why_not(ChfTable table, const ChfDesign *design) {
    return table == CHF_TABLE_MOVES || table == CHF_TABLE_SERIES
               ? chf_why_untold(design->conditions->pdata[0], CHF_UNTOLD_MOVES)
               : NULL;
}

gboolean chf_table_applies(ChfTable table, const ChfDesign *design) {
    gboolean has_calls = FALSE;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        has_calls |= condition->has_models || condition->embedder != NULL;
    }
    return chf_table_exists(table, design) && chf_table_why_not(table, design) == NULL &&
           (has_calls || (table != CHF_TABLE_CALLS && table != CHF_TABLE_QUALITY)) &&
           (table != CHF_TABLE_COMPARISONS || chf_comparisons_have_default((ChfDesign *)design)) &&
           (table != CHF_TABLE_SCALING || chf_scaling_why_not(design) == NULL);
}

gboolean chf_table_is_of_passes(ChfTable table) {
    return table == CHF_TABLE_SUMMARY || table == CHF_TABLE_CALLS ||
           table == CHF_TABLE_COMPARISONS || table >= CHF_TABLE_VERDICTS;
}

gboolean chf_table_has_latex(ChfTable table) {
    return table == CHF_TABLE_SUMMARY || table == CHF_TABLE_COMPARISONS ||
           table == CHF_TABLE_RANKING;
}

gboolean chf_table_takes_metrics(ChfTableOptions options) {
    return options.pass == NULL &&
           (options.table == CHF_TABLE_SUMMARY || options.table == CHF_TABLE_COMPARISONS);
}

typedef struct {
    ChfProject *project;
    const ChfExperiment *experiment;
    const ChfGame *game;
    ChfRows *rows;
    GArray *qualities;
    gboolean has_policies;

    /* Of the condition being written. */
    guint cell;
    const ChfCondition *condition;
    ChfReplayer *replayer;
    gint64 replication;
} Export;

static gboolean write_run(const ChfOutcome *outcome, gpointer data, GError **error) {
    Export *self = data;
    GString *row = chf_rows_begin(self->rows);
    chf_csv_number(row, (double)outcome->replication);
    if (self->has_policies) {
        const ChfCondition *condition = self->condition;
        chf_csv_number(row, condition->n_policies > 0
                                ? chf_condition_policy_of(condition, outcome->replication) + 1.0
                                : NAN);
    }
    chf_csv_text(row, self->game->ends[outcome->end].key);
    chf_csv_values(row, self->game->columns, outcome->values);
    chf_rows_end(self->rows);
    return chf_rows_check(self->rows, error);
}

static void write_move(const ChfMove *move, gpointer data) {
    Export *self = data;
    GString *row = chf_rows_begin(self->rows);
    chf_csv_number(row, (double)self->replication);
    chf_csv_number(row, (double)move->step);
    chf_csv_text(row, move->agent);
    chf_csv_text(row, move->action);
    chf_csv_text(row, move->message);
    chf_csv_text(row, move->thought);
    chf_csv_values(row, self->game->move_columns, move->values);
    chf_rows_end(self->rows);
}

static gboolean write_moves(const ChfOutcome *outcome, gpointer data, GError **error) {
    Export *self = data;
    self->replication = outcome->replication;
    return chf_replayer_moves(self->replayer, outcome, &(ChfMoveSink){write_move, self}, error) &&
           chf_rows_check(self->rows, error);
}

static gboolean write_series(const ChfOutcome *outcome, gpointer data, GError **error) {
    Export *self = data;
    guint n_columns = chf_columns_count(self->game->series_columns);
    guint width = chf_condition_series_width(self->condition);
    for (gsize sample = 0; sample < chf_series_length(outcome->series, width); sample++) {
        GString *row = chf_rows_begin(self->rows);
        chf_csv_number(row, (double)outcome->replication);
        for (int column = CHF_SERIES_STEP; column < (int)n_columns; column++) {
            chf_csv_number(row, chf_series_at(outcome->series, width, sample, column));
        }
        chf_rows_end(self->rows);
    }
    return chf_rows_check(self->rows, error);
}

static gboolean write_names(const ChfOutcome *outcome, gpointer data, GError **error) {
    Export *self = data;
    g_auto(ChfLives) lives = chf_lives_make();
    if (!chf_replayer_moves(self->replayer, outcome,
                            &(ChfMoveSink){.data = &lives, .on_life = chf_lives_add}, error)) {
        return FALSE;
    }
    chf_lives_write(&lives, outcome->replication, self->rows);
    return chf_rows_check(self->rows, error);
}

static gboolean write_call(ChfCall *taken, gpointer data, GError **error) {
    Export *self = data;
    g_autoptr(ChfCall) call = taken;
    GString *row = chf_rows_begin(self->rows);
    chf_csv_number(row, (double)call->replication);
    chf_csv_number(row, (double)call->step);
    chf_csv_text(row, call->agent);
    chf_csv_text(row, call->purpose);
    chf_csv_number(row, (double)call->sample);
    chf_csv_number(row, (double)call->attempt);
    chf_csv_number(row, (double)call->seed);
    chf_csv_text(row, call->requested_model);
    chf_csv_text(row, call->returned_model);
    chf_csv_number(row, call->input_tokens);
    chf_csv_number(row, call->output_tokens);
    chf_csv_number(row, call->cost_usd);
    chf_csv_number(row, call->latency_ms);
    chf_csv_text(row, call->returned_at);
    chf_csv_text(row, chf_statuses[call->status].key);
    chf_csv_text(row, call->reason);
    chf_csv_text(row, call->reply != NULL ? call->reply : call->response);
    chf_csv_text(row, chf_apis[call->api].key);
    chf_csv_number(row, call->unsure_usd);
    chf_csv_text(row, call->reasoning);
    chf_csv_number(row, call->temperature);
    chf_csv_number(row, (double)call->past_end);
    chf_rows_end(self->rows);
    return chf_rows_check(self->rows, error);
}

static void write_list(GString *row, const ChfQuality *quality, ChfServingPart part) {
    g_autofree char *list = chf_quality_list(quality, part, "; ");
    chf_csv_text(row, list);
}

static void write_quality(Export *self) {
    const ChfQuality *quality = &g_array_index(self->qualities, ChfQuality, self->cell);
    GString *row = chf_rows_begin(self->rows);
    chf_csv_number(row, (double)quality->planned);
    chf_csv_number(row, (double)quality->tally.finished);
    chf_csv_number(row, (double)quality->tally.invalid);
    for (int status = CHF_STATUS_OK + 1; status < CHF_STATUS_TRANSPORT_ERROR; status++) {
        chf_csv_number(row, (double)quality->invalid_by[status]);
    }
    gboolean has_model = FALSE;
    for (guint i = 0; i < self->condition->n_groups; i++) {
        has_model |= chf_group_calls_model(&self->condition->groups[i]);
    }
    chf_csv_number(row, has_model ? (double)quality->identical : NAN);
    gboolean has_turns = chf_why_untold(self->condition, CHF_UNTOLD_MOVES) == NULL;
    chf_csv_number(row, has_turns ? (double)quality->skipped : NAN);
    chf_csv_number(row, has_turns ? (double)quality->repeated : NAN);
    g_autofree char *names = chf_quality_list(quality, CHF_SERVING_RETURNED, "; ");
    chf_csv_text(row, names);
    chf_csv_number(row, *names != '\0' ? (double)chf_quality_has_renamed_model(quality) : NAN);
    write_list(row, quality, CHF_SERVING_API);
    write_list(row, quality, CHF_SERVING_CAVEAT);
    chf_csv_number(row, (double)chf_tally_replies(&quality->tally));
    chf_csv_number(row, (double)quality->reasks);
    chf_rows_add_call_counts(row, &quality->tally);
    chf_csv_number(row, (double)quality->tally.embeddings);
    chf_csv_number(row, (double)quality->tally.bad_embeddings);
    chf_csv_number(row, (double)quality->tally.past_end);
    chf_rows_end(self->rows);
}

static gboolean write_condition(Export *self, ChfTable table, GError **error) {
    static const struct {
        guint64 parts;
        ChfOutcomeFunc write;
    } from_runs[] = {
        [CHF_TABLE_RUNS] = {CHF_READ_COLUMNS, write_run},
        [CHF_TABLE_MOVES] = {CHF_READ_ALL, write_moves},
        [CHF_TABLE_SERIES] = {CHF_READ_SERIES, write_series},
        [CHF_TABLE_NAMES] = {CHF_READ_ALL, write_names},
    };
    if (table == CHF_TABLE_QUALITY) {
        write_quality(self);
        return TRUE;
    }
    if (table == CHF_TABLE_CALLS) {
        return chf_journal_read(self->project, self->condition, CHF_ALL_REPLICATIONS, write_call,
                                self, error);
    }
    g_autoptr(ChfReplayer) replayer =
        table == CHF_TABLE_MOVES || table == CHF_TABLE_NAMES
            ? chf_replayer_new(self->project, self->experiment, self->condition)
            : NULL;
    self->replayer = replayer;
    return chf_runs_read(self->project, self->condition, CHF_ALL_REPLICATIONS,
                         from_runs[table].parts, from_runs[table].write, self, error);
}

static void enter_condition(Export *self, guint cell) {
    const ChfDesign *design = self->experiment->design;
    self->cell = cell;
    self->condition = design->conditions->pdata[cell];
    chf_rows_enter(self->rows, self->experiment, cell);
}

static void write_header(Export *self, ChfTable table) {
    const struct {
        const char *shared;
        const ChfColumn *own;
    } headers[] = {
        [CHF_TABLE_RUNS] = {self->has_policies ? "replication,policy,end," : "replication,end,",
                            self->game->columns},
        [CHF_TABLE_MOVES] = {"replication,step,agent,action,message,thought,",
                             self->game->move_columns},
        [CHF_TABLE_SERIES] = {"replication,step,", self->game->series_columns},
        [CHF_TABLE_NAMES] = {CHF_LIVES_COLUMNS},
        [CHF_TABLE_CALLS] = {"replication,step,agent,purpose,sample,attempt,seed,requested_model,"
                             "returned_model,input_tokens,output_tokens,cost_usd,latency_ms,"
                             "returned_at,status,reason,reply,api_used,unsure_usd,reasoning_text,"
                             "temperature_sent,past_end,"},
        [CHF_TABLE_QUALITY] = {"runs_planned,runs_finished,runs_invalid,runs_invalid_truncated,"
                               "runs_invalid_refused,runs_invalid_unreadable,runs_invalid_illegal,"
                               "runs_identical,turns_skipped,turns_repeated,returned_models,"
                               "returned_model_changed,api_used,api_caveat,calls_answered,"
                               "calls_reasked,"},
    };
    GString *row =
        chf_rows_begin_header(self->rows, self->experiment->design, headers[table].shared);
    for (const ChfColumn *own = headers[table].own; own != NULL && own->key != NULL; own++) {
        chf_csv_text(row, own->key);
    }
    if (table == CHF_TABLE_QUALITY) {
        chf_rows_name_call_counts(row);
        chf_csv_text(row, "calls_embedding_ok");
        chf_csv_text(row, "calls_embedding_unusable");
        chf_csv_text(row, "calls_past_end");
    }
    chf_rows_end(self->rows);
}

static gboolean write_table(ChfProject *project, const ChfExperiment *experiment, ChfTable table,
                            ChfRows *rows, GError **error) {
    if (table == CHF_TABLE_SUMMARY) {
        return chf_summary_csv_write(project, experiment, rows, error);
    }
    const char *untold = chf_table_why_not(table, experiment->design);
    if (untold != NULL) {
        return chf_refuse(error, _("this experiment has no table “%s”: %s"), chf_tables[table].key,
                          _(untold));
    }
    if (table == CHF_TABLE_TRAINING) {
        return chf_training_table_write(project, experiment, rows, error);
    }
    if (table == CHF_TABLE_SCALING) {
        return chf_scaling_table_write(project, experiment, rows, error);
    }
    ChfDesign *design = experiment->design;
    if (chf_table_is_of_tournaments(table)) {
        return chf_league_table_write(project, design, table, rows, error);
    }
    g_autoptr(ChfAudit) audit = table == CHF_TABLE_QUALITY ? chf_audit_new(experiment) : NULL;
    g_autoptr(GArray) qualities = audit != NULL ? chf_audit_update(audit, project, error) : NULL;
    if (audit != NULL && qualities == NULL) {
        return FALSE;
    }
    Export self = {project, experiment, design->game,
                   rows,    qualities,  chf_design_has_policies(design)};
    write_header(&self, table);
    gboolean written = TRUE;
    for (guint cell = 0; written && cell < design->conditions->len; cell++) {
        enter_condition(&self, cell);
        written = write_condition(&self, table, error);
    }
    return written;
}

gboolean chf_table_write(ChfProject *project, const ChfExperiment *experiment,
                         ChfTableOptions options, GOutputStream *stream, GError **error) {
    const ChfPass *pass = options.pass;
    g_return_val_if_fail(pass != NULL ? chf_table_is_of_passes(options.table)
                                      : chf_table_exists(options.table, experiment->design),
                         FALSE);
    if (options.as_latex) {
        g_return_val_if_fail(chf_table_has_latex(options.table), FALSE);
        g_autofree char *source = chf_latex_table(project, experiment->design, options, error);
        return source != NULL &&
               g_output_stream_write_all(stream, source, strlen(source), NULL, NULL, error);
    }
    g_auto(ChfRows) rows = chf_rows_make(stream, options.byte_order_mark);
    gboolean written = TRUE;
    if (options.table == CHF_TABLE_CODEBOOK) {
        chf_codebook_write(experiment->design, pass, &rows.csv);
    } else if (options.table == CHF_TABLE_COMPARISONS) {
        written = chf_comparisons_table_write(project, experiment->design, pass, &rows, error);
    } else {
        written = pass != NULL && options.table != CHF_TABLE_CALLS
                      ? chf_pass_table_write(project, pass, options.table, &rows, error)
                      : write_table(project, pass != NULL ? pass->scoring : experiment,
                                    options.table, &rows, error);
    }
    if (written) {
        chf_csv_flush(&rows.csv);
    }
    return written && chf_rows_check(&rows, error);
}

typedef struct {
    ChfProject *project;
    const ChfExperiment *experiment;
    ChfTableOptions options;
} Saving;

static gboolean write_saved(GOutputStream *stream, gpointer data, GError **error) {
    const Saving *saving = data;
    return chf_table_write(saving->project, saving->experiment, saving->options, stream, error);
}

gboolean chf_table_save(ChfProject *project, const ChfExperiment *experiment,
                        ChfTableOptions options, const char *path, GError **error) {
    return chf_project_check_output(project, path, error) &&
           chf_whole_file_write(path, write_saved, &(Saving){project, experiment, options}, error);
}
