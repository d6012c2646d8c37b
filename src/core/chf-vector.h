/* Embeddings. As text, one is its little-endian 32-bit floats in Base64. */
#pragma once

#include <glib.h>

/* `values` are finite, and not all 0. */
char *chf_vector_encode(const float *values, gsize n);

/* An array of float; NULL unless the text is of a vector that has a direction. */
GArray *chf_vector_decode(const char *text);

/* The cosine of the angle between them; NAN if their lengths differ. */
double chf_vector_similarity(const GArray *a, const GArray *b);
