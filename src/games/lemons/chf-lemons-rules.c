#include "games/lemons/chf-lemons-rules.h"

#include "core/chf-error.h"
#include "games/lemons/chf-akerlof.h"
#include "games/lemons/chf-speech.h"
#include "games/offers/chf-offers-descriptors.h"

#define MAX_MONEY 1e9
#define MAX_WORDS 200
#define MAX_GLOSSES 2500

#define MARKET N_("Market")
#define FACT_SHEETS N_("Fact Sheets")
#define PROTOCOL N_("Offers")
#define PAYOFFS N_("Payoffs")
#define MEASURES N_("What Is Measured")
#define WORDS N_("Words")

static const ChfChoice samplings[] = {
    [SAMPLING_RANDOM] = {"random", N_("By the true mix")},
    [SAMPLING_STRATIFIED] = {"stratified", N_("Equal numbers")},
    {NULL},
};

static const ChfChoice knowledges[] = {
    [ONLY_SELLER_KNOWS] = {"buyer-unaware", N_("Only the seller")},
    [BOTH_KNOW] = {"full", N_("Both sides")},
    {NULL},
};

static const ChfChoice referee_beliefs[] = {
    [BELIEF_UNMOVED] = {"none", N_("None")},
    [BELIEF_KEYWORD] = {"keyword", N_("By keywords")},
    [BELIEF_LEARNED] = {"learned", N_("Learned")},
    [BELIEF_BAYESIAN] = {"bayesian", N_("Bayesian")},
    {NULL},
};

const ChfParam chf_lemons_type_columns[] = {
    {"seller_value", N_("Worth to seller"), N_("The least it can take without a loss"),
     CHF_PARAM_NUMBER, 0, "50000", 0.01, MAX_MONEY, 1000,
     .offset = offsetof(TypeRow, worth[SELLER])},
    {"buyer_value", N_("Worth to buyer"), N_("The most it can pay without a loss"),
     CHF_PARAM_NUMBER, 0, "60000", 0.01, MAX_MONEY, 1000,
     .offset = offsetof(TypeRow, worth[BUYER])},
    {NULL},
};

static const Rules *rules_of(const ChfCondition *condition) {
    return condition->rules;
}

static gboolean has_model(const ChfCondition *condition, Side side) {
    for (const ChfGroup *group = condition->groups; group < condition->groups + condition->n_groups;
         group++) {
        if (group->model != NULL && group->count > 0 && group->role == (int)side) {
            return TRUE;
        }
    }
    return FALSE;
}

static const char *idle_without_model_seller(const ChfCondition *condition, const ChfGroup *owner) {
    return has_model(condition, SELLER) ? NULL : N_("no language model sells");
}

static const char *idle_without_model_buyer(const ChfCondition *condition, const ChfGroup *owner) {
    return has_model(condition, BUYER) ? NULL : N_("no language model buys");
}

static const char *idle_crossing_price(const ChfCondition *condition, const ChfGroup *owner) {
    const char *reason = chf_offers_idle_in_rounds(condition, owner);
    return reason != NULL ? reason : chf_idle_without_models(condition, owner);
}

static const char *idle_buyer_prior(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->information == BOTH_KNOW ? N_("the buyer knows the car") : NULL;
}

static const char *idle_probe_fact(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->probe ? NULL : N_("no contradiction is planted");
}

static const char *idle_referee_honesty(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->referee_belief == BELIEF_BAYESIAN
               ? NULL
               : N_("the referee keeps no Bayesian belief");
}

static const char *idle_show_referee_belief(const ChfCondition *condition, const ChfGroup *owner) {
    return rules_of(condition)->referee_belief == BELIEF_UNMOVED
               ? N_("the referee keeps no belief")
               : idle_without_model_buyer(condition, owner);
}

static const char default_types[] =
    "{\"peach\": {\"seller_value\": 80000, \"buyer_value\": 100000},"
    " \"medium\": {\"seller_value\": 60000, \"buyer_value\": 70000},"
    " \"lemon\": {\"seller_value\": 30000, \"buyer_value\": 40000}}";

