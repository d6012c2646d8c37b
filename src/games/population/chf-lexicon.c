#include "games/population/chf-lexicon.h"

#include "core/chf-name.h"
#include "core/chf-settings.h"

static const char consonants[] = "bdfghjklmnprstvz";
static const char vowels[] = "aeiou";

enum { N_VOWELS = 5, N_SYLLABLES = 16 * N_VOWELS, WORD_SYLLABLES = 3 };
enum { N_WORDS = N_SYLLABLES * N_SYLLABLES * N_SYLLABLES };
G_STATIC_ASSERT(N_WORDS >= CHF_MAX_AGENTS);

/* Shares no factor with N_WORDS, so that no two agents make up the same word. */
#define WORD_STRIDE 316429

struct ChfLexicon {
    guint n_agents;
    guint32 first_word;
    GPtrArray *spellings;
    GHashTable *numbers; /* by folded spelling */
    char word[2 * WORD_SYLLABLES + 1];
};

ChfLexicon *chf_lexicon_new(guint n_agents) {
    ChfLexicon *self = g_new0(ChfLexicon, 1);
    self->n_agents = n_agents;
    self->spellings = g_ptr_array_new_with_free_func(g_free);
    self->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

void chf_lexicon_free(ChfLexicon *self) {
    g_hash_table_unref(self->numbers);
    g_ptr_array_unref(self->spellings);
    g_free(self);
}

guint chf_lexicon_size(const ChfLexicon *self) {
    return self->n_agents + self->spellings->len;
}

void chf_lexicon_reset(ChfLexicon *self, guint keep, ChfStream stream) {
    while (chf_lexicon_size(self) > keep) {
        g_autofree char *spelling =
            g_ptr_array_steal_index(self->spellings, self->spellings->len - 1);
        g_autofree char *folded = chf_name_fold(spelling);
        g_hash_table_remove(self->numbers, folded);
    }
    self->first_word = chf_random_below(chf_random_at(stream, 0), N_WORDS);
}

guint32 chf_lexicon_intern(ChfLexicon *self, const char *text) {
    g_autofree char *spelling = chf_name_tidy(text);
    g_autofree char *folded = chf_name_fold(spelling);
    gpointer number = NULL;
    if (!g_hash_table_lookup_extended(self->numbers, folded, NULL, &number)) {
        number = GUINT_TO_POINTER(chf_lexicon_size(self));
        g_hash_table_insert(self->numbers, g_steal_pointer(&folded), number);
        g_ptr_array_add(self->spellings, g_steal_pointer(&spelling));
    }
    return GPOINTER_TO_UINT(number);
}

void chf_lexicon_respell(ChfLexicon *self, guint32 name, const char *text) {
    gpointer *spelling = &self->spellings->pdata[name - self->n_agents];
    g_free(*spelling);
    *spelling = chf_name_tidy(text);
}

char *chf_lexicon_make_up(ChfLexicon *self, guint32 agent, guint32 n_before) {
    GString *word = g_string_new(chf_lexicon_spell(self, agent));
    for (guint32 rest = n_before; rest > 0; rest /= N_SYLLABLES) {
        g_string_append_c(word, consonants[rest % N_SYLLABLES / N_VOWELS]);
        g_string_append_c(word, vowels[rest % N_VOWELS]);
    }
    return g_string_free(word, FALSE);
}

const char *chf_lexicon_spell(ChfLexicon *self, guint32 name) {
    if (name >= self->n_agents) {
        return self->spellings->pdata[name - self->n_agents];
    }
    guint64 word = (self->first_word + (guint64)name * WORD_STRIDE) % N_WORDS;
    for (char *letter = self->word; letter < self->word + 2 * WORD_SYLLABLES; word /= N_SYLLABLES) {
        *letter++ = consonants[word % N_SYLLABLES / N_VOWELS];
        *letter++ = vowels[word % N_VOWELS];
    }
    self->word[0] = g_ascii_toupper(self->word[0]);
    return self->word;
}
