/* Which of an experiment's runs are wanted, and in what order. It is read from JSON in which every
 * key is optional:
 *
 *     "where"                     a list of criteria, which must all hold; see chf-criterion.h
 *     "condition", "replication"  each is short for an "is" of that column
 *     "search"                    words; see chf-search.h
 *     "starred"
 *     "counted"                   only each condition's unbroken prefix, as in the estimates
 *     "sort", "descending"        a column's key; missing values come last either way
 *     "limit"                     only so many, from the top
 *
 * It never changes, so threads share it. */
#pragma once

#include "analysis/chf-criterion.h"

typedef struct {
    ChfDesign *design;
    GPtrArray *fields;   /* ChfRunField */
    GPtrArray *criteria; /* ChfCriterion */
    char *search;        /* or NULL */
    gboolean starred, counted;
    const ChfRunField *sort;
    gboolean descending;
    guint limit;
} ChfRunFilter;

/* With no `json` it lets every run through. */
ChfRunFilter *chf_run_filter_new(ChfDesign *design, JsonObject *json, GError **error);
ChfRunFilter *chf_run_filter_ref(ChfRunFilter *self);
void chf_run_filter_unref(ChfRunFilter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfRunFilter, chf_run_filter_unref)

/* Its tests and its order, in words; empty if it has none. */
char *chf_run_filter_describe(const ChfRunFilter *self);
