/* Part of a reply's text, and its lines. */
#pragma once

#include <glib.h>

typedef struct {
    const char *start, *end;
} ChfSpan;

static inline char *chf_span_copy(ChfSpan span) {
    return g_strndup(span.start, span.end - span.start);
}

/* From `start` to the end of its line, or to `limit`. */
ChfSpan chf_span_line(const char *start, const char *limit);
const char *chf_span_next_line(ChfSpan line, const char *limit);

/* Whether it is a blank line, a code fence or a rule. */
gboolean chf_span_is_layout(ChfSpan line);

/* Without the layout at either end. With `one_paragraph`, it ends at the first that follows text.
 */
ChfSpan chf_span_trim(ChfSpan span, gboolean one_paragraph);
