#include "llm/reply/chf-labelled.h"

#include "llm/reply/chf-afterword.h"
#include "llm/reply/chf-field.h"
#include "llm/reply/chf-pair-block.h"
#include "llm/reply/chf-pairs.h"
#include "llm/reply/chf-reply.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-sections.h"

/* A move is the rest of its label's line, or else the paragraph below. */
static ChfSpan move_in(ChfSpan body) {
    ChfSpan line = chf_span_line(body.start, body.end);
    if (chf_span_is_layout(line)) {
        return chf_span_trim(body, TRUE);
    }
    /* An alternative on the next line is taken along, to be refused with it. */
    const char *next = chf_scan_blank(line.end);
    gboolean goes_on = next < body.end && chf_scan_match(next, "or|或") != NULL;
    return chf_span_trim(goes_on ? body : line, FALSE);
}

static ChfSpan body_of(const ChfSections *sections, int i, const char *text_end) {
    const ChfReplyLabel *label = &sections->labels[i];
    return (ChfSpan){label->body, i + 1 == sections->count ? text_end : label[1].start};
}

/* Just past a thought in brackets, as in "(Thinking: …)". NULL unless it is one and its end is
 * sure. */
static const char *end_of_aside(const ChfReplyLabel *label, ChfSpan body) {
    if (!label->in_brackets || !chf_reply_label_has_role(label, CHF_FIELD_THOUGHT)) {
        return NULL;
    }
    const char *end = NULL;
    int depth = 1;
    for (const char *p = body.start; p < body.end && depth >= 0; p = g_utf8_next_char(p)) {
        depth += chf_scan_is(p, "[(【") - chf_scan_is(p, "])】");
        end = end == NULL && depth == 0 ? g_utf8_next_char(p) : end;
    }
    return depth == 0 && end != NULL ? MIN(end + strspn(end, "*_"), body.end) : NULL;
}

static char *copy_body(const ChfSections *sections, int i, const char *text_end) {
    const ChfReplyLabel *label = &sections->labels[i];
    gboolean is_last = i + 1 == sections->count;
    ChfSpan body = body_of(sections, i, text_end);
    const char *aside_end = end_of_aside(label, body);
    body.end = aside_end != NULL ? aside_end : body.end;
    /* No label ends a last message, and a model may go on to explain itself. */
    body = label->field->section != NULL ? chf_pair_block_find(label->field, body).span
           : label->field->role == CHF_FIELD_MOVE
               ? move_in(body)
               : chf_span_trim(body, is_last && chf_field_is_said(label->field));
    for (int n = label->unclosed;
         n > 0 && body.end > body.start && chf_scan_is(g_utf8_prev_char(body.end), "*_`])】");
         n--) {
        body.end = g_utf8_prev_char(body.end);
    }
    /* What parts it from the next label on its line. */
    if (!is_last && body.end > body.start && chf_scan_is(g_utf8_prev_char(body.end), ",;|") &&
        chf_scan_spaces(body.end) == label[1].start) {
        body.end = g_utf8_prev_char(body.end);
    }
    return chf_span_copy(body);
}

static const char *read_section(const ChfQuestion *question, const ChfField *field,
                                const char *body, ChfValue *values) {
    int index = (int)(field - question->fields);
    if (field->section != NULL) {
        return chf_pairs_read(field, body, &values[index]);
    }
    if (field->role == CHF_FIELD_THOUGHT && values[index].text != NULL) {
        chf_field_add_line(&values[index], body);
        return NULL;
    }
    /* As in "OFFER: My bid is: 90". */
    ChfReplyLabel inner;
    if (field->role == CHF_FIELD_MOVE &&
        chf_reply_label_read(question->fields, body, FALSE, &inner) && inner.field == field &&
        inner.is_lead_in) {
        body = inner.body;
    }
    return chf_field_read_text(question, index, body, FALSE, values);
}

/* Whether label `i`, of questions or of a public section, is only a heading within a thought: the
 * real one follows, or the thought's own is in another style. */
static gboolean is_musing(const ChfSections *sections, int i) {
    const ChfReplyLabel *label = &sections->labels[i];
    const ChfField *field = label->field;
    if (!chf_reply_label_is_under(label, CHF_FIELD_THOUGHT) ||
        !(field->section != NULL ? field->section->is_public
                                 : field->role == CHF_FIELD_QUESTIONS)) {
        return FALSE;
    }
    gboolean recurs = FALSE;
    for (int later = i + 1; later < sections->count; later++) {
        recurs |= sections->labels[later].field == field;
    }
    return recurs || (label->has_lower_case && !label->under->has_lower_case);
}

