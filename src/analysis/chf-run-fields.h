/* What runs can be filtered and sorted by: the columns of the table of runs. */
#pragma once

#include "core/chf-design.h"

typedef enum {
    CHF_RUN_FIELD_CONDITION,
    CHF_RUN_FIELD_FACTOR,
    CHF_RUN_FIELD_REPLICATION,
    CHF_RUN_FIELD_END,
    CHF_RUN_FIELD_COLUMN,
} ChfRunFieldKind;

typedef struct {
    const char *key;
    char *label; /* translated */
    ChfRunFieldKind kind;
    guint column; /* a place in the game's `columns` */
    gboolean is_numeric;
    /* Where the design tells what it can be: each value as in the table, and in words. Else NULL.
     */
    GPtrArray *values, *names;
} ChfRunField;

/* ChfRunField, in the order of their kinds; the game's columns go by their labels. They borrow from
 * the design. */
GPtrArray *chf_run_fields_list(const ChfDesign *design);

/* Refuses a key that none has. */
const ChfRunField *chf_run_fields_find(GPtrArray *fields, const char *key, GError **error);

static inline gboolean chf_run_field_is_of_conditions(const ChfRunField *field) {
    return field->kind <= CHF_RUN_FIELD_FACTOR;
}

/* The value of such a field, as in `values`; NULL if it is missing. */
char *chf_run_field_level(const ChfRunField *field, const ChfCondition *condition);

/* The value of any other. */
static inline ChfValue chf_run_field_read(const ChfRunField *field, const ChfGame *game,
                                          const ChfOutcome *outcome) {
    return field->kind == CHF_RUN_FIELD_REPLICATION ? (ChfValue){(double)outcome->replication}
           : field->kind == CHF_RUN_FIELD_END       ? (ChfValue){NAN, game->ends[outcome->end].key}
           : field->is_numeric ? (ChfValue){outcome->values[field->column].number}
                               : (ChfValue){NAN, outcome->values[field->column].text};
}
