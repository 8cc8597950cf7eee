/* What the fuzz targets share. */
#ifndef SEGCAST_TESTS_FUZZ_H
#define SEGCAST_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, what);
        abort();
    }
}

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)

#endif
