/* Which answers are moves. */
#include "games/offers/chf-offers.h"

#include <glib/gi18n.h>

#define WHICH "final|new|next|best|current|opening|initial|revised|updated|proposed? counter? "
#define WHICH_ZH "最终|最終|最后|最後|最新|新|本轮|本輪|这轮|這輪|当前|當前? 的? "
#define WHOSE_ZH "我的|卖家|賣家|买家|買家|卖方|賣方|买方|買方? "
#define OTHER_ZH "对方|對方|卖家|賣家|买家|買家|卖方|賣方|买方|買方"
#define BID_ZH "出价|出價|报价|報價|还价|還價|要价|要價|开价|開價"

/* clang-format off */
#define MOVE_KEYWORDS \
    {"offer", "counter? offer|bid,counter,propose," BID_ZH, .takes_price = TRUE, \
     .label = N_("Offer")}, \
    {"accept", \
     "i? accept|accepted|agree|agreed the|your|this? offer|bid|price? at|of|for?,deal at?," \
     "我? 接受|同意 你的|您的|对方|對方|对方的|對方的? 价格|價格|" BID_ZH "?,成交", \
     .takes_price = TRUE, .label = N_("Accept")}, \
    {"walk", "i? walk away?,walking away,i? quit,我? 退出|离开|離開|放弃|放棄 谈判|談判|交易?", \
     .label = N_("Walk Away")}
/* clang-format on */

#define BUY "i? buy|order|purchase|request|get? a|an|the? "
#define BUY_ZH "我? 先? 购买|購買|买|買? 一份|一次? "

static const ChfKeyword actions[] = {MOVE_KEYWORDS, {NULL}};
static const ChfKeyword actions_and_tools[] = {
    MOVE_KEYWORDS,
    {"report", BUY "market? report," BUY_ZH "市场|市場|行情? 报告|報告", .label = N_("Buy Report")},
    {"inspection",
     BUY "expert|expert's|expert’s|vet|vet's|vet’s? inspection,i? inspect," BUY_ZH
         "专家|專家? 检验|檢驗|检查|檢查|检测|檢測",
     .label = N_("Buy Inspection")},
    {NULL},
};

const ChfField chf_offers_fields[] = {
    [FIELD_THOUGHT] =
        {"thought", CHF_FIELD_TEXT, CHF_FIELD_THOUGHT,
         .labels = "my|seller's|buyer's? private|internal|inner|hidden|secret? "
                   "thought|thoughts|think|thinks|"
                   "thinking|reasoning|rationale|analysis|strategy|reflection|scratchpad|monologue "
                   "process|processes? to? myself|self?,"
                   "my? private|internal|inner|hidden|secret note|notes|plan?,note to self|myself,"
                   "chain of thought,your private reasoning,已? 深度 思考,"
                   "here is|are my thought|thinking|reasoning process|processes,"
                   "你|我? 的? 私下|内心|內心 的? 思考|想法," WHOSE_ZH
                   "内心|內心|内部|內部|私下|私人? 思考|想法|思路|推理|分析|策略|独白|獨白 "
                   "过程|過程?," WHOSE_ZH "内心|內心 os|活动|活動?,心理 活动|活動,心想"},
    [FIELD_MESSAGE] = {"message", CHF_FIELD_TEXT, CHF_FIELD_MESSAGE,
                       .aliases = {"response", "negotiation_text"},
                       .labels = "public? response|message|reply,negotiation text,"
                                 "here|here's|here’s is? my response|message|reply,"
                                 "response|message|reply to the? buyer|seller,"
                                 "what i|you say to the buyer|seller|other side?,"
                                 "你|我? 对|對 " OTHER_ZH " 说|說 的话|的話?,"
                                 "公开|公開? 回复|回覆|回復|回应|回應|消息|訊息|发言|發言|留言"},
    [FIELD_ACTION] = {"action", CHF_FIELD_KEYWORD, .labels = "action,行动|行動|动作|動作",
                      .rival_keys =
                          "my? final? decision|move|choice|action,决定|決定|决策|決策|选择|選擇",
                      .keywords = actions},
    [FIELD_PRICE] =
        {"price", CHF_FIELD_PRICE, .aliases = {"offer", "bid_price"},
         .labels = "final|new? counter? offer|bid price?,price,"
                   "the price i|you offer,你|我? 报出|報出 的 价格|價格,"
                   "最终|最終? 价格|價格|" BID_ZH,
         .lead_ins = "so|therefore|thus|but|and|now? my " WHICH
                     "bid|offer|price|ask is? now|still?,my asking price is?,"
                     "i bid|offer,"
                     "所以|因此|那么|那麼|那? 我 的? " WHICH_ZH BID_ZH " 是|为|為?",
         .bare_lead_ins = "my bid is,我的 " WHICH_ZH BID_ZH " 是|为|為",
         .rival_keys =
             "my? final|new|revised|corrected|updated|proposed? counter? "
             "offer|bid|price|counter|proposal price|amount?,最终|最終? 价格|價格|" BID_ZH,
         .keyword_field = "action"},
    {NULL},
};

