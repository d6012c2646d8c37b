#include "paper/chf-methods.h"

#include "analysis/chf-prose.h"
#include "analysis/chf-quality-text.h"
#include "analysis/chf-twin-note.h"
#include "core/chf-number.h"
#include "core/chf-tournament.h"
#include "paper/chf-methods-private.h"
#include "scoring/chf-pass.h"
#include "store/chf-runs.h"

#include <glib/gi18n.h>

#define MOST_CONDITIONS_NAMED 6

static void end_paragraph(GString *all, GString *paragraph) {
    if (paragraph->len > 0) {
        g_string_append_printf(all, "%s%s\n", all->len > 0 ? "\n" : "", paragraph->str);
        g_string_truncate(paragraph, 0);
    }
}

static void say_design(GString *text, const ChfExperiment *experiment, const ChfHistory *history) {
    const ChfDesign *design = experiment->design;
    if (design->imported) {
        chf_prose_say(text,
                      _("The results of “%s” were imported into Chaffer as runs of its game “%s”."),
                      design->name, _(design->game->label));
        chf_methods_say_factors(text, design);
        return;
    }
    g_autoptr(GPtrArray) versions = chf_alternatives_new();
    for (guint i = 0; i < history->plans->len; i++) {
        const char *version = g_array_index(history->plans, ChfPlanned, i).version;
        chf_alternatives_add(versions, g_strdup(version != NULL ? version : _("before 0.5.0")));
    }
    g_autofree char *listed = chf_prose_join(versions, _(", "), G_MAXUINT);
    chf_prose_say(text,
                  _("The experiment “%s” was run with Chaffer (version %s) on its game “%s” (rules "
                    "version %ld), with the seed %ld."),
                  design->name, listed, _(design->game->label), (long)experiment->rules_version,
                  (long)design->seed);
    if (chf_is_tournament(design->json)) {
        chf_prose_say(text, "%s", _("It was a tournament, with a condition for each pairing."));
    }
    chf_methods_say_factors(text, design);
    chf_methods_say_rules(text, design);
    chf_methods_say_agents(text, design);
    chf_prose_say(
        text, "%s",
        _("Settings not named here had their defaults, which the design file lists, or no "
          "effect."));
}

static GPtrArray *conditions_between(const ChfDesign *design, gint64 after, gint64 last) {
    GPtrArray *labels = chf_alternatives_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        if (condition->id > after && condition->id <= last) {
            g_ptr_array_add(labels, g_strdup(condition->label));
        }
    }
    return labels;
}

static void say_extension(GString *text, const ChfDesign *design, const ChfPlanned *before,
                          const ChfPlanned *plan) {
    g_autoptr(GPtrArray) added =
        conditions_between(design, before->last_condition, plan->last_condition);
    g_autofree char *labels = chf_prose_join(added, _("; "), MOST_CONDITIONS_NAMED);
    g_autofree char *more_runs =
        g_strdup_printf(_("to %'ld runs per condition"), (long)plan->replications);
    g_autofree char *more_conditions = g_strdup_printf(
        ngettext("by %u condition (%s)", "by %u conditions (%s)", added->len), added->len, labels);
    g_autofree char *both = g_strdup_printf(_("%s and %s"), more_runs, more_conditions);
    chf_prose_say(text,
                  ngettext("On %s, with %'ld run finished, the experiment was extended %s.",
                           "On %s, with %'ld runs finished, the experiment was extended %s.",
                           (gulong)plan->finished),
                  plan->day, (long)plan->finished,
                  added->len == 0                              ? more_runs
                  : plan->replications == before->replications ? more_conditions
                                                               : both);
}

