#include "analysis/chf-agreement.h"

#include "analysis/chf-kappa.h"
#include "scoring/chf-coding.h"
#include "scoring/chf-verdicts.h"

G_STATIC_ASSERT(CHF_ITEM_MAX_LABELS <= CHF_KAPPA_MAX_LABELS);

static gboolean keep_labels(const ChfOutcome *scoring, JsonObject *labels, gpointer kept,
                            GError **error) {
    *(JsonObject **)kept = json_object_ref(labels);
    return TRUE;
}

/* `ratings` has a GArray of ChfRating for each item. */
static gboolean compare_run(ChfProject *project, const ChfPass *pass, const ChfCodedRun *run,
                            ChfAgreement *items, GPtrArray *ratings, GError **error) {
    guint cell = 0;
    g_autoptr(JsonObject) verdicts = NULL;
    if (!chf_coding_find_cell(pass, run, &cell, error) ||
        !chf_verdicts_read(project, pass, cell, (ChfRange){run->replication, run->replication},
                           keep_labels, &verdicts, error)) {
        return FALSE;
    }
    CHF_JSON_FOREACH(run->labels, key, node) {
        guint item = 0;
        int code = CHF_UNSCORED;
        int verdict = CHF_NOT_ASKED;
        if (chf_json_at(verdicts, key) != NULL) {
            chf_label_read(pass->rubric, key, chf_json_at(verdicts, key), &item, &verdict);
        }
        chf_label_read(pass->rubric, key, node, &item, &code);
        if (code < 0) {
            continue;
        }
        items[item].unscored += verdict == CHF_UNSCORED;
        items[item].not_scored_yet += verdict == CHF_NOT_ASKED;
        if (verdict >= 0) {
            items[item].table[code][verdict]++;
            items[item].units++;
            items[item].agreed += code == verdict;
            ChfRating rating = {(guint)run->number, (guint8)code, (guint8)verdict};
            g_array_append_val(ratings->pdata[item], rating);
        }
    }
    return TRUE;
}

ChfAgreement *chf_agreement_read(ChfProject *project, const ChfPass *pass, GError **error) {
    const ChfRubric *rubric = pass->rubric;
    g_autoptr(GArray) sample = chf_coding_sample(project, pass, error);
    if (sample == NULL) {
        return NULL;
    }
    g_autofree ChfAgreement *items = g_new0(ChfAgreement, rubric->n_items);
    g_autoptr(GPtrArray) ratings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < rubric->n_items; i++) {
        g_ptr_array_add(ratings, g_array_new(FALSE, FALSE, sizeof(ChfRating)));
    }
    for (guint i = 0; i < sample->len; i++) {
        const ChfCodedRun *run = &g_array_index(sample, ChfCodedRun, i);
        if (run->labels != NULL && !compare_run(project, pass, run, items, ratings, error)) {
            return NULL;
        }
    }
    for (guint i = 0; i < rubric->n_items; i++) {
        const GArray *pairs = ratings->pdata[i];
        const ChfRating *first = (gpointer)pairs->data;
        items[i].kappa = chf_estimate_kappa(first, pairs->len, CHF_KAPPA_PLAIN);
        items[i].weighted_kappa = rubric->items[i].is_scale
                                      ? chf_estimate_kappa(first, pairs->len, CHF_KAPPA_QUADRATIC)
                                      : (ChfEstimate){0, NAN, NAN, NAN};
    }
    return g_steal_pointer(&items);
}
