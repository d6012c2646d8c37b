/* Included by one file for each width of vector, which defines LANES, TARGET, KERNELS and NAME. */
#pragma once

#include "learn/chf-kernels.h"

#include <math.h>

#define INLINE TARGET __attribute__((always_inline)) static inline

typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef gint32 Ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

#define FLOATS(pointer) (*(Floats *)(pointer))
#define INTS(pointer) (*(Ints *)(pointer))

#define TILE_ROWS 4
#define TILE_VECTORS (LANES == 16 ? 4 : 2) /* as many as the registers hold */

/* Below these, products would soon be denormal, which is many times slower. */
#define LEAST_EXPONENT (-30.0F)
#define LEAST_MOMENT 1e-30F

INLINE Floats all(float x) {
    return x - (Floats){0};
}

INLINE Floats choose(Ints where, Floats yes, Floats no) {
    return (Floats)((where & (Ints)yes) | (~where & (Ints)no));
}

INLINE Floats only(Ints where, Floats x) {
    return (Floats)(where & (Ints)x);
}

/* 2^n e^r with r within ln(2)/2 of 0, and e^r by its Taylor series. */
INLINE Floats exp_of(Floats x) {
    const float rounder = 0x1.8p23F, ln2_high = 0x1.62e4p-1F, ln2_low = 0x1.7f7d1cp-20F;
    Ints counts = x >= LEAST_EXPONENT;
    x = only(counts, choose(x > 80.0F, all(80.0F), x));
    Floats n = (x * (float)M_LOG2E + rounder) - rounder;
    Floats r = (x - n * ln2_high) - n * ln2_low;
    Floats sum = r * (1.0F / 720) + 1.0F / 120;
    sum = sum * r + 1.0F / 24;
    sum = sum * r + 1.0F / 6;
    sum = sum * r + 0.5F;
    sum = sum * r + 1.0F;
    sum = sum * r + 1.0F;
    return only(counts, sum * (Floats)((__builtin_convertvector(n, Ints) + 127) << 23));
}

/* n ln(2) + ln(m) with m within a factor of sqrt(2) of 1, and ln(m) by the series of artanh. */
INLINE Floats log_of(Floats x) {
    const gint32 root_half = 0x3f3504f3;
    Ints above = (Ints)x - root_half;
    Floats m = (Floats)((above & 0x7fffff) + root_half);
    Floats s = (m - 1.0F) / (m + 1.0F), square = s * s;
    Floats sum = square * (2.0F / 9) + 2.0F / 7;
    sum = sum * square + 2.0F / 5;
    sum = sum * square + 2.0F / 3;
    sum = sum * square + 2.0F;
    return __builtin_convertvector(above >> 23, Floats) * (float)M_LN2 + sum * s;
}

INLINE void multiply_tile(const ChfProduct *p, gsize row, gsize column, int rows, int vectors) {
    Floats sums[TILE_ROWS][TILE_VECTORS] = {0};
    const float *a = p->a + row * p->a_stride, *b = p->b + column;
    for (guint k = 0; k < p->depth; k++, a += p->a_step, b += p->b_stride) {
        for (int r = 0; r < rows; r++) {
            for (int v = 0; v < vectors; v++) {
                sums[r][v] += a[r * p->a_stride] * FLOATS(b + v * LANES);
            }
        }
    }
    for (int r = 0; r < rows; r++) {
        for (int v = 0; v < vectors; v++) {
            float *c = p->c + (row + r) * p->c_stride + column + v * LANES;
            if (p->adds) {
                sums[r][v] += FLOATS(c);
            }
            FLOATS(c) = sums[r][v];
        }
    }
}

INLINE void multiply_strip(const ChfProduct *p, gsize column, int vectors) {
    gsize row = 0;
    for (; row + TILE_ROWS <= p->rows; row += TILE_ROWS) {
        multiply_tile(p, row, column, TILE_ROWS, vectors);
    }
    for (; row < p->rows; row++) {
        multiply_tile(p, row, column, 1, vectors);
    }
}

TARGET static void multiply(const ChfProduct *product) {
    const ChfProduct p = *product;
    gsize column = 0;
    for (; column + TILE_VECTORS * LANES <= p.columns; column += TILE_VECTORS * LANES) {
        multiply_strip(&p, column, TILE_VECTORS);
    }
#if LANES == CHF_WIDEST
    if (column + 2 * LANES <= p.columns) {
        multiply_strip(&p, column, 2);
        column += 2 * LANES;
    }
    if (column < p.columns) {
        multiply_strip(&p, column, 1);
    }
#endif
}

TARGET static void exp_all(float *x, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(x + i) = exp_of(FLOATS(x + i));
    }
}

TARGET static void log_all(float *x, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(x + i) = log_of(FLOATS(x + i));
    }
}

