/* Between them, these put a sample through every query, and hash all that comes back. */
#ifndef SEGCAST_BITS_QUERIES_H
#define SEGCAST_BITS_QUERIES_H

#include "digest.h"
#include "sample.h"

typedef struct query_family {
    const char *name;
    void (*run)(digest *sum, const sample *input, segcast_backend backend);
    /* The one hash that every compiler, platform and back end must give. Change it only together
     * with a deliberate change to an answer, or to the samples. */
    uint64_t expected;
} query_family;

#endif
