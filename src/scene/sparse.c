#include "scene/sparse.h"

enum {
    LEAST_SEGMENTS = 1024,
    BUILD_AT = 8, /* one in so many is on */
    DROP_AT = 4,  /* one in so many is indexed */
    SCAN_AT = 256 /* a build reads all the flags, so it waits for one switch in so many segments */
};

void sc_sparse_drop(sc_sparse *sparse, sc_memory *memory) {
    sc_chunk_index_release(&sparse->index, memory);
    sc_release(memory, sparse->has);
    *sparse = (sc_sparse){.off = sparse->off};
}

static bool build(sc_sparse *sparse, const sc_set *set, sc_memory *memory) {
    sc_sparse_drop(sparse, memory);
    const size_t on = sparse->indexed = set->count - sparse->off;
    uint32_t *members = sc_allocate(memory, ((uint64_t)on + 1) * sizeof *members);
    sparse->has = members ? sc_allocate(memory, set->count) : NULL;
    for (uint32_t i = 0, count = 0; sparse->has && i < set->count; i++) {
        sparse->has[i] = !(set->flags[i] & SC_SWITCHED_OFF);
        members[count] = i;
        count += sparse->has[i];
    }
    sc_index_level *level = sparse->index.levels;
    *level = (sc_index_level){.items = on, .checked_items = on, .peak = on};
    const bool built =
        sparse->has && (on == 0 || sc_bvh_build_paged(&level->bvh, set, members, on, memory));
    sparse->index.count = level->bvh.count > 0;
    sc_release(memory, members);
    return built;
}

static bool insert(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory) {
    sc_index_change change;
    if (++sparse->indexed > set->count / DROP_AT ||
        !sc_chunk_index_prepare(&sparse->index, set, (sc_range){member, 1}, (sc_range){0}, memory,
                                &change)) {
        return false;
    }
    sc_chunk_index_commit(&sparse->index, set, &change, memory);
    sparse->has[member] = true;
    return sparse->index.count == 1;
}

bool sc_sparse_switch(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory) {
    const bool is_on = !(set->flags[member] & SC_SWITCHED_OFF);
    sparse->off += is_on ? UINT32_MAX : 1;
    sparse->switches += sparse->switches < UINT32_MAX;
    const uint32_t on = set->count - sparse->off;
    const bool is_missing = sparse->has && is_on && !sparse->has[member];
    const bool is_due = (sparse->has ? on < sparse->indexed / 2 : on <= set->count / BUILD_AT) &&
                        set->count >= LEAST_SEGMENTS && !memory->allocator.allocate &&
                        sparse->switches > on / 2 + set->count / SCAN_AT;
    if (is_due ? !build(sparse, set, memory) : is_missing && !insert(sparse, set, member, memory)) {
        sc_sparse_drop(sparse, memory);
    }
    return is_due || is_missing;
}
