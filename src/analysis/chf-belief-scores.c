#include "analysis/chf-belief-scores.h"

#include "learn/chf-belief-rules.h"

#include <glib/gi18n.h>

const ChfChoice chf_beliefs_by[] = {
    [CHF_BY_PRIOR] = {"prior", N_("Prior")},
    [CHF_BY_KEYWORDS] = {"keyword", N_("Keywords")},
    [CHF_BY_MODEL] = {"learned", N_("Learned")},
    {NULL},
};

const ChfChoice chf_belief_scores[] = {
    [CHF_CROSS_ENTROPY] = {"cross_entropy", N_("Cross-entropy")},
    [CHF_BRIER] = {"brier", N_("Brier score")},
    [CHF_ACCURACY] = {"accuracy", N_("Accuracy")},
    {NULL},
};

typedef struct {
    guint cell;
    ChfBeliefScore score;
    ChfBeliefBy by;
    int rival, bin; /* -1 for none */
} Query;

static double score_game(const ChfBeliefFit *fit, const ChfHeldOut *game, ChfBeliefBy by,
                         ChfBeliefScore score) {
    const double *belief = game->beliefs[by];
    return score == CHF_CROSS_ENTROPY ? chf_belief_cross_entropy(belief, game->type)
           : score == CHF_BRIER       ? chf_belief_brier(belief, fit->n_types, game->type)
                                      : chf_belief_likeliest(belief, fit->n_types) == game->type;
}

static double confidence_in(const ChfBeliefFit *fit, const ChfHeldOut *game) {
    const double *belief = game->beliefs[CHF_BY_MODEL];
    return belief[chf_belief_likeliest(belief, fit->n_types)];
}

static int bin_of(const ChfBeliefFit *fit, const ChfHeldOut *game) {
    return MIN((int)(confidence_in(fit, game) * CHF_CALIBRATION_BINS + CHF_NEGLIGIBLE),
               CHF_CALIBRATION_BINS - 1);
}

/* Each scenario's weighted sum, and its weight. */
static ChfMoments add_up(const ChfBeliefFit *fit, Query query) {
    g_autoptr(GArray) scenarios = g_array_new(FALSE, TRUE, sizeof(ChfMoments));
    for (guint i = 0; i < fit->held_out->len; i++) {
        const ChfHeldOut *game = &g_array_index(fit->held_out, ChfHeldOut, i);
        if ((query.cell != CHF_ALL_CELLS && game->cell != query.cell) ||
            (query.bin >= 0 && bin_of(fit, game) != query.bin)) {
            continue;
        }
        double value = score_game(fit, game, query.by, query.score);
        value -= query.rival >= 0 ? score_game(fit, game, query.rival, query.score) : 0;
        value = query.rival >= 0 && query.score != CHF_ACCURACY ? 0 - value : value;
        g_array_set_size(scenarios, MAX(scenarios->len, game->replication + 1));
        chf_moments_add(&g_array_index(scenarios, ChfMoments, game->replication),
                        game->weight * value, game->weight);
    }
    ChfMoments all = {0};
    for (guint i = 0; i < scenarios->len; i++) {
        const ChfMoments *scenario = &g_array_index(scenarios, ChfMoments, i);
        if (scenario->n > 0) {
            chf_moments_add(&all, scenario->sum_x, scenario->sum_y);
        }
    }
    return all;
}

/* A model that is nearly always right may be so in every game held out, and a t interval would then
 * be empty; so Wilson's over scenarios is covered too. */
static ChfEstimate estimate_share(ChfMoments moments) {
    ChfEstimate share = chf_estimate_within(chf_estimate_ratio(&moments), 0, 1);
    if (moments.n == 0) {
        return share;
    }
    ChfEstimate wilson = chf_estimate_wilson(share.estimate, (double)moments.n);
    return chf_estimate_cover(share, wilson.low, wilson.high, CHF_INTERVAL_WILSON);
}

ChfEstimate chf_belief_score(const ChfBeliefFit *fit, guint cell, ChfBeliefBy by,
                             ChfBeliefScore score) {
    ChfMoments moments = add_up(fit, (Query){cell, score, by, -1, -1});
    return score == CHF_ACCURACY ? estimate_share(moments)
                                 : chf_estimate_within(chf_estimate_ratio(&moments), 0,
                                                       score == CHF_BRIER ? 2 : INFINITY);
}

ChfEstimate chf_belief_gain(const ChfBeliefFit *fit, guint cell, ChfBeliefBy rival,
                            ChfBeliefScore score) {
    ChfMoments moments = add_up(fit, (Query){cell, score, CHF_BY_MODEL, rival, -1});
    ChfEstimate gain = chf_estimate_ratio(&moments);
    return score == CHF_ACCURACY ? chf_estimate_within(gain, -1, 1) : gain;
}

ChfCalibrationBin chf_belief_calibration(const ChfBeliefFit *fit, guint bin) {
    ChfMoments confidence = {0};
    for (guint i = 0; i < fit->held_out->len; i++) {
        const ChfHeldOut *game = &g_array_index(fit->held_out, ChfHeldOut, i);
        if (bin_of(fit, game) == (int)bin) {
            chf_moments_add(&confidence, game->weight * confidence_in(fit, game), game->weight);
        }
    }
    Query query = {CHF_ALL_CELLS, CHF_ACCURACY, CHF_BY_MODEL, -1, (int)bin};
    return (ChfCalibrationBin){(guint)confidence.n, chf_estimate_ratio(&confidence).estimate,
                               estimate_share(add_up(fit, query))};
}
