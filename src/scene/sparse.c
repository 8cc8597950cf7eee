#include "scene/sparse.h"

#include "base/float_state.h"

enum {
    LEAST_SEGMENTS = 1024,
    BUILD_AT = 8, /* one in so many is on */
    DROP_AT = 4,  /* one in so many is indexed */
    SCAN_AT = 256 /* a build reads all the flags, so it waits for one switch in so many segments */
};

static void drop(sc_sparse *sparse, sc_memory *memory) {
    sc_chunk_index_release(&sparse->index, memory);
    sparse->in_use = false;
    sparse->switches = 0;
}

static void build(sc_sparse *sparse, const sc_set *set, sc_memory *memory) {
    drop(sparse, memory);
    uint32_t *members =
        sc_allocate(memory, ((uint64_t)set->count - sparse->off + 1) * sizeof *members);
    if (!members) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const bool on = !(set->flags[i] & SC_OFF);
        set->flags[i] =
            (uint8_t)((set->flags[i] & ~SC_IN_SPARSE_INDEX) | (on ? SC_IN_SPARSE_INDEX : 0));
        members[count] = i;
        count += on;
    }
    sparse->indexed = count;
    sparse->in_use = sc_chunk_index_build(&sparse->index, set, members, count, memory);
    sc_release(memory, members);
}

static void insert(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory) {
    sc_index_change change;
    if (++sparse->indexed > set->count / DROP_AT ||
        !sc_chunk_index_prepare(&sparse->index, set, (sc_range){member, 1}, (sc_range){0}, memory,
                                &change)) {
        drop(sparse, memory);
        return;
    }
    sc_chunk_index_commit(&sparse->index, set, &change, memory);
    set->flags[member] |= SC_IN_SPARSE_INDEX;
}

/* Inserts one segment, or with SEGCAST_NONE builds the index. */
static bool change_index(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory) {
    SC_IN_DEFAULT_FLOAT_STATE(change_index(sparse, set, member, memory));
    if (member == SEGCAST_NONE) {
        build(sparse, set, memory);
    } else {
        insert(sparse, set, member, memory);
    }
    return true;
}

bool sc_sparse_switch(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory) {
    const uint32_t flags = set->flags[member];
    sparse->off += flags & SC_OFF ? 1 : UINT32_MAX;
    sparse->switches += sparse->switches < UINT32_MAX;
    if (sparse->in_use && !(flags & (SC_OFF | SC_IN_SPARSE_INDEX))) {
        return change_index(sparse, set, member, memory);
    }
    const uint32_t on = set->count - sparse->off;
    const bool gains = sparse->in_use ? on < sparse->indexed / 2 : on <= set->count / BUILD_AT;
    return gains && set->count >= LEAST_SEGMENTS && !memory->allocator.allocate &&
           sparse->switches > on / 2 + set->count / SCAN_AT &&
           change_index(sparse, set, SEGCAST_NONE, memory);
}
