#include "llm/reply/chf-yes-no.h"

#include "llm/reply/chf-afterword.h"
#include "llm/reply/chf-braces.h"
#include "llm/reply/chf-field.h"
#include "llm/reply/chf-reply-object.h"
#include "llm/reply/chf-scan.h"
#include "llm/reply/chf-span.h"
#include "llm/reply/chf-written-name.h"

/* A set, so that two answers make BOTH. So does one that is in doubt. */
typedef enum { NEITHER, YES, NO, BOTH } Side;

#define MOST_ANSWERS 64
#define STOPS ".。!"
#define DECORATION CHF_OPENING_MARKS "#>-•"

static const ChfPattern labels =
    "so|therefore? my|the? final? answer|verdict|decision is?,response|reply,"
    "所以|因此? 我? 的? 最终|最終? 回答|答案|答复|答覆|回复|回覆|判断|判斷|结论|結論 是|为|為?";

static const struct {
    ChfPattern words;    /* an answer if punctuation follows */
    ChfPattern openings; /* of a sentence that is an answer */
    ChfPattern lead_in;  /* before a colon and the name */
    ChfPattern hints;    /* have no place in a remark on the other answer */
} sides[] = {
    [YES] =
        {"yes|true,i agree,是 的?,同意|成功", "我 同意", "成功",
         "yes|yeah|yep|agree|agreed|accept|ok|okay|sure,of course,it is one of,i do know it|that,"
         "同意|成功|接受|是的"},
    [NO] =
        {"no|false,i disagree,i don't|don’t agree,i do not agree,否|不,不 是|同意 的?",
         "我 不同意,我 学习|學習 了", "学习|學習",
         "no|nope|not|never|cannot|can't|can’t|don't|don’t|doesn't|doesn’t|didn't|didn’t|isn't|"
         "isn’t|won't|won’t|haven't|haven’t|wouldn't|wouldn’t|disagree|reject|decline|refuse|"
         "unknown|unfamiliar|false,不|否|没|沒|未|无|無|学习|學習|拒绝|拒絕|反对|反對|失败|失敗"},
};

/* The "agree" of "do not agree" is no hint of a yes. */
static const ChfPattern denials = "not|cannot|can't|can’t|don't|don’t|won't|won’t agree|accept,"
                                  "不|未|没|沒|无法|無法 能|有? 同意|成功|接受";

/* An answer that is hedged, conditional, or to some other question. */
static const ChfPattern doubts =
    "or|but|however|though|although|maybe|perhaps|probably|possibly|if|unless|depends|otherwise|"
    "unsure|uncertain|means|wait|actually|help|assist|understand|understood|ready|problem|worries|"
    "ai,not sure|certain,no idea,let me,"
    "或|但|还是|還是|也许|也許|可能|如果|假如|除非|否则|否則|表示|吗|嗎|等等|明白|帮|幫,"
    "不过|不過|可是|然而,不 太? 确定|確定|清楚,没|沒 问题|問題";

static Side other_than(Side side) {
    return BOTH ^ side;
}

static gboolean begins_word(const char *text, const char *p) {
    return p == text || !chf_scan_is_within_word(p);
}

static gboolean ends_clause(const char *p) {
    p = chf_scan_spaces(chf_scan_marks(p, CHF_CLOSING_MARKS));
    return chf_scan_is_line_end(p) || chf_scan_is(p, STOPS ",;(—–") ||
           (*p == '-' && chf_scan_is_space(p + 1));
}

/* Whether `text` takes the answer back, or has the other one's word standing alone. */
static gboolean is_disputed(const char *text, Side side) {
    for (const char *p = text; *p != '\0'; p = g_utf8_next_char(p)) {
        const char *end = p == text || !g_unichar_isalpha(chf_scan_char(g_utf8_prev_char(p))) ||
                                  chf_scan_is(g_utf8_prev_char(p), "是为為选選")
                              ? chf_scan_match(p, sides[other_than(side)].words)
                              : NULL;
        if (end != NULL && ends_clause(end)) {
            return TRUE;
        }
    }
    return chf_afterword_disputes(text, (ChfWrittenPrice){NAN}, NULL, NAN);
}

