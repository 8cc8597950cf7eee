#include "index/paged.h"

/* ---- Memory ---------------------------------------------------------------------------------- */

static void place(sc_node *node, sc_layout *layout, bool round) {
    sc_grid *grid = &node->grid;
    sc_grid_place(grid, layout, (size_t)grid->width * grid->height, grid->block_count, round, 1);
    node->pages = sc_place(layout, sizeof(sc_pages) + sc_page_count(grid) * sizeof(sc_page), 1);
}

/* Gives a framed grid its arrays, with `used` blocks still to be written and `unused` cleared. */
static bool allocate(sc_node *node, size_t used, size_t unused, bool round, sc_memory *memory,
                     uint32_t spare) {
    sc_layout layout = {0};
    size_t room = used + unused + used / 8;
    if (room > UINT32_MAX / SC_BLOCK) {
        return false;
    }
    node->block_room = node->grid.block_count = (uint32_t)room;
    place(node, &layout, round);
    layout = (sc_layout){.base = sc_allocate(memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    place(node, &layout, round);
    *node->pages = (sc_pages){.spare = spare};
    memset(node->pages->unused, 0xFF, sizeof node->pages->unused);
    for (uint32_t block = (uint32_t)used; block < room; block++) {
        node->grid.rects[block] = (sc_rect){0, 0};
        sc_clear_block(&node->grid, block, spare);
    }
    return true;
}

bool sc_paged_build(sc_node *node, const sc_builder *builder, const sc_group *group, double cell,
                    sc_memory *memory) {
    const uint32_t used = node->grid.block_count;
    if (!allocate(node, used, 0, group->max_radius > 0, memory, group->members[0])) {
        return false;
    }
    sc_grid_fill(builder, group, &node->grid);
    sc_pages *pages = node->pages;
    pages->cell = cell;
    pages->used_blocks = used;
    for (uint32_t i = 0; i < sc_page_count(&node->grid); i++) {
        pages->page[i] = (sc_page){sc_region_run(builder->region_blocks, i),
                                   sc_region_run(builder->region_items, i).count};
        pages->item_count += pages->page[i].item_count;
    }
    return true;
}

uint32_t sc_paged_take_blocks(const sc_node *node, uint32_t count) {
    sc_pages *pages = node->pages;
    if (count <= SC_REUSED_RUN && pages->unused[count - 1] != SEGCAST_NONE) {
        uint32_t first = pages->unused[count - 1];
        pages->unused[count - 1] = node->grid.blocks[first].normal[0];
        return first;
    }
    pages->used_blocks += count;
    return pages->used_blocks - count;
}

void sc_paged_return_blocks(const sc_node *node, sc_range run) {
    sc_pages *pages = node->pages;
    for (uint32_t block = run.first; block < run.first + run.count; block++) {
        node->grid.rects[block] = (sc_rect){0, 0};
        sc_clear_block(&node->grid, block, pages->spare);
    }
    if (run.count <= SC_REUSED_RUN) {
        node->grid.blocks[run.first].normal[0] = pages->unused[run.count - 1];
        pages->unused[run.count - 1] = run.first;
    }
}

/* ---- Copying pages --------------------------------------------------------------------------- */

/* The old page that a new one stands in place of, or NULL. `shift` is the new corner, in the old
 * frame's cells, and wraps round if that is negative. */
static const sc_page *old_page(const sc_node *old, sc_cells *cells, sc_cells shift) {
    cells->low_x += shift.low_x;
    cells->low_y += shift.low_y;
    bool inside = cells->low_x < old->grid.width && cells->low_y < old->grid.height;
    return inside ? sc_page_at(old, *cells) : NULL;
}

static void copy_page(const sc_grid *to, sc_cells cells, uint32_t first_block, const sc_grid *from,
                      sc_cells old_cells, sc_range run) {
    const sc_grid source = *from, target = *to; /* Copies, which the stores below cannot alias. */
    const uint32_t x = (cells.low_x - old_cells.low_x) * SC_STEPS;
    const uint32_t y = (cells.low_y - old_cells.low_y) * SC_STEPS << 16;
    const uint32_t shift =
        sc_corner(cells.low_x, cells.low_y) - sc_corner(old_cells.low_x, old_cells.low_y);
    sc_copy_blocks(to, first_block, from, run);
    for (uint32_t block = first_block; block < first_block + run.count; block++) {
        uint32_t *middle = target.blocks[block].middle;
        for (size_t lane = 0; lane < SC_BLOCK; lane++) {
            middle[lane] = ((middle[lane] + x) & 0xFFFFU) | ((middle[lane] + y) & 0xFFFF0000U);
        }
        target.rects[block].low += shift;
        target.rects[block].high += shift;
        sc_raster_set(&target, (size_t)target.width * target.height + block, block);
    }
    for (size_t row = 0; row < SC_PAGE; row++) {
        size_t start = (cells.low_y + row) * target.width + cells.low_x;
        size_t old_start = (old_cells.low_y + row) * source.width + old_cells.low_x;
        memcpy(target.clearance + start, source.clearance + old_start, SC_PAGE);
        uint32_t leaves[SC_PAGE];
        for (size_t i = 0; i < SC_PAGE; i++) {
            leaves[i] = sc_raster_leaf(&source, old_start + i) - run.first + first_block;
        }
        for (size_t i = 0; i < SC_PAGE; i++) {
            sc_raster_set(&target, start + i, leaves[i]);
        }
    }
}

void sc_paged_clear_page(const sc_node *node, sc_cells cells) {
    const uint32_t block = sc_paged_take_blocks(node, 1);
    node->grid.rects[block] = (sc_rect){sc_corner(cells.low_x, cells.low_y),
                                        sc_corner(cells.high_x + 1, cells.high_y + 1)};
    sc_clear_block(&node->grid, block, node->pages->spare);
    sc_paint_leaf(&node->grid, block);
    for (size_t y = 0; y < SC_PAGE; y++) {
        uint8_t *row = node->grid.clearance + (cells.low_y + y) * node->grid.width + cells.low_x;
        const uint8_t rows_left = (uint8_t)sc_minz(SC_PAGE - y, SC_MAX_CLEARANCE);
        for (size_t x = 0; x < SC_PAGE; x++) {
            const uint8_t columns_left = (uint8_t)(SC_PAGE - x);
            row[x] = columns_left < rows_left ? columns_left : rows_left;
        }
    }
    *sc_page_at(node, cells) = (sc_page){{block, 1}, 0};
}

static void copy_pages(const sc_node *node, const sc_node *old, sc_cells shift) {
    const sc_regions all = sc_regions_over(sc_all_cells(&node->grid), SC_PAGE);
    for (uint32_t i = 0; i < sc_region_count(&all); i++) {
        const sc_cells cells = sc_region_cells(&all, i % all.across, i / all.across);
        sc_cells old_cells = cells;
        const sc_page *page = old_page(old, &old_cells, shift);
        if (page && page->item_count > 0) {
            uint32_t first = sc_paged_take_blocks(node, page->blocks.count);
            copy_page(&node->grid, cells, first, &old->grid, old_cells, page->blocks);
            node->pages->page[i] = (sc_page){{first, page->blocks.count}, page->item_count};
        } else {
            sc_paged_clear_page(node, cells);
        }
    }
}

bool sc_paged_reserve(sc_node *node, const sc_set *set, const sc_group *group, size_t blocks,
                      sc_memory *memory) {
    const sc_node old = *node;
    const bool round = old.grid.reach || group->max_radius > 0;
    if (sc_frame_holds(&old.grid.frame, group->box) && round == (old.grid.reach != NULL) &&
        blocks <= old.grid.block_count - old.pages->used_blocks) {
        return true;
    }
    const sc_cells shift = sc_paged_move_frame(&node->grid, &old, set, group->box);
    size_t used = sc_page_count(&node->grid);
    for (uint32_t i = 0; i < sc_page_count(&old.grid); i++) {
        used += old.pages->page[i].blocks.count - 1;
    }
    if (!allocate(node, used, blocks, round, memory, old.pages->spare)) {
        *node = old;
        return false;
    }
    node->pages->cell = old.pages->cell;
    node->pages->item_count = old.pages->item_count;
    copy_pages(node, &old, shift);
    sc_release(memory, old.grid.blocks);
    return true;
}
