/* A league's entrants in the order of their scores. */
#pragma once

#include "analysis/chf-league.h"

typedef struct {
    int board;
    guint entrant;
    const char *name;
    guint rank;        /* from 1, and shared in a tie; 0 while there is no score */
    gboolean is_first; /* of its board */
    ChfEstimate score, strict_score;
    ChfGameCount count;
    const char *next; /* the entrant below it on the board, or NULL */
    ChfEstimate lead; /* over that one */
} ChfStanding;

/* The ChfStandings of the board over both roles, if two entrants play both, and then of each
 * role's. They borrow from the design. */
GArray *chf_ranking_new(const ChfLeague *league);

/* 1 if a difference's interval lies above 0; 0 if not, or if it is 0; NAN if there is no telling.
 */
double chf_difference_is_clear(const ChfEstimate *difference);

/* How the scores were made, and what a reader must beware of. */
char *chf_ranking_note(const ChfLeague *league);

/* The key for tables, and a label for people. */
const ChfChoice *chf_board_name(const ChfGame *game, int board);
