/* What the commands that play or score runs share: their options, the keys, progress and Ctrl+C. */
#pragma once

#include "cli/chf-cli.h"

typedef struct {
    int jobs;
    gboolean accept_new_model;
    gboolean takes_seat, without_shards;
    GStrv key_options;
    GHashTable *variables; /* from `key_options` */
} ChfSitting;

ChfSitting chf_sitting_make(void);
void chf_sitting_clear(ChfSitting *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChfSitting, chf_sitting_clear)

GOptionEntry chf_jobs_option(int *jobs);
gboolean chf_jobs_check(int jobs, GError **error);
GOptionEntry chf_new_model_option(gboolean *accept);

#define CHF_SITTING_OPTIONS(sitting)                                                               \
    chf_jobs_option(&(sitting).jobs), chf_key_env_option(&(sitting).key_options),                  \
        chf_new_model_option(&(sitting).accept_new_model)

/* Checks the options once they are parsed. From here on a signal pauses. */
gboolean chf_sitting_begin(ChfSitting *self, GError **error);

/* For each ChfDesign, so that all that can be refused is refused before anything is changed. */
gboolean chf_sitting_check_keys(const ChfSitting *self, GPtrArray *designs, GError **error);

gboolean chf_sitting_run(const ChfSitting *self, ChfProject *project, ChfExperiment *experiment,
                         GError **error);
