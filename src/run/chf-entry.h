/* What a person fills in to answer a question, and how that becomes a reply. */
#pragma once

#include "llm/chf-call.h"

#define CHF_ENTRY_MAX_CHARACTERS 2000

/* One of a question's fields. It owns its text, and so outlasts the question. */
typedef struct {
    char *key;             /* after its section's and a dot, if it is in one */
    char *label, *section; /* for people; the second may be NULL */
    ChfFieldType type;
    ChfFieldRole role;
    GStrv options, option_labels; /* of a keyword or a choice; else empty */
    int usual;                    /* the keyword that the price goes with, if it is open; or -1 */
    gboolean usual_is_implied;    /* by a price alone */
    gboolean is_private;          /* no other agent is told of it */
} ChfControl;

/* A ChfControl for each of the question's fields. */
GArray *chf_controls_new(const ChfCondition *condition, const ChfQuestion *question);

/* The place of the first with that type and role, or -1. */
int chf_controls_find(const GArray *controls, ChfFieldType type, ChfFieldRole role);

/* What was typed or chosen, for each control; NULL or blank for nothing. */
typedef struct {
    const char *texts[CHF_MAX_FIELDS];
    int blamed; /* set by a refusal: the control that it is about, or -1 */
} ChfEntry;

/* If the entry is a legal move, makes it the call's reply, with the move in words as its
 * `response`. Else leaves the call alone, and fails with a sentence for the person. */
gboolean chf_entry_read(ChfEntry *entry, const ChfCondition *condition, JsonObject *prompts,
                        ChfCall *call, GError **error);
