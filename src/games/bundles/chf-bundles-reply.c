/* The bundle in a reply. */
#include "games/bundles/chf-bundles-private.h"

#define FIELD_BUNDLE (FIELD_MESSAGE + 1)
G_STATIC_ASSERT(FIELD_PRICE + MAX_ATTRIBUTES + 1 < CHF_MAX_FIELDS);

static const ChfFieldSection section = {
    "bundle",
    "my? final|new|proposed|offered? bundle|package|terms|attributes is|are?,"
    "我的? 最终|最終|新? 交易? 组合|組合|方案|条款|條款 是|为|為?",
    .is_public = TRUE};

/* The bundle comes before the price, which depends on it. */
void chf_bundles_lay_out_fields(Catalogue *catalogue) {
    ChfField *field = catalogue->fields;
    *field++ = chf_offers_fields[FIELD_THOUGHT];
    *field++ = chf_offers_fields[FIELD_MESSAGE];
    for (guint i = 0; i < catalogue->n_attributes; i++) {
        const Attribute *attribute = &catalogue->attributes[i];
        *field++ = (ChfField){attribute->name.key,
                              CHF_FIELD_CHOICE,
                              CHF_FIELD_MOVE,
                              .aliases = {attribute->name.alias},
                              .options = attribute->options,
                              .section = &section};
    }
    *field++ = chf_offers_fields[FIELD_ACTION];
    *field = chf_offers_fields[FIELD_PRICE];
}

/* Returns whether the reply has an option for every attribute. */
static gboolean read_options(const ChfQuestion *question, const ChfValue *reply, Bundle *bundle) {
    const ChfField *fields = question->fields + FIELD_BUNDLE;
    guint n_attributes = 0, n_found = 0;
    for (*bundle = question->terms; fields[n_attributes].section != NULL; n_attributes++) {
        const ChfOption *options = fields[n_attributes].options;
        for (guint option = 0; options[option].key != NULL; option++) {
            if (g_strcmp0(options[option].key, reply[FIELD_BUNDLE + n_attributes].text) == 0) {
                *bundle = with_option(*bundle, n_attributes, option);
                n_found++;
            }
        }
    }
    return n_found == n_attributes;
}

Bundle chf_bundles_read_bundle(const ChfQuestion *question, const ChfValue *reply) {
    Bundle bundle = 0;
    read_options(question, reply, &bundle);
    return bundle;
}

static ChfVerdict judge_payoff(const Veto *veto, Bundle bundle, double price) {
    return veto != NULL && chf_valuations_payoff(&veto->valuations, veto->side, bundle, price) < 0
               ? (ChfVerdict){CHF_STATUS_ILLEGAL,
                              veto->side == SELLER ? "price-too-low" : "price-too-high"}
               : (ChfVerdict){CHF_STATUS_OK};
}

ChfVerdict chf_bundles_judge(const ChfQuestion *question, const ChfValue *reply) {
    ChfVerdict verdict = chf_offers_judge(question, reply);
    if (verdict.status != CHF_STATUS_OK) {
        return verdict;
    }
    Bundle bundle = 0;
    gboolean is_whole = read_options(question, reply, &bundle);
    const ChfValue *move =
        &reply[chf_field_skip(question->fields + FIELD_BUNDLE) - question->fields];
    const char *action = move->text;
    double price = move[FIELD_PRICE - FIELD_ACTION].number;
    switch (action != NULL ? chf_choices_find(chf_offers_actions, action) : ACTION_OFFER) {
    case ACTION_OFFER:
        return is_whole ? judge_payoff(question->limits, bundle, price)
                        : (ChfVerdict){CHF_STATUS_UNREADABLE, "no-bundle"};
    case ACTION_ACCEPT:
        return bundle == question->terms
                   ? judge_payoff(question->limits, bundle, question->standing)
                   : (ChfVerdict){CHF_STATUS_ILLEGAL, "accept-other-bundle"};
    default:
        return verdict;
    }
}