static void say_plans(GString *text, const ChfDesign *design, const ChfHistory *history) {
    if (history->plans->len == 0) {
        return;
    }
    const ChfPlanned *plans = &g_array_index(history->plans, ChfPlanned, 0);
    g_autoptr(GPtrArray) first = conditions_between(design, 0, plans->last_condition);
    g_autofree char *runs = g_strdup_printf(
        ngettext("%'ld run", "%'ld runs", (gulong)plans->replications), (long)plans->replications);
    g_autofree char *size =
        g_strdup_printf(ngettext("%s in %u condition", "%s in each of %u conditions", first->len),
                        runs, first->len);
    if (plans->day == NULL) {
        chf_prose_say(text,
                      _("The earliest plan on record is for %s; whether that was itself an "
                        "extension is not recorded."),
                      size);
    } else {
        chf_prose_say(text,
                      history->plans->len > 1
                          ? _("It was started on %s, with a plan of %s.")
                          : _("It was started on %s, with a plan of %s, and was never extended."),
                      plans->day, size);
    }
    for (guint i = 1; i < history->plans->len; i++) {
        say_extension(text, design, &plans[i - 1], &plans[i]);
    }
    if (history->pilot_runs > 0) {
        chf_prose_say(text,
                      ngettext("%'ld pilot run was played apart, and is in no result.",
                               "%'ld pilot runs were played apart, and are in no result.",
                               (gulong)history->pilot_runs),
                      (long)history->pilot_runs);
    }
}

static void say_bad_replies(GString *text, const ChfDesign *design, const ChfQuality *total) {
    static const char *const outcomes[] = {
        [CHF_ON_FAILURE_INVALID] = N_("the run was invalid"),
        [CHF_ON_FAILURE_SKIP] = N_("the turn was skipped"),
        [CHF_ON_FAILURE_REPEAT] = N_("the agent’s last move was repeated"),
    };
    g_autoptr(GPtrArray) reasks = chf_alternatives_new();
    g_autoptr(GPtrArray) policies = chf_alternatives_new();
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        if (condition->has_models) {
            chf_alternatives_add(reasks, g_strdup_printf("%ld", (long)condition->reasks));
            chf_alternatives_add(policies, g_strdup(_(outcomes[condition->on_failure])));
        }
    }
    g_autofree char *times = chf_alternatives_join(reasks);
    g_autofree char *policy = chf_alternatives_join(policies);
    g_autofree char *kinds = chf_bad_replies_describe(total->tally.calls, _(", "));
    long replies = (long)chf_tally_replies(&total->tally);
    chf_prose_say(
        text,
        _("A reply that could not be played was asked for again with the reason (re-asks: "
          "at most %s), after which %s."),
        times, policy);
    if (chf_quality_bad_replies(total) > 0) {
        chf_prose_say(text, _("Of %'ld replies, %'ld could not be played (%s)."), replies,
                      (long)chf_quality_bad_replies(total), kinds);
    } else {
        chf_prose_say(text, _("Of %'ld replies, all could be played."), replies);
    }
    if (total->tally.past_end > 0) {
        chf_prose_say(text,
                      _("Calls made ahead, for steps that their runs never reached, were not "
                        "used (%'ld in all)."),
                      (long)total->tally.past_end);
    }
    if (total->skipped + total->repeated > 0) {
        chf_prose_say(text, _("Turns skipped: %'ld; moves repeated: %'ld."), (long)total->skipped,
                      (long)total->repeated);
    }
}

static void say_exclusions(GString *text, const ChfResults *results, const ChfQuality *total) {
    gint64 counted = 0;
    gint64 invalid = 0;
    gint64 fewest = G_MAXINT64;
    gint64 most = 0;
    for (guint i = 0; i < results->design->conditions->len; i++) {
        const ChfCell *cell = &results->cells[i];
        counted += cell->runs;
        invalid += cell->invalid;
        fewest = MIN(fewest, cell->invalid);
        most = MAX(most, cell->invalid);
    }
    if (total->tally.finished < total->planned) {
        chf_prose_say(text,
                      _("The experiment is unfinished: %'ld of its %'ld runs have ended, and the "
                        "estimates take the %'ld that form each condition’s unbroken series from "
                        "its first."),
                      (long)total->tally.finished, (long)total->planned, (long)counted);
    }
    if (invalid == 0) {
        chf_prose_say(text,
                      ngettext("%'ld run was analysed, and none was excluded.",
                               "All %'ld runs were analysed, and none was excluded.",
                               (gulong)counted),
                      (long)counted);
    } else {
        chf_prose_say(text,
                      _("Of %'ld runs, %'ld ended invalid and were excluded from the estimates "
                        "(from %'ld to %'ld in a condition), which leaves %'ld."),
                      (long)counted, (long)invalid, (long)fewest, (long)most,
                      (long)(counted - invalid));
    }
}

