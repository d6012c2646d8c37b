#include "learn/chf-kernels.h"

const ChfKernels *const *chf_kernels_available(void) {
#ifdef __x86_64__
    static const ChfKernels *const all[] = {&chf_kernels_avx512, &chf_kernels_avx2,
                                            &chf_kernels_portable, NULL};
    if (!__builtin_cpu_supports("avx2")) {
        return all + 2;
    }
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") ? all : all + 1;
#else
    static const ChfKernels *const all[] = {&chf_kernels_portable, NULL};
    return all;
#endif
}

const ChfKernels *chf_kernels(void) {
    static const ChfKernels *chosen;
    if (g_once_init_enter(&chosen)) {
        const ChfKernels *const *available = chf_kernels_available(), *best = *available;
        for (; *available != NULL; available++) {
            if (g_strcmp0(g_getenv("CHAFFER_KERNELS"), (*available)->name) == 0) {
                best = *available;
            }
        }
        g_once_init_leave(&chosen, best);
    }
    return chosen;
}

float *chf_floats_new(gsize n) {
    gsize groups = (n + CHF_WIDEST - 1) / CHF_WIDEST, group_size = CHF_WIDEST * sizeof(float);
    return g_aligned_alloc0(groups, group_size, group_size);
}

float chf_exp(float x) {
    float lanes[CHF_WIDEST] = {x};
    chf_kernels()->exp(lanes, CHF_WIDEST);
    return lanes[0];
}

float chf_log(float x) {
    float lanes[CHF_WIDEST] = {x};
    chf_kernels()->log(lanes, CHF_WIDEST);
    return lanes[0];
}
