#include "analysis/chf-comparison-text.h"

#include "analysis/chf-prose.h"
#include "core/chf-learner.h"
#include "core/chf-level-text.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

char *chf_p_text(double p) {
    return p < 0.001 ? g_strdup_printf("< %.3f", 0.001)
                     : g_strdup_printf("%.*f", fabs(p - CHF_TEST_SIZE) < 0.0005 ? 5 : 3, p);
}

static void name_tests(GString *text, guint tests) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint test = CHF_TEST_NONE + 1; chf_tests[test].key != NULL; test++) {
        if (tests >> test & 1) {
            g_ptr_array_add(names, _(chf_tests[test].label));
        }
    }
    g_autofree char *list = chf_prose_join(names, ", ", names->len);
    if (names->len > 0) {
        chf_prose_say(text, ngettext("Two-sided test: %s.", "Two-sided tests: %s.", names->len),
                      list);
    }
}

static gboolean is_unfinished(const ChfCompareFamily *family, const ChfComparison *row) {
    const ChfSide *sides = row->contrast.sides;
    return sides[CHF_CONDITION].runs < chf_design_runs_of(family->design, row->pair.condition) ||
           sides[CHF_REFERENCE].runs < chf_design_runs_of(family->references, row->pair.reference);
}

gboolean chf_comparisons_are_unfinished(const ChfComparisons *self) {
    gboolean any = FALSE;
    for (guint i = 0; i < self->rows->len; i++) {
        any |= is_unfinished(self->family, &g_array_index(self->rows, ChfComparison, i));
    }
    return any;
}

static void name_factors(GString *text, const ChfDesign *design) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < design->factors->len; i++) {
        g_ptr_array_add(names, chf_factor_describe(design->json, design->factors->pdata[i]));
    }
    g_autofree char *list = chf_prose_join(names, ", ", names->len);
    if (names->len > 0) {
        chf_prose_say(text, _("The levels of “%s” are those of: %s."), design->name, list);
    }
}

void chf_comparisons_say_basis(const ChfComparisons *self, GString *text) {
    if (g_array_index(self->family->pairs, ChfComparedPair, 0).factor == NULL) {
        name_factors(text, self->family->design);
    }
    if (self->family->choice.other != NULL) {
        name_factors(text, self->family->references);
    }
    const ChfPass *pass = self->family->choice.pass;
    gboolean any_ratio = FALSE;
    gboolean any_unscored = FALSE;
    ChfIntervalSet across = {0};
    for (guint i = 0; i < self->rows->len; i++) {
        const ChfContrast *contrast = &g_array_index(self->rows, ChfComparison, i).contrast;
        any_ratio |= contrast->kind == CHF_EFFECT_RATIO && contrast->effect.policies == 0;
        for (int side = 0; side < CHF_N_SIDES; side++) {
            guint policies = contrast->sides[side].estimate.policies;
            if (contrast->across.policies > 0 && policies > 1) {
                chf_interval_set_add(
                    &across,
                    &(ChfEstimate){.interval = CHF_INTERVAL_ACROSS_POLICIES, .policies = policies});
            }
            any_unscored |= contrast->sides[side].unscored + contrast->sides[side].too_long > 0;
        }
    }
    if (pass != NULL) {
        chf_prose_say(text,
                      pass->scorer == CHF_SCORER_JUDGE ? _("Verdicts of a language model (“%s”).")
                                                       : _("Verdicts by keywords (“%s”)."),
                      pass->name);
    }
    if (any_unscored) {
        chf_prose_say(text, "%s", _("What was not scored is left out."));
    }
    if (any_ratio) {
        chf_prose_say(
            text, "%s",
            _("A ratio of sums is tested by the delta method, with the run as the unit."));
    }
    if (across.most > 0) {
        g_autofree char *policies = chf_policies_describe(across.fewest, across.most);
        chf_prose_say(text,
                      _("Where learners play, tests and intervals are across %s, and never surer "
                        "than the games alone."),
                      policies);
    }
    if (chf_comparisons_are_unfinished(self)) {
        chf_prose_say(text, "%s", _("Unfinished: only the first runs count so far."));
    }
}

