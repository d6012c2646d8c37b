#include "analysis/chf-forecast.h"

#include "analysis/chf-pilot.h"
#include "store/chf-journal.h"

#include <glib/gi18n.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

enum { CALLS, SECONDS, USD, N_MEASURES };

/* The game's rough count of a run's questions to a model. A pilot's runs are measured against it,
 * which carries them over to larger and smaller conditions. */
static double expected_questions(const ChfCondition *condition, const ChfModel *model) {
    gboolean embeds =
        condition->embedder != NULL && g_str_equal(condition->embedder->key, model->key);
    double questions = 0;
    for (guint i = 0; i < condition->n_groups; i++) {
        const ChfGroup *group = &condition->groups[i];
        if (group->model != NULL && group->count > 0 &&
            (embeds || g_str_equal(group->model->key, model->key))) {
            questions +=
                (double)group->count * condition->game->expected_questions(condition, group);
        }
    }
    return questions;
}

/* `model` has today's prices. */
static void measure_run(GPtrArray *calls, const ChfModel *model, double *sums) {
    for (guint i = 0; i < calls->len; i++) {
        const ChfCall *call = calls->pdata[i];
        if (call->status != CHF_STATUS_TRANSPORT_ERROR && g_str_equal(call->model, model->key)) {
            double usd = chf_model_cost(model, call->input_tokens, call->output_tokens);
            usd = isnan(usd) ? call->cost_usd : usd;
            sums[CALLS]++;
            sums[SECONDS] += call->latency_ms / 1000;
            sums[USD] += isnan(usd) ? chf_model_worst_cost(model, strlen(call->request)) : usd;
        }
    }
}

/* A 95% prediction interval for the mean of so many more runs, kept within the values seen. */
static ChfSpan predict_mean(GArray *sample, double runs) {
    const double *values = (const double *)sample->data;
    double n = sample->len;
    if (n < 2) {
        return n == 0 ? (ChfSpan){0, 0} : (ChfSpan){values[0], values[0]};
    }
    double mean = gsl_stats_mean(values, 1, sample->len);
    double half = gsl_cdf_tdist_Pinv(0.975, n - 1) * gsl_stats_sd(values, 1, sample->len) *
                  sqrt(1 / n + 1 / fmax(runs, 1));
    return (ChfSpan){fmax(mean - half, gsl_stats_min(values, 1, sample->len)),
                     fmin(mean + half, gsl_stats_max(values, 1, sample->len))};
}

static gboolean sample_pilot(ChfProject *project, const ChfDesign *pilot, const ChfModel *model,
                             GArray **samples, GError **error) {
    for (guint i = 0; i < pilot->conditions->len; i++) {
        const ChfCondition *condition = pilot->conditions->pdata[i];
        double questions = expected_questions(condition, model);
        for (gint64 replication = 1; questions > 0 && replication <= pilot->replications;
             replication++) {
            g_autoptr(GPtrArray) calls = chf_journal_of_run(project, condition, replication, error);
            if (calls == NULL) {
                return FALSE;
            }
            double sums[N_MEASURES] = {0};
            measure_run(calls, model, sums);
            for (int measure = 0; measure < N_MEASURES; measure++) {
                g_array_append_vals(samples[measure], &(double){sums[measure] / questions}, 1);
            }
        }
    }
    return TRUE;
}

static ChfSpan scaled(ChfSpan span, double factor) {
    return (ChfSpan){span.low * factor, span.high * factor};
}

static ChfSpan sum_of(ChfSpan a, ChfSpan b) {
    return (ChfSpan){a.low + b.low, a.high + b.high};
}

static ChfSpan longer_of(ChfSpan a, ChfSpan b) {
    return (ChfSpan){fmax(a.low, b.low), fmax(a.high, b.high)};
}

/* Sets `totals` to what one model's calls come to, over the runs that each condition lacks, and
 * adds their cost in one replication to `usd_per_replication`. */
static gboolean forecast_model(ChfProject *project, const ChfDesign *pilot, const ChfDesign *design,
                               const gint64 *lacking, const ChfModel *model, ChfSpan *totals,
                               double *usd_per_replication, GError **error) {
    double questions = 0;
    double per_replication = 0;
    double runs = 0;
    for (guint i = 0; i < design->conditions->len; i++) {
        double each = expected_questions(design->conditions->pdata[i], model);
        questions += each * (double)lacking[i];
        per_replication += each;
        runs += each > 0 ? (double)lacking[i] : 0;
    }
    GArray *samples[N_MEASURES];
    for (int measure = 0; measure < N_MEASURES; measure++) {
        samples[measure] = g_array_new(FALSE, FALSE, sizeof(double));
    }
    gboolean sampled = sample_pilot(project, pilot, model, samples, error);
    *usd_per_replication +=
        per_replication * gsl_stats_mean((gpointer)samples[USD]->data, 1, samples[USD]->len);
    for (int measure = 0; measure < N_MEASURES; measure++) {
        totals[measure] = scaled(predict_mean(samples[measure], runs), questions);
        g_array_unref(samples[measure]);
    }
    return sampled;
}

