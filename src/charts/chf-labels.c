#include "charts/chf-labels.h"

#include <string.h>

/* The bytes to leave out at each end. */
typedef struct {
    gsize head, tail;
} Trim;

static gboolean is_in_word(const char *place) {
    gboolean groups_digits = *place == ',' && g_ascii_isdigit(place[1]);
    return g_ascii_isalnum(*place) || strchr(".-%", *place) != NULL || groups_digits ||
           g_str_has_prefix(place, "−");
}

/* Never within a character, a word or a number: "0.15" and "0.25" must not become "15" and "25". */
static gboolean can_cut_at(const char *label, gsize offset) {
    const char *place = label + offset;
    gboolean within_character = (*place & 0xc0) == 0x80;
    return !within_character && !(is_in_word(g_utf8_prev_char(place)) && is_in_word(place));
}

static gboolean can_trim(const GPtrArray *labels, gsize bytes, gboolean from_end) {
    for (guint i = 0; i < labels->len && bytes > 0; i++) {
        const char *label = g_ptr_array_index(labels, i);
        if (!can_cut_at(label, from_end ? strlen(label) - bytes : bytes))
            return FALSE;
    }
    return TRUE;
}

static Trim find_shared(const GPtrArray *labels) {
    const char *first = g_ptr_array_index(labels, 0);
    gsize first_length = strlen(first);
    gsize shortest = first_length;
    Trim trim = {first_length, first_length};
    for (guint i = 1; i < labels->len; i++) {
        const char *label = g_ptr_array_index(labels, i);
        gsize length = strlen(label);
        shortest = MIN(shortest, length);
        Trim shared = {0, 0};
        while (shared.head < shortest && label[shared.head] == first[shared.head])
            shared.head++;
        while (shared.tail < shortest &&
               label[length - 1 - shared.tail] == first[first_length - 1 - shared.tail])
            shared.tail++;
        trim = (Trim){MIN(trim.head, shared.head), MIN(trim.tail, shared.tail)};
    }
    if (labels->len == 1 || shortest == 0)
        return (Trim){0, 0};

    /* Something must be left of every label. */
    trim.head = MIN(trim.head, shortest - 1);
    while (!can_trim(labels, trim.head, FALSE))
        trim.head--;
    trim.tail = MIN(trim.tail, shortest - 1 - trim.head);
    while (!can_trim(labels, trim.tail, TRUE))
        trim.tail--;
    return trim;
}

GPtrArray *chf_labels_trim(const GPtrArray *labels) {
    Trim trim = find_shared(labels);
    GPtrArray *trimmed = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < labels->len; i++) {
        const char *label = g_ptr_array_index(labels, i);
        g_autofree char *kept = g_strndup(label + trim.head, strlen(label) - trim.head - trim.tail);
        /* The no-break spaces keep "0.5 …" from reading as a number with more digits. */
        g_ptr_array_add(trimmed, g_strconcat(trim.head > 0 ? "…\u00a0" : "", kept,
                                             trim.tail > 0 ? "\u00a0…" : "", NULL));
    }
    return trimmed;
}

static GArray *make_texts(const GPtrArray *labels, const GArray *chosen, ChfTextStyle style,
                          gboolean numbered) {
    GArray *texts = chf_text_array_new();
    style.cut_middle = !numbered;
    for (guint i = 0; i < chosen->len; i++) {
        guint index = g_array_index(chosen, guint, i);
        const char *label = g_ptr_array_index(labels, index);
        g_autofree char *string =
            numbered ? g_strdup_printf("#%u %s", index + 1, label) : g_strdup(label);
        ChfText text = chf_text_make(string, style);
        g_array_append_val(texts, text);
    }
    return texts;
}

gboolean chf_labels_are_shortened(const GArray *texts) {
    for (guint i = 0; i < texts->len; i++) {
        if (g_array_index(texts, ChfText, i).shortened)
            return TRUE;
    }
    return FALSE;
}

static gboolean any_alike(const GArray *texts) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < texts->len; i++) {
        char *string = g_array_index(texts, ChfText, i).string;
        if (string != NULL && !g_hash_table_add(seen, string))
            return TRUE;
    }
    return FALSE;
}

GArray *chf_labels_fit(const GPtrArray *labels, const GArray *chosen, ChfTextStyle style) {
    g_autoptr(GArray) texts = make_texts(labels, chosen, style, FALSE);
    if (chf_labels_are_shortened(texts) && any_alike(texts))
        return make_texts(labels, chosen, style, TRUE);
    return g_steal_pointer(&texts);
}
