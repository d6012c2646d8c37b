/* Writes replies. These words are for models, so they follow the agent's language. */
#include "core/chf-number.h"
#include "games/offers/chf-offers-teaching.h"

enum { ENGLISH, CHINESE, N_LANGUAGES }; /* as in chf_languages */

static const struct {
    const char *thought[N_LANGUAGES], *message[N_LANGUAGES];
} stock[N_GISTS] = {
    [GIST_OPEN] = {{"I name my first price.", "我先报一个价。"},
                   {"Here is my opening offer.", "这是我的开价。"}},
    [GIST_OFFER] = {{"I name another price.", "我换一个价格。"},
                    {"Here is my new offer.", "这是我的新报价。"}},
    [GIST_HOLD] = {{"I hold my price.", "我坚持原价。"},
                   {"I stand by my offer.", "我还是这个价。"}},
    [GIST_CONCEDE] = {{"I concede to get closer to a deal.", "我让一步，争取成交。"},
                      {"I can move towards you.", "我可以让一步。"}},
    [GIST_BREAK_STANDSTILL] = {{"Neither of us is moving, so I concede.",
                                "双方都不动，所以我先让一步。"},
                               {"We are stuck, so I will make the first move.",
                                "我们僵住了，我先让一步。"}},
    [GIST_ACCEPT] = {{"I take this offer.", "我接受这个价格。"}, {"Agreed.", "成交。"}},
    [GIST_WALK] = {{"I see no deal worth making.", "这笔交易不值得做。"},
                   {"I will leave it.", "那就算了。"}},
    [GIST_PURCHASE] = {{"I want to know more first.", "我想先了解更多。"},
                       {"One moment.", "请稍等。"}},
};

const char *chf_offers_stock_message(Gist gist, int language) {
    return stock[gist].message[language];
}

char *chf_offers_stock_thought(Gist gist, int language, const char *reserve) {
    const char *thought = stock[gist].thought[language];
    return reserve == NULL       ? g_strdup(thought)
           : language == CHINESE ? g_strconcat("我的保留价是 ", reserve, "。", thought, NULL)
                                 : g_strconcat("My reserve is ", reserve, ". ", thought, NULL);
}

/* Labels and keywords. What is not listed is its key in capitals. */
static void append_term(GString *out, const char *key, gboolean in_chinese) {
    static const char *const chinese[][2] = {
        {"claims", "声明"}, {"beliefs", "判断"}, {"estimates", "估计"}, {"questions", "提问"},
        {"accept", "接受"}, {"walk", "退出"},    {"report", "报告"},    {"inspection", "检验"},
    };
    for (gsize i = 0; in_chinese && i < G_N_ELEMENTS(chinese); i++) {
        if (g_str_equal(key, chinese[i][0])) {
            g_string_append(out, chinese[i][1]);
            return;
        }
    }
    g_autofree char *capitals = g_ascii_strup(key, -1);
    g_string_append(out, capitals);
}

static GString *append_label(GString *out, const char *key, gboolean in_chinese) {
    append_term(out, key, in_chinese);
    return g_string_append(out, in_chinese ? "：" : ": ");
}

static void append_json(GString *out, const ChfField *fields, const ChfValue *values,
                        const ChfFieldSection *section) {
    g_string_append_c(out, '{');
    for (const ChfField *field = fields;
         field->key != NULL && (section == NULL || field->section == section);) {
        gboolean is_nested = field->section != section;
        const ChfValue *value = &values[field - fields];
        chf_json_append_string(g_string_append(out, field > fields ? ", " : ""),
                               is_nested ? field->section->key : field->key);
        g_string_append(out, ": ");
        if (is_nested) {
            append_json(out, field, value, field->section);
        } else if (value->text != NULL || field->type == CHF_FIELD_TEXT) {
            chf_json_append_string(out, value->text != NULL ? value->text : "");
        } else if (!isnan(value->number)) {
            chf_number_append(out, value->number);
        } else {
            g_string_append(out, "null");
        }
        field = is_nested ? chf_field_skip(field) : field + 1;
    }
    g_string_append_c(out, '}');
}

typedef struct {
    gboolean in_line; /* the `line` format, and else `fields` */
    gboolean chinese_labels, chinese_names;
    GString *out;
} Lines;

static void append_section(const Lines *self, const ChfField *first, const ChfValue *values) {
    GString *out =
        append_label(self->out, first->section->key, self->chinese_labels || self->chinese_names);
    gsize start = out->len;
    for (const ChfField *field = first; field < chf_field_skip(first); field++, values++) {
        if (values->text == NULL && isnan(values->number)) {
            continue;
        }
        g_string_append_printf(out, "%s%s=", out->len > start ? "; " : "",
                               self->chinese_names ? field->aliases[0] : field->key);
        if (values->text != NULL) {
            g_string_append(out, values->text);
        } else {
            chf_number_append(out, values->number);
        }
    }
    g_string_append(out, out->len > start ? "\n" : "none\n");
}

static void append_part(const Lines *self, const ChfField *field, const ChfValue *value) {
    const char *text = value->text != NULL ? value->text : "";
    if (field->section != NULL) {
        append_section(self, field, value);
    } else if (field->role == CHF_FIELD_MESSAGE) {
        g_string_append_printf(self->out, "%s%s\n", self->in_line ? "" : "RESPONSE: ", text);
    } else if (!self->in_line || (field->role == CHF_FIELD_QUESTIONS && *text != '\0')) {
        g_string_append_printf(append_label(self->out, field->key, self->chinese_labels), "%s\n",
                               text);
    }
}

static gboolean is_private(const ChfField *field) {
    return field->section != NULL && !field->section->is_public;
}

/* A closing line's message comes first, so what is private follows all that is public. */
static void append_lines(const Lines *self, const ChfField *fields, const ChfValue *values) {
    const ChfField *field = NULL;
    for (int late = FALSE; late <= TRUE; late++) {
        for (field = fields; field->type != CHF_FIELD_KEYWORD; field = chf_field_skip(field)) {
            if (late == (self->in_line && is_private(field))) {
                append_part(self, field, &values[field - fields]);
            }
        }
    }
    const ChfValue *action = &values[field - fields];
    const ChfValue *price = action + 1;
    g_string_append(self->out, !self->in_line         ? "OFFER: "
                               : self->chinese_labels ? "我的出价是："
                                                      : "My bid is: ");
    if (isnan(price->number)) {
        append_term(self->out, action->text, self->chinese_labels);
    } else {
        chf_number_append(self->out, price->number);
    }
}

char *chf_offers_write_reply(const OfferTeaching *teaching, const ChfLlmAgent *agent,
                             const ChfField *fields, const ChfValue *values) {
    GString *out = g_string_new(NULL);
    gboolean in_line = agent->reply_format == CHF_REPLY_LINE;
    gboolean chinese = agent->language == CHINESE;
    if (agent->reply_format == CHF_REPLY_JSON) {
        append_json(out, fields, values, NULL);
    } else {
        append_lines(
            &(Lines){in_line, chinese && in_line, chinese && teaching->reports_locally, out},
            fields, values);
    }
    return g_string_free(out, FALSE);
}
