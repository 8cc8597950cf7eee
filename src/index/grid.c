#include "index/builder.h"

static uint32_t tile_count(const sc_grid *grid) {
    return sc_tiles_across(grid->width) * sc_tiles_across(grid->height);
}

static bool try_plan(const sc_builder *builder, const sc_group *group, double cell, sc_grid *grid) {
    grid->frame = sc_frame_make(group->box, cell);
    grid->width = sc_frame_side(grid->frame.high_x);
    grid->height = sc_frame_side(grid->frame.high_y);
    grid->block_count = 0;
    if ((size_t)grid->width * grid->height > sc_max_cells(group->count, builder->density) ||
        (sc_minz(grid->width, SC_REGION) + 1) * (sc_minz(grid->height, SC_REGION) + 1) >
            builder->table_size ||
        !sc_tiles_sort(builder, group, grid)) {
        return false;
    }
    for (uint32_t index = 0; index < tile_count(grid); index++) {
        sc_build_tile tile = sc_tiles_get(builder, grid, index);
        if (!sc_split_tile(builder, &tile, &grid->block_count, sc_max_blocks(group->count))) {
            return false;
        }
        builder->tile_blocks[index] = grid->block_count;
    }
    return true;
}

/* This ends, because a single cell is within every quota. */
void sc_grid_plan(const sc_builder *builder, const sc_group *group, sc_grid *grid) {
    double cell = group->cell;
    while (!try_plan(builder, group, cell, grid)) {
        cell *= 1.5;
    }
}

void sc_grid_place(sc_grid *grid, sc_layout *layout, size_t cells, size_t blocks, bool round) {
    grid->blocks = sc_place(layout, blocks, sizeof *grid->blocks);
    grid->rects = sc_place(layout, blocks, sizeof *grid->rects);
    grid->members = sc_place(layout, blocks, SC_BLOCK * sizeof *grid->members);
    grid->reach = round ? sc_place(layout, blocks, SC_BLOCK * sizeof *grid->reach) : NULL;
    grid->raster = sc_place(layout, cells + blocks,
                            sc_raster_is_narrow(blocks) ? sizeof(uint16_t) : sizeof(uint32_t));
}

void sc_grid_fill(const sc_builder *builder, const sc_group *group, const sc_grid *grid) {
    memcpy(grid->rects, builder->rects, grid->block_count * sizeof *grid->rects);
    uint32_t first_block = 0;
    for (uint32_t index = 0; index < tile_count(grid); index++) {
        sc_build_tile tile = sc_tiles_get(builder, grid, index);
        sc_fill_tile(builder, &tile, grid, first_block, builder->tile_blocks[index],
                     group->members[0]);
        first_block = builder->tile_blocks[index];
    }
    if (builder->widened) {
        memcpy(grid->rects, builder->widened, grid->block_count * sizeof *grid->rects);
    }
}
