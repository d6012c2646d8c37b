/* Finding the words of a list in prose. Case and width are ignored, and a word in a script with
 * spaces must stand whole: "mint" is not in "minted". Nothing is understood, not even a "not". */
#pragma once

#include "core/chf-json.h"

/* Text in the form in which it is searched. */
char *chf_keywords_fold(const char *text);

/* A list of texts, folded, without blanks and repeats. */
GStrv chf_keywords_new(JsonArray *words);

/* `text` and `word` are folded. */
gboolean chf_keyword_is_in(const char *text, const char *word);

/* How many of the words are in the folded `text`; each counts once. */
guint chf_keywords_count(GStrv words, const char *text);
