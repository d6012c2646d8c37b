#include "analysis/chf-skew.h"

#include <gsl/gsl_statistics_double.h>

/* The place, from each end, of the resample that cuts off 2.5%. */
#define TAIL_PLACE ((CHF_SKEW_RESAMPLES + 1) / 40 - 1)
/* Resamples that miss a few odd runs have next to no variance, and can throw a limit any distance.
 * Past this many times t's margin, the bootstrap is taken to have broken down. */
#define MOST_STRETCH 4
/* With no more runs than this on one side, their sizes say little of the next one's. */
#define FEW_EVENTS 4
#define GROWTH 10 /* runs */

static void add_cubes(ChfSkew *self, ChfPair run) {
    double d = run.x - self->centre * run.y;
    self->cubes[0] += d * d * d;
    self->cubes[1] += d * d * run.y;
    self->cubes[2] += d * run.y * run.y;
    self->cubes[3] += run.y * run.y * run.y;
}

/* Cubes about the kept runs' own ratio lose little to rounding. */
static void sum_kept(ChfSkew *self) {
    ChfPair sum = {0};
    for (gint64 i = 0; i < self->n; i++) {
        sum.x += self->kept[i].x;
        sum.y += self->kept[i].y;
    }
    self->centre = sum.y != 0 ? sum.x / sum.y : 0;
    for (gint64 i = 0; i < self->n; i++) {
        add_cubes(self, self->kept[i]);
    }
}

void chf_skew_add(ChfSkew *self, double x, double y) {
    if (self->n == CHF_SKEW_MOST_RESAMPLED) {
        sum_kept(self);
        chf_skew_clear(self);
    }
    if (self->n >= CHF_SKEW_MOST_RESAMPLED) {
        add_cubes(self, (ChfPair){x, y});
    } else {
        if (self->kept == NULL || self->n % GROWTH == 0) {
            self->kept = g_renew(ChfPair, self->kept, self->n + GROWTH);
        }
        self->kept[self->n] = (ChfPair){x, y};
    }
    self->n++;
    if (fabs(x) > CHF_NEGLIGIBLE * y) {
        *(fabs(x - y) <= CHF_NEGLIGIBLE * y ? &self->all : &self->partial) += 1;
    } else {
        self->nothing += y > 0;
    }
}

void chf_skew_clear(ChfSkew *self) {
    g_clear_pointer(&self->kept, g_free);
}

/* The sum of (x - `ratio` y)³. */
static double sum_cubes(ChfSkew self, double ratio) {
    if (self.kept != NULL) {
        sum_kept(&self);
    }
    double shift = self.centre - ratio;
    return self.cubes[0] +
           shift * (3 * self.cubes[1] + shift * (3 * self.cubes[2] + shift * self.cubes[3]));
}

typedef struct {
    guint index;
    double weight;
    double runs; /* with those outside the domain, which have x = y = 0 */
    const ChfMoments *moments;
    const ChfSkew *skew;
} Stratum;

/* The strata that have values. As with t, a lone one is a plain sample of its domain. */
typedef struct {
    Stratum strata[CHF_MAX_STRATA];
    guint n_strata;
    double sum_y; /* weighted */
    gint64 nothing, partial, all;
} Runs;

static Runs gather(const ChfSampling *sample, const ChfMoments *moments, const ChfSkew *skews) {
    Runs runs = {0};
    for (guint i = 0; i < sample->n_strata; i++) {
        if (moments[i].n > 0) {
            double weight = chf_sampling_weight(sample, i);
            runs.strata[runs.n_strata++] =
                (Stratum){i, weight, (double)sample->runs[i], &moments[i], &skews[i]};
            runs.sum_y += weight * moments[i].sum_y;
            runs.nothing += skews[i].nothing;
            runs.partial += skews[i].partial;
            runs.all += skews[i].all;
        }
    }
    if (runs.n_strata == 1) {
        runs.strata[0].runs = (double)runs.strata[0].moments->n;
    }
    return runs;
}

static ChfShape find_shape(const Runs *runs, double ratio) {
    ChfShape shape = {0};
    double variance = 0;
    for (const Stratum *s = runs->strata; s < runs->strata + runs->n_strata; s++) {
        double scale = s->weight / runs->sum_y;
        double sum = s->moments->sum_x - ratio * s->moments->sum_y;
        double squares = chf_moments_residuals(s->moments, ratio) + sum * sum / (double)s->skew->n;
        double mean = sum / s->runs;
        double second = scale * scale * fmax(0, squares - sum * mean);
        shape.second += second;
        shape.third += scale * scale * scale *
                       (sum_cubes(*s->skew, ratio) - 3 * mean * squares + 2 * sum * mean * mean);
        variance += second * s->runs / (s->runs - 1);
    }
    shape.error = sqrt(variance);
    return shape;
}

static ChfMoments resample(const Stratum *stratum, double ratio, ChfStream stream) {
    double d_sum = 0, y_sum = 0, dd = 0, dy = 0, yy = 0;
    guint32 runs = (guint32)stratum->runs;
    for (guint32 draw = 0; draw < runs; draw++) {
        guint32 place = chf_random_below(chf_random_at(stream, draw), runs);
        ChfPair run = place < stratum->skew->n ? stratum->skew->kept[place] : (ChfPair){0};
        double d = run.x - ratio * run.y;
        d_sum += d;
        y_sum += run.y;
        dd += d * d;
        dy += d * run.y;
        yy += run.y * run.y;
    }
    return (ChfMoments){runs,
                        d_sum,
                        y_sum,
                        dd - d_sum * d_sum / runs,
                        dy - d_sum * y_sum / runs,
                        yy - y_sum * y_sum / runs};
}

