/* A k-d tree that gives the winding number of many edges, in each layer, from the few in one leaf.
 * docs/internals/solids.md says why that is enough. */
#ifndef SEGCAST_INDEX_SOLID_WINDING_H
#define SEGCAST_INDEX_SOLID_WINDING_H

#include "base/memory.h"
#include "exact/spot.h"
#include "index/solid/sums.h"

/* A face as it was when the tree was built, with solid on its left. */
typedef struct sc_winding_edge {
    sc_line line;
    uint32_t layers;
} sc_winding_edge;

typedef struct sc_winding_tree {
    /* After the given edges comes one for each loose end. It runs level to or from the far left,
     * where no spot can be, and so closes the others without changing their crossings. */
    sc_winding_edge *edges;
    uint32_t edge_count, end_count;
    uint32_t *nodes; /* NULL if there are so many ends that a tree would not pay */
    /* A grid, whose cells each have the deepest node that holds all of them, and its right side. */
    uint32_t *entries;
    uint32_t side; /* in cells; 0 for a small tree */
    float low[2], scale[2];
} sc_winding_tree;

/* Copies the edges, which `box` holds. After a failure there is nothing to release. */
bool sc_winding_build(sc_winding_tree *tree, const sc_winding_edge *edges, uint32_t count,
                      sc_box box, sc_memory *memory);

static inline void sc_winding_release(const sc_winding_tree *tree, sc_memory *memory) {
    sc_release(memory, tree->edges);
}

/* Adds the angles that the edges span, as sc_spot_angle gives them. The tree must have nodes. */
void sc_winding_add(const sc_winding_tree *tree, const sc_spot *spot, sc_sums *sums, bool *touched);

#endif
