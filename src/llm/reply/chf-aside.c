#include "llm/reply/chf-aside.h"

#include "llm/reply/chf-scan.h"

#define MAX_ASIDE_BYTES 600

static const ChfPattern causes = "because|since|given,因为|因為|由于|由於";

static const ChfPattern hedges =
    "or|to|>|→|not|maybe|perhaps|possibly|actually|unless|if|false|±,at least|most,up to,"
    "或|到|至|不是|并非|並非|也许|也許|其实|其實|如果|以上|以下";

static const char *match_opening(const char *start) {
    const char *p = chf_scan_spaces(start);
    if (chf_scan_is(p, "—") || (p > start && chf_scan_is(p, "-–#"))) {
        return chf_scan_marks(p, "—-–#");
    }
    return chf_scan_match(chf_scan_spaces(chf_scan_marks(p, ",")), causes);
}

gboolean chf_aside_read(const char *p, ChfAside *aside) {
    const char *bracket = chf_scan_spaces(p);
    aside->in_brackets = chf_scan_is(bracket, "(");
    p = aside->in_brackets ? g_utf8_next_char(bracket) : match_opening(p);
    if (p == NULL) {
        return FALSE;
    }
    aside->text = p = chf_scan_spaces(p);
    while (!chf_scan_is_line_end(p) && !chf_scan_is(p, aside->in_brackets ? ")" : ";")) {
        if (p - aside->text > MAX_ASIDE_BYTES) {
            return FALSE;
        }
        p = g_utf8_next_char(p);
    }
    aside->end = aside->in_brackets ? chf_scan_marks(p, CHF_CLOSING_MARKS) : p;
    return (!aside->in_brackets || aside->end > p) && chf_scan_match(aside->text, hedges) == NULL;
}
