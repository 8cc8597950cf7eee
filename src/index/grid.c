#include "index/paged.h"

static sc_regions regions_of(const sc_builder *builder, const sc_grid *grid) {
    return sc_regions_over(sc_all_cells(grid), builder->paged ? SC_PAGE : SC_REGION);
}

/* Sets the frame and the size of the raster. Returns whether that is within the quota. */
static bool try_frame(const sc_builder *builder, const sc_group *group, double *cell,
                      sc_grid *grid) {
    size_t most = sc_max_cells(group->count, builder->density);
    if (builder->paged) {
        return sc_paged_frame(grid, group->box, cell) &&
               (size_t)grid->width * grid->height <= most + (size_t)4 * SC_PAGE_CELLS;
    }
    grid->frame = sc_frame_make(group->box, *cell);
    grid->width = sc_frame_side(grid->frame.high_x);
    grid->height = sc_frame_side(grid->frame.high_y);
    return (size_t)grid->width * grid->height <= most &&
           (sc_minz(grid->width, SC_REGION) + 1) * (sc_minz(grid->height, SC_REGION) + 1) <=
               builder->table_size;
}

static bool try_leaves(const sc_builder *builder, const sc_group *group, sc_grid *grid) {
    const sc_regions regions = regions_of(builder, grid);
    if (!sc_regions_sort(builder, group, &grid->frame, &regions)) {
        return false;
    }
    grid->block_count = 0;
    for (uint32_t index = 0; index < sc_region_count(&regions); index++) {
        sc_build_region region = sc_region_get(builder, &regions, index);
        if (!sc_split_region(builder, &region, &grid->block_count, sc_max_blocks(group->count))) {
            return false;
        }
        builder->region_blocks[index] = grid->block_count;
    }
    return true;
}

/* This ends, because a single cell is within every quota. */
double sc_grid_plan(const sc_builder *builder, const sc_group *group, sc_grid *grid) {
    double cell = group->cell;
    while (!try_frame(builder, group, &cell, grid) || !try_leaves(builder, group, grid)) {
        cell *= 1.5;
    }
    return cell;
}

void sc_grid_place(sc_grid *grid, sc_layout *layout, size_t cells, size_t blocks, bool round,
                   uint32_t fineness) {
    grid->blocks = sc_place(layout, blocks, sizeof *grid->blocks);
    grid->rects = sc_place(layout, blocks, sizeof *grid->rects);
    grid->members = sc_place(layout, blocks, SC_BLOCK * sizeof *grid->members);
    grid->reach = round ? sc_place(layout, blocks, SC_BLOCK * sizeof *grid->reach) : NULL;
    grid->fineness = fineness;
    grid->clearance =
        fineness > 0 ? sc_place(layout, (uint64_t)cells * fineness * fineness + SC_CLEARANCE_PAD, 1)
                     : NULL;
    grid->raster = sc_place(layout, cells + blocks,
                            sc_raster_is_narrow(blocks) ? sizeof(uint16_t) : sizeof(uint32_t));
}

void sc_grid_fill(const sc_builder *builder, const sc_group *group, const sc_grid *grid) {
    const sc_regions regions = regions_of(builder, grid);
    for (uint32_t index = 0; index < sc_region_count(&regions); index++) {
        sc_build_region region = sc_region_get(builder, &regions, index);
        sc_range planned = sc_region_run(builder->region_blocks, index);
        sc_fill_region(builder, &region, grid, planned, planned.first, group->members[0]);
    }
    if (grid->fineness == SC_FINENESS) {
        memset(grid->clearance, SC_FINE_CLEARANCE,
               (size_t)grid->width * grid->height * SC_FINENESS * SC_FINENESS);
        sc_fill_fine_clearance(grid, builder->items,
                               builder->region_items[sc_region_count(&regions) - 1]);
    }
}

void sc_copy_blocks(const sc_grid *to, uint32_t first_block, const sc_grid *from, sc_range run) {
    const size_t lane = (size_t)first_block * SC_BLOCK, old_lane = (size_t)run.first * SC_BLOCK;
    const size_t bytes = (size_t)run.count * SC_BLOCK * sizeof *to->members;
    memcpy(to->blocks + first_block, from->blocks + run.first, run.count * sizeof *to->blocks);
    memcpy(to->rects + first_block, from->rects + run.first, run.count * sizeof *to->rects);
    memcpy(to->members + lane, from->members + old_lane, bytes);
    if (from->reach) {
        memcpy(to->reach + lane, from->reach + old_lane, bytes);
    } else if (to->reach) {
        memset(to->reach + lane, 0, bytes);
    }
}
