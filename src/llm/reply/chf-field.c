#include "llm/reply/chf-field.h"

#include "core/chf-number.h"
#include "llm/reply/chf-reasoning.h"
#include "llm/reply/chf-reply-label.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-written-name.h"
#include "llm/reply/chf-written-value.h"

#define MAX_PRICE 1e15

static const ChfPattern nothing =
    "none|nil|null|nothing|n/a|na|no|-|—|–|...|…,not applicable,leave|left? blank|empty,留空,"
    "none|nothing for|at|this now|present|time|turn|round|this time|point|stage?,"
    "i? have? no more|further|other? question|questions for|at|this? "
    "now|present|time|turn|round|this? time|point|stage?,"
    "暂|暫|暂时|暫時? 无|無|没有|沒有 其他|更多? 问题|問題|提问|提問? 了?";

const ChfField *chf_field_find(const ChfField *fields, const char *key) {
    while (fields->key != NULL && (fields->section != NULL || g_strcmp0(fields->key, key) != 0)) {
        fields++;
    }
    return fields;
}

const ChfKeyword *chf_field_keyword(const ChfField *field, const char *key) {
    for (const ChfKeyword *each = field->keywords; each != NULL && each->key != NULL; each++) {
        if (g_strcmp0(each->key, key) == 0) {
            return each;
        }
    }
    return NULL;
}

ChfWrittenPrice chf_field_move(const ChfQuestion *question, const ChfValue *values,
                               const ChfKeyword **keywords) {
    for (int i = 0; question->fields[i].key != NULL; i++) {
        if (question->fields[i].keyword_field != NULL) {
            const ChfField *other =
                chf_field_find(question->fields, question->fields[i].keyword_field);
            const ChfKeyword *keyword =
                chf_field_keyword(other, values[other - question->fields].text);
            *keywords = other->keywords;
            return (ChfWrittenPrice){values[i].number, keyword != NULL ? keyword : *keywords};
        }
    }
    return (ChfWrittenPrice){NAN};
}

static const char *take_text(ChfValue *value, char *text) {
    if (value->text == NULL) {
        value->text = text;
        return NULL;
    }
    gboolean agrees = g_str_equal(value->text, text);
    g_free(text);
    return agrees ? NULL : CHF_TWO_ANSWERS;
}

static const char *take_number(ChfValue *value, double number) {
    if (!isnan(value->number) && value->number != number) {
        return CHF_TWO_ANSWERS;
    }
    value->number = number;
    return NULL;
}

static const char *excuse_report(const ChfField *field, const char *reason, ChfValue *value) {
    if (reason == NULL || field->role != CHF_FIELD_REPORT) {
        return reason;
    }
    value->number = INFINITY;
    return NULL;
}

const char *chf_field_take(const ChfField *field, const ChfValue *read, ChfValue *value) {
    const char *reason = read == NULL ? (field->section != NULL ? CHF_NO_OPTION : CHF_BAD_FIELD)
                         : read->text != NULL ? take_text(value, g_strdup(read->text))
                                              : take_number(value, read->number);
    return excuse_report(field, reason, value);
}

const char *chf_field_read_number(const ChfQuestion *question, int index, double number,
                                  ChfValue *values) {
    const ChfField *field = &question->fields[index];
    /* The options may be the points of a scale. */
    if (field->type == CHF_FIELD_CHOICE && isfinite(number)) {
        g_autoptr(GString) text = g_string_new(NULL);
        chf_number_append(text, number);
        return chf_field_read_text(question, index, text->str, TRUE, values);
    }
    gboolean fits = field->type == CHF_FIELD_PROBABILITY
                        ? number >= 0
                        : field->type == CHF_FIELD_PRICE && fabs(number) <= MAX_PRICE;
    return chf_field_take(field, fits ? &(ChfValue){number} : NULL, &values[index]);
}

static const char *read_price(const ChfQuestion *question, int index, const char *text,
                              ChfValue *values) {
    const ChfField *other = chf_field_find(question->fields, question->fields[index].keyword_field);
    ChfWrittenPrice written;
    if (!chf_written_price_read(text, other->keywords, question->standing, &written)) {
        return CHF_BAD_FIELD;
    }
    const char *reason = written.keyword != NULL ? take_text(&values[other - question->fields],
                                                             g_strdup(written.keyword->key))
                                                 : NULL;
    return reason != NULL || isnan(written.price)
               ? reason
               : chf_field_read_number(question, index, written.price, values);
}

