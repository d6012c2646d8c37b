#include "games/offers/chf-offers-tools.h"

#include "core/chf-number.h"

#include <gsl/gsl_cdf.h>

static const struct {
    const char *terms, *read, *open, *buy;
} wordings[N_TOOLS] = {
    [TOOL_REPORT] = {"tools.report", "tools.report-read", "tools.report-open", "tools.buy-report"},
    [TOOL_INSPECTION] = {"tools.inspection", "tools.inspection-read", "tools.inspection-open",
                         "tools.buy-inspection"},
};

double chf_tools_read(const OfferRules *rules, ChfStream scenario, Side side, Tool tool,
                      double truth) {
    guint64 bits = chf_random_at(chf_stream_named(scenario, "tools"), tool * N_SIDES + side);
    return truth * exp(rules->tool_noise[tool] * gsl_cdf_ugaussian_Pinv(chf_random_unit(bits)));
}

double chf_tools_log_likelihood(const OfferRules *rules, const Purchase *purchase, double truth) {
    double error = log(purchase->reading / truth);
    double score = error != 0 ? error / rules->tool_noise[purchase->tool] : 0;
    return -score * score / 2;
}

void chf_tools_charge(const OfferRules *rules, const Kit *kit, Side side, ChfValue *values) {
    double spent = 0;
    for (Tool tool = 0; tool < N_TOOLS; tool++) {
        if (!isnan(rules->tool_price[tool])) {
            gboolean bought = !isnan(reading_of(kit, tool));
            values[COLUMN_SELLER_REPORT + tool * N_SIDES + side].number = bought;
            spent += bought ? rules->tool_price[tool] : 0;
        }
    }
    values[COLUMN_SELLER_USED_TOOLS + side].number = kit->n_purchases > 0;
    values[COLUMN_SELLER_SPENT + side].number = spent;
    values[COLUMN_SELLER_PAYOFF + side].number -= spent;
}

G_STATIC_ASSERT(N_TOOLS == 2);

/* They sort in the order in which they are asked. */
const char *chf_tools_purpose(const Position *position) {
    guint n_now = 0;
    for (guint i = 0; i < position->kit->n_purchases; i++) {
        n_now += position->kit->purchases[i].step == position->message;
    }
    return n_now == 0 ? "move" : n_now == 1 ? "move-after-tool" : "move-after-tools";
}

static void show_terms(ChfPhrase *view, const OfferRules *rules, Tool tool) {
    ChfPhrase *terms = chf_phrase_add(view, "rules", wordings[tool].terms);
    double noise = rules->tool_noise[tool];
    chf_phrase_set_number(terms, "cost", rules->tool_price[tool]);
    ChfPhrase *accuracy =
        chf_phrase_add(terms, "accuracy", noise > 0 ? "tools.noisy" : "tools.exact");
    if (noise > 0) {
        chf_phrase_set_number(accuracy, "low", chf_number_round(exp(-noise), CHF_ROUND_NEAREST));
        chf_phrase_set_number(accuracy, "high", chf_number_round(exp(noise), CHF_ROUND_NEAREST));
    }
}

void chf_tools_show(ChfQuestion *question, ChfPhrase *situation, const Position *position,
                    GStrvBuilder *options) {
    chf_offers_admit_tools(question);
    chf_phrase_add(question->view, "rules", "tools");
    for (Tool tool = 0; tool < N_TOOLS; tool++) {
        double reading = reading_of(position->kit, tool);
        if (!isnan(position->rules->tool_price[tool])) {
            show_terms(question->view, position->rules, tool);
        }
        if (!isnan(reading)) {
            chf_phrase_set_number(chf_phrase_add(situation, "history", wordings[tool].read),
                                  "own_reading", chf_number_round(reading, CHF_ROUND_NEAREST));
        } else if (can_buy(position, tool)) {
            chf_phrase_set_number(chf_phrase_add(situation, "choices", wordings[tool].open), "cost",
                                  position->rules->tool_price[tool]);
            chf_phrase_add(situation, "choices", wordings[tool].buy);
            g_strv_builder_add(options, chf_offers_tools[tool].key);
        }
    }
    if (can_buy(position, TOOL_REPORT) || can_buy(position, TOOL_INSPECTION)) {
        chf_phrase_add(question->view, "rules", "tools.reply");
    }
}
