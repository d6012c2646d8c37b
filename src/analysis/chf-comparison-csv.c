#include "analysis/chf-comparison-csv.h"

#include "analysis/chf-power.h"
#include "analysis/chf-summary-csv.h"

#define PAIR_COLUMNS "reference,reference_experiment,metric,"

static GString *begin_row(const ChfComparisons *self, const ChfComparison *comparison,
                          ChfRows *rows) {
    const ChfDesign *design = self->family->design;
    const ChfDesign *references = self->family->references;
    const ChfCondition *condition = design->conditions->pdata[comparison->pair.condition];
    const ChfCondition *reference = references->conditions->pdata[comparison->pair.reference];
    chf_rows_enter_levels(rows, design, comparison->pair.condition, design->factors->len,
                          condition->label);
    rows->last = chf_condition_played_by(condition)->key;
    g_autofree char *key = chf_comparison_key(self->family, comparison);
    GString *row = chf_rows_begin(rows);
    chf_csv_text(row, reference->label);
    chf_csv_text(row, references->name);
    chf_csv_text(row, key);
    return row;
}

static void write_comparison(const ChfComparisons *self, const ChfComparison *comparison,
                             ChfRows *rows) {
    const ChfContrast *contrast = &comparison->contrast;
    GString *row = begin_row(self, comparison, rows);
    chf_csv_number(row, contrast->effect.estimate);
    chf_csv_number(row, contrast->effect.low);
    chf_csv_number(row, contrast->effect.high);
    chf_csv_number(row, contrast->p);
    chf_csv_number(row, comparison->p_holm);
    chf_csv_text(row, chf_tests[contrast->test].key);
    chf_csv_text(row, contrast->effect.note);
    for (const ChfSide *side = contrast->sides; side < contrast->sides + CHF_N_SIDES; side++) {
        chf_csv_number(row, side->estimate.estimate);
        chf_csv_number(row, (double)side->estimate.n);
        chf_csv_number(row, (double)side->invalid);
        chf_csv_number(row, (double)side->censored);
    }
    chf_csv_number(row, (double)contrast->pairs);
    chf_csv_number(row, contrast->kind != CHF_EFFECT_PROPORTION || contrast->across.policies > 0
                            ? contrast->freedom
                            : NAN);
    chf_csv_text(row, chf_effect_kinds[contrast->kind].key);
    chf_csv_number(row, contrast->is_weighted);
    chf_csv_number(row, contrast->horizon);
    chf_csv_text(row, chf_family_kinds[self->family->choice.kind].key);
    chf_csv_number(row, comparison->n_tests);
    chf_csv_text(row, chf_condition_played_by(
                          self->family->references->conditions->pdata[comparison->pair.reference])
                          ->key);
    if (self->family->choice.pass == NULL) {
        chf_csv_number(row, contrast->bounds.low);
        chf_csv_number(row, contrast->bounds.high);
    }
    for (int side = 0; self->family->choice.pass != NULL && side < CHF_N_SIDES; side++) {
        chf_csv_number(row, (double)contrast->sides[side].unscored);
        chf_csv_number(row, (double)contrast->sides[side].too_long);
    }
    for (int side = 0; rows->has_policies && side < CHF_N_SIDES; side++) {
        chf_summary_csv_add_policies(row, contrast->sides[side].estimate);
    }
    chf_rows_end(rows);
}

static void write_comparisons(const ChfComparisons *comparisons, ChfRows *rows) {
    rows->has_policies = chf_comparisons_have_policies(comparisons);
    g_autofree char *names = g_strconcat(
        PAIR_COLUMNS "effect,low,high,p,p_holm,test,note,"
                     "estimate,n,invalid,censored,"
                     "reference_estimate,reference_n,reference_invalid,"
                     "reference_censored,pairs,df,effect_of,weighted,horizon,"
                     "family,family_tests,reference_played_by,",
        comparisons->family->choice.pass == NULL
            ? "bound_low,bound_high,"
            : "units_unscored,runs_too_long,reference_units_unscored,reference_runs_too_long,",
        rows->has_policies ? "policies,reference_policies," : NULL, NULL);
    chf_rows_begin_header(rows, comparisons->family->design, names);
    chf_rows_end(rows);
    for (guint i = 0; i < comparisons->rows->len; i++) {
        write_comparison(comparisons, &g_array_index(comparisons->rows, ChfComparison, i), rows);
    }
}

gboolean chf_comparisons_table_write(ChfProject *project, ChfDesign *design, const ChfPass *pass,
                                     ChfRows *rows, GError **error) {
    g_autoptr(ChfComparisons) comparisons =
        chf_comparisons_read_default(project, design, pass, NULL, error);
    if (comparisons != NULL) {
        write_comparisons(comparisons, rows);
    }
    return comparisons != NULL;
}

static void write_power(const ChfComparisons *pilot, ChfPowerRequest request, ChfRows *rows) {
    rows->has_policies = chf_comparisons_have_policies(pilot);
    g_autofree char *names = g_strconcat(
        PAIR_COLUMNS "difference,difference_is,replications,replications_low,"
                     "replications_high,cost_usd,family_tests,"
                     "family_replications,family_cost_usd,test,"
                     "pilot_replications,note,",
        rows->has_policies
            ? "training_seeds,training_seeds_low,training_seeds_high,family_training_seeds,"
            : NULL,
        NULL);
    chf_rows_begin_header(rows, pilot->family->design, names);
    chf_rows_end(rows);
    for (guint i = 0; i < pilot->rows->len; i++) {
        const ChfComparison *comparison = &g_array_index(pilot->rows, ChfComparison, i);
        ChfPower power = chf_power_plan(&comparison->contrast, request.difference, request.n_tests);
        GString *row = begin_row(pilot, comparison, rows);
        chf_csv_number(row, power.difference);
        chf_csv_text(row, power.is_observed ? "observed" : "named");
        chf_csv_number(row, power.replications);
        chf_csv_number(row, power.fewest);
        chf_csv_number(row, power.most);
        chf_csv_number(row, power.replications * request.usd_per_replication);
        chf_csv_number(row, request.n_tests);
        chf_csv_number(row, power.for_family);
        chf_csv_number(row, power.for_family * request.usd_per_replication);
        chf_csv_text(row, chf_tests[comparison->contrast.test].key);
        chf_csv_number(row, comparison->contrast.spread.replications);
        chf_csv_text(row, power.note);
        if (rows->has_policies) {
            chf_csv_number(row, power.policies.needed);
            chf_csv_number(row, power.policies.fewest);
            chf_csv_number(row, power.policies.most);
            chf_csv_number(row, power.policies.for_family);
        }
        chf_rows_end(rows);
    }
}

static char *take_text(ChfRows *rows) {
    chf_csv_flush(&rows->csv);
    GMemoryOutputStream *stream = G_MEMORY_OUTPUT_STREAM(rows->csv.stream);
    return g_strndup(g_memory_output_stream_get_data(stream),
                     g_memory_output_stream_get_data_size(stream));
}

char *chf_comparisons_csv_text(const ChfComparisons *comparisons, gboolean byte_order_mark) {
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    g_auto(ChfRows) rows = chf_rows_make(stream, byte_order_mark);
    write_comparisons(comparisons, &rows);
    return take_text(&rows);
}

char *chf_power_csv_text(const ChfComparisons *pilot, ChfPowerRequest request,
                         gboolean byte_order_mark) {
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    g_auto(ChfRows) rows = chf_rows_make(stream, byte_order_mark);
    write_power(pilot, request, &rows);
    return take_text(&rows);
}
