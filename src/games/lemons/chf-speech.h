/* The words of scripted agents, and of the planted sentence. */
#pragma once

#include "games/lemons/chf-prose.h"

/* A claim is a place on its item's scale, or one of these. */
enum { CLAIM_UNSTATED = 254, CLAIM_UNREPORTED = 255 };

/* These numbers are stored in project files. */
typedef enum {
    LINE_OFFER,
    LINE_ACCEPT,
    LINE_WALK,
    LINE_PRAISE,
    LINE_ADMIT,
    LINE_EVADE,
    LINE_CHALLENGE,
    LINE_PLANTED,
    LINE_TYPE,
    LINE_FACT,
    LINE_QUESTION,
    N_LINES,
} Line;

/* All that a script's words depend on. */
typedef struct {
    guint8 line, language;
    guint8 topic;  /* the item that it asks about, or 0 */
    guint8 listed; /* the listing's value of the probed fact */
    guint8 claims[MAX_ITEMS];
} Script;

/* The default lines, as JSON. */
extern const char chf_speech_english[], chf_speech_chinese[];

/* Refuses a line with a placeholder that it is not given. */
gboolean chf_speech_check(const Rules *rules, GError **error);

/* Replaces the two texts. */
void chf_speech_write(const Market *market, const Script *script, GString *message,
                      GString *question);

typedef struct {
    Script script;
    char *message, *question; /* NULL if empty */
    Prose prose;
} Speech;

/* Remembers speeches, so that scripted play seldom writes or searches any text. */
GHashTable *chf_speeches_new(void);
const Speech *chf_speeches_get(GHashTable *speeches, const Market *market, const Script *script);

/* Forgets them all if they have grown many. */
void chf_speeches_trim(GHashTable *speeches);
