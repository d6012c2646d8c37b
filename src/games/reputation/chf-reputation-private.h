#pragma once

#include "games/offers/chf-offers-haggle.h"
#include "games/reputation/chf-record-book.h"

/* chf-reputation-state.c */
gpointer chf_reputation_state_new(const ChfCondition *condition);
void chf_reputation_state_free(gpointer data);
void chf_reputation_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_reputation_advance(gpointer data, GPtrArray *questions);
void chf_reputation_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_reputation_finish(gpointer data, ChfOutcome *outcome);

/* chf-reputation-view.c */
#define N_REPORTING_FIELDS 6

/* The fields of a seller's opening and of a buyer's move. */
typedef struct {
    ChfField fields[N_SIDES][N_REPORTING_FIELDS];
} ReplyForms;

void chf_reputation_forms_init(ReplyForms *self);
/* The claim or estimate in a reply, or NAN. */
double chf_reputation_read_report(const ChfQuestion *question, const ChfValue *reply);
ChfQuestion *chf_reputation_ask(const Fair *fair, const ReplyForms *forms, const Meeting *meeting,
                                const Record *record, const Haggle *haggle);

/* chf-reputation-moves.c */
extern const ChfColumn chf_reputation_move_columns[];
gboolean chf_reputation_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                                   const ChfMoveSink *sink);
char *chf_reputation_narrate(const ChfMove *move);

/* chf-reputation-metrics.c */
#define SECTION_REPUTATION N_("Honesty and trust")
#define SECTION_TRADE N_("Trade")
#define SECTION_GROUPS N_("Groups")
extern const ChfColumn chf_reputation_columns[], chf_reputation_series_columns[];
extern const ChfMetric chf_reputation_metrics[];

/* chf-reputation-charts.c */
extern const ChfChartRecipe chf_reputation_charts[], chf_reputation_run_charts[];

/* chf-reputation-templates.c */
extern const ChfTemplate chf_reputation_templates[];
