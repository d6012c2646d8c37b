/* The arithmetic of networks, once for each width of vector. Every version does the same IEEE
 * operations on each number in the same order, so all give the same bits. None calls the C library,
 * whose exp() and log() differ between processors. */
#pragma once

#include <glib.h>

/* Every length that a kernel runs along is a multiple of this. */
#define CHF_WIDEST 16

static inline guint chf_pad(guint n) {
    return (n + CHF_WIDEST - 1) / CHF_WIDEST * CHF_WIDEST;
}

/* c = a b, or c += a b. Each sum is taken in order. */
typedef struct {
    float *c;
    const float *a, *b;
    guint rows, columns, depth; /* `columns` is padded */
    gsize c_stride, b_stride;   /* between rows */
    gsize a_stride, a_step;     /* between rows, and along one */
    gboolean adds;
} ChfProduct;

/* One categorical head, with a row for each option and a column for each decision. */
typedef struct {
    guint n_options, columns;
    gsize stride;
    const guint32 *allowed[2]; /* each column's mask: its low half, and its high */
    float *logs;               /* logits, which become logs of chances; vastly negative if barred */
    float *chances;
    float *entropy; /* of each column */
} ChfHead;

typedef struct {
    float gradient_scale, mean_rate, square_rate;
    float step, square_scale, epsilon;
} ChfAdamFactors;

typedef struct {
    const char *name;
    void (*multiply)(const ChfProduct *product);
    /* Makes a column of each of CHF_WIDEST rows. */
    void (*turn)(const float *const *rows, guint length, float *to, gsize stride);
    void (*exp)(float *x, gsize n); /* 0 below -30; it stops growing at 80 */
    void (*log)(float *x, gsize n); /* of positive normal numbers */
    void (*tanh)(float *x, gsize n);
    /* Turns slopes by the outputs `y` of tanh into slopes by its inputs. */
    void (*tanh_back)(float *slopes, const float *y, gsize n);
    void (*softmax)(const ChfHead *head);
    /* Gives the slopes by the logits, from those by the log chance of `options` and the entropy. */
    void (*softmax_back)(const ChfHead *head, const gint32 *options, const float *by_log,
                         const float *by_entropy, float *slopes);
    /* `units` lie in [0, 1). */
    void (*draw)(const ChfHead *head, const float *units, gint32 *options);
    float (*sum_squares)(const float *x, gsize n);
    /* Clears the gradient. */
    void (*adam)(const ChfAdamFactors *factors, float *weights, float *gradient, float *mean,
                 float *square, gsize n);
} ChfKernels;

extern const ChfKernels chf_kernels_portable, chf_kernels_avx2, chf_kernels_avx512;

/* The fastest that this processor runs, unless CHAFFER_KERNELS names another that it does. */
const ChfKernels *chf_kernels(void);

/* All that it runs, fastest first, and then NULL. */
const ChfKernels *const *chf_kernels_available(void);

/* Zeros on a boundary that suits the kernels. Free them with g_aligned_free(). */
float *chf_floats_new(gsize n);

float chf_exp(float x);
float chf_log(float x);
