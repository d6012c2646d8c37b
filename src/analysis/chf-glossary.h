/* The words of data/codebook/, joined with what the descriptors say. */
#pragma once

#include "scoring/chf-pass.h"

typedef struct {
    const char *type;
    char *unit; /* or the values that there can be */
    char *meaning;
} ChfGloss;

void chf_gloss_clear(ChfGloss *self);

/* tables.ini, and the game's file over the one that it shares. */
GKeyFile *chf_glossary_load(const ChfGame *game);

/* A column of tables.ini. `pass` may be NULL. */
ChfGloss chf_gloss_shared(GKeyFile *glossary, const char *group, const char *key,
                          const ChfDesign *design, const ChfPass *pass);

/* One of the game's own columns of the table "runs", "moves" or "series". */
ChfGloss chf_gloss_column(GKeyFile *glossary, const char *table, const ChfColumn *column,
                          const ChfDesign *design);

ChfGloss chf_gloss_factor(const ChfDesign *design, const char *factor);
ChfGloss chf_gloss_metric(GKeyFile *glossary, const ChfMetric *metric, const ChfDesign *design);
