#include "charts/chf-prior-plot.h"

#include "core/chf-distribution.h"

#include <glib/gi18n.h>

#define N_DRAWS 17711
#define N_BINS 48
#define TAIL 0.002

/* Successive Fibonacci numbers make a lattice that covers the square far more evenly than chance.
 */
#define LATTICE_STRIDE 10946

typedef struct {
    const ChfParam *param;
    ChfDistribution own, base;
} Prior;

static gboolean read_prior(const ChfGame *game, const ChfParam *param, JsonObject *rules,
                           Prior *out) {
    const ChfParam *base = chf_params_find(game->rules, param->base);
    *out = (Prior){param};
    return param->type == CHF_PARAM_DISTRIBUTION &&
           chf_distribution_read(chf_json_at(rules, param->key), param->base, "", &out->own,
                                 NULL) &&
           (base == NULL ||
            chf_distribution_read(chf_json_at(rules, base->key), NULL, "", &out->base, NULL));
}

static double draw(const Prior *prior, double own_chance, double base_chance) {
    return chf_distribution_quantile(&prior->own, own_chance,
                                     chf_distribution_quantile(&prior->base, base_chance, 1));
}

static void add_histogram(ChfPlot *plot, const Prior *prior, double low, double width) {
    ChfSeries *series =
        chf_plot_add_series(plot, CHF_MARK_HISTOGRAM, _(prior->param->label), N_BINS);
    for (int bin = 0; bin <= N_BINS; bin++) {
        series->x[bin] = low + bin * width;
    }
    memset(series->y, 0, N_BINS * sizeof(double));
    for (int i = 0; i < N_DRAWS; i++) {
        double value =
            draw(prior, (i + 0.5) / N_DRAWS, (i * LATTICE_STRIDE % N_DRAWS + 0.5) / N_DRAWS);
        double bin = floor((value - low) / width);
        if (bin >= 0 && bin < N_BINS) {
            series->y[(int)bin] += 1.0 / N_DRAWS;
        }
    }
}

ChfPlot *chf_prior_plot(const ChfGame *game, JsonObject *rules) {
    g_autoptr(GArray) priors = g_array_new(FALSE, FALSE, sizeof(Prior));
    double low = INFINITY;
    double high = 0;
    for (const ChfParam *param = game->rules; param->key != NULL; param++) {
        Prior prior;
        if (read_prior(game, param, rules, &prior)) {
            g_array_append_val(priors, prior);
            low = fmin(low, draw(&prior, TAIL, TAIL));
            high = fmax(high, draw(&prior, 1 - TAIL, 1 - TAIL));
        }
    }
    double margin = high > low ? (high - low) / 20 : fmax(high / 10, 1);
    low = fmax(0, low - margin);

    ChfPlot *plot = chf_plot_new();
    for (guint i = 0; i < priors->len; i++) {
        add_histogram(plot, &g_array_index(priors, Prior, i), low, (high + margin - low) / N_BINS);
    }
    plot->y.low = 0;
    plot->y.percent = TRUE;
    return plot;
}
