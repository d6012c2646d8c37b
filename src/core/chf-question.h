/* A decision that a game puts to a player who answers later: a model, or a person. */
#pragma once

#include "core/chf-param.h"

/* Facts to be put into words by the template named `key`. A question's view is a tree of these,
 * and is all that a prompt is made from, so what an agent may not know is simply not in it. */
typedef struct ChfPhrase ChfPhrase;

typedef struct {
    const char *name;
    char *text;         /* or NULL, and then: */
    GPtrArray *phrases; /* ChfPhrase, worded one to a line */
} ChfFact;

struct ChfPhrase {
    char *key;
    GArray *facts; /* ChfFact */
};

ChfPhrase *chf_phrase_new(const char *key);
void chf_phrase_free(ChfPhrase *phrase);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfPhrase, chf_phrase_free)

/* `name` is not copied. Empty text sets nothing. */
void chf_phrase_set_text(ChfPhrase *phrase, const char *name, const char *text);
void chf_phrase_set_number(ChfPhrase *phrase, const char *name, double value);
/* For another agent's words: in quotes and on one line, they cannot pose as part of the prompt. */
void chf_phrase_set_quoted(ChfPhrase *phrase, const char *name, const char *text);
/* Adds a new phrase to the list called `name`, and returns it to be filled. */
ChfPhrase *chf_phrase_add(ChfPhrase *phrase, const char *name, const char *key);
const ChfFact *chf_phrase_find(const ChfPhrase *phrase, const char *name);

typedef enum {
    CHF_FIELD_TEXT,
    CHF_FIELD_KEYWORD, /* read in lower case */
    CHF_FIELD_PRICE,
    CHF_FIELD_NAME,
} ChfFieldType;

#define CHF_MAX_FIELDS 16

/* A part of a reply. It is read into a ChfValue, which is missing where the reply lacks it. */
typedef struct {
    const char *key;
    ChfFieldType type;
    const char *aliases[3];
} ChfField;

typedef struct {
    gint64 step;
    guint agent;
    const char *purpose;
    ChfPhrase *view;
    const ChfField *fields; /* ends with a NULL key */
    GStrv options;          /* all that the keyword or name field may hold, or NULL */
    double standing;        /* the price that may be accepted, as the view shows it, or NAN */
} ChfQuestion;

/* The view is worded by the templates "<view_key>.system" and "<view_key>.user". */
ChfQuestion *chf_question_new(gint64 step, guint agent, const char *purpose, const char *view_key,
                              const ChfField *fields);
void chf_question_free(ChfQuestion *question);

/* How a call went. Only CHF_STATUS_OK is ever played. */
typedef enum {
    CHF_STATUS_OK,
    CHF_STATUS_TRUNCATED,
    CHF_STATUS_REFUSED,
    CHF_STATUS_UNREADABLE,
    CHF_STATUS_ILLEGAL,
    CHF_STATUS_TRANSPORT_ERROR, /* no reply; the same bytes are sent again */
    CHF_N_STATUSES,
} ChfStatus;

extern const ChfChoice chf_statuses[];

typedef struct {
    ChfStatus status;
    const char *reason; /* names the template "reask.<reason>" */
} ChfVerdict;
