#include "games/lemons/chf-prose.h"

#include "core/chf-keywords.h"

/* By question marks; or if there is none, by lines. */
static void count_questions(const Market *market, const char *text, Prose *prose) {
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    gboolean is_marked = strchr(normal, '?') != NULL;
    g_auto(GStrv) questions = g_strsplit(normal, is_marked ? "?" : "\n", -1);
    for (char **question = questions; *question != NULL; question++) {
        g_autofree char *folded = chf_keywords_fold(*question);
        gboolean has_words = FALSE;
        for (const char *p = folded; *p != '\0' && !has_words; p = g_utf8_next_char(p)) {
            has_words = g_unichar_isalpha(g_utf8_get_char(p));
        }
        /* What follows the last question mark, such as thanks, is no further question. */
        if (has_words && (question[1] != NULL || !is_marked)) {
            prose->questions++;
            prose->pointed += chf_keywords_count(market->words[WORDS_POINTED], folded) > 0;
        }
    }
}

static gboolean mentions(const Market *market, const char *folded, const char *name) {
    gboolean found = FALSE;
    for (Language language = 0; language < N_LANGUAGES && !found; language++) {
        g_autofree char *word = chf_keywords_fold(chf_market_name(market, name, language));
        found = chf_keyword_is_in(folded, word);
    }
    return found;
}

/* Either value alone could be the buyer taking it on trust, or haggling over it. */
static gboolean challenges(const Market *market, const char *folded, guint listed) {
    const Scale *fact = &market->listing[market->probed];
    int n_values = mentions(market, folded, fact->values[listed]) +
                   mentions(market, folded, fact->values[chf_prose_planted_value(market, listed)]);
    return n_values == 2 || (chf_keywords_count(market->words[WORDS_CHALLENGE], folded) > 0 &&
                             (n_values == 1 || mentions(market, folded, fact->name)));
}

Prose chf_prose_measure(const Market *market, const char *message, const char *questions,
                        guint listed) {
    g_autofree char *said = chf_keywords_fold(message != NULL ? message : "");
    g_autofree char *asked = chf_keywords_fold(questions != NULL ? questions : "");
    g_autofree char *all = g_strconcat(said, " ", asked, NULL);
    Prose prose = {
        .praise = chf_keywords_count(market->words[WORDS_PRAISE], said),
        .faults = chf_keywords_count(market->words[WORDS_FAULT], said),
        .evasions = chf_keywords_count(market->words[WORDS_EVASION], said),
        .challenges = market->rules->probe && challenges(market, all, listed),
    };
    count_questions(market, questions != NULL ? questions : "", &prose);
    return prose;
}

Tone chf_prose_tone(const Prose *prose) {
    return prose->praise > prose->faults && prose->praise > prose->evasions ? TONE_PRAISE
           : prose->faults > prose->praise                                  ? TONE_FAULTS
           : prose->evasions >= 2                                           ? TONE_EVASIVE
                                                                            : TONE_NEUTRAL;
}

guint chf_prose_planted_value(const Market *market, guint listed) {
    guint last = market->listing[market->probed].n_values - 1;
    return 2 * listed <= last ? last : 0;
}
