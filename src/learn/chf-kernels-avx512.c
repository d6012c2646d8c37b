#ifdef __x86_64__
#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq")))
#define KERNELS chf_kernels_avx512
#define NAME "avx512"
#include "learn/chf-kernels-body.h"
#endif
