#include "scoring/chf-coding.h"

#include "core/chf-error.h"
#include "llm/chf-prompts.h"
#include "scoring/chf-sheet-view.h"
#include "scoring/chf-verdicts.h"

#include <glib/gi18n.h>

GArray *chf_coding_sample(ChfProject *project, const ChfPass *pass, GError **error) {
    g_autoptr(GArray) runs = chf_codes_read(project, pass->id, error);
    for (guint i = 0; runs != NULL && i < runs->len; i++) {
        JsonObject *labels = g_array_index(runs, ChfCodedRun, i).labels;
        if (labels != NULL && !chf_verdicts_check(pass, labels, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&runs);
}

/* Each run holds a ticket for good, and the lowest are drawn, so a sample of 10 that is extended to
 * 20 is the sample of 20. */
typedef struct {
    guint64 ticket;
    guint32 cell, replication;
} Candidate;

static int compare_tickets(gconstpointer a, gconstpointer b) {
    guint64 first = ((const Candidate *)a)->ticket;
    guint64 second = ((const Candidate *)b)->ticket;
    return (first > second) - (first < second);
}

static GArray *list_candidates(ChfProject *project, const ChfDesign *design, GArray *sample,
                               GError **error) {
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < sample->len; i++) {
        const ChfCodedRun *run = &g_array_index(sample, ChfCodedRun, i);
        gint64 id = chf_run_id(run->condition, run->replication);
        g_hash_table_add(drawn, g_memdup2(&id, sizeof id));
    }
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint cell = 0; cell < design->conditions->len; cell++) {
        const ChfCondition *condition = design->conditions->pdata[cell];
        ChfStream stream =
            chf_stream_named(chf_stream_named(design->seed, "coding"), condition->identity);
        gint64 count = 0;
        if (!chf_runs_unbroken(project, condition, design->replications, &count, error)) {
            return NULL;
        }
        for (guint32 replication = 1; replication <= count; replication++) {
            if (!g_hash_table_contains(drawn, &(gint64){chf_run_id(condition->id, replication)})) {
                Candidate candidate = {chf_random_at(stream, replication), cell, replication};
                g_array_append_val(candidates, candidate);
            }
        }
    }
    g_array_sort(candidates, compare_tickets);
    return g_steal_pointer(&candidates);
}

gboolean chf_coding_extend(ChfProject *project, const ChfPass *pass, guint size, GError **error) {
    const ChfDesign *design = pass->subject->design;
    if (size > CHF_CODING_MAX_RUNS) {
        return chf_refuse(error, _("a sample has at most 10,000 runs"));
    }
    g_autoptr(GArray) sample = chf_codes_read(project, pass->id, error);
    if (sample == NULL || sample->len >= size) {
        return sample != NULL;
    }
    g_autoptr(GArray) candidates = list_candidates(project, design, sample, error);
    if (candidates == NULL) {
        return FALSE;
    }
    g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(ChfCodedRun));
    for (guint i = 0; i < candidates->len && sample->len + drawn->len < size; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        const ChfCondition *condition = design->conditions->pdata[candidate->cell];
        g_autoptr(ChfSheet) sheet =
            chf_verdicts_blank_sheet(project, pass, candidate->cell, candidate->replication, error);
        if (sheet == NULL) {
            return FALSE;
        }
        ChfCodedRun run = {sample->len + drawn->len + 1, .condition = condition->id,
                           .replication = candidate->replication};
        g_array_append_vals(drawn, &run, sheet->slots->len > 0);
    }
    return drawn->len == 0 ||
           chf_codes_add(project, pass->id, (gpointer)drawn->data, drawn->len, error);
}

gboolean chf_coding_find_cell(const ChfPass *pass, const ChfCodedRun *run, guint *cell,
                              GError **error) {
    GPtrArray *conditions = pass->subject->design->conditions;
    for (*cell = 0; *cell < conditions->len; ++*cell) {
        if (((ChfCondition *)conditions->pdata[*cell])->id == run->condition) {
            return TRUE;
        }
    }
    g_set_error(error, CHF_ERROR, CHF_ERROR_STORAGE,
                _("run %ld of the sample is not one of the experiment’s"), (long)run->number);
    return FALSE;
}

ChfSheet *chf_coding_load(ChfProject *project, const ChfPass *pass, const ChfCodedRun *run,
                          GError **error) {
    guint cell = 0;
    g_autoptr(ChfSheet) sheet =
        chf_coding_find_cell(pass, run, &cell, error)
            ? chf_verdicts_blank_sheet(project, pass, cell, run->replication, error)
            : NULL;
    if (sheet == NULL) {
        return NULL;
    }
    for (guint i = 0; i < sheet->slots->len; i++) {
        chf_sheet_slot(sheet, i)->label = CHF_UNSCORED;
    }
    gboolean read = run->labels == NULL || chf_sheet_read_labels(sheet, run->labels, error);
    return read ? g_steal_pointer(&sheet) : NULL;
}

void chf_coding_word(const ChfPass *pass, const ChfSheet *sheet, GString *instructions,
                     GString *transcript) {
    ChfQuestion *question = chf_sheet_question(sheet, 1, 0, 0, NULL);
    chf_prompts_word(pass->scoring->design->conditions->pdata[0], pass->scoring->prompts, question,
                     NULL, instructions, transcript);
    chf_question_free(question);
}

gboolean chf_coding_save(ChfProject *project, const ChfPass *pass, const gint64 *numbers,
                         JsonObject *const *labels, guint n_runs, GError **error) {
    return chf_codes_write(project, pass->id, numbers, labels, n_runs, error);
}
