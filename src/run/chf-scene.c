#include "run/chf-scene.h"

#include "core/chf-person.h"
#include "llm/chf-prompts.h"
#include "run/chf-play.h"
#include "store/chf-journal.h"

#include <glib/gi18n.h>

static void clear_bubble(gpointer bubble) {
    g_free(((ChfBubble *)bubble)->text);
}

GArray *chf_bubbles_new(void) {
    GArray *bubbles = g_array_new(FALSE, FALSE, sizeof(ChfBubble));
    g_array_set_clear_func(bubbles, clear_bubble);
    return bubbles;
}

static void read_request(ChfScene *self, const char *request) {
    g_autoptr(JsonObject) body = chf_json_parse_object(request, -1, NULL);
    JsonArray *parts = chf_json_as_array(chf_json_at(body, "messages"));
    for (guint i = 0; parts != NULL && i < json_array_get_length(parts); i++) {
        JsonObject *part = chf_json_as_object(json_array_get_element(parts, i));
        const char *role = chf_json_as_string(chf_json_at(part, "role"));
        char *text = g_strdup(chf_json_as_string(chf_json_at(part, "content")));
        char **place = g_strcmp0(role, CHF_PART_BRIEFING) == 0    ? &self->briefing
                       : g_strcmp0(role, CHF_PART_SITUATION) == 0 ? &self->situation
                                                                  : NULL;
        if (place != NULL) {
            g_free(*place);
            *place = text;
        } else if (text != NULL) {
            ChfBubble bubble = {g_strcmp0(role, CHF_PART_OWN) == 0     ? CHF_VOICE_OWN
                                : g_strcmp0(role, CHF_PART_OTHER) == 0 ? CHF_VOICE_OTHER
                                                                       : CHF_VOICE_NOTE,
                                text};
            g_array_append_val(self->bubbles, bubble);
        }
    }
}

ChfScene *chf_scene_new(ChfSceneState state, ChfExperiment *experiment, const ChfAssignment *game,
                        const ChfCall *call) {
    ChfScene *self = g_atomic_rc_box_new0(ChfScene);
    *self = (ChfScene){state, chf_experiment_ref(experiment), *game, .bubbles = chf_bubbles_new()};
    self->controls = state == CHF_SCENE_ASKING ? chf_controls_new(game->condition, call->question)
                                               : g_array_new(FALSE, FALSE, sizeof(ChfControl));
    if (call != NULL) {
        g_autofree char *place = chf_call_place(call);
        self->identity = g_strdup_printf("%" G_GINT64_FORMAT "/%s",
                                         chf_run_id(call->condition, call->replication), place);
        self->sent = g_strdup(call->response);
        read_request(self, call->request);
    }
    return self;
}

static void clear_scene(gpointer data) {
    ChfScene *self = data;
    chf_experiment_unref(self->experiment);
    g_array_unref(self->bubbles);
    g_array_unref(self->controls);
    g_free(self->identity);
    g_free(self->briefing);
    g_free(self->situation);
    g_free(self->sent);
}

ChfScene *chf_scene_ref(ChfScene *self) {
    return g_atomic_rc_box_acquire(self);
}

void chf_scene_unref(ChfScene *self) {
    g_atomic_rc_box_release_full(self, clear_scene);
}

char *chf_scene_title(const ChfScene *self) {
    const char *name = chf_person_name(self->game.condition);
    long number = (long)self->game.number;
    long count = (long)self->game.count;
    return *name != '\0' ? g_strdup_printf(_("%s: game %ld of %ld"), name, number, count)
                         : g_strdup_printf(_("Game %ld of %ld"), number, count);
}

const ChfCall *chf_scene_last_call(GPtrArray *journal) {
    const ChfCall *last = NULL;
    for (guint i = 0; journal != NULL && i < journal->len; i++) {
        const ChfCall *call = journal->pdata[i];
        /* The journal is by step, and then by purpose, which is not the order of asking. */
        if (call->api == CHF_API_PERSON && (last == NULL || call->step > last->step ||
                                            g_strcmp0(call->returned_at, last->returned_at) >= 0)) {
            last = call;
        }
    }
    return last;
}

static ChfCall *take_own_call(ChfPlay *play) {
    for (ChfCall *call = NULL;
         (call = chf_play_take_call(play, chf_play_step_in_hand(play))) != NULL;
         chf_call_free(call)) {
        if (call->api == CHF_API_PERSON) {
            return call;
        }
    }
    return NULL;
}

gboolean chf_scene_recall(ChfProject *project, ChfExperiment *experiment, ChfScene **scene,
                          GError **error) {
    g_autoptr(ChfAgenda) agenda = chf_agenda_new(project, experiment, error);
    ChfAssignment game;
    if (agenda == NULL || !chf_agenda_take(agenda, CHF_LANE_PERSON, &game)) {
        return agenda != NULL;
    }
    g_autoptr(GPtrArray) journal =
        chf_journal_of_run(project, game.condition, game.replications.first, error);
    if (journal == NULL || !chf_experiment_check_playable(experiment, error)) {
        return FALSE;
    }
    g_autoptr(ChfPlay) play = chf_play_new(game.condition, experiment->prompts);
    gboolean ended = FALSE;
    chf_play_start(play, game.replications.first, journal, NULL);
    if (!chf_play_run(play, &ended, error)) {
        return FALSE;
    }
    g_autoptr(ChfCall) open = ended ? NULL : take_own_call(play);
    *scene = chf_scene_new(CHF_SCENE_PAUSED, experiment, &game,
                           open != NULL ? open : chf_scene_last_call(journal));
    return TRUE;
}
