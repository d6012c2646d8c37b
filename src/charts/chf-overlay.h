/* The conditions of one or more experiments of a game, as if they were one design's. It reads
 * nothing and never changes, so threads share it. */
#pragma once

#include "analysis/chf-results.h"

typedef struct {
    char *key;     /* as in the tables; of an experiment, its id; "" where the factor is not set */
    char *label;   /* for people */
    double number; /* or NAN */
} ChfOverlayLevel;

typedef struct {
    const char *key; /* as in `vary`; the very string that `design` has */
    char *label;
    GArray *levels;  /* ChfOverlayLevel, in order */
    guint *level_of; /* by condition: a place in `levels` */
} ChfOverlayFactor;

typedef struct {
    GPtrArray *experiments; /* ChfExperiment */
    /* Each experiment's conditions in turn, which is how a view's marks number them. */
    ChfDesign *design;
    /* ChfOverlayFactor. The first is the experiment, whose key is "experiment" unless a design has
     * a factor of that name. Where only some experiments vary a setting, the others' conditions
     * have the value that they were played with. */
    GPtrArray *factors;
} ChfOverlay;

/* Refuses experiments of different games, and more than 2,000 conditions in all. */
ChfOverlay *chf_overlay_new(ChfExperiment *const *experiments, guint count, GError **error);
void chf_overlay_unref(ChfOverlay *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfOverlay, chf_overlay_unref)

/* Whose runs are behind a mark. Conditions are never pooled, so ChfSeries.condition or
 * .conditions[i] is one condition: this gives its experiment, and sets `cell` to its place there.
 */
ChfExperiment *chf_overlay_locate(const ChfOverlay *self, guint condition, guint *cell);

/* By its key, or its short name. The error lists the factors. */
const ChfOverlayFactor *chf_overlay_find_factor(const ChfOverlay *self, const char *name,
                                                GError **error);

/* By its key, its number or its label. Its place, or -1 with an error that lists the levels. */
int chf_overlay_find_level(const ChfOverlayFactor *factor, const char *name, GError **error);

typedef struct {
    char *key; /* for ChfView.metric */
    char *label;
    ChfMeasure measure;
} ChfOverlayMetric;

/* ChfOverlayMetric: the rows of the summary that have a meaning in any condition. */
GArray *chf_overlay_list_metrics(const ChfOverlay *self);