char *chf_comparisons_describe(const ChfComparisons *self) {
    const ChfComparison *rows = (gpointer)self->rows->data;
    guint tests = 0;
    gboolean any_weighted = FALSE;
    gboolean any_partial = FALSE;
    for (guint i = 0; i < self->rows->len; i++) {
        const ChfContrast *contrast = &rows[i].contrast;
        tests |= 1U << contrast->test;
        any_weighted |= contrast->is_weighted;
        any_partial |= contrast->pairs > 0 && 2 * contrast->pairs < contrast->effect.n;
    }
    GString *text = g_string_new(
        rows->contrast.kind == CHF_EFFECT_RESTRICTED_MEAN
            ? _("An effect is the first condition’s mean time less the second’s, both counted up "
                "to the step at which runs were cut off.")
            : _("An effect is the first condition’s estimate less the second’s."));
    if (rows->pair.factor != NULL && self->family->design->factors->len > 1) {
        chf_prose_say(text, "%s", _("In brackets are the levels that both have."));
    }
    if (any_weighted) {
        chf_prose_say(text, "%s", _("Stratified runs are weighted to the true mix."));
    }
    if (any_partial) {
        chf_prose_say(text, "%s", _("A run counts even if its partner has no value."));
    }
    chf_comparisons_say_basis(self, text);
    name_tests(text, tests);
    g_autofree char *family = chf_compare_family_describe(self->family);
    if (rows->n_tests > 1) {
        chf_prose_say(text,
                      _("Holm’s p allows for this metric’s %'u tests (%s), but not for other "
                        "metrics; the 95%% intervals are not adjusted."),
                      rows->n_tests, family);
    } else if (rows->n_tests == 1) {
        chf_prose_say(text, "%s", _("With one test, Holm’s p is the raw p."));
    }
    return g_string_free(text, FALSE);
}

static char *describe_runs(double replications, const ChfPowerRequest *request) {
    g_autofree char *usd = chf_usd_text(replications * request->usd_per_replication);
    return isnan(request->usd_per_replication)
               ? g_strdup_printf(_("%'.0f replications per condition, at an unknown cost"),
                                 replications)
           : request->usd_per_replication > 0
               ? g_strdup_printf(_("%'.0f replications per condition, about %s in all"),
                                 replications, usd)
               : g_strdup_printf(_("%'.0f replications per condition, at no cost"), replications);
}

static char *describe_need(double replications, double policies, const ChfPowerRequest *request) {
    g_autofree char *runs = describe_runs(replications, request);
    return isnan(policies) ? g_steal_pointer(&runs)
                           : g_strdup_printf(_("%'.0f policies and %s"), policies, runs);
}

static char *describe_range(double fewest, double most) {
    return isfinite(most) ? g_strdup_printf(_("%'.0f to %'.0f"), fewest, most)
                          : g_strdup_printf(_("%'.0f or any number more"), fewest);
}

static void say_doubt_of_policies(GString *text, const ChfPower *power, const ChfContrast *pilot) {
    g_autofree char *range = describe_range(power->policies.fewest, power->policies.most);
    if (power->policies.needed > CHF_MAX_POLICIES) {
        chf_prose_say(text, _("A condition can have only %d policies."), CHF_MAX_POLICIES);
    }
    chf_prose_say(text,
                  _("About %.0f%% of the variance is between trainings, and only more policies "
                    "reduce it; more replications of each reduce the rest."),
                  100 * pilot->across.training_share);
    chf_prose_say(text,
                  power->is_observed
                      ? _("The observed difference, from %'.0f policies, is unsure and tends to "
                          "promise too much: across its 95%% interval the need in policies is %s. "
                          "Better name the smallest difference that would matter.")
                      : _("The variance is judged from %'.0f policies: across its 95%% interval "
                          "the need in policies is %s."),
                  pilot->across.policies, range);
}

char *chf_power_describe(const ChfPower *power, const ChfPowerRequest *request) {
    return isfinite(power->replications)
               ? describe_need(power->replications, power->policies.needed, request)
               : g_strdup_printf(_("Not available: %s"), _(power->note));
}

char *chf_power_describe_doubt(const ChfPower *power, const ChfPowerRequest *request,
                               const ChfContrast *pilot) {
    GString *text = g_string_new(NULL);
    if (!isfinite(power->replications)) {
        return g_string_free(text, FALSE);
    }
    g_autofree char *difference = chf_number_brief(power->difference);
    chf_prose_say(text, _("That gives an 80%% chance of p < 0.05 if the true difference is %s."),
                  difference);
    if (request->n_tests > 1 && isfinite(power->for_family)) {
        g_autofree char *need =
            describe_need(power->for_family, power->policies.for_family, request);
        chf_prose_say(text, _("For Holm’s p over %'u tests, allow %s."), request->n_tests, need);
    }
    if (pilot->across.policies > 0) {
        say_doubt_of_policies(text, power, pilot);
        return g_string_free(text, FALSE);
    }
    g_autofree char *range = describe_range(power->fewest, power->most);
    chf_prose_say(text,
                  power->is_observed
                      ? _("The observed difference, from %'.0f replications, is unsure and tends "
                          "to promise too much: across its 95%% interval the need is %s. Better "
                          "name the smallest difference that would matter.")
                      : _("The variance is judged from %'.0f replications: across its 95%% "
                          "interval the need is %s."),
                  pilot->spread.replications, range);
    return g_string_free(text, FALSE);
}
