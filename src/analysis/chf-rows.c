#include "analysis/chf-rows.h"

#include "core/chf-level-text.h"

ChfRows chf_rows_make(GOutputStream *stream, gboolean byte_order_mark) {
    return (ChfRows){{g_string_new(byte_order_mark ? "\xef\xbb\xbf" : ""), stream},
                     g_string_new(NULL)};
}

void chf_rows_clear(ChfRows *self) {
    g_clear_error(&self->csv.error);
    g_string_free(self->csv.buffer, TRUE);
    g_string_free(self->lead, TRUE);
}

GString *chf_rows_begin_header(ChfRows *self, const ChfDesign *design, const char *names) {
    return chf_rows_begin_some_header(self, design, design->factors->len, names);
}

GString *chf_rows_begin_some_header(ChfRows *self, const ChfDesign *design, guint n_factors,
                                    const char *names) {
    GString *row = self->csv.buffer;
    chf_csv_text(row, "condition");
    g_auto(GStrv) own = g_strsplit(names, ",", -1);
    for (guint i = 0; i < n_factors; i++) {
        /* A factor may have the name of a column of a pass's, which designs do not keep free. */
        const char *factor = design->factors->pdata[i];
        gboolean taken = g_strv_contains((const char *const *)own, factor);
        g_autofree char *name = g_strconcat(taken ? "vary." : "", factor, NULL);
        chf_csv_text(row, name);
    }
    self->last = "played_by";
    return g_string_append(row, names);
}

void chf_rows_enter(ChfRows *self, const ChfExperiment *experiment, guint cell) {
    const ChfDesign *design =
        (experiment->subject != NULL ? experiment->subject : experiment)->design;
    const ChfCondition *condition = design->conditions->pdata[cell];
    self->last = chf_condition_played_by(condition)->key;
    chf_rows_enter_levels(self, design, cell, design->factors->len, condition->label);
}

void chf_rows_enter_levels(ChfRows *self, const ChfDesign *design, guint cell, guint n_factors,
                           const char *label) {
    const ChfCondition *condition = design->conditions->pdata[cell];
    chf_csv_text(g_string_truncate(self->lead, 0), label);
    for (guint i = 0; i < n_factors; i++) {
        JsonNode *level = json_object_get_member(condition->varied, design->factors->pdata[i]);
        g_autofree char *text =
            chf_level_cell(condition->settings, design->factors->pdata[i], level);
        if (JSON_NODE_HOLDS_NULL(level) || !isnan(chf_json_as_number(level))) {
            chf_csv_number(self->lead, chf_json_as_number(level));
        } else {
            chf_csv_text(self->lead, text);
        }
    }
}

GString *chf_rows_begin(ChfRows *self) {
    return g_string_append_len(self->csv.buffer, self->lead->str, (gssize)self->lead->len);
}

void chf_rows_end(ChfRows *self) {
    chf_csv_text(self->csv.buffer, self->last);
    chf_csv_end_row(&self->csv);
}

void chf_rows_name_call_counts(GString *row) {
    for (int status = 0; status < CHF_N_STATUSES; status++) {
        g_autofree char *name = g_strconcat("calls_", chf_statuses[status].key, NULL);
        chf_csv_text(row, g_strdelimit(name, "-", '_'));
    }
}

void chf_rows_add_call_counts(GString *row, const ChfTally *tally) {
    for (int status = 0; status < CHF_N_STATUSES; status++) {
        chf_csv_number(row, (double)tally->calls[status]);
    }
}

gboolean chf_rows_check(const ChfRows *self, GError **error) {
    if (self->csv.error != NULL) {
        g_propagate_error(error, g_error_copy(self->csv.error));
    }
    return self->csv.error == NULL;
}