TARGET static void tanh_all(float *x, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(x + i) = 1.0F - 2.0F / (exp_of(2.0F * FLOATS(x + i)) + 1.0F);
    }
}

TARGET static void tanh_back(float *slopes, const float *y, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(slopes + i) *= 1.0F - FLOATS(y + i) * FLOATS(y + i);
    }
}

INLINE Ints allows(const ChfHead *head, gsize column, guint option) {
    return -((INTS(head->allowed[option / 32] + column) >> (int)(option % 32)) & 1);
}

TARGET static void softmax(const ChfHead *given) {
    const ChfHead head = *given;
    for (gsize column = 0; column < head.columns; column += LANES) {
        float *logs = head.logs + column, *chances = head.chances + column;
        Floats most = all(-G_MAXFLOAT), sum = {0}, entropy = {0};
        for (guint o = 0; o < head.n_options; o++) {
            Floats logit = FLOATS(logs + o * head.stride);
            most = choose(allows(&head, column, o) & (logit > most), logit, most);
        }
        for (guint o = 0; o < head.n_options; o++) {
            Ints allowed = allows(&head, column, o);
            Floats below = only(allowed, FLOATS(logs + o * head.stride) - most);
            Floats weight = only(allowed, exp_of(below));
            FLOATS(logs + o * head.stride) = below;
            FLOATS(chances + o * head.stride) = weight;
            sum += weight;
        }
        sum = choose(sum > 0.0F, sum, all(1));
        Floats log_sum = log_of(sum), inverse = 1.0F / sum;
        for (guint o = 0; o < head.n_options; o++) {
            Floats chance = FLOATS(chances + o * head.stride) * inverse;
            Floats log_chance =
                only(allows(&head, column, o), FLOATS(logs + o * head.stride) - log_sum);
            FLOATS(logs + o * head.stride) = log_chance;
            FLOATS(chances + o * head.stride) = chance;
            entropy -= chance * log_chance;
        }
        FLOATS(head.entropy + column) = entropy;
    }
}

TARGET static void softmax_back(const ChfHead *given, const gint32 *options, const float *by_log,
                                const float *by_entropy, float *slopes) {
    const ChfHead head = *given;
    for (gsize column = 0; column < head.columns; column += LANES) {
        Floats log_slope = FLOATS(by_log + column), entropy_slope = FLOATS(by_entropy + column);
        Floats entropy = FLOATS(head.entropy + column);
        Ints taken = INTS(options + column);
        for (guint o = 0; o < head.n_options; o++) {
            gsize at = o * head.stride + column;
            Floats pull = log_slope + entropy_slope * (FLOATS(head.logs + at) + entropy);
            FLOATS(slopes + at) =
                only(taken == (gint32)o, log_slope) - FLOATS(head.chances + at) * pull;
        }
    }
}

TARGET static void draw(const ChfHead *head, const float *units, gint32 *options) {
    for (gsize column = 0; column < head->columns; column += LANES) {
        Floats below = {0}, unit = FLOATS(units + column);
        Ints drawn = {0};
        for (guint o = 0; o < head->n_options; o++) {
            Floats chance = FLOATS(head->chances + o * head->stride + column);
            Ints reached = (chance > 0.0F) & (below <= unit);
            drawn = (reached & (gint32)o) | (~reached & drawn);
            below += chance;
        }
        INTS(options + column) = drawn;
    }
}

TARGET static float sum_squares(const float *x, gsize n) {
    float sums[CHF_WIDEST] = {0}, sum = 0;
    for (gsize i = 0; i < n; i += CHF_WIDEST) {
        for (gsize j = 0; j < CHF_WIDEST; j += LANES) {
            FLOATS(sums + j) += FLOATS(x + i + j) * FLOATS(x + i + j);
        }
    }
    for (gsize j = 0; j < CHF_WIDEST; j++) {
        sum += sums[j];
    }
    return sum;
}

/* The compiler makes this loop's vectors, as its extension has no square root. */
TARGET static void adam(const ChfAdamFactors *factors, float *restrict weights,
                        float *restrict gradient, float *restrict mean, float *restrict square,
                        gsize n) {
    const ChfAdamFactors f = *factors;
    for (gsize i = 0; i < n; i++) {
        float slope = gradient[i] * f.gradient_scale;
        float m = mean[i] + f.mean_rate * (slope - mean[i]);
        float s = square[i] + f.square_rate * (slope * slope - square[i]);
        mean[i] = fabsf(m) < LEAST_MOMENT ? 0 : m;
        square[i] = s < LEAST_MOMENT ? 0 : s;
        weights[i] -= f.step * m / (sqrtf(s * f.square_scale) + f.epsilon);
        gradient[i] = 0;
    }
}

const ChfKernels KERNELS = {
    NAME,    multiply,     exp_all, log_all,     tanh_all, tanh_back,
    softmax, softmax_back, draw,    sum_squares, adam,
};
