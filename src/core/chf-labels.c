#include "core/chf-labels.h"

struct ChfLabels {
    GHashTable *numbers; /* each plus 1 */
    GPtrArray *labels;
};

ChfLabels *chf_labels_new(void) {
    ChfLabels self = {g_hash_table_new(g_str_hash, g_str_equal),
                      g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&self, sizeof self);
}

void chf_labels_free(ChfLabels *self) {
    g_hash_table_unref(self->numbers);
    g_ptr_array_unref(self->labels);
    g_free(self);
}

/* NULL unless it is digits, a decimal mark and one or two zeros; three may be a thousand's. */
static char *without_zero_decimals(const char *label) {
    const char *mark = label + strspn(label, "0123456789");
    return mark > label && (*mark == '.' || *mark == ',') &&
                   (g_str_equal(mark + 1, "0") || g_str_equal(mark + 1, "00"))
               ? g_strndup(label, mark - label)
               : NULL;
}

guint32 chf_labels_add(ChfLabels *self, const char *label) {
    g_autofree char *whole = without_zero_decimals(label);
    const char *key = whole != NULL ? whole : label;
    guint32 number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, key));
    if (number == 0) {
        char *copy = g_strdup(key);
        g_ptr_array_add(self->labels, copy);
        number = self->labels->len;
        g_hash_table_insert(self->numbers, copy, GUINT_TO_POINTER(number));
    }
    return number - 1;
}

guint chf_labels_count(const ChfLabels *self) {
    return self->labels->len;
}

static int compare_labels(gconstpointer one, gconstpointer other) {
    const char *a = *(char *const *)one;
    const char *b = *(char *const *)other;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

guint32 *chf_labels_rank(const ChfLabels *self) {
    guint count = self->labels->len;
    g_autofree char **sorted = g_memdup2(self->labels->pdata, count * sizeof(char *));
    qsort(sorted, count, sizeof *sorted, compare_labels);
    guint32 *ranks = g_new(guint32, count);
    for (guint32 rank = 0; rank < count; rank++) {
        ranks[GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, sorted[rank])) - 1] = rank;
    }
    return ranks;
}
