#include "analysis/chf-estimators-text.h"

#include "analysis/chf-policy-text.h"
#include "analysis/chf-prose.h"
#include "analysis/chf-skew.h"

#include <glib/gi18n.h>

typedef struct {
    guint estimators, intervals; /* a bit for each */
    ChfPolicyUse policies;
    gboolean weighted, bounded, bounded_ratio;
    double least_horizon, most_horizon;
} Usage;

static Usage find_usage(const ChfResults *results) {
    Usage usage = {
        .policies = chf_policy_use_in(results->design), .least_horizon = NAN, .most_horizon = NAN};
    for (guint cell = 0; cell < results->design->conditions->len; cell++) {
        for (guint i = 0; i < results->measures->len; i++) {
            const ChfMeasure *measure = &g_array_index(results->measures, ChfMeasure, i);
            ChfEstimator estimator = results->design->game->metrics[measure->metric].estimator;
            ChfReading reading = chf_results_read(results, cell, measure);
            if (isnan(reading.estimate.estimate)) {
                continue;
            }
            gboolean bounded = reading.bounds.low < reading.bounds.high;
            usage.estimators |= 1U << estimator;
            usage.intervals |= 1U << reading.estimate.interval;
            usage.weighted |= results->cells[cell].sample.strata != NULL;
            usage.bounded |= bounded;
            usage.bounded_ratio |= bounded && estimator == CHF_ESTIMATOR_RATIO_OF_SUMS;
            usage.least_horizon = fmin(usage.least_horizon, reading.horizon);
            usage.most_horizon = fmax(usage.most_horizon, reading.horizon);
        }
    }
    return usage;
}

static void say_estimators(GString *text, const Usage *usage) {
    chf_prose_say(
        text, "%s",
        usage->policies.most > 0
            ? _("The unit of analysis was the policy where learners played, and else the run.")
            : _("The run was the unit of analysis."));
    chf_policy_use_say(usage->policies, text);
    if (usage->estimators >> CHF_ESTIMATOR_RATIO_OF_SUMS & 1) {
        chf_prose_say(text, "%s",
                      _("Ratios are of sums over runs, with standard errors by the delta method."));
    }
    if (usage->estimators >> CHF_ESTIMATOR_SLOPE & 1) {
        chf_prose_say(text, "%s",
                      _("Slopes are by least squares, with HC3 standard errors and Bell and "
                        "McCaffrey’s degrees of freedom."));
    }
    if (usage->estimators >> CHF_ESTIMATOR_MEDIAN_TIME & 1) {
        chf_prose_say(text, "%s",
                      _("Median times are Kaplan-Meier estimates, in which runs that were cut off "
                        "are censored."));
    }
    if (usage->least_horizon == usage->most_horizon) {
        chf_prose_say(text, _("Restricted mean times count up to step %'.0f."),
                      usage->least_horizon);
    } else if (usage->least_horizon < usage->most_horizon) {
        chf_prose_say(text,
                      _("Restricted mean times count up to each condition’s own horizon, from step "
                        "%'.0f to step %'.0f."),
                      usage->least_horizon, usage->most_horizon);
    }
    if (usage->weighted) {
        chf_prose_say(text, "%s",
                      _("Stratified runs were weighted to the strata’s true shares, with variances "
                        "and any resampling within strata, and Satterthwaite’s degrees of "
                        "freedom."));
    }
}

static char *describe_jackknife(ChfPolicyUse use) {
    g_autofree char *policies = chf_policies_describe(use.fewest, use.most);
    return g_strdup_printf(
        _("for learners, an interval across %s (Student’s t, with one degree of freedom fewer than "
          "the policies that had a value, on the standard error of the jackknife that leaves out "
          "one policy at a time), widened to cover the interval that the games alone would give"),
        policies);
}

static void say_intervals(GString *text, const Usage *usage) {
    g_autofree char *jackknife = describe_jackknife(usage->policies);
    g_autofree char *bootstrap = g_strdup_printf(
        _("the bootstrap-t for means and ratios whose estimate had a skewness beyond ±%g (%d "
          "resamples, drawn from the experiment’s seed; except for shares, never narrower than "
          "Student’s t)"),
        CHF_SKEW_TOLERATED, CHF_SKEW_RESAMPLES);
    g_autofree char *score = g_strdup_printf(
        _("a score interval corrected by the third cumulant, never narrower than Student’s t, "
          "where "
          "the skewness was beyond ±%g and no bootstrap applied (slopes, more than %d runs, or "
          "unstable resamples)"),
        CHF_SKEW_TOLERATED, CHF_SKEW_MOST_RESAMPLED);
    const char *uses[CHF_N_INTERVALS] = {
        [CHF_INTERVAL_T] = _("Student’s t for means and ratios"),
        [CHF_INTERVAL_BOOTSTRAP_T] = bootstrap,
        [CHF_INTERVAL_SKEW_SCORE] = score,
        [CHF_INTERVAL_WILSON] = _("Wilson’s score interval for proportions"),
        [CHF_INTERVAL_WEIGHTED_SCORE] =
            _("the score interval of a weighted sum of proportions, for those across strata"),
        [CHF_INTERVAL_EFFECTIVE_WILSON] =
            _("Wilson’s interval on Kish’s effective number of runs for shares with few or no "
              "events"),
        [CHF_INTERVAL_RUNS_AND_DECISIONS] =
            _("for rates of decisions, the interval across runs (t or, where they were skewed, "
              "bootstrap-t or score) widened to cover Wilson’s across decisions"),
        [CHF_INTERVAL_ROBUST_T] = _("Student’s t for slopes"),
        [CHF_INTERVAL_BROOKMEYER_CROWLEY] =
            _("Brookmeyer and Crowley’s, on the log-log scale, for median times"),
        [CHF_INTERVAL_ACROSS_POLICIES] = jackknife,
    };
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (ChfInterval kind = CHF_INTERVAL_T; kind < CHF_N_INTERVALS; kind++) {
        if (usage->intervals >> kind & 1) {
            g_ptr_array_add(used, (gpointer)uses[kind]);
        }
    }
    if (used->len > 0) {
        g_autofree char *listed = chf_prose_join(used, _("; "), G_MAXUINT);
        chf_prose_say(text,
                      _("The 95%% intervals were chosen by a fixed rule, and the summary table "
                        "names each one’s kind: %s."),
                      listed);
    }
}

char *chf_estimators_describe(const ChfResults *results) {
    Usage usage = find_usage(results);
    GString *text = g_string_new(NULL);
    if (usage.estimators != 0) {
        say_estimators(text, &usage);
        say_intervals(text, &usage);
    }
    if (usage.bounded) {
        chf_prose_say(text, "%s",
                      _("Each rate is also given as it would be had all invalid runs counted "
                        "against it, and for it."));
    }
    if (usage.bounded_ratio) {
        chf_prose_say(text, "%s",
                      _("In a ratio, each of them is then taken to be as large as the largest "
                        "valid run."));
    }
    return g_string_free(text, FALSE);
}
