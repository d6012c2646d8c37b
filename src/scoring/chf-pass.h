/* A scoring pass: a rubric, and a judge or the keyword scorer, over one experiment's runs. It never
 * changes, so threads share it.
 *
 * Its `scoring` is an experiment in no list, with a condition for each of the subject's, in the
 * same order. Give that to chf_keys_find(), chf_runner_start(), chf_tallies_read(),
 * chf_spend_describe(), the journal's readers and chf_verify(), and keep the pass until they are
 * done. */
#pragma once

#include "scoring/chf-rubric.h"
#include "store/chf-tally.h"

typedef enum { CHF_SCORER_JUDGE, CHF_SCORER_KEYWORDS } ChfScorer;

typedef struct {
    gint64 id;        /* 0 unless it is stored */
    JsonObject *json; /* with every default resolved, and the rubric whole */
    const char *name;
    int scorer; /* ChfScorer */
    ChfRubric *rubric;
    ChfExperiment *subject, *scoring;

    const char *model;
    double temperature, budget_usd;
    gint64 reasks, verdicts_per_call, seed;
} ChfPass;

/* A pass's JSON has these, a "rubric" (an object, or a built-in one's name) and "models", as in a
 * design. All but the first two concern only a judge. */
extern const ChfParam chf_pass_params[];

/* Checks a pass, and stores nothing. An error names the key. */
ChfPass *chf_pass_new(ChfExperiment *subject, JsonObject *given, GError **error);
ChfPass *chf_pass_ref(ChfPass *self);
void chf_pass_unref(ChfPass *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfPass, chf_pass_unref)

/* The keyword scorer leaves out an item that has no keyword rules. */
static inline gboolean chf_pass_scores_item(const ChfPass *self, guint item) {
    return self->scorer == CHF_SCORER_JUDGE || self->rubric->items[item].rules != NULL;
}

/* ChfPass, oldest first. Load them again when the subject has been extended. */
GPtrArray *chf_passes_load(ChfProject *project, ChfExperiment *subject, GError **error);
/* The one of that name, borrowed; or NULL. */
ChfPass *chf_passes_find(GPtrArray *passes, const char *name);

/* Stores `wanted` in place of the pass `id`, or with 0 as a new one, and claims it. Only what this
 * returns may be run, through the same connection; to resume a pass, save it in its own place.
 * A change that its results or codes rule out is CHF_ERROR_FROZEN. */
ChfPass *chf_pass_save(ChfProject *project, const ChfPass *wanted, gint64 id, GError **error);

/* Passes if they differ only in what is CHF_PARAM_UNFROZEN; else CHF_ERROR_FROZEN. */
gboolean chf_pass_check_change(const ChfPass *before, const ChfPass *after, GError **error);

/* With its calls and verdicts, and its codes unless another pass shares them. */
gboolean chf_pass_delete(ChfProject *project, gint64 id, GError **error);

typedef struct {
    ChfTally tally;  /* of all conditions; `finished` has the invalid runs that were passed over */
    gint64 ready;    /* the runs that can be scored by now: each condition's unbroken prefix */
    gboolean frozen; /* it has results */
} ChfPassProgress;

gboolean chf_pass_read_progress(ChfProject *project, const ChfPass *self, ChfPassProgress *progress,
                                GError **error);
