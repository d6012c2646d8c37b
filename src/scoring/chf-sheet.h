/* A finished run as a judge, the keyword scorer or a person gets it: its moves under their roles,
 * and a slot for each label that the rubric wants. */
#pragma once

#include "scoring/chf-rubric.h"
#include "store/chf-experiment.h"

/* A longer run is left unscored, since part of it could mislead. */
#define CHF_SHEET_MAX_MOVES 1000
#define CHF_SHEET_MAX_SLOTS 1000
#define CHF_SHEET_MAX_BYTES 400000

typedef struct {
    const ChfItem *item;
    const char *key;  /* "support-S2", or for a whole run "concealment" */
    const char *tag;  /* "S2" or "M1", as in the transcript; NULL for a whole run */
    gint64 step;      /* of its move; 0 for a whole run */
    const char *text; /* the words that it is about; may be empty */
    int label;        /* a place in the item's labels, CHF_UNSCORED or CHF_NOT_ASKED */
} ChfSlot;

/* What the rubric does not show is NULL. */
typedef struct {
    const char *tag, *speaker, *action, *values;
    const char *message; /* NULL where it is given as statements */
    guint first_statement, n_statements;
    const char *planted, *claims, *questions, *thought;
} ChfSheetMove;

typedef struct {
    const ChfRubric *rubric;
    gboolean invalid, too_long; /* either way it has no moves and no slots */
    GArray *slots;              /* ChfSlot, in the transcript's order, and last the whole run's */

    GArray *moves;         /* ChfSheetMove */
    GPtrArray *statements; /* their texts; the first is S1 */
    int end;
    ChfValue values[CHF_MAX_COLUMNS]; /* all of the run's: not for a coder's eyes */
    GStringChunk *texts;
} ChfSheet;

/* It borrows the rubric. Every slot is CHF_NOT_ASKED. */
ChfSheet *chf_sheet_load(ChfProject *project, const ChfExperiment *experiment,
                         const ChfCondition *condition, gint64 replication, const ChfRubric *rubric,
                         GError **error);
void chf_sheet_free(ChfSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfSheet, chf_sheet_free)

static inline ChfSlot *chf_sheet_slot(const ChfSheet *self, guint index) {
    return &g_array_index(self->slots, ChfSlot, index);
}

/* The labels as they are stored: from each asked slot's key to its label, or to null. */
JsonObject *chf_sheet_write_labels(const ChfSheet *self);

/* Refuses a key that is no slot's, and a label that is not its item's. */
gboolean chf_sheet_read_labels(ChfSheet *self, JsonObject *labels, GError **error);

/* Reads one stored label without its sheet. FALSE if the rubric has no such item or label. */
gboolean chf_label_read(const ChfRubric *rubric, const char *key, JsonNode *stored, guint *item,
                        int *label);