static char *read_keyword(const ChfField *field, const char *text) {
    if (chf_field_keyword(field, text) != NULL) {
        return g_strdup(text);
    }
    ChfWrittenPrice written;
    return chf_written_price_read(text, field->keywords, NAN, &written) &&
                   written.keyword != NULL && isnan(written.price)
               ? g_strdup(written.keyword->key)
               : g_ascii_strdown(text, -1);
}

static const char *read_value(const ChfField *field, const char *text, ChfValue *value) {
    ChfValue read;
    const char *end = chf_written_value_read(field, text, &read);
    gboolean is_whole = end != NULL && *chf_scan_blank(chf_scan_marks(end, ".。!")) == '\0';
    if (!is_whole && field->section != NULL && field->role == CHF_FIELD_MOVE &&
        chf_field_says_nothing(text)) {
        return NULL;
    }
    return chf_field_take(field, is_whole ? &read : NULL, value);
}

gboolean chf_field_says_nothing(const char *text) {
    const char *end = chf_scan_match(chf_scan_marks(text, CHF_OPENING_MARKS), nothing);
    const char *thanks = end != NULL ? chf_scan_match(chf_scan_spaces(chf_scan_marks(end, ",.。")),
                                                      "thanks,thank you,谢谢|謝謝")
                                     : NULL;
    end = thanks != NULL ? thanks : end;
    return *chf_scan_blank(chf_scan_marks(end != NULL ? end : text, CHF_CLOSING_MARKS "[.。")) ==
           '\0';
}

void chf_field_add_line(ChfValue *value, const char *text) {
    g_autofree char *earlier = (char *)value->text;
    value->text =
        earlier != NULL ? g_strchomp(g_strjoin("\n", earlier, text, NULL)) : g_strdup(text);
}

static const char *read_public(const ChfField *fields, const ChfField *field, const char *text,
                               ChfValue *value) {
    g_autofree char *said = chf_reasoning_remove(text);
    /* Where such a thought or section ends cannot be told. */
    if (said == NULL || chf_reply_label_holds_thought(fields, said) ||
        chf_reply_label_holds_section(fields, said)) {
        return CHF_BAD_FIELD;
    }
    g_strstrip(said);
    if (field->role == CHF_FIELD_MESSAGE) {
        return *said != '\0' ? take_text(value, g_steal_pointer(&said)) : NULL;
    }
    if (!chf_field_says_nothing(said) && g_strcmp0(said, value->text) != 0) {
        chf_field_add_line(value, said);
    }
    return NULL;
}

static const char *read_text(const ChfQuestion *question, int index, const char *text,
                             gboolean delimited, ChfValue *values) {
    const ChfField *field = &question->fields[index];
    if (field->type == CHF_FIELD_TEXT) {
        return chf_field_is_said(field) ? read_public(question->fields, field, text, &values[index])
                                        : take_text(&values[index], g_strdup(text));
    }
    gboolean fits = strlen(text) <= CHF_MAX_MOVE_BYTES;
    if (field->type == CHF_FIELD_NAME) {
        char *name = fits ? chf_written_name_read(text, question->options, delimited) : NULL;
        return name != NULL ? take_text(&values[index], name) : CHF_NO_NAME;
    }
    if (!fits) {
        return CHF_BAD_FIELD;
    }
    if (field->type == CHF_FIELD_KEYWORD) {
        return take_text(&values[index], read_keyword(field, text));
    }
    return field->type == CHF_FIELD_PRICE ? read_price(question, index, text, values)
                                          : read_value(field, text, &values[index]);
}

const char *chf_field_read_text(const ChfQuestion *question, int index, const char *text,
                                gboolean delimited, ChfValue *values) {
    g_autofree char *bare = g_strstrip(g_strdup(text));
    const char *reason = *bare != '\0' ? read_text(question, index, bare, delimited, values) : NULL;
    return excuse_report(&question->fields[index], reason, &values[index]);
}
