/* What a group would be sent. The game is played for real, with stand-ins for the models' moves,
 * and nothing is sent. */
#pragma once

#include "core/chf-condition.h"
#include "core/chf-template.h"

typedef enum { CHF_SAMPLE_FIRST, CHF_SAMPLE_LATER, CHF_SAMPLE_REASK } ChfSampleKind;

extern const ChfChoice chf_sample_kinds[];

typedef struct {
    ChfSampleKind kind;
    gint64 replication, step;
    char *agent;
    char *system, *user;
    const char *format;   /* of the reply */
    GHashTable *phrases;  /* the keys of those that it is made of */
    JsonArray *stand_ins; /* the moves made for models before it: {"step", "agent", "reply"} */
} ChfSample;

/* The ChfSamples of a group of models: its first question, a later one if it gets one, and the
 * first asked again. Empty if it is not asked within a moment's play. */
GPtrArray *chf_preview_group(const ChfCondition *condition, JsonObject *prompts,
                             const ChfGroup *group);

gboolean chf_sample_uses(const ChfSample *self, const ChfTemplate *template);

/* Where in which run it is, and what in it is made up, as translated sentences. */
char *chf_sample_describe(const ChfSample *self);

/* Why a group has no samples, translated. */
const char *chf_preview_why_empty(const ChfGroup *group);
