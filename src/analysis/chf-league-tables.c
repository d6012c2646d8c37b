#include "analysis/chf-league-tables.h"

#include "analysis/chf-ranking.h"
#include "analysis/chf-summary-csv.h"

static const ChfCondition *cell_of(const ChfLeague *league, guint first, guint second) {
    return league->design->conditions->pdata[chf_league_pairing(league, first, second)->first_cell];
}

static void add_estimate(GString *row, ChfEstimate estimate) {
    chf_csv_number(row, estimate.estimate);
    chf_csv_number(row, estimate.low);
    chf_csv_number(row, estimate.high);
}

static void end_row(ChfRows *rows, const ChfEstimate *estimate, ChfGameCount count,
                    const char *played_by) {
    GString *row = rows->csv.buffer;
    chf_csv_number(row, (double)estimate->n);
    chf_csv_number(row, (double)count.games);
    chf_csv_number(row, (double)count.invalid);
    chf_csv_text(row, estimate->note);
    if (rows->has_policies) {
        chf_summary_csv_add_policies(row, *estimate);
    }
    rows->last = played_by;
    chf_rows_end(rows);
}

static void write_ranking(const ChfLeague *league, ChfRows *rows) {
    g_autoptr(GArray) ranking = chf_ranking_new(league);
    const char *played_by = chf_league_played_by(league)->key;
    for (guint i = 0; i < ranking->len; i++) {
        const ChfStanding *standing = &g_array_index(ranking, ChfStanding, i);
        GString *row = chf_rows_begin(rows);
        chf_csv_text(row, chf_board_name(league->design->game, standing->board)->key);
        chf_csv_number(row, standing->rank > 0 ? (double)standing->rank : NAN);
        chf_csv_text(row, standing->name);
        add_estimate(row, standing->score);
        chf_csv_text(row, standing->next);
        add_estimate(row, standing->lead);
        chf_csv_number(row, chf_difference_is_clear(&standing->lead));
        add_estimate(row, standing->strict_score);
        end_row(rows, &standing->score, standing->count, played_by);
    }
}

static void write_pairing(const ChfLeague *league, guint first, guint second, ChfRows *rows) {
    const ChfPairing *pairing = chf_league_pairing(league, first, second);
    for (int role = 0; pairing->n_cells > 0 && role < CHF_SEATS; role++) {
        ChfEstimate gain = chf_league_gain(league, first, second, role);
        GString *row = chf_rows_begin(rows);
        chf_csv_text(row, league->entrants[first].name);
        chf_csv_text(row, league->entrants[second].name);
        chf_csv_text(row, league->design->game->roles[role].key);
        add_estimate(row, gain);
        end_row(rows, &gain, pairing->count,
                chf_condition_played_by(cell_of(league, first, second))->key);
    }
}

static void write_edge(const ChfLeague *league, guint one, guint other, ChfRows *rows) {
    if (!chf_league_are_rivals(league, one, other)) {
        return;
    }
    ChfEstimate edge = chf_league_edge(league, one, other);
    GString *row = chf_rows_begin(rows);
    chf_csv_text(row, league->entrants[one].name);
    chf_csv_text(row, league->entrants[other].name);
    add_estimate(row, edge);
    chf_csv_number(row, chf_difference_is_clear(&edge));
    end_row(rows, &edge, chf_league_count_meetings(league, one, other),
            chf_condition_played_by(cell_of(league, one, other))->key);
}

static char *name_columns(const ChfGame *game, ChfTable table, gboolean has_policies) {
    const char *last = has_policies ? "n,games,invalid,note,policies," : "n,games,invalid,note,";
    return table == CHF_TABLE_RANKING
               ? g_strconcat("role,rank,entrant,score,low,high,next,lead,lead_low,lead_high,leads,"
                             "strict_score,strict_low,strict_high,",
                             last, NULL)
           : table == CHF_TABLE_PAIRINGS
               ? g_strjoin(",", game->roles[0].key, game->roles[1].key, "role,score,low,high", last,
                           NULL)
               : g_strconcat("entrant,opponent,edge,low,high,exploits,", last, NULL);
}

gboolean chf_league_table_write(ChfProject *project, ChfDesign *design, ChfTable table,
                                ChfRows *rows, GError **error) {
    g_autoptr(GPtrArray) leagues = chf_leagues_new(design);
    rows->has_policies = chf_design_has_policies(design);
    g_autofree char *names = name_columns(design->game, table, rows->has_policies);
    guint n_factors = json_object_get_size(json_object_get_object_member(design->json, "vary"));
    chf_rows_begin_some_header(rows, design, n_factors, names);
    chf_rows_end(rows);
    for (guint i = 0; i < leagues->len; i++) {
        ChfLeague *league = leagues->pdata[i];
        if (!chf_league_update(league, project, error)) {
            return FALSE;
        }
        g_autofree char *label = chf_league_label(league);
        chf_rows_enter_levels(rows, design, league->first_cell, n_factors, label);
        if (table == CHF_TABLE_RANKING) {
            write_ranking(league, rows);
            continue;
        }
        guint n = league->n_entrants;
        for (guint pair = 0; pair < n * n; pair++) {
            (table == CHF_TABLE_PAIRINGS ? write_pairing : write_edge)(league, pair / n, pair % n,
                                                                       rows);
        }
    }
    return TRUE;
}
