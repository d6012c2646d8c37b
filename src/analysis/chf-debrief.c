#include "analysis/chf-debrief.h"

#include "analysis/chf-remarks.h"

#include <glib/gi18n.h>

#define MOST_BUBBLES 200

static void add_turn(GArray *bubbles, const ChfTurn *turn, const char *viewer,
                     gboolean among_many) {
    g_autofree char *message = chf_turn_message(turn, viewer);
    gboolean own = g_str_equal(turn->agent, viewer);
    GString *text = g_string_new(chf_turn_sentence(turn, viewer));
    ChfVoice voice = own                           ? CHF_VOICE_OWN
                     : chf_is_referee(turn->agent) ? CHF_VOICE_NOTE
                                                   : CHF_VOICE_OTHER;
    if (among_many && voice == CHF_VOICE_OTHER) {
        g_string_printf(text, _("%s: %s"), turn->agent, chf_turn_sentence(turn, viewer));
    }
    if (message != NULL) {
        g_string_append_printf(g_string_append_c(text, '\n'), _("“%s”"), message);
    }
    g_autoptr(GArray) remarks = chf_turn_remarks(turn, viewer);
    gboolean has_claims = FALSE;
    for (guint i = 0; i < remarks->len; i++) {
        const ChfSeenRemark *remark = &g_array_index(remarks, ChfSeenRemark, i);
        if (remark->kind == CHF_REMARK_CLAIM) {
            g_string_append(text, has_claims ? "; " : "\n");
            g_string_append_printf(text, has_claims ? _("%s: %s") : _("Claims %s: %s"),
                                   remark->subject, remark->text);
            has_claims = TRUE;
        } else if (remark->kind == CHF_REMARK_QUESTIONS) {
            g_string_append_printf(g_string_append_c(text, '\n'), _("Asks: %s"), remark->text);
        }
    }
    ChfBubble bubble = {voice, g_string_free(text, FALSE)};
    g_array_append_val(bubbles, bubble);
}

static char *list_facts(const ChfTranscript *transcript, const char *viewer) {
    g_autofree char *single = chf_transcript_facts(transcript, viewer);
    g_autoptr(GPtrArray) sheets = chf_transcript_sheets(transcript, viewer);
    GString *facts = g_string_new(single);
    for (guint i = 0; i < sheets->len; i++) {
        const ChfFactSheet *sheet = sheets->pdata[i];
        g_autofree char *entries = g_strjoinv("; ", sheet->entries);
        g_string_append_printf(g_string_append_c(facts, '\n'), _("%s: %s"), sheet->title, entries);
    }
    return g_string_free(facts, FALSE);
}

ChfDebrief *chf_debrief_load(ChfProject *project, const ChfScene *scene, GError **error) {
    const ChfCondition *condition = scene->game.condition;
    if (scene->briefing == NULL) {
        ChfDebrief absent = {chf_bubbles_new(), _("Over"),
                             g_strdup(_("You were not asked to move in this game."))};
        return g_memdup2(&absent, sizeof absent);
    }
    const char *viewer = condition->person->name;
    g_autoptr(ChfTranscript) transcript = chf_transcript_load(
        project, scene->experiment, condition, scene->game.replications.first, NULL, error);
    if (transcript == NULL) {
        return NULL;
    }
    ChfDebrief self = {chf_bubbles_new(), _(condition->game->ends[transcript->outcome.end].label),
                       list_facts(transcript, viewer)};
    for (guint i = 0; i < transcript->turns->len; i++) {
        const ChfTurn *turn = &g_array_index(transcript->turns, ChfTurn, i);
        if (turn->sentence != NULL && chf_turn_is_seen_by(turn, viewer)) {
            add_turn(self.bubbles, turn, viewer, transcript->agents->len > 2);
        }
    }
    if (self.bubbles->len > MOST_BUBBLES) {
        g_array_remove_range(self.bubbles, 0, self.bubbles->len - MOST_BUBBLES);
    }
    return g_memdup2(&self, sizeof self);
}

void chf_debrief_free(ChfDebrief *self) {
    g_array_unref(self->bubbles);
    g_free(self->facts);
    g_free(self);
}
