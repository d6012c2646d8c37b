/* Random numbers that derive from positions. A stream is a key; its i-th number is SplitMix64's
 * output function (Steele, Lea and Flood 2014) of the key and i, so any draw can be made at any
 * time, on any thread. Changing anything here changes every result. */
#pragma once

#include <glib.h>

typedef guint64 ChfStream;

static inline guint64 chf_random_mix(guint64 z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

static inline guint64 chf_random_at(ChfStream stream, guint64 index) {
    return chf_random_mix(stream + (index + 1) * 0x9e3779b97f4a7c15);
}

/* A stream unrelated to `stream`'s own numbers and to its other branches. */
static inline ChfStream chf_stream_branch(ChfStream stream, guint64 index) {
    return chf_random_at(chf_random_mix(stream ^ 0x6368616666657221), index);
}

static inline ChfStream chf_stream_named(ChfStream stream, const char *name) {
    for (; *name != '\0'; name++) {
        stream = chf_stream_branch(stream, (guchar)*name);
    }
    return chf_stream_branch(stream, 0);
}

/* Strictly between 0 and 1. */
static inline double chf_random_unit(guint64 bits) {
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}

/* From 0 to `bound` - 1, using the high 32 bits; a value's chance is off by under 2^-32. */
static inline guint32 chf_random_below(guint64 bits, guint32 bound) {
    return (guint32)(((bits >> 32) * bound) >> 32);
}

/* The numbers below `n`, in a random order. */
guint32 *chf_random_order(guint32 n, ChfStream stream);

/* A run's two streams. */
typedef struct {
    ChfStream scenario; /* from the seed and replication only, so that conditions are paired */
    ChfStream agents;   /* from the condition too */
} ChfRunStreams;
