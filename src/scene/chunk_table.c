#include "scene/chunk_table.h"

#include "engine/scene.h"

enum {
    MOST_PLACES = 1 << 30, /* so that a segment's number has 31 bits */
    MOST_SLOTS = 1 << 30
};

sc_chunk *sc_chunk_find(const sc_chunk_table *table, uint32_t handle) {
    if (table->slot_count == 0 || handle == 0) {
        return NULL;
    }
    sc_chunk *slot = &table->slots[handle & (table->slot_count - 1)];
    return slot->handle == handle ? slot : NULL;
}

/* At most half of the slots are taken. There is a gap before each chunk at most, and before the
 * places that are about to become one. */
static void place_table(sc_chunk_table *table, sc_layout *layout) {
    table->slots = sc_place(layout, table->slot_count, sizeof *table->slots);
    table->gaps = sc_place(layout, table->slot_count / 2 + 2, sizeof *table->gaps);
}

bool sc_chunk_reserve(sc_chunk_table *table, sc_memory *memory) {
    if (table->chunk_count < table->slot_count / 2) {
        return true;
    }
    sc_chunk_table grown = *table;
    grown.slot_count = (uint32_t)sc_maxz((size_t)2 * table->slot_count, 8);
    sc_layout layout = {0};
    place_table(&grown, &layout);
    layout = (sc_layout){.base = grown.slot_count <= MOST_SLOTS ? sc_allocate(memory, layout.size)
                                                                : NULL};
    if (!layout.base) {
        return false;
    }
    place_table(&grown, &layout);
    memset(grown.slots, 0, grown.slot_count * sizeof *grown.slots);
    for (uint32_t i = 0; i < table->slot_count; i++) {
        if (table->slots[i].handle != 0) {
            grown.slots[table->slots[i].handle & (grown.slot_count - 1)] = table->slots[i];
        }
    }
    for (uint32_t i = 0; i < table->gap_count; i++) {
        grown.gaps[i] = table->gaps[i];
    }
    sc_release(memory, table->slots);
    *table = grown;
    return true;
}

sc_chunk *sc_chunk_open(sc_chunk_table *table) {
    for (;;) {
        const uint32_t handle = ++table->last_handle;
        sc_chunk *slot = &table->slots[handle & (table->slot_count - 1)];
        if (slot->handle == 0 && handle != 0 && handle != SEGCAST_NONE) {
            *slot = (sc_chunk){.handle = handle};
            table->chunk_count++;
            return slot;
        }
    }
}

void sc_chunk_close(sc_chunk_table *table, sc_chunk *chunk) {
    chunk->handle = 0;
    table->chunk_count--;
}

static bool resize_set(sc_chunk_table *table, sc_set *set, size_t count, sc_memory *memory) {
    const size_t capacity = count + count / 16;
    sc_set moved = *set;
    sc_layout layout = {0};
    sc_set_place(&moved, &layout, capacity, true, true);
    layout = (sc_layout){.base = sc_allocate(memory, layout.size)};
    if (!layout.base || !sc_set_resize_prisms(&moved, capacity, memory)) {
        sc_release(memory, layout.base);
        return false;
    }
    sc_set_place(&moved, &layout, capacity, true, true);
    memset(moved.flags, SC_SWITCHED_OFF | SC_UNUSED, capacity + SC_FLAG_PAD);
    if (set->count > 0) {
        memcpy(moved.lines, set->lines, set->count * sizeof *set->lines);
        memcpy(moved.radius, set->radius, set->count * sizeof *set->radius);
        memcpy(moved.id, set->id, set->count * sizeof *set->id);
        memcpy(moved.layers, set->layers, set->count * sizeof *set->layers);
        memcpy(moved.flags, set->flags, set->count * sizeof *set->flags);
    }
    sc_release(memory, set->lines);
    *set = moved;
    table->place_capacity = (uint32_t)capacity;
    return true;
}

static void drop_gap(sc_chunk_table *table, uint32_t index) {
    table->gap_count--;
    memmove(table->gaps + index, table->gaps + index + 1,
            (table->gap_count - index) * sizeof *table->gaps);
}

/* The first gap that fits, which keeps the places in use low and lets the set shrink. */
bool sc_places_take(sc_chunk_table *table, sc_set *set, uint32_t count, sc_memory *memory,
                    sc_range *places) {
    *places = (sc_range){0, count};
    if (count == 0) {
        return true;
    }
    uint32_t index = 0;
    while (index < table->gap_count && table->gaps[index].count < count) {
        index++;
    }
    if (index < table->gap_count) {
        sc_range *gap = &table->gaps[index];
        places->first = gap->first;
        *gap = (sc_range){gap->first + count, gap->count - count};
        if (gap->count == 0) {
            drop_gap(table, index);
        }
    } else {
        const uint32_t end = set->count + count;
        if (end > MOST_PLACES ||
            (end > table->place_capacity && !resize_set(table, set, end, memory))) {
            return false;
        }
        places->first = set->count;
        set->count = end;
    }
    table->used_places += count;
    return true;
}

void sc_places_return(sc_chunk_table *table, sc_set *set, sc_range places) {
    if (places.count == 0) {
        return;
    }
    memset(set->flags + places.first, SC_SWITCHED_OFF | SC_UNUSED,
           places.count * sizeof *set->flags);
    memset(set->layers + places.first, 0, places.count * sizeof *set->layers);
    table->used_places -= places.count;
    sc_range *gaps = table->gaps;
    uint32_t index = 0;
    while (index < table->gap_count && gaps[index].first < places.first) {
        index++;
    }
    if (index < table->gap_count && gaps[index].first == places.first + places.count) {
        places.count += gaps[index].count;
        drop_gap(table, index);
    }
    if (index > 0 && gaps[index - 1].first + gaps[index - 1].count == places.first) {
        index--;
        places = (sc_range){gaps[index].first, gaps[index].count + places.count};
        drop_gap(table, index);
    }
    if (places.first + places.count == set->count) {
        set->count = places.first;
        return;
    }
    memmove(gaps + index + 1, gaps + index, (table->gap_count - index) * sizeof *gaps);
    gaps[index] = places;
    table->gap_count++;
}

void sc_places_trim(sc_chunk_table *table, sc_set *set, sc_memory *memory) {
    if (set->count < table->place_capacity / 4) {
        resize_set(table, set, set->count, memory);
    }
}
