#include "llm/reply/chf-pair-block.h"

#include "llm/reply/chf-field.h"
#include "llm/reply/chf-pairs.h"
#include "llm/reply/chf-scan.h"

/* A list's item, a table's row or a remark, straight below a line of the block. */
static gboolean goes_on(ChfSpan line) {
    return chf_scan_is_space(line.start) || chf_scan_is(line.start, "-+•·|{}](") ||
           g_str_has_prefix(line.start, "* ") ||
           chf_scan_match(line.start, "because|since,因为|因為") != NULL;
}

static gboolean says_nothing(const ChfField *first, ChfSpan line) {
    g_autofree char *text = g_strstrip(chf_span_copy(line));
    return chf_field_says_nothing(text) || g_str_equal(text, "{}") ||
           chf_pairs_are_waived(first, text);
}

/* A paragraph that hangs on the pairs, with another below it, may explain them. */
static gboolean may_explain(ChfSpan block, ChfSpan body) {
    ChfSpan rest = {chf_span_next_line(block, body.end), body.end};
    return rest.start < rest.end && !chf_span_is_layout(chf_span_line(rest.start, rest.end)) &&
           chf_span_trim(rest, TRUE).end != chf_span_trim(rest, FALSE).end;
}

ChfPairBlock chf_pair_block_find(const ChfField *first, ChfSpan body) {
    ChfPairBlock block = {{body.start, body.start}};
    gboolean after_gap = FALSE;
    for (const char *p = body.start; p < body.end;) {
        ChfSpan line = chf_span_line(p, body.end);
        p = chf_span_next_line(line, body.end);
        if (chf_span_is_layout(line)) {
            after_gap = TRUE;
            continue;
        }
        gboolean is_first = block.span.end == body.start;
        ChfPairState state = chf_pairs_peek(first, line.start);
        gboolean is_attached =
            !after_gap && (state != CHF_PAIR_ABSENT || goes_on(line) ||
                           (p < body.end && chf_pairs_peek(first, p) == CHF_PAIR_READ));
        if (!is_first && !is_attached && state != CHF_PAIR_READ &&
            !chf_pairs_are_discussed(first, line)) {
            break;
        }
        block.has_sure_end |= state != CHF_PAIR_ABSENT || (is_first && says_nothing(first, line));
        block.span.end = line.end;
        after_gap = FALSE;
    }
    block.may_be_explained = !first->section->is_public && may_explain(block.span, body);
    return block;
}
