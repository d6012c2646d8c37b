#include "games/lemons/chf-lemons-measures.h"
#include "games/lemons/chf-lemons-private.h"
#include "games/offers/chf-offers-descriptors.h"
#include "games/offers/chf-offers-import.h"

/* A market must have two types. This one has no cars, so no result shows it. */
#define FILLER_TYPE "(no other type)"
#define LEAST_WORTH 0.01

typedef struct {
    const char *name;
    guint cars;
    double sums[N_SIDES];
} Type;

typedef struct {
    Type types[MAX_TYPES];
    guint n_types, cars;
} Lot;

static gboolean add_car(Lot *lot, const ChfImportRows *rows, guint row, GError **error) {
    const ToldGame *game = &((const ToldGame *)rows->surveyed)[row];
    if (game->end == NO_GAME || game->end == CHF_END_INVALID || game->goods.text == NULL) {
        return TRUE;
    }
    Type *type = lot->types;
    while (type < lot->types + lot->n_types && !g_str_equal(type->name, game->goods.text)) {
        type++;
    }
    if (type == lot->types + MAX_TYPES) {
        return chf_delimited_refuse(rows->table, row, error,
                                    _("with “%s” there are more than %d types of car"),
                                    game->goods.text, MAX_TYPES);
    }
    lot->n_types += type->cars++ == 0;
    lot->cars++;
    type->name = game->goods.text;
    for (Side side = 0; side < N_SIDES; side++) {
        type->sums[side] += game->reserve[side];
    }
    return TRUE;
}

/* A type's worth in the rules serves only to put the types in order: each game has its own. */
static void add_type(const Lot *lot, const Type *type, JsonObject *types, JsonObject *prior) {
    JsonObject *row = json_object_new();
    for (Side side = 0; side < N_SIDES; side++) {
        double worth = type->sums[side] / MAX(type->cars, 1);
        json_object_set_member(row, chf_lemons_type_columns[side].key,
                               chf_json_new_number(CLAMP(worth, LEAST_WORTH, OFFER_MAX_MONEY)));
    }
    json_object_set_object_member(types, type->name, row);
    json_object_set_member(prior, type->name, chf_json_new_number((double)type->cars / lot->cars));
}

static gpointer read_rows(const ChfImportRows *rows, JsonObject *settings, GError **error) {
    Lot lot = {0};
    for (guint i = 0; i < rows->n_rows; i++) {
        if (!add_car(&lot, rows, rows->rows[i], error)) {
            return NULL;
        }
    }
    if (lot.n_types == 1) {
        lot.types[lot.n_types++].name = FILLER_TYPE;
    }
    if (lot.n_types > 0) {
        JsonObject *rules = json_object_get_object_member(settings, "rules");
        JsonObject *types = json_object_new();
        JsonObject *prior = json_object_new();
        for (guint i = 0; i < lot.n_types; i++) {
            add_type(&lot, &lot.types[i], types, prior);
        }
        json_object_set_object_member(rules, "types", types);
        json_object_set_object_member(rules, "prior", prior);
    }
    return chf_offers_import_read(rows, settings, error);
}

static const char *why_untold(const ChfCondition *condition, int column) {
    return column >= COLUMN_OVERPAID && column <= COLUMN_BUYER_VS_FULL
               ? NULL
               : chf_offers_why_untold(condition, column);
}

const ChfImporter chf_lemons_importer = {
    OFFER_IMPORTER("car_type", N_("Car’s type"), CHF_COLUMN_TEXT,
                   "true_type quality group.car_type group.quality"),
    .read = read_rows,
    .replay = chf_lemons_recount,
    .why_untold = why_untold,
};
