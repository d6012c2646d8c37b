#include "games/auction/chf-auction.h"

#include "core/chf-error.h"
#include "core/chf-llm-agent.h"
#include "games/auction/chf-auction-private.h"
#include "games/priors/chf-priors.h"

#include <glib/gi18n.h>

/* How many rounds the clock takes to reach the highest value, unless an increment is set. */
#define USUAL_ROUNDS 10

static const ChfChoice formats[] = {
    [FIRST_PRICE] = {"first-price", N_("First-price, sealed")},
    [SECOND_PRICE] = {"second-price", N_("Second-price, sealed")},
    [ENGLISH] = {"english", N_("English, on a clock")},
    {NULL},
};

static const char *idle_clock(const ChfCondition *condition, const ChfGroup *owner) {
    const AuctionRules *rules = condition->rules;
    return rules->format != ENGLISH ? N_("sealed bids have no clock")
           : condition->has_models
               ? NULL
               : N_("scripts drop out at the same price, however it is reached");
}

static const ChfParam rules[] = {
    {"value", N_("Bidder’s value"), N_("Drawn for each bidder, who alone knows it"),
     CHF_PARAM_DISTRIBUTION, 0, "{\"uniform\": [0, 100]}", .offset = offsetof(AuctionRules, value)},
    {"format", N_("Format"), N_("How bids are made, and what the winner pays"), CHF_PARAM_CHOICE, 0,
     "\"first-price\"", .choices = formats, .offset = offsetof(AuctionRules, format)},
    {"reserve_price", N_("Reserve price"), N_("The least that the seller takes; empty means none"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL, "null", 0, 1e12, 10,
     .offset = offsetof(AuctionRules, reserve_price)},
    {"increment", N_("Clock’s increment"),
     N_("Its rise in a round; empty means a tenth of the way to the highest value"),
     CHF_PARAM_NUMBER, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", 0.0001, 1e12, 1,
     .offset = offsetof(AuctionRules, increment), .why_idle = idle_clock},
    {"max_rounds", N_("Clock’s rounds"), N_("In the last, each bidder names where it drops out"),
     CHF_PARAM_INTEGER, CHF_PARAM_FOLDED, "20", 2, 200, 1,
     .offset = offsetof(AuctionRules, max_rounds), .why_idle = idle_clock},
    {"tell_prior", N_("Tell the prior"), N_("Models are told how the values are drawn"),
     CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", .offset = offsetof(AuctionRules, tell_prior),
     .why_idle = chf_idle_without_models},
    {NULL},
};

static const ChfAgentKind *const kinds[] = {
    &chf_auction_equilibrium_kind.kind,
    &chf_auction_truthful_kind.kind,
    &chf_auction_shader_kind.kind,
    &chf_auction_random_kind.kind,
    &chf_llm_kind,
    &chf_human_kind,
    NULL,
};

static const ChfChoice ends[] = {
    [CHF_END_INVALID] = {"invalid", N_("Invalid")},
    [END_SOLD] = {"sold", N_("Sold")},
    [END_UNSOLD] = {"unsold", N_("Unsold")},
    {NULL},
};

static const ChfPreset presets[] = {
    {"auction.json", N_("Three Auctions"),
     N_("Equilibrium bidders pay the same on average, whatever the format")},
    {"auction-bidders.json", N_("Auctions, More Bidders"),
     N_("Revenue as rivals are added, with and without a reserve price")},
    {"auction-models.json", N_("Auctions with a Model"),
     N_("A language model bids against three equilibrium scripts")},
    {NULL},
};

static gpointer prepare(const ChfCondition *condition, GError **error) {
    const AuctionRules *settings = condition->rules;
    Auction *auction = g_new(Auction, 1);
    *auction = (Auction){settings, chf_market_list_groups(condition), condition->n_agents,
                         fmax(0, settings->reserve_price), settings->increment};
    if (isnan(auction->increment)) {
        double top = chf_market_prior_high(&settings->value);
        double span = top > auction->reserve ? top - auction->reserve : fmax(1, auction->reserve);
        auction->increment = span / USUAL_ROUNDS;
    }
    auction->expected_revenue = chf_auction_expected_revenue(auction);
    return auction;
}

static void release(gpointer auction) {
    g_free((gpointer)((Auction *)auction)->groups);
    g_free(auction);
}

static gboolean check(const ChfCondition *condition, GError **error) {
    const Auction *auction = condition->prepared;
    gboolean shows_clock = idle_clock(condition, NULL) == NULL;
    for (gint64 round = 1; shows_clock && round < auction->rules->max_rounds; round++) {
        if (chf_auction_clock(auction, round) <= chf_auction_clock(auction, round - 1)) {
            return chf_refuse_key(error, "rules.increment",
                                  _("it is finer than the digits to which prices are shown"));
        }
    }
    return chf_market_check(condition, error);
}

/* A bidder on the clock stays about as far as the median value. */
static double expected_questions(const ChfCondition *condition, const ChfGroup *group) {
    const Auction *auction = condition->prepared;
    if (auction->rules->format != ENGLISH) {
        return 1;
    }
    double way = chf_distribution_quantile(&auction->rules->value, 0.5, 1) - auction->reserve;
    return fmin(fmax(1, way / auction->increment + 0.5), (double)auction->rules->max_rounds);
}

static const char *const *categories(const ChfCondition *condition, int column) {
    return ((const Auction *)condition->prepared)->groups;
}

const ChfGame chf_auction_game = {
    .key = "auction",
    .label = N_("Auction"),
    .rules_version = 1,
    .rules = rules,
    .rules_size = sizeof(AuctionRules),
    .kinds = kinds,
    .default_agents = "{\"bidders\": {\"count\": 4}}",
    .presets = presets,
    .templates = chf_auction_templates,
    .families = {&chf_market_prompts, &chf_priors_prompts},
    .ends = ends,
    .columns = chf_auction_columns,
    .move_columns = chf_auction_move_columns,
    .metrics = chf_auction_metrics,
    .charts = chf_auction_charts,
    .prepare = prepare,
    .release = release,
    .check = check,
    .expected_questions = expected_questions,
    .categories = categories,
    .state_new = chf_auction_state_new,
    .state_free = chf_auction_state_free,
    .start = chf_auction_start,
    .advance = chf_auction_advance,
    .judge = chf_market_judge,
    .answer = chf_auction_answer,
    .finish = chf_auction_finish,
    .read_moves = chf_auction_read_moves,
    .narrate = chf_auction_narrate,
    .knows = chf_auction_knows,
};
