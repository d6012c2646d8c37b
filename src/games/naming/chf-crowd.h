/* All that the agents of a run hold, how scripts decide from it, and the rule by which a meeting
 * changes it. A meeting reads and changes only what is its two agents'. */
#pragma once

#include "games/naming/chf-naming-agents.h"
#include "games/population/chf-docket.h"

/* One step, filled in as it is decided. */
typedef struct {
    ChfMeeting meeting;
    guint object;
    guint32 name;
    guint32 listener_names;
    gboolean invented;
    gboolean knew;    /* the listener held the name for this object */
    gboolean decided; /* by the rules alone, so the listener has no say */
    gboolean accepted;
    gboolean judged;  /* `accepted` is the listener's own verdict */
    gboolean outside; /* a twin's, where it was not fitted */
} Exchange;

typedef struct {
    const Rules *rules;
    const Cast *cast;
    ChfLexicon *lexicon;
    gboolean has_models;
    guint n_objects;
    ChfStream name_draws, verdict_draws, object_draws;

    ChfInventories *objects;
    double *temperatures; /* by agent; NULL unless they move */
    guint32 *inventions;  /* by agent: how many it has made */
    GArray *scratch;
} Crowd;

void chf_crowd_init(Crowd *self, const ChfCondition *condition, const Cast *cast,
                    ChfLexicon *lexicon);
void chf_crowd_clear(Crowd *self);

/* Leaves the agents with their initial names and temperatures. */
void chf_crowd_start(Crowd *self, ChfRunStreams streams);

static inline double chf_crowd_temperature(const Crowd *self, guint32 agent) {
    return self->temperatures != NULL ? self->temperatures[agent]
                                      : chf_cast_script(self->cast, agent)->temperature;
}

/* The stages of an exchange whose `meeting` is set, in order. A model's answers take the place of
 * speaking and of judging. */
void chf_crowd_draw_object(const Crowd *self, Exchange *exchange);
void chf_crowd_speak(Crowd *self, Exchange *exchange);
void chf_crowd_hear(const Crowd *self, Exchange *exchange);
void chf_crowd_judge(const Crowd *self, Exchange *exchange);
void chf_crowd_apply(Crowd *self, const Exchange *exchange);
