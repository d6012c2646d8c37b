/* What a game offers so that its runs can become data for fine-tuning a language model. */
#pragma once

#include "core/chf-condition.h"

/* One reply of a demonstration. All of it is borrowed. */
typedef struct {
    const ChfCondition *condition; /* in which a model has the seat; it words the question */
    ChfQuestion *question;
    const char *reply;
    gboolean breaks_standstill;
} ChfShownMove;

/* A valid run that was read whole, and the group of a seat in it that no model had. */
typedef struct {
    const ChfCondition *condition;
    const ChfOutcome *outcome;
    const ChfGroup *group;
    int language;     /* of a script or learner; a person keeps their own */
    int reply_format; /* ChfReplyFormat */
    void (*show)(const ChfShownMove *move, gpointer data);
    gpointer data;
} ChfDemonstration;

struct ChfTeaching {
    int agent[2]; /* each role's run column of the agent that played it */
    /* 1 if the role made no false claim in a valid run, 0 if it made one, and NAN if that was not
     * measured, or would not show in its replies. NULL in a game without claims. */
    double (*honesty)(const ChfCondition *condition, const ChfOutcome *outcome, int role);
    /* Plays the run again with a model in the seat that replies with the recorded moves. FALSE if
     * that gives another game, and then what was shown is void. NULL where only models can teach.
     */
    gboolean (*demonstrate)(const ChfDemonstration *demonstration);
};
