/* Writes a tile's raster and blocks. Each item goes to the leaves that split.c counted it in. */
#include "index/builder.h"

/* A leaf's entry in the table, which stands at its low corner. */
enum { NEXT_LANE, LAST_ITEM };

static inline int32_t *leaf_state(const sc_builder *builder, sc_cells tile, sc_rect rect) {
    size_t x = sc_corner_x(rect.low) - tile.low_x, y = sc_corner_y(rect.low) - tile.low_y;
    return builder->table[y * (tile.high_x - tile.low_x + 1) + x].value;
}

static void paint_leaf(const sc_grid *grid, uint32_t block) {
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const sc_rect rect = local.rects[block];
    for (size_t y = sc_corner_y(rect.low); y < sc_corner_y(rect.high); y++) {
        for (size_t x = sc_corner_x(rect.low); x < sc_corner_x(rect.high); x++) {
            sc_raster_set(&local, y * local.width + x, block);
        }
    }
}

static void clear_block(const sc_grid *grid, uint32_t block, uint32_t spare) {
    uint32_t far_off = ((grid->rects[block].low & 0x00FF00FFU) * SC_STEPS) ^ SC_OPPOSITE;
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
}

/* Items are dealt round a chain like cards. Then its first block is a fair sample even of sorted
 * input, and its hits cut the ray short for the rest. */
static inline uint32_t take_lane(const sc_grid *grid, uint32_t leaf, int32_t *state) {
    uint32_t lane = (uint32_t)state[NEXT_LANE];
    bool chained = grid->rects[lane / SC_BLOCK].high & SC_CHAINED;
    state[NEXT_LANE] = (int32_t)(chained ? lane + SC_BLOCK : leaf * SC_BLOCK + lane % SC_BLOCK + 1);
    return lane;
}

static void insert(const sc_builder *builder, const sc_build_tile *tile, const sc_grid *grid,
                   int32_t index) {
    const sc_item item = tile->items[index];
    uint32_t middle = sc_pack_middle(item.line), normal = sc_pack_normal(item.line);
    uint32_t pieces = sc_item_pieces(&item);
    for (uint32_t piece = 0; piece < pieces; piece++) {
        sc_leaves leaves =
            sc_leaves_in(sc_item_cells(&item, pieces, piece, piece + 1, tile->cells));
        uint32_t leaf;
        while (sc_next_leaf(grid, &leaves, &leaf)) {
            int32_t *state = leaf_state(builder, tile->cells, grid->rects[leaf]);
            if (state[LAST_ITEM] == index) {
                continue;
            }
            state[LAST_ITEM] = index;
            uint32_t lane = take_lane(grid, leaf, state);
            grid->blocks[lane / SC_BLOCK].middle[lane % SC_BLOCK] = middle;
            grid->blocks[lane / SC_BLOCK].normal[lane % SC_BLOCK] = normal;
            grid->members[lane] = item.member;
            if (grid->reach) {
                grid->reach[lane] = sc_pack_reach(item.reach - SC_MARGIN);
            }
        }
    }
}

void sc_fill_tile(const sc_builder *builder, const sc_build_tile *tile, const sc_grid *grid,
                  uint32_t first_block, uint32_t end_block, uint32_t spare) {
    bool starts_leaf = true;
    for (uint32_t block = first_block; block < end_block; block++) {
        clear_block(grid, block, spare);
        sc_raster_set(grid, (size_t)grid->width * grid->height + block, block);
        if (starts_leaf) {
            int32_t *state = leaf_state(builder, tile->cells, grid->rects[block]);
            state[NEXT_LANE] = (int32_t)(block * SC_BLOCK);
            state[LAST_ITEM] = -1;
            paint_leaf(grid, block);
        }
        starts_leaf = !(grid->rects[block].high & SC_CHAINED);
    }
    for (size_t i = 0; i < tile->item_count; i++) {
        insert(builder, tile, grid, (int32_t)i);
    }
}
