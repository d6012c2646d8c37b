/* A section written as text: "type=peach; accidents=minor", a list, or a faulty JSON object. In
 * each call, `first` is the section's first field. */
#pragma once

#include "core/chf-game.h"
#include "llm/reply/chf-span.h"

/* The field that all of `name` stands for, or NULL. */
const ChfField *chf_pairs_find_field(const ChfField *first, const char *name);

/* Whether all of `text` gives every field the section's `for_all`, as "none" may. */
gboolean chf_pairs_are_waived(const ChfField *first, const char *text);

/* Adds to `values`, which begins with that of `first`, as chf_field_take() does. */
const char *chf_pairs_read(const ChfField *first, const char *text, ChfValue *values);

typedef enum {
    CHF_PAIR_ABSENT,
    CHF_PAIR_NAMED, /* a name and a separator, but no value that can be read */
    CHF_PAIR_READ,
} ChfPairState;

/* What begins at `p`, after any bullet or brace. */
ChfPairState chf_pairs_peek(const ChfField *first, const char *p);

/* Whether `text` lists probabilities by name, as against speaking of them in a sentence. */
gboolean chf_pairs_are_listed(const ChfField *first, const char *text);

/* Whether `line` has both a name and a probability, in whatever words. */
gboolean chf_pairs_are_discussed(const ChfField *first, ChfSpan line);
