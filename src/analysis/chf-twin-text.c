#include "analysis/chf-twin-text.h"

#include "analysis/chf-prose.h"
#include "core/chf-level-text.h"
#include "core/chf-number.h"

#include <glib/gi18n.h>

#define MOST_PLACES 12
#define MOST_CONDITIONS_NAMED 2

/* The worst of a trial's comparisons on a subject. */
static ChfMatch match_of(const ChfTwinTrial *trial, ChfSubject subject) {
    ChfMatch worst = CHF_MATCH_NONE;
    for (guint i = 0; trial->comparisons != NULL && i < trial->comparisons->len; i++) {
        const ChfTwinComparison *each = &g_array_index(trial->comparisons, ChfTwinComparison, i);
        worst = each->subject == subject ? MAX(worst, each->match) : worst;
    }
    return worst;
}

/* "the median time (temperature: 0.2)"; NULL if no condition has that match on the subject. */
static char *word_finding(const ChfFitting *self, ChfSubject subject, ChfMatch match) {
    static const char *const subjects[] = {[CHF_SUBJECT_CONVERGED] = N_("the share converged"),
                                           [CHF_SUBJECT_TIME] = N_("the median time"),
                                           [CHF_SUBJECT_AGREEMENT] = N_("the agreement reached"),
                                           [CHF_SUBJECT_WINNERS] = N_("the winners")};
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    guint compared = 0;
    for (guint i = 0; i < self->n_trials; i++) {
        compared += match_of(&self->trials[i], subject) != CHF_MATCH_NONE;
        if (match_of(&self->trials[i], subject) == match) {
            g_ptr_array_add(places, chf_condition_describe(self->trials[i].condition, ", "));
        }
    }
    if (places->len == 0 || places->len == compared) {
        return places->len > 0 ? g_strdup(_(subjects[subject])) : NULL;
    }
    g_autofree char *where = places->len <= MOST_CONDITIONS_NAMED
                                 ? chf_prose_join(places, "; ", places->len)
                                 : g_strdup_printf(_("%u of %u conditions"), places->len, compared);
    return g_strdup_printf(_("%s (%s)"), _(subjects[subject]), where);
}

char *chf_fitting_verdict(const ChfFitting *self, ChfMatch *worst) {
    GString *text = g_string_new(NULL);
    *worst = CHF_MATCH_NONE;
    for (ChfMatch match = CHF_MATCH_DIFFERENT; match > CHF_MATCH_NONE; match--) {
        g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_free);
        for (ChfSubject subject = 0; subject < CHF_N_SUBJECTS; subject++) {
            char *finding = word_finding(self, subject, match);
            if (finding != NULL) {
                g_ptr_array_add(findings, finding);
            }
        }
        if (findings->len > 0) {
            g_autofree char *list = chf_prose_join(findings, ", ", findings->len);
            g_string_append_printf(g_string_append(text, text->len > 0 ? "\n" : ""), _("%s: %s."),
                                   _(chf_matches[match].label), list);
            *worst = MAX(*worst, match);
        }
    }
    if (*worst == CHF_MATCH_NONE) {
        chf_prose_say(text, _("The twin could not be played against the real runs."));
    }
    gulong left_out = 0;
    for (guint i = 0; i < self->n_trials; i++) {
        left_out += self->trials[i].twinned == NULL;
    }
    if (left_out > 0) {
        g_string_append_printf(g_string_append_c(text, '\n'),
                               ngettext("%lu condition has no twin, and is left out.",
                                        "%lu conditions have no twin, and are left out.", left_out),
                               left_out);
    }
    if (self->invalid > 0) {
        g_string_append_printf(g_string_append_c(text, '\n'),
                               ngettext("%ld invalid run is left out.",
                                        "%ld invalid runs are left out.", (gulong)self->invalid),
                               (long)self->invalid);
    }
    return g_string_free(text, FALSE);
}

char *chf_fit_check_title(const ChfFitCheck *fit) {
    g_autofree char *number = isnan(fit->temperature) ? NULL : chf_number_text(fit->temperature);
    return number != NULL ? g_strdup_printf(_("Temperature %s"), number)
                          : g_strdup(_("No temperature"));
}

static char *loss_text(double nats) {
    return g_strdup_printf("%.4f", nats);
}

