#include "base/memory.h"

#include <stdlib.h>

/* Stands just before each aligned block. */
typedef struct header {
    void *raw;
    size_t size;
} header;

void *sc_allocate(sc_memory *memory, uint64_t size) {
    const segcast_allocator *allocator = &memory->allocator;
    size += sizeof(header) + SC_CACHE_LINE;
    if (size > PTRDIFF_MAX) {
        return NULL;
    }
    header head = {.size = (size_t)size};
    head.raw =
        allocator->allocate ? allocator->allocate(allocator->user, head.size) : malloc(head.size);
    if (!head.raw) {
        return NULL;
    }
    unsigned char *block = (unsigned char *)head.raw + sizeof head;
    block += (SC_CACHE_LINE - (uintptr_t)block % SC_CACHE_LINE) % SC_CACHE_LINE;
    memcpy(block - sizeof head, &head, sizeof head);
    memory->bytes += head.size;
    return block;
}

void sc_release(sc_memory *memory, void *block) {
    if (!block) {
        return;
    }
    header head;
    memcpy(&head, (unsigned char *)block - sizeof head, sizeof head);
    memory->bytes -= head.size;
    if (memory->allocator.release) {
        memory->allocator.release(memory->allocator.user, head.raw, head.size);
    } else {
        free(head.raw);
    }
}
