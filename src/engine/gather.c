#include "engine/gather.h"

typedef struct grid_walk {
    const sc_set *set;
    const sc_bvh *tree;
    sc_box box;
    sc_grid_visitor visit;
    void *user;
} grid_walk;

static bool visit_node(const grid_walk *walk, uint32_t number) {
    const sc_node *node = &walk->tree->nodes[number];
    if (!sc_boxes_meet(node->grid.frame.box, walk->box)) {
        return true;
    }
    if (node->second == 0) {
        return walk->visit(walk->user, walk->set, &node->grid);
    }
    return visit_node(walk, number + 1) && visit_node(walk, node->second);
}

bool sc_gather_grids(const sc_world *world, const sc_region *region, sc_grid_visitor visit,
                     void *user) {
    for (uint32_t i = 0; world->scene && i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        const bool whole = region->kinds & SC_EVEN_IF_OFF;
        const bool wanted =
            (index->kind & region->kinds) && (sc_index_layers(index, whole) & region->mask);
        const sc_bvh *tree = whole ? sc_whole_tree(world->scene, i) : &index->bvh;
        if (wanted && tree->count > 0 &&
            !visit_node(&(grid_walk){index->set, tree, region->box, visit, user}, 0)) {
            return false;
        }
    }
    return true;
}

bool sc_gather_flat(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
                    void *user) {
    for (uint32_t i = 0; (region->kinds & SC_IN_FLAT) && i < world->flat_count; i++) {
        const sc_flat *flat = &world->flat[i];
        for (uint32_t k = 0; k < flat->segments->count; k++) {
            const sc_segment segment = sc_read_segment(flat->segments, k, flat->first + k);
            if (sc_may_touch(&segment, region->box, region->mask) && !visit(user, &segment)) {
                return false;
            }
        }
    }
    return true;
}