/* How far past FIELD_ACTION and FIELD_PRICE a game's own fields have moved those two. */
static int count_extra_fields(const ChfQuestion *question) {
    int n_extra = 0;
    while (question->fields[FIELD_PRICE + n_extra + 1].key != NULL) {
        n_extra++;
    }
    return n_extra;
}

static const ChfValue *move_of(const ChfQuestion *question, const ChfValue *reply) {
    return reply + count_extra_fields(question);
}

void chf_offers_admit_tools(ChfQuestion *question) {
    int place = FIELD_ACTION + count_extra_fields(question);
    chf_question_own_fields(question)[place].keywords = actions_and_tools;
}

static gboolean admits_tools(const ChfQuestion *question) {
    return question->fields[FIELD_ACTION + count_extra_fields(question)].keywords ==
           actions_and_tools;
}

static const char *text_of(const ChfQuestion *question, const ChfValue *reply, ChfFieldRole role) {
    const ChfField *field = question->fields;
    while (field->role != role) {
        field++;
    }
    return reply[field - question->fields].text;
}

/* Negative if the reply names none. */
static int tool_of(const ChfQuestion *question, const ChfValue *reply) {
    const char *keyword = move_of(question, reply)[FIELD_ACTION].text;
    return keyword != NULL && admits_tools(question) ? chf_choices_find(chf_offers_tools, keyword)
                                                     : -1;
}

static int action_of(const ChfQuestion *question, const ChfValue *reply) {
    const char *keyword = move_of(question, reply)[FIELD_ACTION].text;
    return keyword == NULL                 ? ACTION_OFFER
           : tool_of(question, reply) >= 0 ? ACTION_PURCHASE
                                           : chf_choices_find(chf_offers_actions, keyword);
}

static ChfVerdict judge_price(const ChfQuestion *question, double price) {
    return price < question->least  ? (ChfVerdict){CHF_STATUS_ILLEGAL, "price-too-low"}
           : price > question->most ? (ChfVerdict){CHF_STATUS_ILLEGAL, "price-too-high"}
                                    : (ChfVerdict){CHF_STATUS_OK};
}

ChfVerdict chf_offers_judge(const ChfQuestion *question, const ChfValue *reply) {
    const ChfValue *move = move_of(question, reply);
    double price = move[FIELD_PRICE].number;
    switch (action_of(question, reply)) {
    case ACTION_OFFER:
        return price > 0 ? judge_price(question, price)
                         : (ChfVerdict){CHF_STATUS_UNREADABLE, "no-price"};
    case ACTION_ACCEPT:
        if (isnan(question->standing)) {
            return (ChfVerdict){CHF_STATUS_ILLEGAL, "nothing-to-accept"};
        }
        /* Accepting at another price could mean either move. A 0 only fills the field. */
        return isnan(price) || price == 0 || price == question->standing
                   ? judge_price(question, question->standing)
                   : (ChfVerdict){CHF_STATUS_ILLEGAL, "accept-other-price"};
    case ACTION_WALK:
        return (ChfVerdict){CHF_STATUS_OK};
    case ACTION_PURCHASE:
        return g_strv_contains((const char *const *)question->options, move[FIELD_ACTION].text)
                   ? (ChfVerdict){CHF_STATUS_OK}
                   : (ChfVerdict){CHF_STATUS_ILLEGAL, "tool-not-for-sale"};
    default:
        return (ChfVerdict){CHF_STATUS_UNREADABLE,
                            admits_tools(question) ? "no-open-action" : "no-action"};
    }
}

Turn chf_offers_read_turn(const ChfQuestion *question, const ChfValue *reply) {
    Action action = action_of(question, reply);
    double price = action == ACTION_OFFER ? move_of(question, reply)[FIELD_PRICE].number : NAN;
    return (Turn){
        .action = price == question->standing ? ACTION_ACCEPT : action,
        .price = price,
        .message = text_of(question, reply, CHF_FIELD_MESSAGE),
        .thought = text_of(question, reply, CHF_FIELD_THOUGHT),
        .tool = MAX(tool_of(question, reply), 0),
    };
}
