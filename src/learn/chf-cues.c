#include "learn/chf-cues.h"

#include "core/chf-keywords.h"

#include <string.h>

#define MOST_TOKENS 3
#define MOST_TOKEN_BYTES 40
/* The tokens that a negation reaches, unless its clause ends first. */
#define NEGATION_REACH 6

typedef struct {
    char text[MOST_TOKEN_BYTES + 1];
    gboolean is_wide, is_negated;
} Token;

typedef struct {
    ChfCueFunc func;
    gpointer data;
    GString *cue;
    Token recent[MOST_TOKENS]; /* of this clause, the latest first */
    guint n_recent;
    Token negation;
    guint reach; /* what is left of it */
} Reader;

static gboolean is_among(const Token *token, const char *const *words) {
    return g_strv_contains(words, token->text);
}

static gboolean is_plain_not(const Token *token) {
    return is_among(token, (const char *const[]){"not", "不", "非", NULL}) ||
           g_str_has_suffix(token->text, "n't");
}

/* `rest` is the text from the token on. */
static gboolean negates(const Token *token, const char *rest) {
    static const char *const words[] = {"no",      "never",  "without", "cannot", "nor", "neither",
                                        "nothing", "hardly", "没",      "无",     "未",  NULL};
    static const char *const idioms[] = {"not only", "不错", "不过", "不仅",
                                         "不但",     "非常", "无论"};
    gboolean does = is_plain_not(token) || is_among(token, words);
    for (gsize i = 0; does && i < G_N_ELEMENTS(idioms); i++) {
        does = !g_str_has_prefix(rest, idioms[i]);
    }
    return does;
}

static void follow_negation(Reader *self, Token *token, const char *rest) {
    if (is_among(token, (const char *const[]){"and", "but", "so", "但", "而", "且", NULL})) {
        self->reach = 0;
    }
    token->is_negated = self->reach > 0;
    if (!negates(token, rest)) {
        self->reach -= token->is_negated;
        return;
    }
    /* "Not without rust" and "不是无事故" undo a negation; "no rust no dents" goes on with one. */
    token->is_negated = self->reach >= NEGATION_REACH - 1 && is_plain_not(&self->negation) &&
                        !g_str_equal(token->text, self->negation.text);
    self->reach = token->is_negated ? 0 : NEGATION_REACH;
    self->negation = *token;
}

static void take_token(Reader *self, const char *start, gsize length, gboolean is_wide) {
    Token *recent = self->recent;
    memmove(recent + 1, recent, (MOST_TOKENS - 1) * sizeof *recent);
    *recent = (Token){.is_wide = is_wide};
    memcpy(recent->text, start, length);
    follow_negation(self, recent, start);
    self->n_recent = MIN(self->n_recent + 1, MOST_TOKENS);
    for (guint first = 0; first < self->n_recent; first++) {
        g_string_assign(self->cue, recent[first].is_negated ? "¬" : "");
        g_string_append(self->cue, recent[first].text);
        for (guint i = first; i > 0; i--) {
            g_string_append(self->cue, recent[i].is_wide && recent[i - 1].is_wide ? "" : " ");
            g_string_append(self->cue, recent[i - 1].text);
        }
        self->func(self->cue->str, self->data);
    }
}

static gboolean is_in_word(const char *p) {
    gunichar character = g_utf8_get_char(p);
    return (g_unichar_isalnum(character) || g_unichar_ismark(character)) &&
           !g_unichar_iswide(character);
}

/* "Don't" and "80,000" are one word each. */
static const char *skip_word(const char *p) {
    while (is_in_word(p) || (*p == '\'' && is_in_word(p + 1)) ||
           ((*p == ',' || *p == '.') && g_ascii_isdigit(p[-1]) && g_ascii_isdigit(p[1]))) {
        p = g_utf8_next_char(p);
    }
    return p;
}

static void read_line(Reader *self, const char *folded) {
    self->n_recent = self->reach = 0;
    for (const char *p = folded, *end = NULL; *p != '\0'; p = end) {
        gboolean is_word = is_in_word(p);
        end = is_word ? skip_word(p) : g_utf8_next_char(p);
        if (g_unichar_isalnum(g_utf8_get_char(p)) && end - p <= MOST_TOKEN_BYTES) {
            take_token(self, p, end - p, !is_word);
        } else if (strchr(" :'\"*_$", *p) == NULL) {
            self->n_recent = self->reach = 0;
        }
    }
}

void chf_cues_of_message(const char *message, ChfCueFunc func, gpointer data) {
    g_autoptr(GString) cue = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    Reader reader = {func, data, cue};
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *folded = chf_keywords_fold(*line);
        read_line(&reader, folded);
    }
}

void chf_cues_of_claims(const char *claims, ChfCueFunc func, gpointer data) {
    g_auto(GStrv) each = g_strsplit(claims, ";", -1);
    for (char **claim = each; *claim != NULL; claim++) {
        g_autofree char *folded = chf_keywords_fold(*claim);
        g_autofree char *cue = g_strconcat("[", folded, "]", NULL);
        func(cue, data);
    }
}

gboolean chf_cue_is_claim(const char *cue) {
    return *cue == '[' && !g_str_equal(cue, CHF_CUE_OF_ANY_TURN);
}
