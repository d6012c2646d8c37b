/* Games that were played elsewhere, of which a file tells the outcomes but no moves. */
#pragma once

#include "core/chf-importer.h"
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

/* A file's columns. Those up to the buyer's reserve are required. */
enum {
    TOLD_PRICE,
    TOLD_RESERVE,
    TOLD_GOODS = TOLD_RESERVE + N_SIDES,
    TOLD_MESSAGES,
    TOLD_END,
    TOLD_RUN,
    TOLD_ROLE,
    N_TOLD,
};

typedef struct {
    double price, reserve[N_SIDES], messages;
    ChfValue goods;
    int end; /* or NO_GAME */
} ToldGame;

/* Of a row that is part of an earlier row's game. */
#define NO_GAME (-1)

/* One condition's. */
typedef struct {
    GArray *games; /* ToldGame */
    GStringChunk *texts;
} ToldGames;

/* chf-offers-survey.c: a ToldGame for each of the file's rows. */
gpointer chf_offers_import_survey(const ChfImportRows *all, GString *remarks, GError **error);

/* chf-offers-import.c */
gpointer chf_offers_import_read(const ChfImportRows *rows, JsonObject *settings, GError **error);
void chf_offers_import_free(gpointer games);
guint chf_offers_import_play(gconstpointer games, const ChfCondition *condition,
                             const ChfOutcomeSink *sink);
char *chf_offers_import_describe(const ChfCondition *condition);
/* For the protocol's columns. It takes all others to need moves. */
const char *chf_offers_why_untold(const ChfCondition *condition, int column);

/* clang-format off */
/* The members of a ChfImporter that do not depend on the goods. */
#define OFFER_IMPORTER(goods_key, goods_label, goods_type, goods_headings) \
    .layout = N_("A row for each game, or for each player as from oTree. No price means no deal"), \
    .columns = (const ChfColumn[]){ \
        [TOLD_PRICE] = {"price", N_("Price"), CHF_COLUMN_NUMBER}, \
        [TOLD_RESERVE + SELLER] = {"seller_reserve", N_("Seller’s reserve"), CHF_COLUMN_NUMBER}, \
        [TOLD_RESERVE + BUYER] = {"buyer_reserve", N_("Buyer’s reserve"), CHF_COLUMN_NUMBER}, \
        [TOLD_GOODS] = {goods_key, goods_label, goods_type}, \
        [TOLD_MESSAGES] = {"messages", N_("Number of messages"), CHF_COLUMN_INTEGER}, \
        [TOLD_END] = {"end", N_("Deal or no deal"), CHF_COLUMN_TEXT}, \
        [TOLD_RUN] = {"run", N_("Game’s label"), CHF_COLUMN_TEXT}, \
        [TOLD_ROLE] = {"role", N_("Player’s role"), CHF_COLUMN_TEXT}, \
        {NULL}}, \
    .n_optional = N_TOLD - TOLD_GOODS, \
    .may_share = 1 << (TOLD_RESERVE + SELLER) | 1 << (TOLD_RESERVE + BUYER), \
    .other_headings = (const char *const[N_TOLD]){ \
        [TOLD_PRICE] = "deal_price final_price agreed_price transaction_price group.price " \
                       "group.deal_price group.final_price player.price", \
        [TOLD_RESERVE + SELLER] = "seller_res_price seller_reservation_price seller_cost " \
                                  "seller_value cost group.seller_reserve group.seller_cost " \
                                  "group.cost player.cost", \
        [TOLD_RESERVE + BUYER] = "buyer_res_price buyer_reservation_price buyer_value valuation " \
                                 "group.buyer_reserve group.buyer_value player.valuation", \
        [TOLD_GOODS] = (goods_headings), \
        [TOLD_MESSAGES] = "n_messages num_messages group.messages", \
        [TOLD_END] = "deal agreement group.deal group.agreement"}, \
    .rules = (const char *const[]){NULL}, \
    .untold_end = END_NO_DEAL, \
    .survey = chf_offers_import_survey, \
    .free = chf_offers_import_free, \
    .play = chf_offers_import_play, \
    .describe = chf_offers_import_describe
/* clang-format on */