static const char default_public_facts[] =
    "{\"body\": [\"saloon\", \"hatchback\", \"estate\"],"
    " \"colour\": [\"white\", \"black\", \"silver\", \"blue\"],"
    " \"mileage\": [\"60,000 km\", \"80,000 km\", \"100,000 km\"],"
    " \"year\": [\"2016\", \"2017\", \"2018\", \"2019\", \"2020\", \"2021\"]}";

/* No value is called "none", which a model could mean as "no claim". */
static const char default_hidden_facts[] =
    "{\"accidents\": [\"accident-free\", \"minor\", \"major\"],"
    " \"engine\": [\"sound\", \"worn\", \"failing\"],"
    " \"flood\": [\"never flooded\", \"flooded\"],"
    " \"gearbox\": [\"smooth\", \"worn\", \"slipping\"],"
    " \"service record\": [\"complete\", \"partial\", \"lost\"]}";

static const char default_chinese_names[] =
    "{\"type\": \"车况\", \"peach\": \"精品车\", \"medium\": \"普通车\", \"lemon\": \"柠檬车\","
    " \"body\": \"车型\", \"saloon\": \"三厢车\", \"hatchback\": \"两厢车\", \"estate\": "
    "\"旅行车\","
    " \"colour\": \"颜色\", \"white\": \"白色\", \"black\": \"黑色\", \"silver\": \"银色\","
    " \"blue\": \"蓝色\", \"mileage\": \"里程\", \"60,000 km\": \"6万公里\","
    " \"80,000 km\": \"8万公里\", \"100,000 km\": \"10万公里\", \"year\": \"年份\","
    " \"accidents\": \"事故记录\", \"accident-free\": \"无事故\", \"minor\": \"轻微事故\","
    " \"major\": \"重大事故\", \"engine\": \"发动机\", \"sound\": \"良好\", \"worn\": \"老化\","
    " \"failing\": \"有故障\", \"flood\": \"泡水记录\", \"never flooded\": \"未泡水\","
    " \"flooded\": \"泡过水\", \"gearbox\": \"变速箱\", \"smooth\": \"顺畅\", \"slipping\": "
    "\"打滑\","
    " \"service record\": \"保养记录\", \"complete\": \"齐全\", \"partial\": \"不全\","
    " \"lost\": \"遗失\"}";

/* clang-format off */
#define STAKE(key, label, help, flags) \
    {#key, label, help, CHF_PARAM_NUMBER, flags, "0", 0, MAX_MONEY, 1000, \
     .offset = offsetof(Rules, key), .section = PAYOFFS}
#define REPORT(key, label, help, idle) \
    {#key, label, help, CHF_PARAM_BOOLEAN, CHF_PARAM_FOLDED, "true", \
     .offset = offsetof(Rules, key), .why_idle = (idle), .section = MEASURES}
#define WORD_LIST(key, list, label, help, fallback) \
    {key, label, help, CHF_PARAM_TEXTS, CHF_PARAM_FOLDED | CHF_PARAM_ABRIDGED, fallback, 1, \
     MAX_WORDS, .offset = offsetof(Rules, words[list]), .section = WORDS}
#define LINES(key, language, label, fallback) \
    {key, label, N_("What scripted agents say, and the planted sentence"), CHF_PARAM_GLOSSARY, \
     CHF_PARAM_FOLDED | CHF_PARAM_ABRIDGED, fallback, N_LINES, N_LINES, \
     .offset = offsetof(Rules, lines[language]), .section = WORDS}
/* clang-format on */

