#include "index/mesh/arrays.h"

void *sc_move_block(sc_mesher *mesher, void *block, size_t used, uint64_t size) {
    void *moved = sc_allocate(&mesher->memory, size);
    if (moved && block) {
        memcpy(moved, block, used);
        sc_release(&mesher->memory, block);
    }
    return moved;
}

bool sc_array_grow(sc_mesher *mesher, sc_array *array, size_t more, size_t item_size) {
    uint64_t capacity =
        (uint64_t)array->count + sc_maxz(sc_maxz(array->count, more), SC_SPARE_ITEMS);
    void *items =
        sc_move_block(mesher, array->items, array->count * item_size, capacity * item_size);
    if (items) {
        array->items = items;
        array->capacity = (size_t)capacity;
    }
    return items;
}
