/* Writes a region's raster and blocks. Each item goes to the leaves that split.c counted it in. */
#include "index/builder.h"

/* A leaf's entry in the table, which stands at its low corner. */
enum { NEXT_LANE, LAST_ITEM };

static inline int32_t *leaf_state(const sc_builder *builder, sc_cells region, sc_rect rect) {
    size_t x = sc_corner_x(rect.low) - region.low_x, y = sc_corner_y(rect.low) - region.low_y;
    return builder->table[y * (region.high_x - region.low_x + 1) + x].value;
}

void sc_paint_leaf(const sc_grid *grid, uint32_t block) {
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const sc_rect rect = local.rects[block];
    for (size_t y = sc_corner_y(rect.low); y < sc_corner_y(rect.high); y++) {
        for (size_t x = sc_corner_x(rect.low); x < sc_corner_x(rect.high); x++) {
            sc_raster_set(&local, y * local.width + x, block);
        }
    }
}

void sc_clear_block(const sc_grid *grid, uint32_t block, uint32_t spare) {
    uint32_t far_off = sc_spare_middle(grid->rects[block]);
    sc_block *lanes = &grid->blocks[block];
    uint32_t *members = grid->members + (size_t)block * SC_BLOCK;
    for (size_t lane = 0; lane < SC_BLOCK; lane++) {
        lanes->middle[lane] = far_off;
        lanes->normal[lane] = 1;
    }
    for (size_t lane = 0; lane < SC_BLOCK; lane++) {
        members[lane] = spare;
    }
    if (grid->reach) {
        memset(grid->reach + (size_t)block * SC_BLOCK, 0, SC_BLOCK * sizeof *grid->reach);
    }
    sc_raster_set(grid, (size_t)grid->width * grid->height + block, block);
}

/* Items go to a chain's blocks in turn. Then its first block is a fair sample even of sorted
 * input, and its hits cut the ray short for the rest. */
static inline uint32_t take_lane(const sc_grid *grid, uint32_t leaf, int32_t *state) {
    uint32_t lane = (uint32_t)state[NEXT_LANE];
    bool chained = grid->rects[lane / SC_BLOCK].high & SC_CHAINED;
    state[NEXT_LANE] = (int32_t)(chained ? lane + SC_BLOCK : leaf * SC_BLOCK + lane % SC_BLOCK + 1);
    return lane;
}

SC_INLINE void insert(const sc_builder *builder, const sc_build_region *region, const sc_grid *grid,
                      int32_t index) {
    const sc_item item = region->items[index];
    const sc_lane packed = sc_pack_item(&item);
    uint32_t pieces = sc_item_pieces(&item);
    for (uint32_t piece = 0; piece < pieces; piece++) {
        const sc_cells cells = sc_item_cells(&item, pieces, piece, piece + 1, region->cells);
        if (grid->fineness == 1) {
            sc_clearance_block(grid, cells);
        }
        sc_leaves leaves = sc_leaves_in(cells);
        uint32_t leaf;
        while (sc_next_leaf(grid, &leaves, &leaf)) {
            int32_t *state = leaf_state(builder, region->cells, grid->rects[leaf]);
            if (state[LAST_ITEM] == index) {
                continue;
            }
            state[LAST_ITEM] = index;
            sc_put_lane(grid, take_lane(grid, leaf, state), packed);
        }
    }
}

/* It takes copies, which its stores cannot alias. */
static void insert_all(sc_builder builder, sc_build_region region, sc_grid grid) {
    for (size_t i = 0; i < region.item_count; i++) {
        insert(&builder, &region, &grid, (int32_t)i);
    }
}

void sc_fill_region(const sc_builder *builder, const sc_build_region *region, const sc_grid *grid,
                    sc_range planned, uint32_t first_block, uint32_t spare) {
    const size_t bytes = planned.count * sizeof *grid->rects;
    memcpy(grid->rects + first_block, builder->rects + planned.first, bytes);
    spare = region->item_count > 0 ? region->items[0].member : spare;
    bool starts_leaf = true;
    for (uint32_t block = first_block; block < first_block + planned.count; block++) {
        sc_clear_block(grid, block, spare);
        if (starts_leaf) {
            int32_t *state = leaf_state(builder, region->cells, grid->rects[block]);
            state[NEXT_LANE] = (int32_t)(block * SC_BLOCK);
            state[LAST_ITEM] = -1;
            sc_paint_leaf(grid, block);
        }
        starts_leaf = !(grid->rects[block].high & SC_CHAINED);
    }
    if (grid->fineness == 1) {
        sc_clearance_reset(grid, region->cells);
    }
    insert_all(*builder, *region, *grid);
    if (grid->fineness == 1) {
        sc_clearance_measure(grid, region->cells);
    }
    if (builder->widened) {
        memcpy(grid->rects + first_block, builder->widened + planned.first, bytes);
    }
}

void sc_fill_fine_clearance(const sc_grid *grid, const sc_item *items, size_t count) {
    uint8_t *const clearance = grid->clearance;
    const uint32_t width = grid->width * SC_FINENESS;
    const sc_cells all = {0, 0, width - 1, grid->height * SC_FINENESS - 1};
    for (size_t i = 0; i < count; i++) {
        const sc_item item = items[i];
        for (uint32_t piece = 0, pieces = sc_item_pieces(&item); piece < pieces; piece++) {
            const sc_box box = sc_item_box(&item, pieces, piece, piece + 1);
            sc_clearance_lower(clearance, width,
                               sc_box_cells(sc_box_scaled(box, SC_FINENESS), all));
        }
    }
}
