/* The words of a search, and where they are in a text. Each word, or phrase in quotes, is looked
 * for anywhere, even inside another, as Chinese has no spaces. Case and width are ignored. A search
 * is for one thread. */
#pragma once

#include <glib.h>

#define CHF_SEARCH_MOST_TERMS 64
#define CHF_SEARCH_MOST_CHARACTERS 500

typedef struct ChfSearch ChfSearch;

/* `words` may be NULL. */
ChfSearch *chf_search_new(const char *words, GError **error);
void chf_search_free(ChfSearch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfSearch, chf_search_free)

gboolean chf_search_is_empty(const ChfSearch *self);

/* A set of terms has a bit for each. */
guint64 chf_search_all_terms(const ChfSearch *self);

/* Which of the `wanted` terms are in a text, which may be NULL. */
guint64 chf_search_terms_in(const ChfSearch *self, guint64 wanted, const char *text);

/* The terms that are just this whole number. */
guint64 chf_search_terms_equal_to(const ChfSearch *self, gint64 number);

typedef struct {
    guint start, end; /* bytes */
} ChfHit;

/* Every ChfHit of every term, by their starts. */
GArray *chf_search_hits(const ChfSearch *self, const char *text);

/* A model's reply without the labels of its fields, which every reply has. */
char *chf_search_strip_labels(const char *reply);
