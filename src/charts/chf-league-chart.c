#include "charts/chf-league-chart.h"

#include "analysis/chf-prose.h"
#include "core/chf-error.h"

#include <glib/gi18n.h>

#define MOST_LABELS_LISTED 12

static GPtrArray *list_keys(const ChfDesign *design) {
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (int chart = 0; chf_is_tournament(design->json) && chart < CHF_N_LEAGUE_CHARTS; chart++) {
        g_ptr_array_add(keys, chf_league_chart_key(design->game, chart));
    }
    return keys;
}

int chf_league_chart_find(const ChfDesign *design, const char *key) {
    g_autoptr(GPtrArray) keys = list_keys(design);
    guint chart = 0;
    return g_ptr_array_find_with_equal_func(keys, key, g_str_equal, &chart) ? (int)chart : -1;
}

void chf_league_charts_mention(const ChfDesign *design, GError **error) {
    g_autoptr(GPtrArray) keys = list_keys(design);
    if (keys->len > 0) {
        g_autoptr(GError) failure = g_steal_pointer(error);
        g_autofree char *list = chf_prose_join(keys, ", ", keys->len);
        chf_refuse(error, _("%s; the tournament has %s"), failure->message, list);
    }
}

static gint64 first_id(const ChfLeague *league) {
    gint64 id = G_MAXINT64;
    for (guint i = 0; i < league->n_cells; i++) {
        id = MIN(id,
                 ((ChfCondition *)league->design->conditions->pdata[league->first_cell + i])->id);
    }
    return id;
}

/* The first that was stored, so that a level added later cannot take over a saved figure. */
static ChfLeague *find_oldest(const GPtrArray *leagues) {
    ChfLeague *oldest = leagues->pdata[0];
    for (guint i = 1; i < leagues->len; i++) {
        oldest = first_id(leagues->pdata[i]) < first_id(oldest) ? leagues->pdata[i] : oldest;
    }
    return oldest;
}

static ChfLeague *find_league(const GPtrArray *leagues, const char *label, GError **error) {
    if (label == NULL) {
        return find_oldest(leagues);
    }
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < leagues->len; i++) {
        g_ptr_array_add(labels, chf_league_label(leagues->pdata[i]));
        if (g_str_equal(label, labels->pdata[i])) {
            return leagues->pdata[i];
        }
    }
    g_autofree char *shown = g_utf8_make_valid(label, -1);
    g_autofree char *list = chf_prose_join(labels, "\n  ", MOST_LABELS_LISTED);
    chf_refuse(error, _("the ranking has no condition called “%s”; it has:\n  %s"), shown, list);
    return NULL;
}

ChfPlot *chf_league_chart_plot(ChfProject *project, const GPtrArray *leagues, ChfLeagueChart chart,
                               const char *label, GError **error) {
    ChfLeague *league = find_league(leagues, label, error);
    if (league == NULL || !chf_league_update(league, project, error)) {
        return NULL;
    }
    ChfPlot *plot = chf_league_plot(league, chart);
    if (plot == NULL) {
        chf_refuse(
            error,
            _("the chart does not apply to this tournament: no two entrants meet in both roles"));
    }
    return plot;
}