static gboolean is_harmless(ChfSpan span, Side side) {
    if (span.end - span.start > CHF_MAX_MOVE_BYTES) {
        return FALSE;
    }
    g_autofree char *remark = chf_span_copy(span);
    for (const char *p = remark; *p != '\0';) {
        const char *denial = side == NO ? chf_scan_match(p, denials) : NULL;
        if (chf_scan_is(p, "?/") || (begins_word(remark, p) &&
                                     (chf_scan_match(p, doubts) != NULL ||
                                      chf_scan_match(p, sides[other_than(side)].hints) != NULL))) {
            return FALSE;
        }
        p = denial != NULL ? denial : g_utf8_next_char(p);
    }
    return !is_disputed(remark, side);
}

/* "成功：否" names nothing. */
static gboolean is_name(ChfSpan span) {
    g_autofree char *text = g_strstrip(chf_span_copy(span));
    g_autofree char *name = chf_written_name_read(text, NULL, FALSE);
    return name != NULL && !chf_scan_equals(name, sides[YES].words) &&
           !chf_scan_equals(name, sides[NO].words) &&
           !chf_scan_equals(name, "x|失败|失敗|没有|沒有");
}

/* Just past the colon that follows a label's words, which end at `p`; or NULL. */
static const char *pass_colon(const char *p) {
    p = p != NULL ? chf_scan_spaces(chf_scan_marks(p, CHF_CLOSING_MARKS)) : "";
    return chf_scan_is(p, ":=") ? g_utf8_next_char(p) : NULL;
}

static const char *pass_marks(const char *p, const char *marks) {
    return chf_scan_marks(chf_scan_spaces(chf_scan_marks(chf_scan_spaces(p), marks)), marks);
}

/* The end of the line, or of as much as shows that it is too long. */
static const char *line_end(const char *p) {
    const char *start = p;
    while (!chf_scan_is_line_end(p) && p - start <= CHF_MAX_MOVE_BYTES) {
        p = g_utf8_next_char(p);
    }
    return p;
}

typedef struct {
    Side side;
    const char *rest; /* what follows its words */
    gboolean is_labelled;
} Answer;

static Answer read_words(const char *p) {
    for (Side side = YES; side <= NO; side++) {
        const char *name = pass_colon(chf_scan_match(p, sides[side].lead_in));
        if (name != NULL) {
            ChfSpan span = {name, line_end(name)};
            gboolean fits = span.end - name <= CHF_MAX_MOVE_BYTES && is_name(span);
            return (Answer){fits ? side : BOTH, span.end, TRUE};
        }
        const char *end = chf_scan_match(p, sides[side].words);
        end = end != NULL && ends_clause(end) ? end : chf_scan_match(p, sides[side].openings);
        if (end != NULL) {
            return (Answer){side, end};
        }
    }
    return (Answer){NEITHER};
}

static Answer read_answer(const char *p) {
    p = pass_marks(p, DECORATION);
    const char *end = chf_scan_match(p, labels);
    if (end == NULL) {
        return read_words(p);
    }
    const char *body = pass_colon(end);
    end = body != NULL ? body : end;
    end = chf_scan_blank(chf_scan_marks(end, CHF_CLOSING_MARKS));
    Answer answer = read_words(pass_marks(end, CHF_OPENING_MARKS));
    if (answer.side == NEITHER) {
        /* "Answer: maybe" spoils the reply, whereas "Response:" may only introduce it. */
        gboolean spoils = body != NULL && *end != '\0' && !chf_scan_is(end, "`") &&
                          chf_scan_match(p, "response|reply|回复|回覆") == NULL;
        return (Answer){spoils ? BOTH : NEITHER};
    }
    answer.is_labelled = TRUE;
    return answer;
}

static gboolean is_only_layout(const char *p, const char *end) {
    p = chf_scan_marks(p, CHF_CLOSING_MARKS STOPS);
    ChfSpan text = chf_span_trim((ChfSpan){p, end}, FALSE);
    return text.start == text.end;
}

