/* Moves one segment within the grids of sc_bvh_rebuild, whose leaves do not overlap. The leaves
 * keep their rectangles: a segment takes a spare lane, or the leaf gets one more block. */
#include "index/builder.h"

enum {
    MOST_CELLS = 1024, /* under a segment's box */
    LONGEST_CHAIN = 4
};

static sc_box box_of(const sc_set *set, uint32_t member) {
    sc_capsule bound = sc_set_bound(set, member);
    return sc_box_around(sc_line_box(bound.line), bound.radius);
}

static uint32_t chain_length(const sc_grid *grid, uint32_t leaf) {
    uint32_t length = 1;
    while (grid->rects[leaf + length - 1].high & SC_CHAINED) {
        length++;
    }
    return length;
}

static bool is_small(sc_cells cells) {
    return (cells.high_x - cells.low_x + 1) * (cells.high_y - cells.low_y + 1) <= MOST_CELLS;
}

/* Searches a leaf of no great length: a lane that is missed only costs queries a little time. */
static void erase_from_leaf(const sc_grid *grid, uint32_t leaf, uint32_t member) {
    for (size_t block = leaf; block < leaf + LONGEST_CHAIN; block++) {
        for (size_t lane = block * SC_BLOCK; lane < (block + 1) * SC_BLOCK; lane++) {
            if (grid->members[lane] == member) {
                sc_put_lane(grid, lane, sc_spare_lane(grid->rects[leaf], member));
            }
        }
        if (!(grid->rects[block].high & SC_CHAINED)) {
            return;
        }
    }
}

void sc_bvh_erase(const sc_bvh *bvh, const sc_set *set, uint32_t member) {
    const sc_box box = box_of(set, member);
    for (uint32_t i = 0; i < bvh->count; i++) {
        const sc_grid *grid = &bvh->nodes[i].grid;
        if (bvh->nodes[i].second != 0 || !sc_boxes_meet(box, grid->frame.box)) {
            continue;
        }
        const sc_item item = sc_item_of(set, &grid->frame, member);
        sc_leaves leaves = sc_leaves_in(sc_item_cells(&item, 1, 0, 1, sc_all_cells(grid)));
        uint32_t leaf;
        while (is_small(leaves.cells) && sc_next_leaf(grid, &leaves, &leaf)) {
            erase_from_leaf(grid, leaf, member);
        }
    }
}

/* Copies a leaf to the end of the blocks, and returns the empty one that it adds there. */
static uint32_t lengthen(sc_grid *grid, sc_range chain, uint32_t member) {
    const uint32_t first = grid->block_count, added = first + chain.count;
    grid->block_count = added + 1;
    sc_copy_blocks(grid, first, grid, chain);
    grid->rects[added] = grid->rects[added - 1];
    grid->rects[added - 1].high |= SC_CHAINED;
    sc_clear_block(grid, added, member);
    for (uint32_t block = first; block < added; block++) {
        sc_raster_set(grid, (size_t)grid->width * grid->height + block, block);
    }
    sc_paint_leaf(grid, first);
    return added;
}

static bool insert_in_leaf(sc_node *node, uint32_t leaf, sc_item item) {
    sc_grid *grid = &node->grid;
    const sc_rect rect = grid->rects[leaf];
    if (!sc_item_clip(&item, (sc_cells){sc_corner_x(rect.low), sc_corner_y(rect.low),
                                        sc_corner_x(rect.high) - 1, sc_corner_y(rect.high) - 1})) {
        return true;
    }
    const sc_range chain = {leaf, chain_length(grid, leaf)};
    if (chain.count > LONGEST_CHAIN) {
        return false;
    }
    /* The member's own lane if the leaf was met before, or else any spare one. */
    size_t chosen = SIZE_MAX;
    for (size_t lane = (size_t)leaf * SC_BLOCK; lane < ((size_t)leaf + chain.count) * SC_BLOCK;
         lane++) {
        if (grid->blocks[lane / SC_BLOCK].middle[lane % SC_BLOCK] == sc_spare_middle(rect)) {
            chosen = sc_minz(chosen, lane);
        } else if (grid->members[lane] == item.member) {
            chosen = lane;
            break;
        }
    }
    if (chosen == SIZE_MAX) {
        if (chain.count == LONGEST_CHAIN || node->block_room - grid->block_count <= chain.count) {
            return false;
        }
        chosen = (size_t)lengthen(grid, chain, item.member) * SC_BLOCK;
    }
    sc_put_lane(grid, chosen, sc_pack_item(&item));
    return true;
}

static bool insert_in_grid(sc_node *node, const sc_set *set, uint32_t member) {
    const sc_grid *grid = &node->grid;
    const float radius = sc_set_bound(set, member).radius;
    if (radius > 0 && (!grid->reach || radius * grid->frame.scale > SC_MAX_REACH)) {
        return false;
    }
    const sc_item item = sc_item_of(set, &grid->frame, member);
    sc_leaves leaves = sc_leaves_in(sc_item_cells(&item, 1, 0, 1, sc_all_cells(grid)));
    bool fits = is_small(leaves.cells);
    uint32_t leaf;
    while (fits && sc_next_leaf(grid, &leaves, &leaf)) {
        fits = insert_in_leaf(node, leaf, item);
    }
    if (fits && grid->clearance) {
        sc_fill_fine_clearance(grid, &item, 1);
    }
    return fits;
}

bool sc_bvh_insert(const sc_bvh *bvh, const sc_set *set, uint32_t member) {
    const sc_box box = box_of(set, member);
    for (uint32_t i = 0; i < bvh->count; i++) {
        sc_node *node = &bvh->nodes[i];
        if (node->second == 0 && sc_frame_holds(&node->grid.frame, box) &&
            insert_in_grid(node, set, member)) {
            return true;
        }
    }
    return false;
}
