/* A condition's attributes, and the bundles that can be made of them. */
#pragma once

#include "core/chf-param-tables.h"
#include "games/bundles/chf-bundles-rules.h"

/* An option for each attribute, by its place. 0 is the bundle of first options. */
typedef guint64 Bundle;

#define OPTION_BITS 6
G_STATIC_ASSERT(CHF_LIST_MAX_ITEMS <= 1 << OPTION_BITS && MAX_ATTRIBUTES * OPTION_BITS <= 64);

static inline guint option_in(Bundle bundle, guint attribute) {
    return bundle >> (attribute * OPTION_BITS) & ((1U << OPTION_BITS) - 1);
}

static inline Bundle with_option(Bundle bundle, guint attribute, guint option) {
    return bundle ^ (Bundle)(option_in(bundle, attribute) ^ option) << (attribute * OPTION_BITS);
}

typedef struct {
    ChfOption name;
    ChfOption options[CHF_LIST_MAX_ITEMS + 1];
    guint n_options;
    double mean_weight[N_SIDES];
    ChfStream branch; /* of a scenario's stream; from the name alone */
} Attribute;

typedef struct {
    const Rules *rules;
    Attribute attributes[MAX_ATTRIBUTES]; /* by name */
    guint n_attributes;
    ChfField fields[CHF_MAX_FIELDS]; /* of a reply */
} Catalogue;

/* As ChfGame.prepare(). Free it with g_free(). */
gpointer chf_catalogue_new(const ChfCondition *condition, GError **error);

/* Whether each of the bundle's options exists. */
gboolean chf_catalogue_has(const Catalogue *self, Bundle bundle);

/* The seller's cheapest bundle, or the buyer's best. */
Bundle chf_catalogue_favourite(const Catalogue *self, Side side);

/* A Chinese name has the design's own beside it, as a schema asks for that. */
GString *chf_catalogue_append_name(GString *out, const ChfOption *name, gboolean in_chinese);

/* Sets `out` to "breed=Angus; delivery=pickup", and returns its text. */
const char *chf_catalogue_spell(const Catalogue *self, Bundle bundle, gboolean in_chinese,
                                GString *out);