/* By how many of its own standard errors a resample's ratio exceeds `ratio`. */
static double studentise(const Runs *runs, double ratio, ChfStream stream) {
    ChfMoments drawn[CHF_MAX_STRATA];
    double excess = 0;
    double sum_y = 0;
    for (guint i = 0; i < runs->n_strata; i++) {
        const Stratum *s = &runs->strata[i];
        drawn[i] = resample(s, ratio, chf_stream_branch(stream, s->index));
        excess += s->weight * drawn[i].sum_x;
        sum_y += s->weight * drawn[i].sum_y;
    }
    double variance = 0;
    for (guint i = 0; sum_y != 0 && i < runs->n_strata; i++) {
        const Stratum *s = &runs->strata[i];
        variance += s->weight * s->weight * chf_moments_residuals(&drawn[i], excess / sum_y) *
                    s->runs / (s->runs - 1);
    }
    return excess == 0 ? 0 : (sum_y < 0 ? -excess : excess) / sqrt(fmax(0, variance));
}

/* Efron and Tibshirani, An Introduction to the Bootstrap, section 12.5. FALSE where there are too
 * many runs, or it breaks down. */
static gboolean bootstrap(const Runs *runs, ChfEstimate *estimate, double error, ChfStream stream) {
    for (guint i = 0; i < runs->n_strata; i++) {
        if (runs->strata[i].runs > CHF_SKEW_MOST_RESAMPLED) {
            return FALSE;
        }
    }
    double pivots[CHF_SKEW_RESAMPLES];
    for (guint i = 0; i < CHF_SKEW_RESAMPLES; i++) {
        pivots[i] = studentise(runs, estimate->estimate, chf_stream_branch(stream, i));
    }
    double above = -error * gsl_stats_select(pivots, 1, CHF_SKEW_RESAMPLES, TAIL_PLACE);
    double below = error * gsl_stats_select(pivots, 1, CHF_SKEW_RESAMPLES,
                                            CHF_SKEW_RESAMPLES - 1 - TAIL_PLACE);
    if (fmax(above, below) > MOST_STRETCH * (estimate->high - estimate->estimate)) {
        return FALSE;
    }
    estimate->low = estimate->estimate - below;
    estimate->high = estimate->estimate + above;
    estimate->interval = CHF_INTERVAL_BOOTSTRAP_T;
    return TRUE;
}

/* Inverts the t test with a variance that grows along the hypothesis at the rate of the third
 * cumulant over the second, as it does in an exponential family. For rare counts, this is the
 * score interval of a Poisson mean. */
static ChfEstimate score(ChfEstimate estimate, ChfShape shape) {
    double margin = estimate.high - estimate.estimate;
    double shift = pow(margin / shape.error, 2) * shape.third / shape.second / 2;
    double centre = estimate.estimate + shift;
    return chf_estimate_cover(estimate, centre - hypot(margin, shift),
                              centre + hypot(margin, shift), CHF_INTERVAL_SKEW_SCORE);
}

static gboolean is_skewed(ChfShape shape) {
    return fabs(shape.third) > CHF_SKEW_TOLERATED * pow(shape.second, 1.5);
}

ChfEstimate chf_skew_correct_shape(ChfEstimate estimate, ChfShape shape) {
    return !isnan(estimate.low) && is_skewed(shape) ? score(estimate, shape) : estimate;
}

/* With Kish's effective number of runs, as if each were all or nothing. */
static ChfEstimate effective_wilson(ChfEstimate estimate, const Runs *runs) {
    double squares = 0;
    for (const Stratum *s = runs->strata; s < runs->strata + runs->n_strata; s++) {
        const ChfMoments *m = s->moments;
        squares += s->weight * s->weight * (m->yy + m->sum_y * m->sum_y / (double)m->n);
    }
    ChfEstimate wilson =
        chf_estimate_wilson(CLAMP(estimate.estimate, 0, 1), runs->sum_y * runs->sum_y / squares);
    return (ChfEstimate){estimate.n, estimate.estimate,
                         wilson.low, wilson.high,
                         NULL,       CHF_INTERVAL_EFFECTIVE_WILSON};
}

ChfEstimate chf_skew_correct(ChfEstimate estimate, const ChfSampling *sample,
                             const ChfMoments *moments, const ChfSkew *skews, gboolean of_shares,
                             ChfStream stream) {
    if (isnan(estimate.low)) {
        return estimate;
    }
    Runs runs = gather(sample, moments, skews);
    if (of_shares && runs.partial == 0 && MIN(runs.nothing, runs.all) <= FEW_EVENTS) {
        return effective_wilson(estimate, &runs);
    }
    ChfShape shape = find_shape(&runs, estimate.estimate);
    if (!is_skewed(shape)) {
        return estimate;
    }
    ChfEstimate resampled = estimate;
    if (!bootstrap(&runs, &resampled, shape.error, stream)) {
        return score(estimate, shape);
    }
    /* With heavy tails, which shares cannot have, a sample's skew may be the wrong way round. */
    return of_shares
               ? resampled
               : chf_estimate_cover(resampled, estimate.low, estimate.high, resampled.interval);
}

ChfEstimate chf_skew_estimate_share(const ChfSampling *sample, const ChfMoments *moments,
                                    const ChfSkew *skews, ChfStream stream) {
    ChfEstimate share = chf_sampling_ratio(sample, moments);
    Runs runs = gather(sample, moments, skews);
    if (share.note == chf_no_variance && runs.partial == 0 && MIN(runs.nothing, runs.all) == 0) {
        return effective_wilson(share, &runs);
    }
    return chf_estimate_within(chf_skew_correct(share, sample, moments, skews, TRUE, stream), 0, 1);
}

ChfStream chf_skew_stream(const ChfCondition *condition) {
    return chf_stream_named(condition->streams.scenario, "bootstrap");
}
