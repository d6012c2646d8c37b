#include "llm/chf-key-blank.h"

#include <string.h>

#define SHORTEST_SECRET 4
#define SHORTEST_DISTINCTIVE 8
#define LONGEST_WORD 15
#define TELLING_PREFIX 20 /* a server may cut its echo short */
#define MAX_LAYERS 16

/* What local servers' manuals have people type where a client insists on a key. */
static gboolean is_stand_in(const char *key) {
    static const char *const usual[] = {"none",   "null",      "empty",      "dummy",
                                        "ollama", "lm-studio", "not-needed", "local"};
    gboolean found = strlen(key) < SHORTEST_SECRET;
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++) {
        found |= g_ascii_strcasecmp(key, usual[i]) == 0;
    }
    return found;
}

gboolean chf_key_is_distinctive(const char *key) {
    gsize length = strlen(key);
    if (length < SHORTEST_DISTINCTIVE || is_stand_in(key)) {
        return FALSE;
    }
    gboolean is_word = g_ascii_isalpha(*key) && (strspn(key + 1, G_CSET_a_2_z) == length - 1 ||
                                                 strspn(key, G_CSET_A_2_Z) == length);
    return length > LONGEST_WORD || !(is_word || strspn(key, G_CSET_DIGITS) == length);
}

typedef enum { ANYWHERE, AS_A_WORD, AFTER_BEARER } Where;

typedef struct {
    const GString *body;
    const char *key;
    Where where;
    guint8 *echoed; /* for each byte of the body; NULL until there is an echo */
} Search;

/* A stretch of the body with some layers of escapes undone. */
typedef struct {
    char *text;
    gsize length;
    guint32 *places; /* where each byte, and the end, is in the body */
} Layer;

static gboolean joins_word(char c) {
    return g_ascii_isalnum(c) || c == '-' || c == '_';
}

static gboolean counts(const Search *search, const Layer *layer, gsize start, gsize end) {
    static const char bearer[] = "Bearer ";
    const char *text = layer->text;
    gboolean is_word = (start == 0 || !(joins_word(text[start - 1]) || text[start - 1] == '\\')) &&
                       (end == layer->length || !joins_word(text[end]));
    gboolean after_bearer = start >= strlen(bearer) &&
                            memcmp(text + start - strlen(bearer), bearer, strlen(bearer)) == 0;
    return search->where == ANYWHERE || (is_word && (search->where == AS_A_WORD || after_bearer));
}

static void mark_echoes(Search *search, const Layer *layer) {
    gsize least = MIN(strlen(search->key), TELLING_PREFIX);
    const char *hit = NULL;
    for (gsize from = 0;
         (hit = memmem(layer->text + from, layer->length - from, search->key, least)) != NULL;) {
        gsize start = hit - layer->text;
        gsize end = start + least;
        while (end < layer->length && search->key[end - start] != '\0' &&
               layer->text[end] == search->key[end - start]) {
            end++;
        }
        if (counts(search, layer, start, end)) {
            search->echoed = search->echoed != NULL ? search->echoed : g_malloc0(search->body->len);
            memset(search->echoed + layer->places[start], 1,
                   layer->places[end] - layer->places[start]);
        }
        from = end;
    }
}

static int hex_byte(const char *digits) {
    int high = g_ascii_xdigit_value(digits[0]);
    int low = high >= 0 ? g_ascii_xdigit_value(digits[1]) : -1;
    return low >= 0 ? high * 16 + low : -1;
}

/* The length of the escape that `text` begins with, which stands for `byte`; else 1. */
static gsize read_escape(const char *text, gsize left, char *byte) {
    gsize lead = text[0] == '%' ? 1 : left >= 4 && memcmp(text, "\\u00", 4) == 0 ? 4 : 0;
    if (lead > 0 && left >= lead + 2 && hex_byte(text + lead) >= 0) {
        *byte = (char)hex_byte(text + lead);
        return lead + 2;
    }
    if (lead == 0 && left >= 2 && text[1] != '\0' && strchr("\\/\"nrt", text[1]) != NULL) {
        *byte = g_ascii_isalpha(text[1]) ? ' ' : text[1];
        return 2;
    }
    return 1;
}

/* Undoes one layer of the escapes that begin with `sign`. FALSE if there were none. */
static gboolean peel(Layer *layer, char sign) {
    const char *first = memchr(layer->text, sign, layer->length);
    gsize before = layer->length;
    gsize to = first != NULL ? (gsize)(first - layer->text) : before;
    for (gsize from = to; from < before; to++) {
        char byte = layer->text[from];
        layer->places[to] = layer->places[from];
        from += byte == sign ? read_escape(layer->text + from, before - from, &byte) : 1;
        layer->text[to] = byte;
    }
    layer->places[to] = layer->places[before];
    layer->length = to;
    return to < before;
}

static void search_stretch(Search *search, gsize start, gsize length) {
    if (length < SHORTEST_SECRET) {
        return;
    }
    g_autofree char *text = g_memdup2(search->body->str + start, length);
    g_autofree guint32 *places = g_new(guint32, length + 1);
    for (gsize i = 0; i <= length; i++) {
        places[i] = (guint32)(start + i);
    }
    Layer layer = {text, length, places};
    int depth = 0;
    do {
        mark_echoes(search, &layer);
    } while (++depth < MAX_LAYERS && (peel(&layer, '\\') || peel(&layer, '%')));
}

/* Only in the strings that are values: a word may also be a member's name, or `true`. */
static void search_json_values(Search *search) {
    const char *text = search->body->str;
    gsize length = search->body->len;
    for (gsize open = 0; open < length; open++) {
        if (text[open] == '"') {
            gsize close = open + 1;
            while (close < length && text[close] != '"') {
                close += text[close] == '\\' ? 2 : 1;
            }
            close = MIN(close, length);
            if (close == length || text[close + 1 + strspn(text + close + 1, " \t\r\n")] != ':') {
                search_stretch(search, open + 1, close - open - 1);
            }
            open = close;
        }
    }
}

void chf_key_blank(GString *body, const char *key, long http_status) {
    if (key == NULL || is_stand_in(key)) {
        return;
    }
    Search search = {body, key, ANYWHERE};
    if (!chf_key_is_distinctive(key)) {
        gboolean is_error = http_status != 200 || (strstr(body->str, "\"error\"") != NULL &&
                                                   strstr(body->str, "\"content\"") == NULL);
        search.where = is_error ? AS_A_WORD : AFTER_BEARER;
    }
    char opening = body->str[strspn(body->str, " \t\r\n")];
    if (search.where == AS_A_WORD && (opening == '{' || opening == '[')) {
        search_json_values(&search);
    } else {
        search_stretch(&search, 0, body->len);
    }
    if (search.echoed == NULL) {
        return;
    }
    g_autoptr(GString) blanked = g_string_sized_new(body->len);
    for (gsize i = 0; i < body->len; i++) {
        if (!search.echoed[i]) {
            g_string_append_c(blanked, body->str[i]);
        } else if (i == 0 || !search.echoed[i - 1]) {
            g_string_append(blanked, "[key]");
        }
    }
    g_string_append_len(g_string_truncate(body, 0), blanked->str, (gssize)blanked->len);
    g_free(search.echoed);
}
