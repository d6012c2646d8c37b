#include "llm/reply/chf-reply.h"

#include "llm/reply/chf-braces.h"
#include "llm/reply/chf-field.h"
#include "llm/reply/chf-keyed.h"
#include "llm/reply/chf-labelled.h"
#include "llm/reply/chf-reasoning.h"
#include "llm/reply/chf-refusal.h"
#include "llm/reply/chf-reply-object.h"
#include "llm/reply/chf-yes-no.h"

void chf_reply_init(ChfReply *reply) {
    for (int i = 0; i < CHF_MAX_FIELDS; i++) {
        reply->values[i] = CHF_MISSING;
    }
}

void chf_reply_clear(ChfReply *reply) {
    for (int i = 0; i < CHF_MAX_FIELDS; i++) {
        g_free((char *)reply->values[i].text);
    }
}

static ChfVerdict unreadable(const char *reason) {
    return (ChfVerdict){CHF_STATUS_UNREADABLE, reason};
}

static ChfVerdict judge(const ChfReply *reply, const ChfGame *game, const ChfQuestion *question) {
    ChfValue values[CHF_MAX_FIELDS];
    for (int i = 0; i < CHF_MAX_FIELDS; i++) {
        values[i] = chf_field_is_spoilt(reply->values[i]) ? CHF_MISSING : reply->values[i];
    }
    return game->judge(question, values);
}

static ChfVerdict read_object(ChfReply *reply, const ChfGame *game, const ChfQuestion *question,
                              JsonObject *object) {
    const char *reason = chf_keyed_read(question, object, FALSE, reply->values);
    ChfVerdict verdict = reason != NULL ? unreadable(reason) : judge(reply, game, question);
    /* Keys such as "bid" or "出价" count only where the proper ones give no move. */
    if (reason == NULL && verdict.status == CHF_STATUS_UNREADABLE &&
        chf_keyed_read(question, object, TRUE, reply->values) == NULL) {
        return judge(reply, game, question);
    }
    return verdict;
}

/* `open` is where the object begins in `answer`. */
static ChfVerdict read_json(ChfReply *reply, const ChfGame *game, const ChfQuestion *question,
                            const char *answer, const char *open) {
    const char *end = chf_braces_end(open);
    if (end != NULL && chf_reply_object_find(question->fields, end) != NULL) {
        return unreadable(CHF_TWO_ANSWERS);
    }
    g_autoptr(JsonObject) object =
        end != NULL ? chf_reply_object_parse(question->fields, open, end) : NULL;
    if (object == NULL) {
        return unreadable(CHF_NO_ANSWER);
    }
    g_autofree char *before = g_strndup(answer, open - answer);
    g_autofree char *after = g_strdup(end);
    const char *reason = chf_labelled_take_sections(question, before, reply->values);
    reason = reason != NULL ? reason : chf_labelled_take_sections(question, after, reply->values);
    ChfVerdict verdict =
        reason != NULL ? unreadable(reason) : read_object(reply, game, question, object);
    if (verdict.status == CHF_STATUS_OK &&
        (chf_keyed_has_rival(question, object, reply->values) ||
         chf_labelled_is_disputed(question, after, reply->values))) {
        return unreadable(CHF_TWO_ANSWERS);
    }
    if (verdict.status != CHF_STATUS_OK || (open == answer && *end == '\0')) {
        return verdict;
    }
    reason = chf_labelled_check(question, before, reply->values);
    reason = reason != NULL ? reason : chf_labelled_check(question, after, reply->values);
    return reason != NULL ? unreadable(reason) : verdict;
}

/* Models put a whole reply in quotation marks, as the prompt shows its form. */
static char *unquote(char *answer) {
    gsize length = strlen(g_strstrip(answer));
    if (length < 2 || *answer != '"' || strchr(answer + 1, '"') != answer + length - 1) {
        return answer;
    }
    answer[length - 1] = '\0';
    return answer + 1;
}

static ChfVerdict read_any_format(ChfReply *reply, const ChfGame *game, const ChfQuestion *question,
                                  const char *text) {
    g_autofree char *answer = g_utf8_validate(text, -1, NULL) ? chf_reasoning_remove(text) : NULL;
    if (answer == NULL) {
        return unreadable(CHF_NO_ANSWER);
    }
    if (question->fields[0].type == CHF_FIELD_VERDICT) {
        reply->values[0].text = g_strdup(chf_yes_no_read(question->fields, answer));
        return reply->values[0].text == NULL && chf_refusal_is_plain(answer)
                   ? (ChfVerdict){CHF_STATUS_REFUSED, "refused"}
                   : judge(reply, game, question);
    }
    const char *open = chf_reply_object_find(question->fields, answer);
    if (open != NULL) {
        return read_json(reply, game, question, answer, open);
    }
    const char *prose = unquote(answer);
    const char *reason = chf_labelled_read(question, prose, reply->values);
    if (g_strcmp0(reason, CHF_NO_ANSWER) == 0 && chf_refusal_is_plain(prose)) {
        return (ChfVerdict){CHF_STATUS_REFUSED, "refused"};
    }
    return reason != NULL ? unreadable(reason) : judge(reply, game, question);
}

ChfVerdict chf_reply_read(ChfReply *reply, const ChfGame *game, const ChfQuestion *question,
                          const char *text) {
    chf_reply_init(reply);
    ChfVerdict verdict = read_any_format(reply, game, question, text);
    for (int i = 0; i < CHF_MAX_FIELDS; i++) {
        if (chf_field_is_spoilt(reply->values[i])) {
            g_free((char *)reply->values[i].text);
            reply->values[i] = CHF_MISSING;
        }
    }
    return verdict;
}
