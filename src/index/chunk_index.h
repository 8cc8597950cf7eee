/* The index over the segments of all chunks.
 *
 * It is usually one paged grid. A chunk that suits no grid (one far away, far denser or far larger)
 * starts a new level, which is a BVH of paged grids. Levels of like size are merged, as in Bentley
 * and Saxe's logarithmic method, so there are few of them and a segment is seldom built again. */
#ifndef SEGCAST_INDEX_CHUNK_INDEX_H
#define SEGCAST_INDEX_CHUNK_INDEX_H

#include "index/paged.h"

enum { SC_MAX_LEVELS = 8 };

typedef struct sc_index_level {
    sc_bvh bvh;
    size_t items;         /* at least one for each segment */
    size_t checked_items; /* when its cell was last chosen, or found to suit */
    size_t peak;          /* the most since it was built */
} sc_index_level;

typedef struct sc_chunk_index {
    sc_index_level levels[SC_MAX_LEVELS]; /* the largest first */
    uint32_t count;
} sc_chunk_index;

/* A change that is prepared, and can no longer fail. */
typedef struct sc_index_change {
    sc_range removed;
    /* The new segments go either into a grid of one level... */
    uint32_t level;
    sc_node *node;
    sc_insertion insertion;
    /* ...or into a new level, with the segments of those whose bits are in `merged`. */
    sc_bvh built;
    uint32_t merged;
} sc_index_change;

/* Prepares to add one range of a set's places and remove another. Either may be empty, and both
 * must hold their segments until the change is committed or abandoned. Neither this nor abandoning
 * changes an answer, but either may move the index in memory. If memory runs out it returns false,
 * and there is nothing to abandon. */
bool sc_chunk_index_prepare(sc_chunk_index *index, const sc_set *set, sc_range added,
                            sc_range removed, sc_memory *memory, sc_index_change *change);
void sc_chunk_index_commit(sc_chunk_index *index, const sc_set *set, sc_index_change *change,
                           sc_memory *memory);
void sc_chunk_index_abandon(sc_index_change *change, sc_memory *memory);

/* Builds again any level that has lost half of its items, if there is memory to do so. */
void sc_chunk_index_trim(sc_chunk_index *index, const sc_set *set, sc_memory *memory);
void sc_chunk_index_release(sc_chunk_index *index, sc_memory *memory);

#endif
