#include "base/memory.h"

#include <stdlib.h>

enum { SMALL = 1 << 16, MOST_WASTE = 4 };

static sc_raw_block from_allocator(const segcast_allocator *allocator, size_t size) {
    return (sc_raw_block){
        allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size), size};
}

static void to_allocator(const segcast_allocator *allocator, sc_raw_block raw) {
    if (allocator->release) {
        allocator->release(allocator->user, raw.start, raw.size);
    } else {
        free(raw.start);
    }
}

static sc_raw_block take_spare(sc_spares *spares, size_t index) {
    const sc_raw_block raw = spares->blocks[index];
    for (spares->count--; index < spares->count; index++) {
        spares->blocks[index] = spares->blocks[index + 1];
    }
    spares->blocks[spares->count] = (sc_raw_block){NULL, 0};
    spares->bytes -= raw.size;
    return raw;
}

void sc_trim_spares(const sc_memory *memory, size_t bytes) {
    while (memory->spares->bytes > bytes) {
        to_allocator(&memory->allocator, take_spare(memory->spares, 0));
    }
}

/* The smallest spare that suits, or else a new block with room for a somewhat larger need. */
static sc_raw_block reuse(const sc_memory *memory, size_t size) {
    sc_spares *spares = memory->spares;
    size_t best = SIZE_MAX, least = SIZE_MAX;
    for (size_t i = 0; i < spares->count; i++) {
        if (spares->blocks[i].size >= size && spares->blocks[i].size <= least) {
            least = spares->blocks[best = i].size;
        }
    }
    if (best != SIZE_MAX && least / MOST_WASTE <= size) {
        return take_spare(spares, best);
    }
    const size_t roomy =
        size + sc_minz(sc_maxz(sc_minz(size, SMALL), size / 4), PTRDIFF_MAX - size);
    return from_allocator(&memory->allocator, roomy);
}

static bool keeps_spares(const sc_memory *memory) {
    return memory->spares && memory->spares->is_open;
}

/* The raw block is noted just before the aligned one. */
void *sc_allocate(sc_memory *memory, uint64_t size) {
    size += sizeof(sc_raw_block) + SC_CACHE_LINE;
    if (size > PTRDIFF_MAX) {
        return NULL;
    }
    sc_raw_block raw = keeps_spares(memory) ? reuse(memory, (size_t)size)
                                            : from_allocator(&memory->allocator, (size_t)size);
    /* Nothing is refused for the sake of spares, or of room to spare. */
    if (!raw.start && memory->spares && (memory->spares->is_open || memory->spares->count > 0)) {
        sc_trim_spares(memory, 0);
        raw = from_allocator(&memory->allocator, (size_t)size);
    }
    if (!raw.start) {
        return NULL;
    }
    unsigned char *block = (unsigned char *)raw.start + sizeof raw;
    block += (SC_CACHE_LINE - (uintptr_t)block % SC_CACHE_LINE) % SC_CACHE_LINE;
    memcpy(block - sizeof raw, &raw, sizeof raw);
    memory->bytes += raw.size;
    return block;
}

void sc_release(sc_memory *memory, void *block) {
    if (!block) {
        return;
    }
    sc_raw_block raw;
    memcpy(&raw, (unsigned char *)block - sizeof raw, sizeof raw);
    memory->bytes -= raw.size;
    if (!keeps_spares(memory)) {
        to_allocator(&memory->allocator, raw);
        return;
    }
    sc_spares *spares = memory->spares;
    if (spares->count == SC_MOST_SPARES) {
        to_allocator(&memory->allocator, take_spare(spares, 0));
    }
    spares->blocks[spares->count++] = raw;
    spares->bytes += raw.size;
}
