#include "index/paged.h"

static const uint32_t *lanes_of(const sc_grid *grid, const sc_page *page, size_t *count) {
    *count = page->item_count > 0 ? (size_t)page->blocks.count * SC_BLOCK : 0;
    return grid->members + (size_t)page->blocks.first * SC_BLOCK;
}

uint32_t sc_page_members(const sc_grid *grid, const sc_page *page, const sc_set *set,
                         sc_range except, uint32_t *members) {
    size_t lane_count;
    const uint32_t *lanes = lanes_of(grid, page, &lane_count);
    uint8_t *flags = set->flags;
    for (size_t i = 0; i < lane_count; i++) {
        flags[lanes[i]] |= SC_MARKED;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < lane_count; i++) {
        const uint32_t member = lanes[i];
        if (members) {
            members[count] = member;
        }
        count += (flags[member] & SC_MARKED) != 0 && !sc_range_has(except, member);
        flags[member] &= (uint8_t)~SC_MARKED;
    }
    return count;
}

/* Keeps the page's first block for it, so that this never needs more. */
static void empty_page(const sc_node *node, sc_cells cells, sc_range run) {
    if (run.count > 1) {
        sc_paged_return_blocks(node, (sc_range){run.first + 1, run.count - 1});
    }
    sc_paged_return_blocks(node, (sc_range){run.first, 1});
    sc_paged_clear_page(node, cells);
}

static void erase_from_page(const sc_node *node, sc_cells cells, const sc_set *set,
                            sc_range removed) {
    const sc_grid *grid = &node->grid;
    sc_page *page = sc_page_at(node, cells);
    size_t lane_count;
    const uint32_t *lanes = lanes_of(grid, page, &lane_count);
    uint32_t found = 0;
    for (size_t i = 0; i < lane_count; i++) {
        found += sc_range_has(removed, lanes[i]);
    }
    if (found == 0) {
        return;
    }
    node->pages->item_count -= page->item_count;
    if (found == lane_count) {
        empty_page(node, cells, page->blocks);
        return;
    }
    page->item_count = sc_page_members(grid, page, set, removed, NULL);
    node->pages->item_count += page->item_count;
    const uint32_t *kept = lanes;
    while (sc_range_has(removed, *kept)) {
        kept++;
    }
    for (size_t i = 0; i < lane_count; i++) {
        if (sc_range_has(removed, lanes[i])) {
            size_t lane = (size_t)page->blocks.first * SC_BLOCK + i;
            sc_put_lane(grid, lane, sc_spare_lane(grid->rects[lane / SC_BLOCK], *kept));
        }
    }
}

static void erase_from_pages(const sc_node *node, const sc_regions *pages, const sc_set *set,
                             sc_range removed) {
    for (uint32_t row = 0; row < pages->down; row++) {
        for (uint32_t column = 0; column < pages->across; column++) {
            erase_from_page(node, sc_region_cells(pages, column, row), set, removed);
        }
    }
}

/* This reads every block. The new spare is taken from a page at random, so that it is unlikely to
 * be the next to go. */
static void choose_spare(const sc_node *node) {
    const sc_grid *grid = &node->grid;
    sc_pages *pages = node->pages;
    const uint32_t old = pages->spare, count = sc_page_count(grid);
    uint32_t index = ((old + pages->used_blocks) * 0x9E3779B1U >> 12) % count;
    while (pages->page[index].item_count == 0) {
        index = (index + 1) % count;
    }
    const uint32_t spare = grid->members[(size_t)pages->page[index].blocks.first * SC_BLOCK];
    const size_t lane_count = (size_t)grid->block_count * SC_BLOCK;
    for (size_t i = 0; i < lane_count; i++) {
        grid->members[i] = grid->members[i] == old ? spare : grid->members[i];
    }
    pages->spare = spare;
}

void sc_paged_erase(const sc_node *node, const sc_set *set, sc_range removed, sc_box box) {
    sc_regions pages = sc_pages_near(&node->grid, box);
    if (sc_region_count(&pages) <= removed.count) {
        erase_from_pages(node, &pages, set, removed);
    } else { /* The segments are few and far apart. */
        for (uint32_t i = removed.first; i < removed.first + removed.count; i++) {
            sc_box own = sc_box_around(sc_line_box(set->lines[i]), sc_set_radius(set, i));
            pages = sc_pages_near(&node->grid, own);
            erase_from_pages(node, &pages, set, removed);
        }
    }
    if (node->pages->item_count > 0 && sc_range_has(removed, node->pages->spare)) {
        choose_spare(node);
    }
}
