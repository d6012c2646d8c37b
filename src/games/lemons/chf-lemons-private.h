#pragma once

#include "games/lemons/chf-lemons-record.h"
#include "learn/chf-believing.h"

/* chf-lemons-state.c */
gpointer chf_lemons_state_new(const ChfCondition *condition);
void chf_lemons_state_free(gpointer data);
void chf_lemons_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_lemons_advance(gpointer data, GPtrArray *questions);
void chf_lemons_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_lemons_finish(gpointer data, ChfOutcome *outcome);
gboolean chf_lemons_recount(gpointer data, const ChfOutcome *told, const ChfMoveSink *sink,
                            ChfOutcome *outcome);

/* chf-lemons-learning.c */
extern const ChfLearning chf_lemons_learning;

/* chf-lemons-believing.c */
extern const ChfBelieving chf_lemons_believing;

/* chf-lemons-import.c */
extern const ChfImporter chf_lemons_importer;

/* chf-lemons-fields.c */
typedef struct {
    ChfField fields[N_SIDES][CHF_MAX_FIELDS + 1];
    ChfOption *options[MAX_ITEMS];
} ReplyForms;

ReplyForms *chf_reply_forms_new(const Market *market);
void chf_reply_forms_free(ReplyForms *self);
/* Takes a legal reply's claims, belief and questions into `notes`, which borrows its text. */
void chf_lemons_read_reports(const Market *market, const ChfField *fields, const ChfValue *reply,
                             Notes *notes);

/* chf-lemons-view.c */
/* All that a side's view is made from. The buyer's holds nothing hidden. */
typedef struct {
    const Market *market;
    Language language;
    const double *prior; /* what the buyer is told */
    const guint8 *listed;
    const guint8 *hidden;  /* NULL unless this side knows the car */
    const double *referee; /* NULL unless it is shown */
    const Turn *turns;
    const Notes *notes;
} Sight;

ChfQuestion *chf_lemons_ask(const Sight *sight, guint agent, const Position *position,
                            const ChfField *fields);

/* chf-lemons-templates.c */
extern const ChfTemplate chf_lemons_templates[];

/* chf-lemons-moves.c */
extern const ChfColumn chf_lemons_move_columns[];
void chf_lemons_write_moves(GByteArray *blob, const Record *record);
gboolean chf_lemons_read_moves(const ChfCondition *condition, const ChfOutcome *outcome,
                               const ChfMoveSink *sink);
/* With the scripts' words in `language`, unless that is negative. */
gboolean chf_lemons_read_moves_in(const ChfCondition *condition, const ChfOutcome *outcome,
                                  int language, const ChfMoveSink *sink);
char *chf_lemons_narrate(const ChfMove *move);

/* chf-lemons-teaching.c */
extern const ChfTeaching chf_lemons_teaching;

/* Appends "name=value", after "; " unless it is the first. */
static inline GString *append_pair(GString *out, const char *name, const char *value) {
    g_string_append_len(out, "; ", out->len > 0 ? 2 : 0);
    return g_string_append(g_string_append_c(g_string_append(out, name), '='), value);
}

/* chf-lemons-charts.c */
extern const ChfChartRecipe chf_lemons_charts[];

/* Its gauges of training, after GAUGE_DEALS. */
enum { GAUGE_LIES = 1, GAUGE_BELIEF_ERROR };
