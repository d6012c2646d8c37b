#include "core/chf-vector.h"

#include <math.h>
#include <string.h>

static void copy_little_endian(gpointer to, gconstpointer from, gsize n) {
    for (gsize i = 0; i < n; i++) {
        guint32 bits = 0;
        memcpy(&bits, (const char *)from + i * sizeof bits, sizeof bits);
        bits = GUINT32_TO_LE(bits);
        memcpy((char *)to + i * sizeof bits, &bits, sizeof bits);
    }
}

static double dot(const GArray *a, const GArray *b) {
    double sum = 0;
    for (guint i = 0; i < a->len; i++) {
        sum += (double)g_array_index(a, float, i) * g_array_index(b, float, i);
    }
    return sum;
}

char *chf_vector_encode(const float *values, gsize n) {
    g_autofree guchar *bytes = g_malloc_n(n, sizeof(float));
    copy_little_endian(bytes, values, n);
    return g_base64_encode(bytes, n * sizeof(float));
}

GArray *chf_vector_decode(const char *text) {
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(text, &length);
    g_autoptr(GArray) vector = g_array_new(FALSE, FALSE, sizeof(float));
    g_array_set_size(vector, (guint)(length / sizeof(float)));
    copy_little_endian(vector->data, bytes, vector->len);
    return length % sizeof(float) == 0 && isnormal(dot(vector, vector)) ? g_steal_pointer(&vector)
                                                                        : NULL;
}

double chf_vector_similarity(const GArray *a, const GArray *b) {
    return a->len == b->len ? dot(a, b) / sqrt(dot(a, a) * dot(b, b)) : NAN;
}
