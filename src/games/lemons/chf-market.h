/* A condition's types and fact sheets, worked out once from its rules, and the cars drawn from
 * them.
 */
#pragma once

#include "games/lemons/chf-lemons-rules.h"
#include "learn/chf-belief-model.h"

/* What can be claimed of a car: its type, and then each hidden fact. */
#define ITEM_TYPE 0
#define MAX_ITEMS (1 + MAX_FACTS)

#define TYPE_KEY "type"
#define UNSTATED_KEY "unstated"

/* A fact, or the type. A hidden one's values go from best to worst, so 0 is no fault. */
typedef struct {
    const char *name;
    const char **values; /* ends with NULL */
    guint n_values;
    ChfStream key;   /* from its name, so that other facts can come and go without moving it */
    double *chances; /* of a hidden fact: for each type in turn, of each value */
} Scale;

typedef struct {
    const Rules *rules;
    guint n_types, n_items, n_listed;
    Scale items[MAX_ITEMS];
    Scale listing[MAX_FACTS]; /* the public facts */
    guint probed;             /* a place in `listing` */
    double worth[N_SIDES][MAX_TYPES];
    ChfStrata mix; /* its weights are the true mix */
    double buyer_prior[MAX_TYPES];
    const char *type_claims[MAX_TYPES + 2];   /* the types, UNSTATED_KEY and NULL */
    const char *types_on_sale[MAX_TYPES + 1]; /* those in the true mix, and NULL */
    GStrv words[N_WORD_LISTS];                /* folded */
    ChfBeliefModel *belief_model;             /* NULL unless someone goes by it */
} Market;

typedef struct {
    guint8 hidden[MAX_ITEMS];
    guint8 listed[MAX_FACTS];
} Car;

gpointer chf_market_new(const ChfCondition *condition, GError **error);
void chf_market_free(gpointer market);

/* Refuses a model that does not suit the condition, and the lack of one that is needed. */
gboolean chf_lemons_load_belief_model(Market *market, const ChfCondition *condition,
                                      GError **error);

/* `scenarios` is the condition's stream, not the run's. */
void chf_market_draw(const Market *self, ChfStream scenarios, gint64 replication, Car *car);

/* From a game's own stream, and by the true mix even where runs are stratified. */
void chf_market_draw_by_mix(const Market *self, ChfStream stream, Car *car);

/* How many cars of the true mix a run of this type stands for. */
double chf_market_weight(const Market *self, guint type);

/* A car's worth to the buyer on average, under probabilities of the types. */
double chf_market_expected_worth(const Market *self, const double *belief);

/* Scales weights to sum to 1, unless they do but for rounding; FALSE if they are all 0. */
gboolean chf_market_normalise(const Market *self, double *weights);

/* A type, fact or value in the language, or as it is. */
const char *chf_market_name(const Market *self, const char *name, Language language);

/* For ChfParam.in_effect. */
JsonObject *chf_market_types(const ChfCondition *condition);
JsonObject *chf_market_prior(const ChfCondition *condition);
JsonObject *chf_market_buyer_prior(const ChfCondition *condition);
JsonObject *chf_market_chances(const ChfCondition *condition);