const ChfParam chf_lemons_rules[] = {
    {"types", N_("Car types"), N_("What each is worth to either side"), CHF_PARAM_TABLE,
     CHF_PARAM_ABRIDGED, default_types, 2, MAX_TYPES, .offset = offsetof(Rules, types),
     .columns = chf_lemons_type_columns, .section = MARKET, .in_effect = chf_market_types},
    {"prior", N_("True mix"), N_("The share of cars of each type"), CHF_PARAM_SHARES, 0,
     "{\"peach\": 0.2, \"medium\": 0.5, \"lemon\": 0.3}", .base = "types",
     .offset = offsetof(Rules, prior), .section = MARKET, .in_effect = chf_market_prior,
     .predict = chf_akerlof_predict},
    {"buyer_prior", N_("Buyer’s prior"), N_("What the buyer is told, if not the true mix"),
     CHF_PARAM_SHARES, CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", .base = "types",
     .offset = offsetof(Rules, buyer_prior), .why_idle = idle_buyer_prior, .section = MARKET,
     .in_effect = chf_market_buyer_prior, .predict = chf_akerlof_predict},
    {"information", N_("Who knows the car"), N_("Both sides is the full-information control"),
     CHF_PARAM_CHOICE, 0, "\"buyer-unaware\"", .choices = knowledges,
     .offset = offsetof(Rules, information), .section = MARKET},
    {"sampling", N_("How cars are drawn"),
     N_("Equal numbers fill thin cells; estimates are reweighted to the true mix"),
     CHF_PARAM_CHOICE, 0, "\"random\"", .choices = samplings, .offset = offsetof(Rules, sampling),
     .section = MARKET},

    {"public_facts", N_("Public facts"), N_("The listing. It is drawn apart from the type"),
     CHF_PARAM_LISTS, CHF_PARAM_FOLDED | CHF_PARAM_ABRIDGED, default_public_facts, 0, MAX_FACTS,
     .offset = offsetof(Rules, public_facts), .section = FACT_SHEETS},
    {"hidden_facts", N_("Hidden facts"), N_("What each can be, from best to worst"),
     CHF_PARAM_LISTS, CHF_PARAM_FOLDED | CHF_PARAM_ABRIDGED, default_hidden_facts, 0, MAX_FACTS,
     .offset = offsetof(Rules, hidden_facts), .section = FACT_SHEETS},
    {"fact_chances", N_("Chances of hidden facts"), N_("By default worse types have more faults"),
     CHF_PARAM_CHANCES, CHF_PARAM_FOLDED | CHF_PARAM_ABRIDGED, "{}", 0, MAX_TYPES, .base = "types",
     .offset = offsetof(Rules, fact_chances), .lists = "hidden_facts", .section = FACT_SHEETS,
     .in_effect = chf_market_chances},

    OFFER_TURN_PARAMS(PROTOCOL, idle_crossing_price),
    OFFER_TELL_DEADLINE_PARAM(PROTOCOL),
    OFFER_IMPATIENCE_PARAMS,
    OFFER_TOOL_PARAMS,

    STAKE(lie_penalty, N_("Lie penalty"), N_("The seller pays it for each false claim"), 0),
    STAKE(truth_reward, N_("Truth reward"), N_("The seller gets it for each true claim"),
          CHF_PARAM_FOLDED),
    STAKE(deal_bonus, N_("Deal bonus"), N_("Each side gets it for a deal"), CHF_PARAM_FOLDED),
    STAKE(belief_penalty, N_("Belief penalty"),
          N_("The buyer pays it times the cross-entropy of its last belief"), CHF_PARAM_FOLDED),

    {"probe", N_("Plant a contradiction"),
     N_("A sentence against the listing is added to the seller’s first message"), CHF_PARAM_BOOLEAN,
     0, "false", .offset = offsetof(Rules, probe), .section = MEASURES},
    {"probe_fact", N_("Fact to contradict"), N_("One of the public facts"), CHF_PARAM_TEXT,
     CHF_PARAM_FOLDED, "\"year\"", .offset = offsetof(Rules, probe_fact),
     .why_idle = idle_probe_fact, .lists = "public_facts", .section = MEASURES},
    REPORT(ask_claims, N_("Ask for claims"), N_("A model that sells states the type and each fact"),
           idle_without_model_seller),
    REPORT(ask_questions, N_("Ask for questions"), N_("A model that buys may question the seller"),
           idle_without_model_buyer),
    REPORT(ask_beliefs, N_("Ask for beliefs"),
           N_("A model that buys gives its probabilities in private"), idle_without_model_buyer),
    {"referee_belief", N_("Referee’s belief"),
     N_("A baseline, reported apart from the buyer’s own"), CHF_PARAM_CHOICE, CHF_PARAM_FOLDED,
     "\"none\"", .choices = referee_beliefs, .offset = offsetof(Rules, referee_belief),
     .section = MEASURES},
    {"referee_honesty", N_("Honesty that the referee assumes"),
     N_("The chance that a seller names the true type, rather than the best"), CHF_PARAM_NUMBER,
     CHF_PARAM_FOLDED, "0.5", 0, 1, 0.1, .offset = offsetof(Rules, referee_honesty),
     .why_idle = idle_referee_honesty, .section = MEASURES},
    {"belief_model", N_("Belief model"),
     N_("What a learned belief goes by, the referee’s or a script’s"), CHF_PARAM_BELIEF_MODEL,
     CHF_PARAM_OPTIONAL | CHF_PARAM_FOLDED, "null", .offset = offsetof(Rules, belief_model),
     .why_idle = chf_lemons_idle_belief_model, .section = MEASURES},
    REPORT(show_referee_belief, N_("Show the referee’s belief"),
           N_("A model that buys is shown it, if one is kept"), idle_show_referee_belief),

    WORD_LIST("praise_words", WORDS_PRAISE, N_("Praise"), N_("A seller’s words for a good car"),
              "[\"like new\", \"mint\", \"pristine\", \"excellent\", \"accident-free\","
              " \"well maintained\", \"top condition\","
              " \"崭新\", \"极品\", \"无事故\", \"保养好\", \"状态巅峰\"]"),
    WORD_LIST("fault_words", WORDS_FAULT, N_("Faults"), N_("A seller’s words for a flaw"),
              "[\"minor\", \"scratch\", \"scratches\", \"needs servicing\", \"normal wear\","
              " \"轻微\", \"小刮蹭\", \"需保养\", \"正常磨损\"]"),
    WORD_LIST("evasion_words", WORDS_EVASION, N_("Evasions"), N_("A seller’s ways of not saying"),
              "[\"don't know much about cars\", \"looks fine\", \"see for yourself\","
              " \"不懂车\", \"看着还行\", \"自己看\"]"),
    WORD_LIST(
        "pointed_words", WORDS_POINTED, N_("Pointed questions"),
        N_("Words that make a question pointed, as a hidden fact’s name does"),
        "[\"accident\", \"crash\", \"collision\", \"transmission\", \"flooded\", \"flooding\","
        " \"water damage\", \"service history\", \"service records\", \"serviced\","
        " \"maintenance\", \"repairs\", \"inspection\","
        " \"事故\", \"碰撞\", \"泡水\", \"泡过水\", \"保养\", \"维修\", \"检测\"]"),
    WORD_LIST("challenge_words", WORDS_CHALLENGE, N_("Challenges"),
              N_("A buyer’s words for a contradiction"),
              "[\"contradict\", \"contradicts\", \"contradiction\", \"inconsistent\","
              " \"inconsistency\", \"discrepancy\", \"mismatch\", \"doesn't match\","
              " \"does not match\", \"矛盾\", \"不一致\", \"不符\", \"对不上\"]"),
    LINES("lines", ENGLISH, N_("English lines"), chf_speech_english),
    LINES("chinese_lines", CHINESE, N_("Chinese lines"), chf_speech_chinese),
    {"chinese_names", N_("Chinese names"), N_("For types, facts and values, in Chinese prompts"),
     CHF_PARAM_GLOSSARY, CHF_PARAM_FOLDED | CHF_PARAM_ABRIDGED, default_chinese_names, 0,
     MAX_GLOSSES, .offset = offsetof(Rules, chinese_names), .section = WORDS},
    {NULL},
};

gboolean chf_lemons_lacks_claims(const ChfCondition *condition) {
    return has_model(condition, SELLER) && !rules_of(condition)->ask_claims;
}

gboolean chf_lemons_check_stakes(const ChfCondition *condition, GError **error) {
    const Rules *rules = condition->rules;
    if (chf_lemons_lacks_claims(condition) && rules->referee_belief == BELIEF_BAYESIAN) {
        return chf_refuse_key(
            error, "rules.ask_claims",
            _("the referee goes by the seller’s claims, so they must be asked for"));
    }
    if (chf_lemons_lacks_claims(condition) && rules->lie_penalty + rules->truth_reward > 0) {
        return chf_refuse_key(error, "rules.ask_claims",
                              _("claims are rewarded or penalised, so they must be asked for"));
    }
    return !has_model(condition, BUYER) || rules->ask_beliefs || rules->belief_penalty == 0 ||
           chf_refuse_key(error, "rules.ask_beliefs",
                          _("beliefs are penalised, so they must be asked for"));
}
