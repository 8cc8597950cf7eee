/* A scene's memory: cache-aligned blocks from its allocator, and bump allocation inside them. */
#ifndef SEGCAST_BASE_MEMORY_H
#define SEGCAST_BASE_MEMORY_H

#include "base/compiler.h"

#include <segcast/segcast.h>
#include <stdbool.h>

enum { SC_CACHE_LINE = 64, SC_MOST_SPARES = 96 };

/* A block as the allocator gave it. */
typedef struct sc_raw_block {
    void *start;
    size_t size;
} sc_raw_block;

/* Released blocks that wait to be used again, the oldest first. */
typedef struct sc_spares {
    bool is_open; /* if not, blocks neither come here nor are taken from here */
    size_t count, bytes;
    sc_raw_block blocks[SC_MOST_SPARES];
} sc_spares;

typedef struct sc_memory {
    segcast_allocator allocator;
    size_t bytes;      /* in use now */
    sc_spares *spares; /* may be NULL */
} sc_memory;

/* Sizes are 64 bits wide so that they cannot wrap on a 32-bit target. NULL if there is no room. */
void *sc_allocate(sc_memory *memory, uint64_t size);
/* NULL is allowed. */
void sc_release(sc_memory *memory, void *block);
/* Gives the oldest spares back to the allocator, until they have at most so many bytes. */
void sc_trim_spares(const sc_memory *memory, size_t bytes);

/* Lays arrays out one after another. With a NULL `base` it only measures them. */
typedef struct sc_layout {
    unsigned char *base;
    uint64_t size;
} sc_layout;

static inline void *sc_place(sc_layout *layout, uint64_t count, size_t element_size) {
    void *array = layout->base ? layout->base + (size_t)layout->size : NULL;
    layout->size += (count * element_size + SC_CACHE_LINE - 1) / SC_CACHE_LINE * SC_CACHE_LINE;
    return array;
}

#endif
