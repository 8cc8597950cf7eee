#include "index/paged.h"

enum {
    MOST_ITEMS = 4,   /* for each segment added, beyond a share of the grid's own */
    LONGEST_CHAIN = 8 /* segments that crowd more than this need a finer grid */
};

static sc_cells cells_of(const sc_regions *window, uint32_t index) {
    return sc_region_cells(window, index % window->across, index / window->across);
}

/* Counts the group's items by page. Pages that get none are left alone. */
static bool count_items(const sc_node *node, const sc_group *group, sc_memory *memory,
                        sc_insertion *insertion, size_t *added, size_t *kept) {
    sc_builder *builder = &insertion->builder;
    insertion->window = sc_pages_near(&node->grid, group->box);
    const uint32_t count = sc_region_count(&insertion->window);
    builder->region_items = sc_allocate(memory, (uint64_t)2 * count * sizeof(uint32_t));
    if (!builder->region_items) {
        return false;
    }
    builder->region_blocks = builder->region_items + count;
    memset(builder->region_items, 0, count * sizeof(uint32_t));
    sc_regions_distribute(builder, group, &node->grid.frame, &insertion->window, NULL);
    *added = *kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (builder->region_items[i] > 0) {
            *added += builder->region_items[i];
            *kept += sc_page_at(node, cells_of(&insertion->window, i))->item_count;
        }
    }
    return true;
}

static uint32_t *place_work(sc_builder *builder, sc_layout *layout, size_t items, size_t kept) {
    builder->table = sc_place(layout, SC_PAGE_TABLE, sizeof *builder->table);
    builder->items = sc_place(layout, items, sizeof *builder->items);
    builder->rects = sc_place(layout, sc_max_blocks(items), sizeof *builder->rects);
    builder->widened = sc_place(layout, sc_max_blocks(items), sizeof *builder->widened);
    return sc_place(layout, kept + 1, sizeof(uint32_t));
}

/* Starts each page's run with the segments that it keeps, and leaves its cursor after them. */
static void gather_kept(const sc_node *node, const sc_insertion *insertion, sc_range removed,
                        uint32_t *members) {
    const sc_builder *builder = &insertion->builder;
    uint32_t total = 0;
    for (uint32_t i = 0; i < sc_region_count(&insertion->window); i++) {
        const uint32_t added = builder->region_items[i];
        const sc_cells cells = cells_of(&insertion->window, i);
        uint32_t count = added == 0 ? 0
                                    : sc_page_members(&node->grid, sc_page_at(node, cells),
                                                      builder->set, removed, members);
        for (uint32_t k = 0; k < count; k++) {
            sc_item item = sc_item_of(builder->set, &node->grid.frame, members[k]);
            sc_box box = sc_line_box(item.line);
            bool inside = box.low_x >= (float)cells.low_x &&
                          box.high_x <= (float)cells.high_x + 1 &&
                          box.low_y >= (float)cells.low_y && box.high_y <= (float)cells.high_y + 1;
            if (inside || sc_item_clip(&item, cells)) {
                builder->items[total++] = item;
            }
        }
        builder->region_items[i] = total;
        total += added;
    }
}

static bool is_crowded(const sc_rect *rects, uint32_t count) {
    uint32_t chain = 0;
    for (uint32_t i = 0; i < count && chain < LONGEST_CHAIN; i++) {
        chain = rects[i].high & SC_CHAINED ? chain + 1 : 0;
    }
    return chain == LONGEST_CHAIN;
}

static bool split_pages(const sc_insertion *insertion, size_t items, uint32_t *blocks) {
    const sc_builder *builder = &insertion->builder;
    *blocks = 0;
    for (uint32_t i = 0; i < sc_region_count(&insertion->window); i++) {
        const sc_build_region page = sc_region_get(builder, &insertion->window, i);
        if (page.item_count > 0 && !sc_split_region(builder, &page, blocks, sc_max_blocks(items))) {
            return false;
        }
        builder->region_blocks[i] = *blocks;
    }
    return !is_crowded(builder->rects, *blocks);
}

sc_fit sc_paged_prepare(sc_node *node, const sc_set *set, const sc_group *group, sc_range removed,
                        sc_memory *memory, sc_insertion *insertion) {
    *insertion = (sc_insertion){.builder = {.set = set, .paged = true}};
    sc_builder *builder = &insertion->builder;
    size_t added, kept;
    if (!sc_paged_reserve(node, set, group, 0, memory)) {
        return SC_OUT_OF_MEMORY;
    }
    if (!sc_frame_holds(&node->grid.frame, group->box)) {
        return SC_MISFIT;
    }
    if (!count_items(node, group, memory, insertion, &added, &kept)) {
        return SC_OUT_OF_MEMORY;
    }
    if (added > MOST_ITEMS * group->count + node->pages->item_count / 16 + 16) {
        return SC_MISFIT;
    }
    sc_layout layout = {0};
    place_work(builder, &layout, added + kept, kept);
    layout = (sc_layout){.base = insertion->work = sc_allocate(memory, layout.size)};
    if (!layout.base) {
        return SC_OUT_OF_MEMORY;
    }
    gather_kept(node, insertion, removed, place_work(builder, &layout, added + kept, kept));
    sc_regions_distribute(builder, group, &node->grid.frame, &insertion->window, builder->items);
    uint32_t blocks;
    if (!split_pages(insertion, added + kept, &blocks)) {
        return SC_MISFIT;
    }
    /* A page that keeps its number of blocks keeps its place. */
    for (uint32_t i = 0; i < sc_region_count(&insertion->window); i++) {
        uint32_t count = sc_region_run(builder->region_blocks, i).count;
        blocks -=
            sc_page_at(node, cells_of(&insertion->window, i))->blocks.count == count ? count : 0;
    }
    return sc_paged_reserve(node, set, group, blocks, memory) ? SC_FITS : SC_OUT_OF_MEMORY;
}

void sc_paged_commit(const sc_node *node, const sc_insertion *insertion) {
    const sc_builder *builder = &insertion->builder;
    for (uint32_t i = 0; i < sc_region_count(&insertion->window); i++) {
        const sc_build_region region = sc_region_get(builder, &insertion->window, i);
        if (region.item_count == 0) {
            continue;
        }
        const sc_range planned = sc_region_run(builder->region_blocks, i);
        sc_page *page = sc_page_at(node, region.cells);
        if (planned.count != page->blocks.count) {
            sc_paged_return_blocks(node, page->blocks);
            page->blocks = (sc_range){sc_paged_take_blocks(node, planned.count), planned.count};
        }
        sc_fill_region(builder, &region, &node->grid, planned, page->blocks.first,
                       node->pages->spare);
        node->pages->item_count += region.item_count - page->item_count;
        page->item_count = (uint32_t)region.item_count;
    }
}

void sc_insertion_release(sc_insertion *insertion, sc_memory *memory) {
    sc_release(memory, insertion->builder.region_items);
    sc_release(memory, insertion->work);
    *insertion = (sc_insertion){0};
}
