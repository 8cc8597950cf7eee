/* A set's index. It is usually one grid. Where segments crowd far more densely than one raster can
 * resolve, they get grids of their own, under a tree of boxes. */
#ifndef SEGCAST_INDEX_BVH_H
#define SEGCAST_INDEX_BVH_H

#include "index/grid.h"

typedef struct sc_node {
    sc_grid grid;    /* of an inner node, only the frame's box is set */
    uint32_t second; /* 0 in a leaf; else the second child. The first is the next node. */
} sc_node;

typedef struct sc_bvh {
    sc_node *nodes;
    uint32_t count; /* 0 if the set is empty */
} sc_bvh;

/* Indexes a set for the fastest casts. After a failure the forest must still be released. */
bool sc_bvh_build(sc_bvh *forest, const sc_set *set, sc_memory *memory);
void sc_bvh_release(sc_bvh *forest, sc_memory *memory);

/* The bytes in which any `count` segments, or fewer, can be indexed. */
uint64_t sc_bvh_room(size_t count);
/* Indexes a set quickly, inside such room. It cannot fail, and there is nothing to release. */
void sc_bvh_rebuild(sc_bvh *forest, const sc_set *set, void *room);

#endif
