/* A 64-bit FNV-1a hash of answers that depends on neither byte order nor the size of size_t. */
#ifndef SEGCAST_BITS_DIGEST_H
#define SEGCAST_BITS_DIGEST_H

#include <segcast/segcast.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct digest {
    uint64_t hash;
} digest;

static inline digest digest_start(void) {
    return (digest){0xCBF29CE484222325ULL};
}

static inline void digest_number(digest *sum, uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) {
        sum->hash = (sum->hash ^ ((number >> shift) & 0xFFU)) * 0x100000001B3ULL;
    }
}

static inline void digest_bytes(digest *sum, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_number(sum, ((const uint8_t *)bytes)[i]);
    }
}

/* Floats and 32-bit integers. */
static inline void digest_words(digest *sum, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        digest_number(sum, word);
    }
}

static inline void digest_sizes(digest *sum, const size_t *sizes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_number(sum, sizes[i]);
    }
}

/* A refused call ends the test: it would leave nothing to compare. */
static inline void require_ok(segcast_status status, const char *call) {
    if (status != SEGCAST_OK) {
        printf("%s: %s\n", call, segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

#define REQUIRE_OK(call) require_ok(call, #call)

#endif
