#include "analysis/chf-training-table.h"

#include "store/chf-trainings.h"

GStrv chf_training_table_measures(const ChfGame *game) {
    GPtrArray *names = g_ptr_array_new();
    for (int side = 0; side < CHF_N_SEATS; side++) {
        g_ptr_array_add(names, g_strconcat(game->roles[side].key, "_payoff", NULL));
    }
    for (const ChfGauge *gauge = game->learning->gauges; gauge->key != NULL; gauge++) {
        g_ptr_array_add(names, g_strdup(gauge->key));
    }
    for (int side = 0; side < CHF_N_SEATS; side++) {
        g_ptr_array_add(names, g_strconcat("gain_against_", game->roles[side].key, NULL));
        g_ptr_array_add(names, g_strconcat("gain_against_", game->roles[side].key, "_se", NULL));
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static void write_header(const ChfDesign *design, ChfRows *rows) {
    g_auto(GStrv) measures = chf_training_table_measures(design->game);
    g_autofree char *listed = g_strjoinv(",", measures);
    g_autofree char *names =
        g_strconcat("policy,point,games,stage,round,learning,", listed, ",", NULL);
    chf_rows_begin_header(rows, design, names);
    chf_rows_end(rows);
}

static void write_curve(const ChfGame *game, guint number, const GArray *curve, ChfRows *rows) {
    for (guint i = 0; i < curve->len; i++) {
        const ChfTrainingPoint *point = &g_array_index(curve, ChfTrainingPoint, i);
        GString *row = chf_rows_begin(rows);
        chf_csv_number(row, number + 1);
        chf_csv_number(row, i + 1);
        chf_csv_number(row, (double)point->games);
        chf_csv_text(row, chf_training_stages[point->stage].key);
        chf_csv_number(row, point->round > 0 ? (double)point->round : NAN);
        chf_csv_text(row, point->learner != CHF_NO_SIDE ? game->roles[point->learner].key : "both");
        for (int side = 0; side < CHF_N_SEATS; side++) {
            chf_csv_number(row, point->payoff[side]);
        }
        for (int gauge = 0; game->learning->gauges[gauge].key != NULL; gauge++) {
            chf_csv_number(row, point->gauges[gauge]);
        }
        for (int side = 0; side < CHF_N_SEATS; side++) {
            chf_csv_number(row, point->gain[side]);
            chf_csv_number(row, point->gain_error[side]);
        }
        chf_rows_end(rows);
    }
}

gboolean chf_training_table_write(ChfProject *project, const ChfExperiment *experiment,
                                  ChfRows *rows, GError **error) {
    const ChfDesign *design = experiment->design;
    write_header(design, rows);
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        g_autoptr(GPtrArray) curves =
            chf_trainings_read_curves(project, design->conditions->pdata[cell], error);
        if (curves == NULL || !chf_rows_check(rows, error)) {
            return FALSE;
        }
        chf_rows_enter(rows, experiment, cell);
        for (guint number = 0; number < curves->len; number++) {
            write_curve(design->game, number, curves->pdata[number], rows);
        }
    }
    return TRUE;
}
