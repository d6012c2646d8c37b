/* Splits English and Chinese prose into statements. Verdicts and codes name statements by number,
 * so any change here must raise the scoring rules' version. */
#pragma once

#include <glib.h>

/* The sentences of valid UTF-8, trimmed. Between them they hold all of it but the white space. */
GStrv chf_sentences_split(const char *text);
