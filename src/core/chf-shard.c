#include "core/chf-shard.h"

#include "core/chf-error.h"
#include "core/chf-learner.h"
#include "core/chf-person.h"

#include <glib/gi18n.h>

/* Runs are dealt one at a time at first, and then in stretches that double after so many rounds. So
 * a large scripted shard is played in batches, and is uneven by one part in this at most. */
#define ROUNDS_OF_A_SIZE 256

gboolean chf_shard_parse(const char *text, ChfShard *shard, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    return (g_strv_length(parts) == 2 &&
            g_ascii_string_to_signed(g_strstrip(parts[1]), 10, 1, CHF_MAX_SHARDS, &shard->count,
                                     NULL) &&
            g_ascii_string_to_signed(g_strstrip(parts[0]), 10, 1, shard->count, &shard->number,
                                     NULL)) ||
           chf_refuse(error, _("--shard must be I/N, with I from 1 to N and N at most 10,000"));
}

gboolean chf_shard_check_design(const ChfDesign *design, GError **error) {
    return chf_people_count(design->conditions) == 0 ||
           chf_refuse(error, _("a person plays in “%s”, so it cannot be run in shards"),
                      design->name);
}

/* The conditions begin at shards that are evenly spread, in case each has only a few runs. */
static gint64 first_place(guint n_cells, gint64 count, guint cell) {
    gint64 n_odd = n_cells % count;
    gint64 first_odd = n_cells - n_odd;
    return cell < first_odd ? cell : (cell - first_odd) * count / n_odd;
}

gint64 chf_shard_trainer(const ChfDesign *design, gint64 count, guint cell, guint policy) {
    const ChfCondition *condition = design->conditions->pdata[cell];
    return ((gint64)cell * condition->n_policies + policy) % count + 1;
}

gint64 chf_shard_owner(const ChfDesign *design, gint64 count, guint cell, gint64 replication,
                       gint64 *last) {
    const ChfCondition *condition = design->conditions->pdata[cell];
    if (condition->n_policies > 0 && chf_condition_trains(condition)) {
        *last = replication;
        return chf_shard_trainer(design, count, cell,
                                 chf_condition_policy_of(condition, replication));
    }
    guint doublings =
        g_bit_storage((gulong)((replication - 1) / (ROUNDS_OF_A_SIZE * count)) | 1) - 1;
    gint64 stretch = (replication - 1) >> doublings;
    *last = (stretch + 1) << doublings;
    return (stretch + first_place(design->conditions->len, count, cell)) % count + 1;
}

gint64 chf_shard_count_runs(ChfShard self, const ChfDesign *design, guint cell) {
    gint64 planned = chf_design_runs_of(design, cell);
    gint64 runs = self.count == 0 ? planned : 0;
    for (gint64 first = 1, last = 0; self.count > 0 && first <= planned; first = last + 1) {
        if (chf_shard_owner(design, self.count, cell, first, &last) == self.number) {
            runs += MIN(last, planned) - first + 1;
        }
    }
    return runs;
}

double chf_shard_budget_usd(ChfShard self, const ChfDesign *design) {
    return design->budget_usd / (double)MAX(self.count, 1);
}

ChfModel chf_shard_model(ChfShard self, const ChfModel *model) {
    ChfModel share = *model;
    if (self.count > 0) {
        share.max_in_flight =
            MAX((model->max_in_flight + self.count - self.number) / self.count, 1);
        share.requests_per_minute /= (double)self.count;
    }
    return share;
}
