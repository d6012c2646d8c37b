/* A scoring pass in words: what was asked of whom, what it left out, and how far a person agreed.
 */
#include "analysis/chf-agreement.h"
#include "analysis/chf-prose.h"
#include "analysis/chf-scores.h"
#include "core/chf-number.h"
#include "paper/chf-methods-private.h"

#include <glib/gi18n.h>

static char *describe_item(const ChfItem *item) {
    const char *const units[] = {[CHF_UNIT_RUN] = _("each run"),
                                 [CHF_UNIT_MESSAGE] = _("each message"),
                                 [CHF_UNIT_STATEMENT] = _("each statement")};
    g_autofree char *labels = item->is_scale ? g_strdup_printf(_("%s to %s"), item->labels[0],
                                                               item->labels[item->n_labels - 1])
                                             : g_strjoinv(" / ", (char **)item->labels);
    return g_strdup_printf(_("%s (%s: %s)"), item->key, units[item->unit], labels);
}

static void say_rubric(GString *text, const ChfPass *pass) {
    g_autoptr(GPtrArray) items = chf_alternatives_new();
    for (guint i = 0; i < pass->rubric->n_items; i++) {
        if (chf_pass_scores_item(pass, i)) {
            g_ptr_array_add(items, describe_item(&pass->rubric->items[i]));
        }
    }
    g_autofree char *listed = chf_alternatives_join_all(items);
    g_autofree char *temperature = chf_number_text(pass->temperature);
    g_autofree char *scorer = pass->scorer == CHF_SCORER_JUDGE
                                  ? g_strdup_printf(_("a model at temperature %s"), temperature)
                                  : g_strdup(_("keyword rules"));
    chf_prose_say(text, _("In the scoring pass “%s”, %s labelled the transcripts for %s."),
                  pass->name, scorer, listed);
    if (pass->scorer == CHF_SCORER_JUDGE) {
        chf_prose_say(
            text, "%s",
            pass->rubric->shown & CHF_SHOW_THOUGHTS
                ? _("It saw the agents’ private thoughts, but was not told the condition.")
                : _("It was not told the condition, and saw no private thoughts."));
    }
}

static void say_coverage(GString *text, const ChfScores *scores, gint64 ready) {
    const ChfPass *pass = scores->pass;
    gint64 runs = 0;
    gint64 too_long = 0;
    gint64 units = 0;
    gint64 unscored = 0;
    for (guint i = 0; i < pass->subject->design->conditions->len; i++) {
        const ChfCellScores *cell = &scores->cells[i];
        runs += cell->runs - cell->invalid - cell->too_long;
        too_long += cell->too_long;
        for (guint item = 0; item < pass->rubric->n_items; item++) {
            units += cell->items[item].scored + cell->items[item].unscored;
            unscored += cell->items[item].unscored;
        }
    }
    chf_prose_say(text, _("It covered %'ld of the %'ld runs."), (long)runs, (long)ready);
    if (too_long > 0) {
        chf_prose_say(text, _("Runs that were too long to score were left out (%'ld in all)."),
                      (long)too_long);
    }
    if (unscored > 0) {
        chf_prose_say(text, _("Of %'ld labels asked for, %'ld could not be had and were left out."),
                      (long)units, (long)unscored);
    }
}

static void say_intervals(GString *text, const ChfScores *scores) {
    const ChfPass *pass = scores->pass;
    ChfIntervalSet kinds = {0};
    for (guint cell = 0; cell < pass->subject->design->conditions->len; cell++) {
        for (guint i = 0; i < pass->rubric->n_items; i++) {
            const ChfItem *item = &pass->rubric->items[i];
            for (guint label = 0; label < item->n_labels + item->is_scale; label++) {
                ChfEstimate estimate = label < item->n_labels
                                           ? chf_scores_share(scores, cell, i, label)
                                           : chf_scores_mean(scores, cell, i);
                chf_interval_set_add(&kinds, &estimate);
            }
        }
    }
    if (kinds.kinds != 0) {
        g_autofree char *intervals = chf_intervals_describe(kinds);
        chf_prose_say(text,
                      kinds.most > 0 ? _("Its estimates have %s, chosen by the same rule.")
                                     : _("Its estimates take the run as the unit, and have %s, "
                                         "chosen by the same rule."),
                      intervals);
    }
}

static char *describe_kappa(const ChfEstimate *kappa) {
    return isnan(kappa->estimate) ? g_strdup(_("undefined"))
           : isnan(kappa->low)
               ? g_strdup_printf("%.2f", kappa->estimate)
               : g_strdup_printf(_("%.2f [%.2f, %.2f]"), kappa->estimate, kappa->low, kappa->high);
}

static void say_agreement(GString *text, const ChfPass *pass, const ChfAgreement *agreements) {
    g_autoptr(GPtrArray) items = chf_alternatives_new();
    for (guint i = 0; i < pass->rubric->n_items; i++) {
        const ChfAgreement *agreement = &agreements[i];
        if (agreement->units == 0) {
            continue;
        }
        g_autofree char *plain = describe_kappa(&agreement->kappa);
        g_autofree char *weighted =
            pass->rubric->items[i].is_scale ? describe_kappa(&agreement->weighted_kappa) : NULL;
        g_autofree char *more =
            weighted != NULL ? g_strdup_printf(_("; with quadratic weights, %s"), weighted) : NULL;
        g_ptr_array_add(items, g_strdup_printf(_("%s for %s (%'ld labels in %'ld runs%s)"), plain,
                                               pass->rubric->items[i].key, (long)agreement->units,
                                               (long)agreement->kappa.n, more != NULL ? more : ""));
    }
    g_autofree char *listed = chf_prose_join(items, _("; "), G_MAXUINT);
    if (items->len > 0) {
        chf_prose_say(text,
                      _("A person coded a random sample of the runs, and was shown neither these "
                        "labels nor the conditions. Cohen’s kappa between the two, with 95%% "
                        "intervals across runs, was %s."),
                      listed);
    } else {
        chf_prose_say(text, "%s", _("The labels were not checked against a person’s codes."));
    }
}

gboolean chf_methods_say_pass(GString *text, ChfProject *project, ChfPass *pass, GError **error) {
    ChfPassProgress progress = {0};
    g_auto(ChfHistory) history = {0};
    g_autoptr(ChfScores) scores = chf_scores_new(pass);
    g_autofree ChfAgreement *agreements =
        chf_pass_read_progress(project, pass, &progress, error) &&
                chf_history_read(project, pass->scoring, &history, error) &&
                chf_scores_update(scores, project, error)
            ? chf_agreement_read(project, pass, error)
            : NULL;
    if (agreements == NULL || progress.tally.finished == 0) {
        return agreements != NULL;
    }
    say_rubric(text, pass);
    say_coverage(text, scores, progress.ready);
    say_intervals(text, scores);
    if (!chf_methods_say_models(text, project, pass->scoring, &history, error)) {
        return FALSE;
    }
    say_agreement(text, pass, agreements);
    return TRUE;
}
