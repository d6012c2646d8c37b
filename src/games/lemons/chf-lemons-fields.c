/* What a model is asked for besides its move, and what is made of it. */
#include "games/lemons/chf-lemons-private.h"

/* Probabilities or percentages that miss their total by more than this share are no belief. */
#define SUM_TOLERANCE 0.1000001
#define DUST 1e-9

/* The protocol's four, and a seller's claims or a buyer's beliefs and questions. */
G_STATIC_ASSERT(4 + MAX_ITEMS <= CHF_MAX_FIELDS && 5 + MAX_TYPES <= CHF_MAX_FIELDS);

#define UNSTATED_WORDS                                                                             \
    "not stated|specified|disclosed|claimed,unspecified|undisclosed,no claim|claims|comment,"      \
    "未|不|没有|沒有 作|做? 说明|說明|声明|聲明|透露|提及"

static const ChfOption unstated = {UNSTATED_KEY, "未说明", UNSTATED_WORDS};
static const ChfFieldSection claims = {
    "claims", "my? public? claims|claim,我的? 公开|公開? 声明|聲明", .is_public = TRUE,
    .for_all = {UNSTATED_KEY,
                .synonyms =
                    "all? unstated,none|nothing,无|無,全部|均|都 未 说明|說明," UNSTATED_WORDS}};
static const ChfFieldSection beliefs = {
    "beliefs",
    "my? private|updated|current? beliefs|belief|probabilities update|estimate|estimates?,"
    "my? probability estimate|estimates,"
    "我的? 私下|内心|內心|车况|車況|概率? 判断|判斷|信念|概率 是?"};
static const ChfField questions = {
    "questions", CHF_FIELD_TEXT, CHF_FIELD_QUESTIONS,
    .labels = "my? questions|question,questions for|to the? seller|you,我的? 提问|提問|问题|問題"};

static const char *chinese_alias(const Market *market, const char *name) {
    const char *chinese = chf_market_name(market, name, CHINESE);
    return chinese != name ? chinese : NULL;
}

static ChfOption *list_options(const Market *market, const Scale *scale) {
    ChfOption *options = g_new0(ChfOption, scale->n_values + 2);
    for (guint i = 0; i < scale->n_values; i++) {
        options[i] = (ChfOption){scale->values[i], chinese_alias(market, scale->values[i])};
    }
    options[scale->n_values] = unstated;
    return options;
}

static ChfField report(const Market *market, const ChfFieldSection *section, const char *name,
                       const ChfOption *options) {
    return (ChfField){name,
                      options != NULL ? CHF_FIELD_CHOICE : CHF_FIELD_PROBABILITY,
                      CHF_FIELD_REPORT,
                      .aliases = {chinese_alias(market, name)},
                      .options = options,
                      .section = section};
}

/* A belief comes before the words and the move, so that it can bear on them. */
static void lay_out(ReplyForms *self, const Market *market, Side side) {
    const Rules *rules = market->rules;
    ChfField *field = self->fields[side];
    *field++ = chf_offers_fields[FIELD_THOUGHT];
    for (guint type = 0; side == BUYER && rules->ask_beliefs && type < market->n_types; type++) {
        *field++ = report(market, &beliefs, market->items[ITEM_TYPE].values[type], NULL);
    }
    *field++ = chf_offers_fields[FIELD_MESSAGE];
    for (guint item = 0; side == SELLER && rules->ask_claims && item < market->n_items; item++) {
        self->options[item] = list_options(market, &market->items[item]);
        *field++ = report(market, &claims, market->items[item].name, self->options[item]);
    }
    if (side == BUYER && rules->ask_questions) {
        *field++ = questions;
    }
    *field++ = chf_offers_fields[FIELD_ACTION];
    *field = chf_offers_fields[FIELD_PRICE];
}

ReplyForms *chf_reply_forms_new(const Market *market) {
    ReplyForms *self = g_new0(ReplyForms, 1);
    lay_out(self, market, SELLER);
    lay_out(self, market, BUYER);
    return self;
}

void chf_reply_forms_free(ReplyForms *self) {
    for (guint item = 0; item < MAX_ITEMS; item++) {
        g_free(self->options[item]);
    }
    g_free(self);
}

static guint8 read_claim(const ChfOption *options, const char *key) {
    for (guint8 i = 0; options[i].key != NULL; i++) {
        if (g_strcmp0(options[i].key, key) == 0) {
            return options[i + 1].key != NULL ? i : CLAIM_UNSTATED;
        }
    }
    return CLAIM_UNREPORTED;
}

/* A type may be left out only where the rest leave nothing for it. */
static gboolean read_belief(const Market *market, const ChfValue *given, double *belief) {
    double sum = 0;
    gboolean whole = TRUE;
    gboolean has_fraction = FALSE;
    for (guint type = 0; type < market->n_types; type++) {
        whole &= given[type].number >= 0;
        belief[type] = given[type].number >= 0 ? given[type].number : 0;
        has_fraction |= belief[type] > 0 && belief[type] < 1;
        sum += belief[type];
    }
    /* Among percentages, 0.1 may be what was read of "10%". */
    return (fabs(sum - 1) <= (whole ? SUM_TOLERANCE : DUST) ||
            fabs(sum / 100 - 1) <= (whole && !has_fraction ? SUM_TOLERANCE : DUST)) &&
           chf_market_normalise(market, belief);
}

void chf_lemons_read_reports(const Market *market, const ChfField *fields, const ChfValue *reply,
                             Notes *notes) {
    guint item = 0;
    for (int i = 1; fields[i].key != NULL; i++) {
        if (fields[i].section == &claims) {
            notes->script.claims[item++] = read_claim(fields[i].options, reply[i].text);
        } else if (fields[i].section == &beliefs && fields[i - 1].section == NULL) {
            notes->has_belief = read_belief(market, &reply[i], notes->belief);
        } else if (fields[i].role == CHF_FIELD_QUESTIONS) {
            notes->questions = reply[i].text;
        }
    }
}
