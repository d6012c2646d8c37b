#include "llm/reply/chf-span.h"

#include "llm/reply/chf-scan.h"

ChfSpan chf_span_line(const char *start, const char *limit) {
    const char *p = start;
    while (p < limit && !chf_scan_is_line_end(p)) {
        p++;
    }
    return (ChfSpan){start, p};
}

const char *chf_span_next_line(ChfSpan line, const char *limit) {
    return line.end + (line.end < limit) + (line.end[0] == '\r' && line.end[1] == '\n');
}

gboolean chf_span_is_layout(ChfSpan line) {
    const char *p = chf_scan_spaces(line.start);
    const char *marks = p;
    while (p < line.end && strchr("`~-=*_", *p) != NULL) {
        p++;
    }
    gssize n_marks = p - marks;
    while (*marks == '`' && p < line.end && g_ascii_isalpha(*p)) {
        p++;
    }
    return (n_marks == 0 || n_marks >= 3) && chf_scan_spaces(p) >= line.end;
}

ChfSpan chf_span_trim(ChfSpan span, gboolean one_paragraph) {
    ChfSpan text = {NULL};
    for (const char *p = span.start; p < span.end;) {
        ChfSpan line = chf_span_line(p, span.end);
        if (!chf_span_is_layout(line)) {
            text = (ChfSpan){text.start != NULL ? text.start : chf_scan_spaces(p), line.end};
        } else if (one_paragraph && text.start != NULL) {
            break;
        }
        p = chf_span_next_line(line, span.end);
    }
    while (text.end > text.start && chf_scan_is_space(g_utf8_prev_char(text.end))) {
        text.end = g_utf8_prev_char(text.end);
    }
    return text.start != NULL ? text : (ChfSpan){span.start, span.start};
}
