/* Reads what is inside one field of a reply, in whichever format. */
#pragma once

#include "core/chf-game.h"
#include "llm/reply/chf-written-price.h"

#define CHF_MAX_MOVE_BYTES 1000

/* Why a reply is unreadable. Each names a template, as in ChfVerdict. */
#define CHF_NO_ANSWER "no-object"
#define CHF_TWO_ANSWERS "two-objects"
#define CHF_BAD_FIELD "bad-field"
#define CHF_NO_NAME "no-name"
#define CHF_NO_OPTION "no-option" /* for a game whose move has a section of choices */

/* The field outside any section with `key`, which may be NULL; or else the one that ends the list.
 */
const ChfField *chf_field_find(const ChfField *fields, const char *key);

/* Whether it is text that another agent sees. */
static inline gboolean chf_field_is_said(const ChfField *field) {
    return field->role == CHF_FIELD_MESSAGE || field->role == CHF_FIELD_QUESTIONS;
}

/* The field's keyword with `key`, or NULL. */
const ChfKeyword *chf_field_keyword(const ChfField *field, const char *key);

/* The price and keyword in `values`. Sets `keywords` to all that could have stood there, if any. */
ChfWrittenPrice chf_field_move(const ChfQuestion *question, const ChfValue *values,
                               const ChfKeyword **keywords);

/* These add to `values`, which has one for each of the question's fields and owns its text. They
 * return NULL, or why the reply is unreadable. Blank text adds nothing, and a field may be given
 * again only with the same value. A report is spoilt instead of giving a reason. `delimited` is as
 * for chf_written_name_read(). */
const char *chf_field_read_text(const ChfQuestion *question, int index, const char *text,
                                gboolean delimited, ChfValue *values);
const char *chf_field_read_number(const ChfQuestion *question, int index, double number,
                                  ChfValue *values);
/* Takes a choice or probability that has been read, or else NULL for one that could not be. */
const char *chf_field_take(const ChfField *field, const ChfValue *read, ChfValue *value);

/* A spoilt report stays so, whatever else is said of it, until it is made missing at the end. */
static inline gboolean chf_field_is_spoilt(ChfValue value) {
    return isinf(value.number);
}

void chf_field_add_line(ChfValue *value, const char *text);

/* Whether `text` only fills its field: "None.", "N/A", "无". */
gboolean chf_field_says_nothing(const char *text);
