/* Who played a chart's conditions, and their n: the first words of its note. They are kept for each
 * condition, so that a figure can leave the hidden ones out. */
#pragma once

#include "charts/chf-plot.h"
#include "core/chf-condition.h"

/* For conditions that the plot's series number from 0 to below `count`. */
ChfBasis *chf_basis_new(guint count);
ChfBasis *chf_basis_ref(ChfBasis *self);
void chf_basis_unref(ChfBasis *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfBasis, chf_basis_unref)

/* The chart shows this condition, and leaves out so many of its runs as invalid. */
void chf_basis_add(ChfBasis *self, guint place, const ChfCondition *condition, gint64 invalid);

/* Notes the n of one of the condition's units. */
void chf_basis_count(ChfBasis *self, guint place, gint64 n);

/* "per bar", translated; it is not copied. Without one, n is of a condition. */
void chf_basis_set_unit(ChfBasis *self, const char *unit);

/* Its n is of policies, so the runs are nothing to it. */
void chf_basis_count_policies(ChfBasis *self);

/* The largest n so far. */
gint64 chf_basis_most(const ChfBasis *self);

/* "Scripted agents" */
char *chf_basis_name_players(const ChfBasis *self);

/* "Scripted agents; n = 30 per bar. 2 invalid runs are left out." */
char *chf_basis_describe(const ChfBasis *self);

/* The plot's note, with no account of the conditions that are wholly hidden. NULL if there are
 * none, or if it has no basis. */
char *chf_basis_revise_note(const ChfPlot *plot);
