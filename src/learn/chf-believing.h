/* What a game offers so that a belief model can be learned from its recorded runs. One side speaks,
 * and the other has a belief about a type that only the speaker knows. */
#pragma once

#include "core/chf-condition.h"

/* A turn's public message, and its claims as in "type=peach; engine=sound". Either may be NULL. */
typedef void (*ChfHearFunc)(const char *message, const char *claims, gpointer data);

typedef struct {
    ChfHearFunc hear;
    gpointer data;
    double *by_keywords; /* if set, gets the keyword rule's belief after those turns */
    gboolean believed;   /* is set if the listener ever had a turn */
} ChfHearing;

struct ChfBelieving {
    int column;  /* the run column that has the true type; its categories are the types */
    int speaker; /* a place in the game's `roles` */
    const char *model_rule;                    /* the key of the rule that holds a model */
    const char *referee_rule, *referee_choice; /* what has the referee believe by it */
    /* Why a condition's runs cannot be learned from, untranslated; NULL if they can. */
    const char *(*why_not)(const ChfCondition *condition);
    /* What the listener is told of each type's share. */
    const double *(*prior)(const ChfCondition *condition);
    /* Gives the speaker's turns that the listener had heard by its own last turn. FALSE if the
     * moves are damaged. */
    gboolean (*retell)(const ChfCondition *condition, const ChfOutcome *outcome,
                       ChfHearing *hearing);
};