/* Questions straight after a thought may be put to the other side or to oneself. */
static gboolean may_be_to_self(const ChfField *fields, const ChfSections *sections, int i) {
    const ChfReplyLabel *label = &sections->labels[i];
    if (i > 0 && chf_reply_label_has_role(label - 1, CHF_FIELD_THOUGHT)) {
        return !label->is_in_capitals && !label[-1].in_brackets;
    }
    g_autofree char *above =
        chf_span_copy((ChfSpan){i > 0 ? label[-1].body : sections->text, label->start});
    return chf_reply_label_holds_thought(fields, above);
}

static const char *read_label(const ChfQuestion *question, const ChfSections *sections, int i,
                              const char *text_end, ChfValue *values) {
    const ChfReplyLabel *label = &sections->labels[i];
    if (is_musing(sections, i)) {
        g_autofree char *musing = chf_span_copy(
            chf_span_trim((ChfSpan){label->start, body_of(sections, i, text_end).end}, FALSE));
        return read_section(question, label->under->field, musing, values);
    }
    if (chf_reply_label_has_role(label, CHF_FIELD_QUESTIONS) &&
        may_be_to_self(question->fields, sections, i)) {
        return CHF_BAD_FIELD;
    }
    g_autofree char *body = copy_body(sections, i, text_end);
    return read_section(question, label->field, body, values);
}

/* With the `line` format, what comes before the first label that is not an aside's; or else what
 * follows the sections that come first. */
static const char *read_opening(const ChfQuestion *question, const ChfSections *sections,
                                ChfSpan text, ChfValue *values) {
    const ChfReplyLabel *label = sections->labels;
    while (!chf_reply_label_gives_move(question->fields, label)) {
        label++;
    }
    const ChfField *message = question->fields;
    while (message->key != NULL && message->role != CHF_FIELD_MESSAGE) {
        message++;
    }
    gboolean is_public = label->is_lead_in && message->key != NULL;
    for (int i = 0; i < sections->count; i++) {
        is_public &= sections->labels[i].field != message;
    }
    if (!is_public) {
        return NULL;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = 0; i < sections->count && text.start != NULL; i++) {
        ChfSpan part = chf_span_trim((ChfSpan){text.start, sections->labels[i].start}, FALSE);
        g_string_append_len(body, part.start, part.end - part.start);
        g_string_append(body, part.end > part.start ? "\n" : "");
        label = &sections->labels[i];
        text.start = end_of_aside(label, body_of(sections, i, text.end));
        if (body->len == 0 && chf_reply_label_section(label) != NULL) {
            ChfPairBlock block = chf_pair_block_find(label->field, body_of(sections, i, text.end));
            g_autofree char *pairs = chf_span_copy(block.span);
            block.has_sure_end &= !chf_reply_label_holds_thought(question->fields, pairs);
            if (block.has_sure_end && block.may_be_explained) {
                return CHF_BAD_FIELD;
            }
            text.start = block.has_sure_end ? block.span.end : NULL;
        }
    }
    return read_section(question, message, body->str, values);
}

gboolean chf_labelled_is_disputed(const ChfQuestion *question, const char *prose,
                                  const ChfValue *values) {
    const ChfKeyword *keywords = NULL;
    ChfWrittenPrice move = chf_field_move(question, values, &keywords);
    return chf_afterword_disputes(prose, move, keywords, question->standing);
}

/* Whether the move under label `i` is only a draft, or is disputed by the prose below it. The label
 * may be that of a section after the move. */
static gboolean is_in_doubt(const ChfQuestion *question, const ChfSections *sections, int i,
                            const char *text_end, const ChfValue *values) {
    const ChfReplyLabel *label = &sections->labels[i];
    const ChfReplyLabel *next = label + 1, *end = sections->labels + sections->count;
    while (next < end && chf_reply_label_is_extra(next)) {
        next++;
    }
    ChfSpan body = body_of(sections, i, text_end);
    ChfSpan given = chf_reply_label_section(label) != NULL
                        ? chf_pair_block_find(label->field, body).span
                        : move_in(body);
    g_autofree char *prose = chf_span_copy(chf_span_trim((ChfSpan){given.end, body.end}, FALSE));
    /* A thought goes on around its draft, whose label is seldom in the style of the real ones. */
    gboolean is_draft = i > 0 && next < end &&
                        chf_reply_label_is_under(label - 1, CHF_FIELD_THOUGHT) &&
                        chf_reply_label_has_role(next, CHF_FIELD_MESSAGE) &&
                        (*prose != '\0' || (label->has_lower_case && !next->has_lower_case));
    return is_draft || chf_labelled_is_disputed(question, prose, values);
}

