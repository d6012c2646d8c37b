/* How one side trains. */
#pragma once

#include <glib.h>

/* Laid out for ChfParam. Where two sides differ in one marked "shared", the greater holds. */
typedef struct {
    gint64 games;          /* against the opponent, or in self-play */
    gint64 rounds;         /* shared: adversarial ones, after that; only where both sides learn */
    gint64 round_games;    /* that this side trains for in each round */
    gint64 response_games; /* shared: that each best response trains for; 0 for none */
    gint64 hidden;         /* units in each layer, unless it starts from a policy */
    gint64 batch;          /* shared: decisions between updates */
    gint64 epochs;         /* passes over each batch */
    double learning_rate;  /* at the start of each stage; it falls to 0 */
    double entropy;        /* the weight of the bonus, likewise */
    double clip, gae_lambda;
} ChfTrainingSettings;
