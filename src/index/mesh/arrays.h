/* The arrays that grow during an edit of a mesh. */
#ifndef SEGCAST_INDEX_MESH_ARRAYS_H
#define SEGCAST_INDEX_MESH_ARRAYS_H

#include "index/mesh/mesher.h"

enum { SC_SPARE_ITEMS = 64 }; /* never worth giving back */

/* A block of `size` with the first `used` bytes of `block`, which is released; or NULL. */
void *sc_move_block(sc_mesher *mesher, void *block, size_t used, uint64_t size);

bool sc_array_grow(sc_mesher *mesher, sc_array *array, size_t more, size_t item_size);

static inline bool sc_array_reserve(sc_mesher *mesher, size_t which, size_t more,
                                    size_t item_size) {
    sc_array *array = &mesher->arrays[which];
    return array->capacity - array->count >= more || sc_array_grow(mesher, array, more, item_size);
}

static inline bool sc_push_word(sc_mesher *mesher, size_t which, uint32_t word) {
    if (!sc_array_reserve(mesher, which, 1, sizeof word)) {
        return false;
    }
    sc_array *array = &mesher->arrays[which];
    ((uint32_t *)array->items)[array->count++] = word;
    return true;
}

static inline uint32_t sc_array_word(const sc_mesher *mesher, size_t which, size_t index) {
    return ((const uint32_t *)mesher->arrays[which].items)[index];
}

#endif
