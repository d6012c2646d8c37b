/* Which games become fine-tuning data, and in what form. */
#pragma once

#include "core/chf-design.h"

/* The first of the choices of `role`, `players` and `honesty`. */
#define CHF_TUNING_ANY 0

typedef enum { CHF_PLAYERS_MODELS = 1, CHF_PLAYERS_SCRIPTS, CHF_PLAYERS_PEOPLE } ChfPlayers;
enum { CHF_HONESTY_HONEST = 1, CHF_HONESTY_DISHONEST };

/* Rewards that are no run column. */
enum { CHF_REWARD_PAYOFF = -1, CHF_REWARD_HONESTY = -2 };

typedef struct {
    int role; /* one more than its place in the game's `roles` */
    int players, honesty;
    int reward_choice;
    gboolean prefer_lower;
    double min_reward, max_reward; /* NAN for none */
    int reply_format, language;
    double test_share;
    gint64 scenarios; /* the first so many replications; 0 for all */

    int reward;       /* a run column, or one of those above */
    JsonObject *json; /* with every default resolved */
} ChfTuningOptions;

void chf_tuning_options_clear(ChfTuningOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfTuningOptions, chf_tuning_options_clear)

/* Refuses a design whose runs cannot be exported, with the reason. */
gboolean chf_tuning_check_design(const ChfDesign *design, GError **error);

/* The options' descriptors. Without a game, `role` and `reward` lack their choices. */
const ChfParam *chf_tuning_params(const ChfGame *game);

/* Fills a zeroed `self`. Errors are about the keys of `given`. */
gboolean chf_tuning_options_read(ChfTuningOptions *self, const ChfDesign *design, JsonObject *given,
                                 GError **error);
