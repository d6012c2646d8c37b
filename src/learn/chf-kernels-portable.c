/* Four lanes, which the compiler can make of any processor's instructions. */
#define LANES 4
#define TARGET
#define KERNELS chf_kernels_portable
#define NAME "portable"
#include "learn/chf-kernels-body.h"
