/* What a result was measured on. */
#ifndef BENCH_MACHINE_H
#define BENCH_MACHINE_H

#include "harness/support.h"

typedef struct machine {
    char cpu[NAME_SIZE];
    char peers[2 * NAME_SIZE]; /* those that take part, with their versions */
    const char *compiler, *backend, *version;
} machine;

/* Leaves `peers` empty. */
machine machine_describe(segcast_backend backend);

#endif
