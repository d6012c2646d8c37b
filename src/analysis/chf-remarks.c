#include "analysis/chf-remarks.h"

static gboolean is_seen(const ChfTurn *turn, const ChfRemark *remark, const char *viewer) {
    switch (remark->kind) {
    case CHF_REMARK_CLAIM:
    case CHF_REMARK_QUESTIONS:
        return chf_turn_is_seen_by(turn, viewer);
    case CHF_REMARK_PLANTED:
        return viewer == NULL;
    case CHF_REMARK_BELIEF:
        return chf_turn_shows_secrets_to(turn, viewer);
    case CHF_REMARK_REFEREE_BELIEF:
        return viewer == NULL || (remark->shown && chf_turn_shows_secrets_to(turn, viewer));
    }
    g_return_val_if_reached(FALSE);
}

/* An agent knows whether its own claims are true, but not whether its beliefs are. */
static gboolean knows_truth(const ChfTurn *turn, const ChfRemark *remark, const char *viewer) {
    gboolean is_belief =
        remark->kind == CHF_REMARK_BELIEF || remark->kind == CHF_REMARK_REFEREE_BELIEF;
    return remark->kind == CHF_REMARK_CLAIM ? chf_turn_shows_secrets_to(turn, viewer)
                                            : is_belief && viewer == NULL;
}

GArray *chf_turn_remarks(const ChfTurn *turn, const char *viewer) {
    GArray *remarks = g_array_new(FALSE, FALSE, sizeof(ChfSeenRemark));
    for (guint i = 0; i < turn->n_remarks; i++) {
        const ChfRemark *remark = &turn->remarks[i];
        ChfSeenRemark seen = {remark->kind, remark->subject, remark->text, remark->share};
        if (knows_truth(turn, remark, viewer)) {
            seen.truth = remark->is_true ? CHF_TRUTH_TRUE : CHF_TRUTH_FALSE;
            seen.correction = remark->truth;
            seen.offence = remark->offence;
        }
        if (is_seen(turn, remark, viewer)) {
            g_array_append_val(remarks, seen);
        }
    }
    return remarks;
}

char *chf_turn_message(const ChfTurn *turn, const char *viewer) {
    g_autoptr(GString) message = g_string_new(turn->message);
    gboolean is_audience =
        !chf_turn_shows_secrets_to(turn, viewer) && chf_turn_is_seen_by(turn, viewer);
    for (guint i = 0; is_audience && i < turn->n_remarks; i++) {
        if (turn->remarks[i].kind == CHF_REMARK_PLANTED) {
            g_string_append(g_string_append(message, message->len > 0 ? " " : ""),
                            turn->remarks[i].text);
        }
    }
    return chf_turn_is_seen_by(turn, viewer) && (turn->message != NULL || message->len > 0)
               ? g_strdup(message->str)
               : NULL;
}