const char *chf_labelled_read(const ChfQuestion *question, const char *text, ChfValue *values) {
    ChfSections sections;
    chf_sections_find(&sections, question->fields, text, TRUE);
    if (sections.is_too_long || !sections.has_move) {
        return CHF_NO_ANSWER;
    }
    const char *end = text + strlen(text);
    const char *reason = read_opening(question, &sections, (ChfSpan){text, end}, values);
    for (int i = 0; i < sections.count && reason == NULL; i++) {
        if (sections.labels[i].field != NULL) {
            reason = read_label(question, &sections, i, end, values);
        }
    }
    for (int i = 0; i < sections.count && reason == NULL; i++) {
        const ChfReplyLabel *label = &sections.labels[i];
        gboolean is_part = chf_reply_label_section(label) != NULL &&
                           label->field->role == CHF_FIELD_MOVE && !is_musing(&sections, i);
        if ((is_part || chf_reply_label_is_under(label, CHF_FIELD_MOVE)) &&
            !chf_reply_label_has_role(label, CHF_FIELD_QUESTIONS) &&
            is_in_doubt(question, &sections, i, end, values)) {
            reason = CHF_TWO_ANSWERS;
        }
    }
    return reason;
}

const char *chf_labelled_take_sections(const ChfQuestion *question, char *prose, ChfValue *values) {
    ChfSections sections;
    chf_sections_find(&sections, question->fields, prose, FALSE);
    const char *end = prose + strlen(prose);
    const char *reason = NULL;
    for (int i = 0; i < sections.count && reason == NULL; i++) {
        const ChfReplyLabel *label = &sections.labels[i];
        if (chf_reply_label_section(label) != NULL && !is_musing(&sections, i)) {
            reason = read_label(question, &sections, i, end, values);
            ChfSpan block = chf_pair_block_find(label->field, body_of(&sections, i, end)).span;
            memset(prose + (label->start - prose), ' ', block.end - label->start);
        }
    }
    return reason;
}

/* Whether `said` leaves a field as the object gave it, in `values`. */
static gboolean agrees(const ChfField *fields, int index, ChfValue said, const ChfValue *values) {
    const ChfField *field = &fields[index];
    const char *given = values[index].text;
    given = given == NULL && field->keywords != NULL ? field->keywords[0].key : given;
    if (isnan(said.number)) {
        return said.text == NULL || g_strcmp0(said.text, given) == 0;
    }
    const ChfField *other = chf_field_find(fields, field->keyword_field);
    const ChfKeyword *keyword = chf_field_keyword(other, values[other - fields].text);
    return said.number == values[index].number && (keyword == NULL || keyword->takes_price);
}

const char *chf_labelled_check(const ChfQuestion *question, const char *prose,
                               const ChfValue *values) {
    ChfSections sections;
    chf_sections_find(&sections, question->fields, prose, FALSE);
    g_auto(ChfReply) other = {0};
    chf_reply_init(&other);
    const char *end = prose + strlen(prose);
    for (int i = 0; i < sections.count; i++) {
        const ChfReplyLabel *label = &sections.labels[i];
        /* "Price: a little lower" and "Response: here it is" only introduce the object. */
        gboolean is_casual = label->has_lower_case && !label->is_lead_in;
        if (label->field != NULL && label->field->role != CHF_FIELD_THOUGHT &&
            label->field->role != CHF_FIELD_REPORT && !chf_reply_label_is_extra(label) &&
            (sections.has_move || !is_casual)) {
            g_autofree char *body = copy_body(&sections, i, end);
            const char *reason = read_section(question, label->field, body, other.values);
            if (reason != NULL && (!is_casual || g_str_equal(reason, CHF_TWO_ANSWERS))) {
                return CHF_TWO_ANSWERS;
            }
        }
    }
    for (int i = 0; question->fields[i].key != NULL; i++) {
        if (!agrees(question->fields, i, other.values[i], values)) {
            return CHF_TWO_ANSWERS;
        }
    }
    return sections.is_too_long ? CHF_NO_ANSWER : NULL;
}
