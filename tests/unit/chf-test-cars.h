/* The questions of a used-car market, for the reply reader. */
#pragma once

#include "games/offers/chf-offers.h"

static const ChfFieldSection chf_test_claims = {
    "claims",
    "my? public? claims|claim,我的? 公开|公開? 声明|聲明",
    .is_public = TRUE,
};

static const ChfFieldSection chf_test_beliefs = {
    "beliefs",
    "my? private|updated|current? beliefs|belief|probabilities update|estimate|estimates?,"
    "probability estimate|estimates,我的? 私下|内心|內心|车况|車況|概率? 判断|判斷|信念|概率 是?",
};

#define UNSTATED                                                                                   \
    { "unstated", "未说明", "not stated,no claim" }
#define CLAIM(key, alias, ...)                                                                     \
    {                                                                                              \
        key, CHF_FIELD_CHOICE, CHF_FIELD_REPORT, {alias},                                          \
            .options = (const ChfOption[]){__VA_ARGS__, UNSTATED, {NULL}},                         \
            .section = &chf_test_claims                                                            \
    }
#define BELIEF(key, alias)                                                                         \
    { key, CHF_FIELD_PROBABILITY, CHF_FIELD_REPORT, {alias}, .section = &chf_test_beliefs }

static const ChfField chf_test_usual_claims[] = {
    CLAIM("type", "类型", {"peach", "精品车"}, {"medium", "普通车"}, {"lemon", "柠檬车"}),
    CLAIM("accidents", "事故", {"accident-free", "无事故"}, {"minor", "轻微事故"}, {"major"}),
    CLAIM("service record", NULL, {"complete"}, {"partial"}, {"lost"}),
    {NULL},
};

static const ChfField chf_test_odd_claims[] = {
    CLAIM("price", "价格", {"fair", "合理"}, {"high"}),
    CLAIM("message", NULL, {"A"}, {"A-"}, {"A+"}),
    CLAIM("No. of owners", NULL, {"1"}, {"2"}),
    CLAIM("кузов", NULL, {"ржавый"}, {"целый"}),
    {NULL},
};

static const ChfField chf_test_usual_beliefs[] = {
    BELIEF("peach", "精品车"), BELIEF("medium", "普通车"), BELIEF("lemon", "柠檬车"), {NULL}};

/* `side` is "seller", "buyer" or "odd-seller", whose facts have awkward names. */
static inline const ChfQuestion *chf_test_car_question(const char *side) {
    static ChfField lists[3][CHF_MAX_FIELDS];
    static ChfQuestion questions[3];
    int i = g_str_equal(side, "buyer") ? 0 : g_str_equal(side, "seller") ? 1 : 2;
    const ChfField *extra[] = {chf_test_usual_beliefs, chf_test_usual_claims, chf_test_odd_claims};
    ChfField *field = lists[i];
    *field++ = chf_offers_fields[FIELD_THOUGHT];
    if (i > 0) {
        *field++ = chf_offers_fields[FIELD_MESSAGE];
    }
    for (const ChfField *each = extra[i]; each->key != NULL; each++) {
        *field++ = *each;
    }
    if (i == 0) {
        *field++ = chf_offers_fields[FIELD_MESSAGE];
        *field++ = (ChfField){"questions", CHF_FIELD_TEXT, CHF_FIELD_QUESTIONS,
                              .labels = "my? questions|question,我的? 提问|提問|问题|問題"};
    }
    *field++ = chf_offers_fields[FIELD_ACTION];
    *field = chf_offers_fields[FIELD_PRICE];
    questions[i] = (ChfQuestion){.fields = lists[i], .standing = 80000};
    return &questions[i];
}

static const ChfGame chf_test_car_game = {.judge = chf_offers_judge};
