/* A condition's runs, sorted into slots by stratum and by the category of a text column. */
#pragma once

#include "analysis/chf-strata.h"

typedef struct {
    int column; /* -1 if all runs are of one category */
    const char *const *categories;
    guint n_categories;
    /* Where the categories are the strata, each is a plain sample, in a single slot. */
    gboolean of_strata;
    guint slots_per_category;
} ChfSplit;

/* The place of the column called `key`, which the game has; -1 for NULL. */
int chf_split_column(const ChfGame *game, const char *key);

/* It borrows from the condition. */
ChfSplit chf_split_make(const ChfCondition *condition, const ChfSampling *sample, int column);

static inline guint chf_split_count_slots(const ChfSplit *self) {
    return self->n_categories * self->slots_per_category;
}

/* -1 if the run is of no category. */
int chf_split_category_of(const ChfSplit *self, const ChfOutcome *outcome, guint stratum);

/* A run's stratum in the sample of its category. */
static inline guint chf_split_stratum(const ChfSplit *self, guint stratum) {
    return self->of_strata ? 0 : stratum;
}

static inline guint chf_split_slot(const ChfSplit *self, guint category, guint stratum) {
    return category * self->slots_per_category + chf_split_stratum(self, stratum);
}

/* The place of the category `name`, which is NULL where nothing is split; -1 if there is none. */
int chf_split_find(const ChfSplit *self, const char *name);

/* The sample whose strata are a category's slots. */
const ChfSampling *chf_split_sample(const ChfSplit *self, const ChfSampling *whole);
