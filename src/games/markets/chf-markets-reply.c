/* Which answers are moves. */
#include "games/markets/chf-markets.h"
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

enum { REPLY_THOUGHT, REPLY_ACTION, REPLY_PRICE, N_REPLY_FIELDS };
enum { MOST_KEYWORDS = 3 };

typedef struct {
    ChfKeyword keywords[MOST_KEYWORDS + 1];
    ChfField fields[N_REPLY_FIELDS + 1];
} Form;

static const ChfKeyword pass = {"pass",
                                "i? pass|wait|abstain,no bid|ask|offer,"
                                "我? 弃权|棄權|放弃|放棄|跳过|跳過|等待,"
                                "我? 不 出价|出價|报价|報價",
                                .label = N_("Pass")};
static const ChfKeyword stay = {"stay", "i? stay|remain in?,staying in?,我? 留下|继续|繼續",
                                .label = N_("Stay")};
static const ChfKeyword drop = {"drop", "i? drop|exit|leave|quit out? at?,我? 退出",
                                .takes_price = TRUE, .label = N_("Drop")};
/* On a clock, to wait could as well be to stay. */
static const ChfKeyword abstain = {"pass", "i? pass|abstain,no bid,我? 弃权|棄權",
                                   .label = N_("Pass")};

/* Bargaining's words for a thought, a price, offering and accepting serve here too. */
static void fill_form(Form *form, MarketAction priced) {
    const ChfKeyword *haggling = chf_offers_fields[FIELD_ACTION].keywords;
    gboolean on_clock = priced == MARKET_DROP;
    form->keywords[0] = on_clock ? drop : haggling[ACTION_OFFER];
    form->keywords[0].key = chf_market_actions[priced].key;
    form->keywords[0].label = on_clock ? drop.label : priced == MARKET_BID ? N_("Bid") : N_("Ask");
    form->keywords[1] = on_clock ? stay : pass;
    form->keywords[2] = on_clock ? abstain : haggling[ACTION_ACCEPT];
    form->fields[REPLY_THOUGHT] = chf_offers_fields[FIELD_THOUGHT];
    form->fields[REPLY_ACTION] = chf_offers_fields[FIELD_ACTION];
    form->fields[REPLY_ACTION].keywords = form->keywords;
    form->fields[REPLY_PRICE] = chf_offers_fields[FIELD_PRICE];
}

static const ChfField *fields_for(MarketAction priced) {
    static Form forms[MARKET_DROP + 1];
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        fill_form(&forms[MARKET_BID], MARKET_BID);
        fill_form(&forms[MARKET_ASK], MARKET_ASK);
        fill_form(&forms[MARKET_DROP], MARKET_DROP);
        g_once_init_leave(&filled, 1);
    }
    return forms[priced].fields;
}

ChfQuestion *chf_market_ask(gint64 step, guint agent, const char *view_key, MarketAction priced,
                            guint others) {
    ChfQuestion *question = chf_question_new(step, agent, "move", view_key, fields_for(priced));
    g_autoptr(GStrvBuilder) actions = g_strv_builder_new();
    for (guint action = 0; chf_market_actions[action].key != NULL; action++) {
        if (action == priced || (others >> action & 1)) {
            g_strv_builder_add(actions, chf_market_actions[action].key);
        }
    }
    question->options = g_strv_builder_end(actions);
    return question;
}

/* -1 for one that is not open. */
static int action_of(const ChfQuestion *question, const ChfValue *reply) {
    const char *key = reply[REPLY_ACTION].text;
    key = key != NULL ? key : question->fields[REPLY_ACTION].keywords[0].key;
    return g_strv_contains((const char *const *)question->options, key)
               ? chf_choices_find(chf_market_actions, key)
               : -1;
}

static ChfVerdict illegal_if(gboolean is_illegal, const char *reason) {
    return is_illegal ? (ChfVerdict){CHF_STATUS_ILLEGAL, reason} : (ChfVerdict){CHF_STATUS_OK};
}

ChfVerdict chf_market_judge(const ChfQuestion *question, const ChfValue *reply) {
    double price = reply[REPLY_PRICE].number;
    /* A 0 only fills the field. */
    gboolean has_price = !isnan(price) && price != 0;
    int action = action_of(question, reply);
    switch (action) {
    case MARKET_BID:
    case MARKET_ASK:
    case MARKET_DROP:
        /* Anywhere but on a clock, a bare price is a bid to stay in. */
        if (has_price && action == MARKET_DROP && reply[REPLY_ACTION].text == NULL) {
            return (ChfVerdict){CHF_STATUS_UNREADABLE, "bare-price"};
        }
        return price > 0 ? illegal_if(price < question->least || price > question->most,
                                      "price-not-allowed")
                         : (ChfVerdict){CHF_STATUS_UNREADABLE, "no-price"};
    case MARKET_ACCEPT:
        return illegal_if(has_price && price != question->standing, "two-moves");
    case MARKET_STAY:
        return illegal_if(price > question->least && price < question->most, "two-moves");
    case MARKET_PASS:
        return (ChfVerdict){CHF_STATUS_OK};
    default:
        return (ChfVerdict){CHF_STATUS_UNREADABLE, "no-action"};
    }
}

MarketMove chf_market_read_move(const ChfQuestion *question, const ChfValue *reply) {
    MarketAction action = action_of(question, reply);
    double price = reply[REPLY_PRICE].number;
    gboolean names_price = action == MARKET_BID || action == MARKET_ASK || action == MARKET_DROP;
    MarketMove move = chf_market_move(action, question->agent, names_price ? price : NAN);
    move.thought = reply[REPLY_THOUGHT].text;
    return move;
}
