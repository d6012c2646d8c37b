#include "analysis/chf-imitation-fit.h"

#include "analysis/chf-stats.h"
#include "core/chf-policy-set.h"
#include "learn/chf-policy-json.h"

#include <glib/gi18n.h>

#define AT(member) .offset = offsetof(ChfImitationSettings, member)

const ChfParam chf_imitation_params[] = {
    {"weighted", N_("Weight by reward"),
     N_("Favour the moves that earned more than others did from the same position"),
     CHF_PARAM_BOOLEAN, 0, "false", AT(weighted)},
    {"policies", N_("Policies"), N_("Each starts from other random weights"), CHF_PARAM_INTEGER,
     CHF_PARAM_FOLDED, "5", 1, CHF_POLICY_SET_MAX_POLICIES, 1, AT(policies)},
    {"hidden_units", N_("Hidden units"), N_("In each of a policy’s two layers"), CHF_PARAM_INTEGER,
     CHF_PARAM_FOLDED, "32", 8, CHF_MAX_HIDDEN, 8, AT(hidden_units)},
    {"steps", N_("Steps"), N_("Of 64 moves each. A policy is kept as it was at its best"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "10000", 1, 1e6, 1000, AT(steps)},
    {"seed", N_("Seed"), N_("For the weights, and for which games are held out"), CHF_PARAM_INTEGER,
     CHF_PARAM_FOLDED, "1", 0, G_MAXINT32, 1, AT(seed)},
    {NULL},
};

typedef struct {
    gint64 games, moves, held_out_games;
    double loss, baseline_loss;
    ChfEstimate gain; /* the baseline's loss less the policies', with scenarios as the units */
} Score;

static Score add_up(const ChfPool *pool) {
    Score score = {0};
    ChfMoments scenarios = {0};
    double gain = 0;
    double weight = 0;
    for (guint i = 0; i < pool->moves->len; i++) {
        const ChfRecordedMove *move = &g_array_index(pool->moves, ChfRecordedMove, i);
        gboolean is_last = i + 1 == pool->moves->len;
        gboolean ends_game = is_last || move[1].game != move->game;
        if (!move->held_out) {
            score.moves++;
            score.games += ends_game;
            continue;
        }
        score.held_out_games += ends_game;
        score.loss += move->weight * move->loss;
        score.baseline_loss += move->weight * move->baseline_loss;
        gain += move->weight * (move->baseline_loss - move->loss);
        weight += move->weight;
        if (is_last || move[1].scenario != move->scenario) {
            chf_moments_add(&scenarios, gain, weight);
            gain = weight = 0;
        }
    }
    score.loss = MAX(score.loss / scenarios.sum_y, 0);
    score.baseline_loss = MAX(score.baseline_loss / scenarios.sum_y, 0);
    score.gain = chf_estimate_ratio(&scenarios);
    return score;
}

static JsonArray *write_history(const char *experiment, const ChfImitationPool *pool,
                                gboolean weighted, const Score *score) {
    JsonObject *stage = json_object_new();
    json_object_set_string_member(stage, "kind", "imitated");
    json_object_set_string_member(stage, "experiment", experiment);
    json_object_set_string_member(stage, "whose", pool->whose);
    json_object_set_int_member(stage, "conditions", pool->n_conditions);
    json_object_set_int_member(stage, "games", score->games);
    json_object_set_int_member(stage, "moves", score->moves);
    json_object_set_boolean_member(stage, "weighted", weighted);
    json_object_set_int_member(stage, "held_out_games", score->held_out_games);
    json_object_set_double_member(stage, "held_out_loss", round(score->loss * 1e6) / 1e6);
    json_object_set_double_member(stage, "baseline_loss", round(score->baseline_loss * 1e6) / 1e6);
    JsonArray *history = json_array_new();
    json_array_add_object_element(history, stage);
    return history;
}

static char *word_check(const ChfImitationPool *pool, const Score *score) {
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    _("A policy typically gave a held-out move a chance of %.0f%%, and plain "
                      "frequencies %.0f%%."),
                    100 * exp(-score->loss), 100 * exp(-score->baseline_loss));
    if (!isnan(score->gain.low)) {
        g_string_append_printf(
            text, _(" The gain in log loss is %.3f (95%% interval %.3f to %.3f, %'ld scenarios)."),
            score->gain.estimate, score->gain.low, score->gain.high, (long)score->gain.n);
    }
    if (pool->invalid > 0) {
        g_string_append_printf(text,
                               ngettext(" %'ld invalid run was left out.",
                                        " %'ld invalid runs were left out.", pool->invalid),
                               (long)pool->invalid);
    }
    if (pool->barren > 0) {
        g_string_append_printf(text,
                               ngettext(" %'ld run gave no moves: those agents made none, or a "
                                        "turn was repeated after a bad reply.",
                                        " %'ld runs gave no moves: those agents made none, or a "
                                        "turn was repeated after a bad reply.",
                                        pool->barren),
                               (long)pool->barren);
    }
    if (pool->capped) {
        g_string_append(text, _(" Only the first replications were read, as a pool ends at 50,000 "
                                "moves or 200,000 runs."));
    }
    return g_string_free(text, FALSE);
}

ChfImitationFit *chf_imitation_fit_new(ChfProject *project, const ChfExperiment *experiment,
                                       const ChfImitated *imitated, JsonObject *given,
                                       guint threads, GCancellable *cancellable, GError **error) {
    g_autoptr(JsonObject) resolved = json_object_new();
    g_autoptr(ChfImitationPool) pool =
        chf_params_resolve(chf_imitation_params, given, "", resolved, error)
            ? chf_imitation_pool_read(project, experiment, imitated, cancellable, error)
            : NULL;
    if (pool == NULL) {
        return NULL;
    }
    ChfImitationSettings settings = {0};
    chf_params_read(chf_imitation_params, resolved, &settings);
    gsize n_weights = chf_policy_count_weights(&pool->pool.shape, (guint)settings.hidden_units);
    g_autoptr(GPtrArray) policies =
        chf_policy_set_check_size(n_weights * settings.policies, "policies", error)
            ? chf_imitate(&pool->pool, &settings, threads, cancellable, error)
            : NULL;
    if (policies == NULL) {
        return NULL;
    }
    Score score = add_up(&pool->pool);
    const char *source = experiment->design->name;
    g_autofree char *name = g_strdup_printf(
        settings.weighted ? _("Weighted imitation of %s in “%s”") : _("Imitation of %s in “%s”"),
        imitated->group != NULL ? imitated->group
                                : experiment->design->game->roles[imitated->side].key,
        source);
    JsonObject *set =
        chf_policies_to_json(policies, pool->condition, imitated->side, name,
                             write_history(source, pool, settings.weighted, &score), error);
    if (set == NULL) {
        return NULL;
    }
    /* Where every held-out scenario gains alike, there is no interval. */
    gboolean beats = (isnan(score.gain.low) ? score.gain.estimate : score.gain.low) > 0;
    const char *verdict = beats ? _("It foresees held-out moves better than plain frequencies do")
                          : score.gain.high < 0
                              ? _("It foresees held-out moves worse than plain frequencies do")
                              : _("It is not shown to do better than plain frequencies");
    return g_memdup2(&(ChfImitationFit){set, beats, verdict, word_check(pool, &score)},
                     sizeof(ChfImitationFit));
}

void chf_imitation_fit_free(ChfImitationFit *self) {
    json_object_unref(self->set);
    g_free(self->check);
    g_free(self);
}
