/* The names of one run. A name is a number: below the count of agents, the fresh name that the
 * agent with that number makes up; from there on, a spelling from the design or from a model. */
#pragma once

#include "core/chf-random.h"

typedef struct ChfLexicon ChfLexicon;

ChfLexicon *chf_lexicon_new(guint n_agents);
void chf_lexicon_free(ChfLexicon *self);

/* Forgets all but the first `keep` names. `stream` decides how fresh names are spelled. */
void chf_lexicon_reset(ChfLexicon *self, guint keep, ChfStream stream);
guint chf_lexicon_size(const ChfLexicon *self);

/* The number of a valid name. Of spellings that differ only in case or form, the first is kept. */
guint32 chf_lexicon_intern(ChfLexicon *self, const char *text);

/* Replaces the spelling of a name from chf_lexicon_intern() with another of the same name. */
void chf_lexicon_respell(ChfLexicon *self, guint32 name, const char *text);

/* The agent's fresh name after it has made up `n_before` others. No two are alike. */
char *chf_lexicon_make_up(ChfLexicon *self, guint32 agent, guint32 n_before);

/* The text lasts until the next call. */
const char *chf_lexicon_spell(ChfLexicon *self, guint32 name);
