/* A decision that a game puts to a player who answers later: a model, or a person. */
#pragma once

#include "core/chf-outcome.h"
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
    ChfFact *facts;
    guint n_facts;
    char key[];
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
    CHF_FIELD_KEYWORD, /* read as the key of one of its `keywords`, or else in lower case */
    CHF_FIELD_PRICE,
    CHF_FIELD_NAME,        /* a game that has one words "reask.no-name" */
    CHF_FIELD_CHOICE,      /* read as the key of one of its `options` */
    CHF_FIELD_PROBABILITY, /* a number that is not negative; "30%" is read as 0.3, and 30 as 30 */
    CHF_FIELD_VERDICT,     /* a question's only field, read as "yes" or "no"; its game words
                              "reask.no-verdict" */
    CHF_FIELD_VECTOR, /* an embedding, for chf_vector_decode(); only in chf_question_new_embedding()
                       */
} ChfFieldType;

typedef enum {
    CHF_FIELD_MOVE,
    CHF_FIELD_THOUGHT,   /* text that stays private */
    CHF_FIELD_MESSAGE,   /* text that another agent sees */
    CHF_FIELD_QUESTIONS, /* more text that another agent sees, apart from the message */
    CHF_FIELD_REPORT,    /* no part of the move or message; left missing where it cannot be read */
} ChfFieldRole;

/* The ways of writing something. Commas part phrases, spaces part a phrase's words, "|" parts a
 * word's alternatives and "?" makes the word optional: "my final? bid|offer,出价|出價". It is in
 * lower case. Text matches in any case and width, with or without gaps between the words. */
typedef const char *ChfPattern;

typedef struct {
    const char *key;
    ChfPattern pattern;
    gboolean takes_price; /* whether a price may stand beside it in one field */
    const char *label;    /* of a person's button; untranslated */
} ChfKeyword;

typedef struct {
    const char *key;
    const char *alias;   /* another name for it, as plain text, or NULL */
    ChfPattern synonyms; /* or NULL */
} ChfOption;

/* Fields that follow one another and stand together: a nested object, or one labelled line. On a
 * line, only choices, prices and probabilities can be read. */
typedef struct {
    const char *key;
    ChfPattern labels;
    gboolean is_public; /* whether another agent is told what it holds */
    ChfOption
        for_all; /* an option of every field, whose synonyms may stand for the whole section */
} ChfFieldSection;

#define CHF_MAX_FIELDS 32

/* A part of a reply. It is read into a ChfValue, which is missing where the reply lacks it. */
typedef struct {
    const char *key;
    ChfFieldType type;
    ChfFieldRole role;
    const char *aliases[3];         /* other JSON keys */
    ChfPattern labels;              /* before a colon, in the `fields` format */
    ChfPattern lead_ins;            /* before a colon, in the `line` format, after the message */
    ChfPattern bare_lead_ins;       /* those that can do without the colon */
    ChfPattern rival_keys;          /* JSON keys that are not read, but must not disagree */
    const ChfKeyword *keywords;     /* ends with a NULL key; the first goes without saying */
    const char *keyword_field;      /* the key of a field whose keywords may replace this price */
    const ChfOption *options;       /* ends with a NULL key */
    const ChfFieldSection *section; /* or NULL. In one, `key` and `aliases[0]` are users' names */
} ChfField;

/* The field after `field`; or, if that is in a section, after the section's last. */
const ChfField *chf_field_skip(const ChfField *field);

/* A new object of the `values` that are not missing, with an inner one for each section. */
JsonObject *chf_fields_to_json(const ChfField *fields, const ChfValue *values);

typedef struct {
    gint64 step;
    guint agent;
    const char *purpose;
    ChfPhrase *view;
    const ChfField *fields; /* ends with a NULL key */
    GStrv options;          /* all that the keyword or name field may hold, or NULL */
    double standing;        /* the price that may be accepted, as the view shows it, or NAN */
    gint64 sample;          /* tells apart the questions of one step, agent and purpose */
    double temperature;     /* NAN for that of the agent's group */
    double least, most;     /* the legal prices, as the view shows them; at first 0 and infinity */
    guint64 terms;          /* what else the standing offer holds, in the game's own encoding */
    ChfField *own_fields;   /* see chf_question_own_fields() */
    gpointer limits;        /* what else the game's judge() goes by, for g_free(); or NULL */
} ChfQuestion;

/* The view is worded by the templates "<view_key>.system" and "<view_key>.user". */
ChfQuestion *chf_question_new(gint64 step, guint agent, const char *purpose, const char *view_key,
                              const ChfField *fields);
/* Asks the condition's `embedder` for the vector of the text of the template `view_key`. */
ChfQuestion *chf_question_new_embedding(gint64 step, guint agent, const char *view_key);
/* Gives the question a copy of its fields, and returns that to be changed. */
ChfField *chf_question_own_fields(ChfQuestion *question);
void chf_question_free(ChfQuestion *question);

#define CHF_PURPOSE_EMBED "embed"

static inline gboolean chf_question_is_embedding(const ChfQuestion *question) {
    return g_strcmp0(question->purpose, CHF_PURPOSE_EMBED) == 0;
}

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
