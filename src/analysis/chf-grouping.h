/* A design's conditions, sorted into groups by their levels of some factors. */
#pragma once

#include "core/chf-design.h"

#define CHF_NO_GROUP G_MAXUINT

typedef struct {
    guint count;
    guint *of;    /* by condition: its group. Groups are in the order of their levels */
    guint *first; /* by group: its first condition */
    /* By group: its place in the order in which they were stored, which a new level leaves alone.
     */
    guint *seniority;
} ChfGrouping;

/* `factors` are names. A condition that is not `counted` has CHF_NO_GROUP; with NULL, all count. */
ChfGrouping chf_grouping_make(const ChfDesign *design, const GPtrArray *factors,
                              const gboolean *counted);
ChfGrouping chf_grouping_by(const ChfDesign *design, const char *factor, const gboolean *counted);
void chf_grouping_clear(ChfGrouping *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfGrouping, chf_grouping_clear)

/* Among several experiments, a condition may lack a factor. Its level's key is then "". */
char *chf_grouping_level_key(const ChfCondition *condition, const char *factor);
double chf_grouping_level_number(const ChfCondition *condition, const char *factor);

/* Its levels of the factors, for people. */
char *chf_grouping_label(const ChfCondition *condition, GPtrArray *factors);
char *chf_grouping_level_label(const ChfCondition *condition, const char *factor);
