#ifdef __x86_64__
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define KERNELS chf_kernels_avx2
#define NAME "avx2"
#include "learn/chf-kernels-body.h"
#endif
