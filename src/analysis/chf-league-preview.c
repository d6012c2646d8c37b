#include "analysis/chf-league-preview.h"

#include "analysis/chf-plan.h"
#include "analysis/chf-prose.h"
#include "core/chf-learner.h"
#include "run/chf-play.h"

#include <glib/gi18n.h>

#define MOST_REPLICATIONS 400
#define MOST_MICROSECONDS 150000

static gboolean play_replication(ChfLeague *league, const GPtrArray *plays, GError **error) {
    g_autofree ChfLeagueGame *games = g_new(ChfLeagueGame, plays->len);
    for (guint cell = 0; cell < plays->len; cell++) {
        gboolean ended = FALSE;
        ChfOutcome outcome;
        chf_play_start(plays->pdata[cell], league->replications + 1, NULL, NULL);
        if (!chf_play_run(plays->pdata[cell], &ended, error)) {
            return FALSE;
        }
        chf_play_finish(plays->pdata[cell], &outcome);
        games[cell] = chf_league_game(league, &outcome);
    }
    chf_league_add(league, games);
    return TRUE;
}

static char *describe(const GPtrArray *leagues, gboolean stood_in) {
    const ChfLeague *league = leagues->pdata[0];
    GString *text = g_string_new(NULL);
    if (stood_in) {
        chf_prose_say(text, _("A simple script stands in for each model, person or learner that "
                              "trains, so this is no forecast of its rank."));
    }
    chf_prose_say(text,
                  ngettext("%'ld scripted run per condition.", "%'ld scripted runs per condition.",
                           (gulong)league->replications),
                  (long)league->replications);
    if (leagues->len > 1) {
        g_autofree char *levels = chf_league_describe(league);
        chf_prose_say(text, _("The first of %'u tournaments (%s)."), leagues->len, levels);
    }
    return g_string_free(text, FALSE);
}

char *chf_league_preview(GPtrArray *leagues, GCancellable *cancellable, GError **error) {
    ChfLeague *league = leagues->pdata[0];
    g_autoptr(GPtrArray) scripted =
        g_ptr_array_new_with_free_func((GDestroyNotify)chf_condition_free);
    g_autoptr(GPtrArray) plays = g_ptr_array_new_with_free_func((GDestroyNotify)chf_play_free);
    gboolean stood_in = FALSE;
    for (guint cell = 0; cell < league->n_cells; cell++) {
        const ChfCondition *real = league->design->conditions->pdata[league->first_cell + cell];
        ChfCondition *condition = chf_plan_stand_in(real, error);
        if (condition == NULL) {
            return NULL;
        }
        stood_in |= chf_condition_trains(real) ||
                    chf_condition_played_by(real) != chf_condition_played_by(condition);
        g_ptr_array_add(scripted, condition);
        g_ptr_array_add(plays, chf_play_new(condition, NULL));
    }
    gint64 deadline = g_get_monotonic_time() + MOST_MICROSECONDS;
    do {
        if (!play_replication(league, plays, error)) {
            return NULL;
        }
    } while (league->replications < MOST_REPLICATIONS && g_get_monotonic_time() < deadline &&
             !g_cancellable_is_cancelled(cancellable));
    return describe(leagues, stood_in);
}