typedef struct {
    Side given;     /* by what is sure to be the answer */
    Side mentioned; /* by a line that may be only a step in reasoning */
    const char *rest;
} Prose;

/* An answer with no label counts at the start, or alone on a last line after a whole sentence. */
static void note_answer(Prose *prose, Answer answer, const char *end, gboolean is_first,
                        gboolean may_be_last) {
    if (answer.side == BOTH) {
        prose->given = BOTH;
    } else if (answer.is_labelled) {
        prose->given |= is_harmless((ChfSpan){answer.rest, line_end(answer.rest)}, answer.side)
                            ? answer.side
                            : BOTH;
        prose->rest = prose->rest != NULL ? prose->rest : answer.rest;
    } else if (is_first ? is_harmless((ChfSpan){answer.rest, end}, answer.side)
                        : may_be_last && is_only_layout(answer.rest, end)) {
        prose->given |= answer.side;
    } else {
        prose->mentioned |= answer.side;
    }
}

static Prose read_prose(const char *text) {
    const char *end = text + strlen(text);
    ChfSpan whole = chf_span_trim((ChfSpan){text, end}, FALSE);
    const char *first = whole.start < whole.end ? whole.start : end;
    Prose prose = {NEITHER};
    gboolean starts_line = TRUE, follows_stop = FALSE;
    int n_answers = 0;
    for (const char *p = first; *p != '\0' && prose.given != BOTH; p = g_utf8_next_char(p)) {
        if (chf_scan_is_line_end(p) || chf_scan_is_space(p)) {
            starts_line |= chf_scan_is_line_end(p);
            continue;
        }
        Answer answer = starts_line || follows_stop ? read_answer(p) : (Answer){NEITHER};
        if (answer.side != NEITHER && (starts_line || answer.is_labelled)) {
            answer.side = ++n_answers <= MOST_ANSWERS ? answer.side : BOTH;
            note_answer(&prose, answer, end, p == first, follows_stop);
        }
        starts_line = FALSE;
        follows_stop = chf_scan_is(p, STOPS);
    }
    if (prose.given != BOTH && prose.rest != NULL && is_disputed(prose.rest, prose.given)) {
        prose.given = BOTH;
    }
    return prose;
}

static Side side_of_prose(const char *text) {
    Prose prose = read_prose(text);
    return prose.given != NEITHER ? prose.given | prose.mentioned : NEITHER;
}

static Side side_of_node(JsonNode *node) {
    if (JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_BOOLEAN) {
        return json_node_get_boolean(node) ? YES : NO;
    }
    const char *text = chf_json_as_string(node);
    return text != NULL ? side_of_prose(text) : NEITHER;
}

static Side side_of_object(const ChfField *field, JsonObject *object) {
    Side side = NEITHER;
    CHF_JSON_FOREACH(object, key, node) {
        gboolean is_own = g_ascii_strcasecmp(key, field->key) == 0;
        Side said = is_own || chf_scan_equals(key, labels) ? side_of_node(node) : NEITHER;
        side |= is_own && said == NEITHER ? BOTH : said;
    }
    return side;
}

/* `open` is where the object begins in `text`. */
static Side side_of_json(const ChfField *field, const char *text, const char *open) {
    const char *end = chf_braces_end(open);
    if (end == NULL || chf_reply_object_find(field, end) != NULL) {
        return BOTH;
    }
    g_autoptr(JsonObject) object = chf_reply_object_parse(field, open, end);
    Side side = object != NULL ? side_of_object(field, object) : NEITHER;
    if (side == NEITHER || side == BOTH || is_disputed(end, side)) {
        return BOTH;
    }
    g_autofree char *start = g_strndup(text, open - text);
    Prose before = read_prose(start), after = read_prose(end);
    return side | before.given | before.mentioned | after.given | after.mentioned;
}

const char *chf_yes_no_read(const ChfField *field, const char *text) {
    const char *open = chf_reply_object_find(field, text);
    Side side = open != NULL ? side_of_json(field, text, open) : side_of_prose(text);
    return side == YES ? "yes" : side == NO ? "no" : NULL;
}
