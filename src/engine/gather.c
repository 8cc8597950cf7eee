#include "engine/gather.h"

typedef struct grid_walk {
    const sc_index *index;
    sc_box box;
    sc_grid_visitor visit;
    void *user;
} grid_walk;

static bool visit_node(const grid_walk *walk, uint32_t number) {
    const sc_node *node = &walk->index->bvh.nodes[number];
    if (!sc_boxes_meet(node->grid.frame.box, walk->box)) {
        return true;
    }
    if (node->second == 0) {
        return walk->visit(walk->user, walk->index->set, &node->grid);
    }
    return visit_node(walk, number + 1) && visit_node(walk, node->second);
}

bool sc_gather_grids(const sc_world *world, const sc_region *region, sc_grid_visitor visit,
                     void *user) {
    for (uint32_t i = 0; world->scene && i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        bool wanted = (index->kind & region->kinds) && (index->layers & region->mask);
        if (wanted && index->bvh.count > 0 &&
            !visit_node(&(grid_walk){index, region->box, visit, user}, 0)) {
            return false;
        }
    }
    return true;
}

typedef struct segment_walk {
    const sc_region *region;
    sc_segment_visitor visit;
    void *user;
} segment_walk;

SC_INLINE bool offer(const segment_walk *walk, sc_segment segment) {
    return !sc_may_touch(&segment, walk->region->box, walk->region->mask) ||
           walk->visit(walk->user, &segment);
}

static bool visit_grid(void *user, const sc_set *set, const sc_grid *grid) {
    const segment_walk *walk = user;
    sc_leaves leaves = sc_leaves_in(sc_grid_cells(grid, walk->region->box));
    for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
        do {
            const uint32_t *members = grid->members + (size_t)block * SC_BLOCK;
            for (size_t lane = 0; lane < SC_BLOCK; lane++) {
                bool repeated = lane > 0 && members[lane] == members[lane - 1]; /* a spare lane */
                if (!repeated && !offer(walk, sc_set_segment(set, members[lane]))) {
                    return false;
                }
            }
        } while (grid->rects[block++].high & SC_CHAINED);
    }
    return true;
}

bool sc_gather(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
               void *user) {
    segment_walk walk = {region, visit, user};
    for (uint32_t i = 0; (region->kinds & SC_IN_FLAT) && i < world->flat_count; i++) {
        const sc_flat *flat = &world->flat[i];
        for (uint32_t k = 0; k < flat->segments->count; k++) {
            if (!offer(&walk, sc_read_segment(flat->segments, k, flat->first + k))) {
                return false;
            }
        }
    }
    return sc_gather_grids(world, region, visit_grid, &walk);
}