static gboolean count_end(const ChfOutcome *outcome, gpointer counts, GError **error) {
    ((gint64 *)counts)[outcome->end]++;
    return TRUE;
}

static gboolean say_endings(GString *text, ChfProject *project, const ChfResults *results,
                            GError **error) {
    const ChfDesign *design = results->design;
    const ChfChoice *ends = design->game->ends;
    int n_ends = 0;
    while (ends[n_ends].key != NULL) {
        n_ends++;
    }
    g_autofree gint64 *counts = g_new0(gint64, n_ends + 1);
    for (guint i = 0; i < design->conditions->len; i++) {
        if (!chf_runs_read(project, design->conditions->pdata[i],
                           (ChfRange){1, results->cells[i].runs}, 0, count_end, counts, error)) {
            return FALSE;
        }
    }
    g_autoptr(GPtrArray) parts = chf_alternatives_new();
    for (int end = CHF_END_INVALID + 1; end < n_ends; end++) {
        g_autofree char *label = g_utf8_strdown(_(ends[end].label), -1);
        if (counts[end] > 0) {
            g_ptr_array_add(parts, g_strdup_printf(_("%s (%'ld)"), label, (long)counts[end]));
        }
    }
    if (parts->len > 0) {
        g_autofree char *listed = chf_alternatives_join(parts);
        chf_prose_say(text, _("Their endings were %s."), listed);
    }
    return TRUE;
}

static gboolean say_pass(GString *text, ChfProject *project, const ChfPass *pass, GError **error) {
    ChfPassProgress progress = {0};
    g_auto(ChfHistory) history = {0};
    if (!chf_pass_read_progress(project, pass, &progress, error) ||
        !chf_history_read(project, pass->scoring, &history, error)) {
        return FALSE;
    }
    if (progress.tally.finished == 0) {
        return TRUE;
    }
    g_autofree char *temperature = chf_number_text(pass->temperature);
    g_autofree char *scorer = pass->scorer == CHF_SCORER_JUDGE
                                  ? g_strdup_printf(_("a model at temperature %s"), temperature)
                                  : g_strdup(_("keywords"));
    chf_prose_say(text,
                  _("In the scoring pass “%s”, transcripts were labelled by %s under the rubric "
                    "“%s”; it has gone through %'ld of the %'ld runs."),
                  pass->name, scorer, pass->rubric->name, (long)progress.tally.finished,
                  (long)progress.ready);
    return chf_methods_say_models(text, project, pass->scoring, &history, error);
}

char *chf_methods_write(ChfProject *project, ChfExperiment *experiment, GError **error) {
    ChfDesign *design = experiment->design;
    g_auto(ChfHistory) history = {0};
    g_autoptr(ChfResults) results = chf_results_new(design, CHF_WANT_SUMMARY);
    g_autoptr(ChfAudit) audit = chf_audit_new(experiment);
    g_autoptr(GArray) qualities = chf_history_read(project, experiment, &history, error) &&
                                          chf_results_update(results, project, error)
                                      ? chf_audit_update(audit, project, error)
                                      : NULL;
    g_autoptr(GPtrArray) passes = qualities ? chf_passes_load(project, experiment, error) : NULL;
    if (passes == NULL) {
        return NULL;
    }
    const ChfQuality *total = &g_array_index(qualities, ChfQuality, design->conditions->len);
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *twins = chf_twins_note(results);
    say_design(text, experiment, &history);
    if (twins != NULL) {
        chf_prose_say(text, "%s", twins);
    }
    end_paragraph(all, text);

    if (!chf_methods_say_models(text, project, experiment, &history, error)) {
        return NULL;
    }
    if (chf_tally_replies(&total->tally) > 0) {
        say_bad_replies(text, design, total);
    }
    end_paragraph(all, text);

    say_plans(text, design, &history);
    say_exclusions(text, results, total);
    if (!say_endings(text, project, results, error)) {
        return NULL;
    }
    end_paragraph(all, text);

    for (guint i = 0; i < passes->len; i++) {
        if (!say_pass(text, project, passes->pdata[i], error)) {
            return NULL;
        }
        end_paragraph(all, text);
    }
    return g_string_free(g_steal_pointer(&all), FALSE);
}