static gboolean extrapolate(ChfProject *project, const ChfDesign *design, ChfForecast *self,
                            GError **error) {
    g_autofree gint64 *lacking = g_new0(gint64, design->conditions->len);
    gint64 with_models = 0;
    for (guint i = 0; i < design->conditions->len; i++) {
        const ChfCondition *condition = design->conditions->pdata[i];
        gint64 finished = 0;
        if (!chf_tally_finished(project, self->pilot->owner, condition->identity, &finished,
                                error)) {
            return FALSE;
        }
        lacking[i] = MAX(design->replications - finished, 0);
        self->runs += lacking[i];
        with_models += condition->has_models ? lacking[i] : 0;
    }
    /* The time is that of the tightest limit: a model's calls at once or a minute, or the runs at
     * once. */
    ChfSpan waiting = {0};
    gint64 slots = 0;
    g_autoptr(GPtrArray) models = chf_design_models(design);
    for (guint i = 0; i < models->len; i++) {
        const ChfModel *model = models->pdata[i];
        ChfSpan totals[N_MEASURES];
        if (!forecast_model(project, self->pilot->design, design, lacking, model, totals,
                            &self->usd_per_replication, error)) {
            return FALSE;
        }
        self->calls = sum_of(self->calls, totals[CALLS]);
        self->usd = sum_of(self->usd, totals[USD]);
        self->seconds =
            longer_of(self->seconds, scaled(totals[SECONDS], 1 / (double)model->max_in_flight));
        self->seconds =
            longer_of(self->seconds, scaled(totals[CALLS], 60 / model->requests_per_minute));
        waiting = sum_of(waiting, totals[SECONDS]);
        slots += model->max_in_flight;
    }
    waiting = scaled(waiting, 1 / (double)CLAMP(with_models, 1, slots));
    /* A run that looks ahead need not wait for one call after another. */
    waiting.low = design->game->step_in_hand != NULL ? 0 : waiting.low;
    self->seconds = longer_of(self->seconds, waiting);
    return TRUE;
}

gboolean chf_forecast_read(ChfProject *project, const ChfDesign *design, ChfForecast *forecast,
                           GError **error) {
    gint64 number = 0;
    if (!chf_experiment_last_pilot(project, design->name, &number, &forecast->pilot, error)) {
        return FALSE;
    }
    if (forecast->pilot == NULL) {
        return TRUE;
    }
    const ChfDesign *pilot = forecast->pilot->design;
    g_autofree ChfTally *tallies = chf_tallies_read(project, forecast->pilot, error);
    if (tallies == NULL) {
        return FALSE;
    }
    forecast->tally = tallies[pilot->conditions->len];
    /* Quick runs finish first, so part of a pilot would promise too little. */
    forecast->state = !chf_pilot_fits(pilot, design) ? CHF_PILOT_OUTDATED
                      : forecast->tally.finished < chf_design_count_runs(pilot)
                          ? CHF_PILOT_UNFINISHED
                          : CHF_PILOT_FINISHED;
    return forecast->state != CHF_PILOT_FINISHED || extrapolate(project, design, forecast, error);
}

void chf_forecast_clear(ChfForecast *self) {
    g_clear_pointer(&self->pilot, chf_experiment_unref);
}

static char *describe(ChfSpan span, char *(*text_of)(double)) {
    g_autofree char *low = text_of(span.low);
    g_autofree char *high = text_of(span.high);
    return g_str_equal(low, high) ? g_steal_pointer(&low)
                                  : g_strdup_printf(_("%s to %s"), low, high);
}

static char *count_text(double count) {
    return g_strdup_printf("%'.0f", count);
}

char *chf_time_text(double seconds) {
    return seconds < 90     ? g_strdup_printf(_("%.0f s"), ceil(seconds))
           : seconds < 5400 ? g_strdup_printf(_("%.0f min"), seconds / 60)
                            : g_strdup_printf(_("%'.1f h"), seconds / 3600);
}

char *chf_span_describe_usd(ChfSpan usd) {
    return describe(usd, chf_usd_text);
}

char *chf_span_describe_time(ChfSpan seconds) {
    return describe(seconds, chf_time_text);
}

char *chf_span_describe_count(ChfSpan count) {
    return describe(count, count_text);
}
