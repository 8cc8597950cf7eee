/* An index over some of a set's segments. It is usually one grid. Where segments crowd far more
 * densely than one raster can resolve, they get grids of their own, under a tree of boxes. */
#ifndef SEGCAST_INDEX_BVH_H
#define SEGCAST_INDEX_BVH_H

#include "index/grid.h"

typedef struct sc_node {
    sc_grid grid;           /* of an inner node, all but the frame's box is zero */
    uint32_t second;        /* 0 in a leaf; else the second child. The first is the next node. */
    uint32_t block_room;    /* what the grid's arrays can hold */
    struct sc_pages *pages; /* NULL unless the grid is paged */
} sc_node;

typedef struct sc_bvh {
    sc_node *nodes;
    uint32_t count; /* 0 if it is empty */
} sc_bvh;

/* Indexes a whole set for the fastest casts. After a failure the tree is empty. */
bool sc_bvh_build(sc_bvh *bvh, const sc_set *set, sc_memory *memory);
/* The same for some members, which it reorders, in grids that can be edited: see index/paged.h. */
bool sc_bvh_build_paged(sc_bvh *bvh, const sc_set *set, uint32_t *members, size_t count,
                        sc_memory *memory);
void sc_bvh_release(sc_bvh *bvh, sc_memory *memory);
/* Releases a leaf, and closes the gap. Nodes after its parent get other numbers. */
void sc_bvh_remove_leaf(sc_bvh *bvh, uint32_t leaf, sc_memory *memory);
/* Updates the inner boxes after a grid's frame has changed. */
void sc_bvh_refit(const sc_bvh *bvh);

/* The bytes that hold the index of any `count` segments or fewer, and those needed to build it.
 * Segments in k trees need no more room than in one, plus 2 k times the room for none. */
uint64_t sc_bvh_room(size_t count);
uint64_t sc_bvh_work_size(size_t count);
/* Indexes some members quickly, inside such room. It cannot fail, and there is nothing to release.
 */
void sc_bvh_rebuild(sc_bvh *bvh, const sc_set *set, uint32_t *members, size_t count, void *room,
                    void *work);

/* These change a tree from sc_bvh_rebuild in place. Erase a segment before it changes. Inserting
 * returns false if the segment is outside the grids, too large for them, or finds no room. */
void sc_bvh_erase(const sc_bvh *bvh, const sc_set *set, uint32_t member);
bool sc_bvh_insert(const sc_bvh *bvh, const sc_set *set, uint32_t member);

#endif
