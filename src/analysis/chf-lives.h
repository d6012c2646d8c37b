/* The lives of one run's names, for the table of names. */
#pragma once

#include "analysis/chf-rows.h"
#include "core/chf-census.h"

#define CHF_LIVES_COLUMNS                                                                          \
    "replication,object_number,name,coiner,birth_step,peak_holders,peak_step,death_step,"

typedef struct {
    GArray *lives; /* ChfNameLife */
    GStringChunk *texts;
} ChfLives;

ChfLives chf_lives_make(void);
void chf_lives_clear(ChfLives *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfLives, chf_lives_clear)

/* For ChfMoveSink.on_life, with the ChfLives as its data. */
void chf_lives_add(const ChfNameLife *life, gpointer data);

/* A row for each, by birth, object and name. */
void chf_lives_write(ChfLives *self, gint64 replication, ChfRows *rows);
