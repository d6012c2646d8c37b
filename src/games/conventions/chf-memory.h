/* What an agent remembers of its last meetings. A name is its place in the pool. */
#pragma once

#include <glib.h>

#define CHF_POOL_MAX 30
#define CHF_MEMORY_MAX 12
#define CHF_MEMORY_DIGIT 5 /* bits */

G_STATIC_ASSERT(CHF_POOL_MAX < 1 << CHF_MEMORY_DIGIT && CHF_MEMORY_MAX * CHF_MEMORY_DIGIT < 64);

/* Each holds a digit for every meeting, the latest lowest: the name plus 1. Zeros are empty. */
typedef struct {
    guint64 own, heard;
} ChfMemory;

/* The last `size` meetings. */
static inline ChfMemory chf_memory_last(ChfMemory self, guint size) {
    guint64 mask = ((guint64)1 << (size * CHF_MEMORY_DIGIT)) - 1;
    return (ChfMemory){self.own & mask, self.heard & mask};
}

static inline ChfMemory chf_memory_add(ChfMemory self, guint own, guint heard, guint size) {
    return chf_memory_last((ChfMemory){self.own << CHF_MEMORY_DIGIT | (own + 1),
                                       self.heard << CHF_MEMORY_DIGIT | (heard + 1)},
                           size);
}

static inline guint chf_memory_length(ChfMemory self) {
    return self.own == 0 ? 0 : (guint)(63 - __builtin_clzll(self.own)) / CHF_MEMORY_DIGIT + 1;
}

/* The name in `own` or `heard` of the meeting that lies `age` before the latest. */
static inline guint chf_memory_name(guint64 digits, guint age) {
    return (guint)(digits >> (age * CHF_MEMORY_DIGIT) & ((1 << CHF_MEMORY_DIGIT) - 1)) - 1;
}
