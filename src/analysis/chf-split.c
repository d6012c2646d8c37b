#include "analysis/chf-split.h"

int chf_split_column(const ChfGame *game, const char *key) {
    for (int i = 0; key != NULL && game->columns[i].key != NULL; i++) {
        if (g_str_equal(game->columns[i].key, key)) {
            return i;
        }
    }
    g_assert(key == NULL);
    return -1;
}

ChfSplit chf_split_make(const ChfCondition *condition, const ChfSampling *sample, int column) {
    ChfSplit self = {column, .n_categories = 1};
    if (column >= 0) {
        self.categories = condition->game->categories(condition, column);
        self.n_categories = g_strv_length((char **)self.categories);
    }
    self.of_strata = sample->strata != NULL && sample->strata->column == column;
    self.slots_per_category = self.of_strata ? 1 : sample->n_strata;
    return self;
}

int chf_split_category_of(const ChfSplit *self, const ChfOutcome *outcome, guint stratum) {
    return self->column < 0  ? 0
           : self->of_strata ? (int)stratum
                             : chf_split_find(self, outcome->values[self->column].text);
}

int chf_split_find(const ChfSplit *self, const char *name) {
    return self->column < 0 ? 0 : chf_category_find(self->categories, name);
}

const ChfSampling *chf_split_sample(const ChfSplit *self, const ChfSampling *whole) {
    static const ChfSampling plain = {.n_strata = 1};
    return self->of_strata ? &plain : whole;
}
