#pragma once

#include "core/chf-condition.h"
#include "core/chf-template.h"
#include "games/naming/chf-naming-measures.h"
#include "games/population/chf-name-reply.h"

typedef struct {
    JsonObject *name_prior;
    JsonArray *objects;
    gint64 max_steps; /* 0: scaled to the population */
    int ask;
} Rules;

typedef struct {
    double temperature;
} MinimalAgent;

typedef struct {
    const char *initial_name;
} GroupParams;

gint64 chf_naming_max_steps(const ChfCondition *condition);

/* chf-naming-state.c */
gpointer chf_naming_state_new(const ChfCondition *condition);
void chf_naming_state_free(gpointer data);
void chf_naming_start(gpointer data, gint64 replication, const ChfMoveSink *sink);
ChfProgress chf_naming_advance(gpointer data, GPtrArray *questions);
void chf_naming_answer(gpointer data, const ChfQuestion *question, const ChfValue *reply);
void chf_naming_finish(gpointer data, ChfOutcome *outcome);

/* chf-naming-view.c. Takes `known`, the speaker's names, and shuffles them with `stream`. */
ChfQuestion *chf_naming_ask(const Rules *rules, gint64 step, guint speaker, GStrv known,
                            ChfStream stream);
char *chf_naming_narrate(const ChfMove *move);

/* chf-naming-templates.c */
extern const ChfTemplate chf_naming_templates[];
