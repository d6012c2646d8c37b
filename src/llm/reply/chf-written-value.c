#include "llm/reply/chf-written-value.h"

#include "llm/reply/chf-aside.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-written-option.h"
#include "llm/reply/chf-written-price.h"
#include "llm/reply/chf-written-probability.h"

#define MAX_AMOUNT_BYTES 200

static const char *read_choice(const ChfOption *options, const char *p, ChfValue *value) {
    const ChfOption *option = NULL;
    const char *end = chf_written_option_read(p, options, &option);
    const char *article = end == NULL ? chf_scan_match(p, "a|an") : NULL;
    if (article != NULL) {
        end = chf_written_option_read(chf_scan_spaces(article), options, &option);
    }
    if (end == NULL) {
        return NULL;
    }
    value->text = option->key;
    end = chf_written_option_pass_gloss(end, options, option);
    ChfAside aside;
    return chf_aside_read(end, &aside) &&
                   !chf_written_option_occurs(aside.text, aside.end, options, option)
               ? aside.end
               : end;
}

static const char *read_probability(const char *p, ChfValue *value) {
    const char *end = chf_written_probability_read(p, &value->number);
    ChfAside aside;
    if (end == NULL || !chf_aside_read(end, &aside)) {
        return end;
    }
    /* "0.3 (30%)" says one thing twice, and "0.2 - 0.3" is a range. */
    double other = NAN;
    chf_written_probability_read(aside.text, &other);
    return isnan(other) || other == value->number ? aside.end : end;
}

/* A comma or a full stop before a digit is part of the number. */
static gboolean ends_amount(const char *p) {
    return chf_scan_is(p, ";|}、。") ||
           (chf_scan_is(p, ",.") && !g_unichar_isdigit(chf_scan_char(g_utf8_next_char(p))));
}

static const char *read_amount(const char *p, ChfValue *value) {
    const char *end = p;
    for (int depth = 0; !chf_scan_is_line_end(end) && (depth > 0 || !ends_amount(end));
         end = g_utf8_next_char(end)) {
        depth += chf_scan_is(end, "(") - chf_scan_is(end, ")");
        if (end - p > MAX_AMOUNT_BYTES) {
            return NULL;
        }
    }
    g_autofree char *text = g_strndup(p, end - p);
    ChfWrittenPrice written = {NAN};
    gboolean is_read = chf_written_price_read(text, NULL, NAN, &written);
    value->number = written.price;
    return is_read && isfinite(written.price) ? end : NULL;
}

const char *chf_written_value_read(const ChfField *field, const char *p, ChfValue *value) {
    *value = CHF_MISSING;
    p = chf_scan_spaces(p);
    return field->type == CHF_FIELD_CHOICE        ? read_choice(field->options, p, value)
           : field->type == CHF_FIELD_PROBABILITY ? read_probability(p, value)
           : field->type == CHF_FIELD_PRICE       ? read_amount(p, value)
                                                  : NULL;
}