ChfTextTable chf_trial_table(const ChfTwinTrial *trial) {
    ChfTextTable table = chf_text_table_make();
    if (trial->comparisons == NULL) {
        table.note = trial->twinned == NULL
                         ? g_strdup_printf(_("Left out: %s."), trial->why_left_out)
                         : g_strdup(_("It has no runs that a twin could be compared with."));
        return table;
    }
    g_autofree char *real_runs = g_strdup_printf(_("Real (n = %'u)"), trial->real.durations->len);
    g_autofree char *twin_runs = g_strdup_printf(_("Twin (n = %'u)"), trial->twin.durations->len);
    CHF_ADD_ROW(table, _("Measure"), real_runs, twin_runs, _("Verdict"));
    for (guint i = 0; i < trial->comparisons->len; i++) {
        const ChfTwinComparison *each = &g_array_index(trial->comparisons, ChfTwinComparison, i);
        char *(*text_of)(double) =
            each->subject == CHF_SUBJECT_TIME ? chf_count_text : chf_share_text;
        g_autofree char *real = chf_estimate_text(each->real, text_of);
        g_autofree char *twin = chf_estimate_text(each->twin, text_of);
        CHF_ADD_ROW(table, each->label, real, twin, _(chf_matches[each->match].label));
    }
    if (trial->twin.outside.sum_y > 0) {
        g_autofree char *share =
            chf_prose_percent(trial->twin.outside.sum_x / trial->twin.outside.sum_y);
        table.note = g_strdup_printf(_("Close is within 20 points, or a factor of 1.5 in time. "
                                       "Twin’s decisions out of range: %s."),
                                     share);
    }
    return table;
}

ChfTextTable chf_loss_table(const ChfFittedTwin *twin) {
    ChfTextTable table = chf_text_table_make();
    CHF_ADD_ROW(table, _("Temperature"), _("Runs"), _("Decisions"), _("Twin"), _("Table"),
                _("Twin’s gain"));
    for (guint i = 0; i < twin->fits->len; i++) {
        const ChfFitCheck *fit = &g_array_index(twin->fits, ChfFitCheck, i);
        gboolean scored = !isnan(fit->loss.twin.estimate);
        g_autofree char *temperature =
            isnan(fit->temperature) ? g_strdup("–") : chf_number_text(fit->temperature);
        g_autofree char *runs = chf_count_text(chf_decisions_count_runs(fit->decisions));
        g_autofree char *decisions = chf_count_text((double)chf_decisions_count(fit->decisions));
        g_autofree char *by_twin = loss_text(fit->loss.twin.estimate);
        g_autofree char *by_table = loss_text(fit->loss.table.estimate);
        g_autofree char *gain = chf_estimate_text(fit->loss.gain, loss_text);
        CHF_ADD_ROW(table, temperature, runs, decisions, scored ? by_twin : "–",
                    scored ? by_table : "–", gain);
    }
    table.note = g_strdup(_("Log-loss in nats per decision, on runs left out of the fit; lower is "
                            "better. The table is a plain frequency table."));
    return table;
}

ChfTextTable chf_rates_table(const ChfTwinning *twinning, const ChfFitCheck *fit) {
    ChfTextTable table = chf_text_table_make();
    CHF_ADD_ROW(table, _("Rate"), _(twinning->rate_axis), _("Decisions"), _("Real"), _("Twin"));
    guint places = 0;
    for (guint i = 0; i < fit->rates->len; i++) {
        const ChfRate *rate = &g_array_index(fit->rates, ChfRate, i);
        gboolean is_total = isnan(rate->at);
        places = is_total ? 0 : places + 1;
        if (places <= MOST_PLACES) {
            g_autofree char *at = is_total ? g_strdup(_("all")) : chf_count_text(rate->at);
            g_autofree char *decisions = chf_count_text((double)rate->observed.n);
            g_autofree char *observed = chf_estimate_text(rate->observed, chf_rate_text);
            g_autofree char *fitted = chf_rate_text(rate->fitted);
            CHF_ADD_ROW(table, is_total ? _(twinning->rates[rate->rate].label) : "", at, decisions,
                        observed, fitted);
        } else if (table.note == NULL) {
            table.note = g_strdup(_("The CSV table of rates has the rest."));
        }
    }
    return table;
}
