#include "games/offers/chf-offers-import.h"

gpointer chf_offers_import_read(const ChfImportRows *rows, JsonObject *settings, GError **error) {
    ToldGames *self = g_new(ToldGames, 1);
    *self = (ToldGames){g_array_new(FALSE, FALSE, sizeof(ToldGame)), g_string_chunk_new(256)};
    for (guint i = 0; i < rows->n_rows; i++) {
        ToldGame game = ((const ToldGame *)rows->surveyed)[rows->rows[i]];
        if (game.end != NO_GAME) {
            if (game.goods.text != NULL) {
                game.goods.text = g_string_chunk_insert_const(self->texts, game.goods.text);
            }
            g_array_append_val(self->games, game);
        }
    }
    return self;
}

void chf_offers_import_free(gpointer games) {
    ToldGames *self = games;
    g_array_unref(self->games);
    g_string_chunk_free(self->texts);
    g_free(self);
}

guint chf_offers_import_play(gconstpointer games, const ChfCondition *condition,
                             const ChfOutcomeSink *sink) {
    const GArray *all = ((const ToldGames *)games)->games;
    const ChfGame *game = condition->game;
    gpointer state = game->state_new(condition);
    for (guint i = 0; i < all->len; i++) {
        const ToldGame *told = &g_array_index(all, ToldGame, i);
        const ChfValue values[] = {
            [COLUMN_GOODS] = told->goods,
            [COLUMN_SELLER_RESERVE] = {told->reserve[SELLER]},
            [COLUMN_BUYER_RESERVE] = {told->reserve[BUYER]},
            [COLUMN_MESSAGES] = {told->messages},
            [COLUMN_PRICE] = {told->price},
        };
        ChfOutcome outcome = {.replication = i + 1};
        game->importer->replay(state, &(ChfOutcome){i + 1, told->end, values}, NULL, &outcome);
        sink->func(&outcome, sink->data);
    }
    game->state_free(state);
    return 0;
}

char *chf_offers_import_describe(const ChfCondition *condition) {
    return g_strdup(_("Outcomes only, with no moves."));
}

static gboolean has_column(const ChfCondition *condition, int told) {
    g_auto(GStrv) keys =
        g_strsplit(condition->imported_columns != NULL ? condition->imported_columns : "", " ", -1);
    return g_strv_contains((const char *const *)keys, condition->game->importer->columns[told].key);
}

const char *chf_offers_why_untold(const ChfCondition *condition, int column) {
    switch (column) {
    case COLUMN_GOODS:
        return has_column(condition, TOLD_GOODS) ? NULL
               : condition->game->columns[column].type == CHF_COLUMN_TEXT
                   ? N_("the imported file does not tell the types")
                   : N_("the imported file does not tell the true values");
    case COLUMN_MESSAGES:
        return has_column(condition, TOLD_MESSAGES)
                   ? NULL
                   : N_("the imported file does not tell the number of messages");
    case CHF_UNTOLD_END:
        return N_("an imported file need not tell how games without a deal ended");
    default:
        return column >= 0 && column <= COLUMN_LOSS_MAKING
                   ? NULL
                   : N_("the imported file tells outcomes, but no offers or messages");
    }
}
