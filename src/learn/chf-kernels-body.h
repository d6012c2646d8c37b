/* Included by one file for each width of vector, which defines LANES, TARGET, KERNELS and NAME. */
#pragma once

#include "learn/chf-kernels.h"

#include <math.h>
#if LANES > 4
#include <immintrin.h>
#endif

#define INLINE TARGET __attribute__((always_inline)) static inline

typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef gint32 Ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef guint32 Bits __attribute__((vector_size(4 * LANES)));

#define FLOATS(pointer) (*(Floats *)(pointer))
#define INTS(pointer) (*(Ints *)(pointer))

#define TILE_ROWS 4
#define TILE_VECTORS (LANES == 16 ? 4 : 2) /* as many as the registers hold */

/* Below these, products would soon be denormal, which is many times slower. */
#define LEAST_EXPONENT (-30.0F)
#define LEAST_MOMENT 1e-30F
#define MOST_EXPONENT 80.0F
#define BARRED (-1e30F) /* the logit of an option that is not allowed */

INLINE Floats all(float x) {
    return x - (Floats){0};
}

INLINE Floats choose(Ints where, Floats yes, Floats no) {
    return (Floats)((where & (Ints)yes) | (~where & (Ints)no));
}

INLINE Floats only(Ints where, Floats x) {
    return (Floats)(where & (Ints)x);
}

/* The instructions are defined as exactly these choices. */
#if LANES == 16
#define greater(a, b) ((Floats)_mm512_max_ps(a, b))
#define lesser(a, b) ((Floats)_mm512_min_ps(a, b))
#elif LANES == 8
#define greater(a, b) ((Floats)_mm256_max_ps(a, b))
#define lesser(a, b) ((Floats)_mm256_min_ps(a, b))
#else
#define greater(a, b) choose((a) > (b), a, b)
#define lesser(a, b) choose((a) < (b), a, b)
#endif

/* 2^n e^r with r within ln(2)/2 of 0, and e^r by its Taylor series. Adding `rounder` leaves n in a
 * float's lowest bits. */
INLINE Floats exp_in_range(Floats x) {
    const float rounder = 0x1.8p23F, ln2_high = 0x1.62e4p-1F, ln2_low = 0x1.7f7d1cp-20F;
    Floats rounded = x * (float)M_LOG2E + rounder, n = rounded - rounder;
    Floats r = (x - n * ln2_high) - n * ln2_low;
    Floats sum = r * (1.0F / 720) + 1.0F / 120;
    sum = sum * r + 1.0F / 24;
    sum = sum * r + 1.0F / 6;
    sum = sum * r + 0.5F;
    sum = sum * r + 1.0F;
    sum = sum * r + 1.0F;
    return (Floats)((Bits)sum + ((Bits)rounded << 23));
}

INLINE Floats exp_or_zero(Floats x) {
    return only(x >= LEAST_EXPONENT, exp_in_range(greater(x, all(LEAST_EXPONENT))));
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

#define PAIR(i) (i), (i) + LANES
#define PAIRS_4(i) PAIR(i), PAIR((i) + 1)
#define PAIRS_8(i) PAIRS_4(i), PAIRS_4((i) + 2)
#define PAIRS_16(i) PAIRS_8(i), PAIRS_8((i) + 4)
/* Lanes of `a` and `b` by turns, from lane `i` on. */
#define INTERLEAVE(a, b, i) __builtin_shufflevector(a, b, G_PASTE(PAIRS_, LANES)(i))

/* So many perfect shuffles of a square's numbers turn it over. */
INLINE void turn_square(const float *const *rows, gsize at, float *to, gsize stride) {
    Floats square[LANES], shuffled[LANES];
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++) {
        square[i] = FLOATS(rows[i] + at);
    }
#pragma GCC unroll 4
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
#pragma GCC unroll 8
        for (int i = 0; i < LANES / 2; i++) {
            shuffled[2 * i] = INTERLEAVE(square[i], square[i + LANES / 2], 0);
            shuffled[2 * i + 1] = INTERLEAVE(square[i], square[i + LANES / 2], LANES / 2);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++) {
            square[i] = shuffled[i];
        }
    }
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++) {
        FLOATS(to + i * stride) = square[i];
    }
}

TARGET static void turn(const float *const *rows, guint length, float *to, gsize stride) {
    for (gsize first = 0; first < CHF_WIDEST; first += LANES) {
        for (gsize at = 0; at < length; at += LANES) {
            turn_square(rows + first, at, to + at * stride + first, stride);
        }
    }
}

TARGET static void exp_all(float *x, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(x + i) = exp_or_zero(lesser(FLOATS(x + i), all(MOST_EXPONENT)));
    }
}

TARGET static void log_all(float *x, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(x + i) = log_of(FLOATS(x + i));
    }
}

TARGET static void tanh_all(float *x, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        Floats twice =
            lesser(greater(2.0F * FLOATS(x + i), all(LEAST_EXPONENT)), all(MOST_EXPONENT));
        FLOATS(x + i) = 1.0F - 2.0F / (exp_in_range(twice) + 1.0F);
    }
}

TARGET static void tanh_back(float *slopes, const float *y, gsize n) {
    for (gsize i = 0; i < n; i += LANES) {
        FLOATS(slopes + i) *= 1.0F - FLOATS(y + i) * FLOATS(y + i);
    }
}

TARGET static void softmax(const ChfHead *given) {
    const ChfHead head = *given;
    const gsize end = head.n_options * head.stride;
    for (gsize column = 0; column < head.columns; column += LANES) {
        float *logs = head.logs + column, *chances = head.chances + column;
        /* It starts above BARRED, so that a head with no say gives nothing a chance. */
        Floats most = all(BARRED / 2), sum = {0}, entropy = {0};
        for (guint first = 0; first < head.n_options; first += 32) {
            Ints mask = INTS(head.allowed[first / 32] + column);
            for (guint o = first; o < MIN(first + 32, head.n_options); o++, mask >>= 1) {
                Floats logit = choose(-(mask & 1), FLOATS(logs + o * head.stride), all(BARRED));
                FLOATS(logs + o * head.stride) = logit;
                most = greater(logit, most);
            }
        }
        for (gsize at = 0; at < end; at += head.stride) {
            FLOATS(chances + at) = exp_or_zero(FLOATS(logs + at) - most);
            sum += FLOATS(chances + at);
        }
        sum = greater(sum, all(1));
        Floats log_sum = log_of(sum), inverse = 1.0F / sum;
        for (gsize at = 0; at < end; at += head.stride) {
            Floats chance = FLOATS(chances + at) * inverse;
            Floats log_chance = (FLOATS(logs + at) - most) - log_sum;
            FLOATS(logs + at) = log_chance;
            FLOATS(chances + at) = chance;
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
    NAME,      multiply, turn,         exp_all, log_all,     tanh_all,
    tanh_back, softmax,  softmax_back, draw,    sum_squares, adam,
};
