#include "analysis/chf-turn-text.h"

#include <glib/gi18n.h>

char *chf_turn_title(const ChfTurn *turn) {
    g_autofree char *name = turn->topic != NULL
                                ? g_strdup_printf(_("Step %ld: %s, of “%s”"), (long)turn->step,
                                                  turn->agent, turn->topic)
                                : g_strdup_printf(_("Step %ld: %s"), (long)turn->step, turn->agent);
    return chf_turn_is_private(turn) ? g_strdup_printf(_("%s, in private"), name)
                                     : g_steal_pointer(&name);
}

/* An agent's valid reply is lost with the step, if the other agent gives none. */
const char *chf_turn_explain_failure(const ChfTranscript *transcript, const ChfTurn *turn) {
    for (guint i = 0; i < turn->calls.count; i++) {
        const ChfCall *call = transcript->calls->pdata[turn->calls.first + i];
        if (call->status == CHF_STATUS_OK) {
            return _("Its reply was valid, but the step could not be played");
        }
    }
    return _("No reply could be played");
}

gboolean chf_turn_shows_audience_calls_to(const ChfTurn *turn, const char *viewer) {
    return turn->audience_calls.count > 0 &&
           (viewer == NULL || g_str_equal(viewer, turn->audience));
}

char *chf_claim_describe(const ChfSeenRemark *claim) {
    g_autofree char *said = g_strdup_printf(_("%s: %s"), claim->subject, claim->text);
    if (claim->truth != CHF_TRUTH_FALSE) {
        return g_strconcat(claim->truth == CHF_TRUTH_TRUE ? "✓\u00a0" : "", said, NULL);
    }
    const char *offence = claim->offence != NULL ? _(claim->offence) : _("false");
    return claim->correction != NULL
               /* Translators: a claim, a word such as "lie", and what is true. */
               ? g_strdup_printf(_("✗\u00a0%s (%s; in truth %s)"), said, offence, claim->correction)
               : g_strdup_printf(_("✗\u00a0%s (%s)"), said, offence);
}

char *chf_guess_describe(const ChfSeenRemark *guess) {
    return guess->correction != NULL ? g_strdup_printf(_("%s: %s (in truth %s)"), guess->subject,
                                                       guess->text, guess->correction)
                                     : g_strdup_printf(_("%s: %s"), guess->subject, guess->text);
}

char *chf_belief_describe(const ChfSeenRemark *belief) {
    return g_strdup_printf(belief->truth == CHF_TRUTH_TRUE ? _("%s: %.0f%%, which is the truth")
                                                           : _("%s: %.0f%%"),
                           belief->subject, 100 * belief->share);
}

const char *chf_call_answer_text(const ChfTranscript *transcript, const ChfCall *call) {
    const char *text = call->reply != NULL ? call->reply : chf_transcript_reason(transcript, call);
    return text != NULL ? text : "";
}

char *chf_call_describe_discarding(const ChfTranscript *transcript, const ChfCall *call) {
    const char *status = _(chf_statuses[call->status].label);
    return call->reply != NULL && call->status >= CHF_STATUS_UNREADABLE && call->reason != NULL
               ? g_strdup_printf(_("Discarded reply (%s: %s)"), status,
                                 chf_transcript_reason(transcript, call))
               : g_strdup_printf(_("Discarded reply (%s)"), status);
}
