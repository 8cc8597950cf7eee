#include "index/chunk_index.h"

enum { LEVEL_RATIO = 4 }; /* a new level takes in those that are up to so many times its size */

static size_t items_in(const sc_bvh *bvh) {
    size_t items = 0;
    for (uint32_t i = 0; i < bvh->count; i++) {
        items += bvh->nodes[i].pages ? bvh->nodes[i].pages->item_count : 0;
    }
    return items;
}

static sc_index_level level_of(sc_bvh bvh) {
    size_t items = items_in(&bvh);
    return (sc_index_level){bvh, items, items, items};
}

/* Lists the segments of a level outside `except`, once for each page that has them. */
static size_t list_level(const sc_index_level *level, const sc_set *set, sc_range except,
                         uint32_t *members) {
    size_t count = 0;
    for (uint32_t i = 0; i < level->bvh.count; i++) {
        const sc_node *node = &level->bvh.nodes[i];
        for (uint32_t page = 0; node->pages && page < sc_page_count(&node->grid); page++) {
            count += sc_page_members(&node->grid, &node->pages->page[page], set, except,
                                     members + count);
        }
    }
    return count;
}

static size_t drop_repeats(const sc_set *set, uint32_t *members, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t member = members[i];
        members[kept] = member;
        kept += !(set->flags[member] & SC_MARKED);
        set->flags[member] |= SC_MARKED;
    }
    for (size_t i = 0; i < kept; i++) {
        set->flags[members[i]] &= (uint8_t)~SC_MARKED;
    }
    return kept;
}

/* A range's places, in an array with room for `more`. */
static uint32_t *list_range(sc_range range, size_t more, sc_memory *memory) {
    uint32_t *members = sc_allocate(memory, ((uint64_t)range.count + more) * sizeof *members);
    for (uint32_t i = 0; members && i < range.count; i++) {
        members[i] = range.first + i;
    }
    return members;
}

/* Builds a level of the added segments, those of the levels in `merged`, and any of like size. */
static bool build_level(const sc_chunk_index *index, const sc_set *set, sc_range added,
                        sc_memory *memory, sc_index_change *change) {
    size_t items = 0;
    for (uint32_t i = index->count; i-- > 0;) {
        if ((change->merged >> i & 1) || i == SC_MAX_LEVELS - 1 ||
            index->levels[i].items / LEVEL_RATIO <= items + added.count) {
            change->merged |= 1U << i;
            items += index->levels[i].items;
        }
    }
    uint32_t *members = list_range(added, items + 1, memory);
    if (!members) {
        return false;
    }
    size_t count = added.count;
    for (uint32_t i = 0; i < index->count; i++) {
        if (change->merged >> i & 1) {
            count += list_level(&index->levels[i], set, change->removed, members + count);
        }
    }
    count = drop_repeats(set, members, count);
    bool built = sc_bvh_build_paged(&change->built, set, members, count, memory);
    sc_release(memory, members);
    return built;
}

/* The finest of a level's grids that may take a group, or NULL. */
static sc_node *choose_grid(const sc_index_level *level, const sc_group *group) {
    sc_node *best = NULL;
    for (uint32_t i = 0; i < level->bvh.count; i++) {
        sc_node *node = &level->bvh.nodes[i];
        if (node->pages && (!best || node->pages->cell < best->pages->cell) &&
            sc_paged_may_take(node, group)) {
            best = node;
        }
    }
    return best;
}

/* Each time that a level has grown by half, its cell is checked against what it now holds. */
static bool is_outgrown(sc_index_level *level, const sc_node *node) {
    if (level->items <= level->checked_items + level->checked_items / 2) {
        return false;
    }
    double cells = (double)node->grid.width * node->grid.height;
    double wanted = (double)sc_still_density(level->items) * (double)node->pages->item_count;
    if (cells < wanted / 2 || cells > wanted * 2.5) {
        return true;
    }
    level->checked_items = level->items;
    return false;
}

static sc_fit fit_in_place(sc_chunk_index *index, const sc_set *set, sc_group *group,
                           sc_memory *memory, sc_index_change *change) {
    sc_group_measure(&(sc_builder){.set = set, .density = SC_STILL_DENSITY}, group);
    for (uint32_t i = 0; i < index->count; i++) {
        sc_index_level *level = &index->levels[i];
        sc_node *node = choose_grid(level, group);
        if (!node) {
            continue;
        }
        if (is_outgrown(level, node)) {
            change->merged = ~0U << i;
            break;
        }
        sc_fit fit =
            sc_paged_prepare(node, set, group, change->removed, memory, &change->insertion);
        sc_bvh_refit(&level->bvh);
        if (fit == SC_FITS) {
            change->level = i;
            change->node = node;
            return fit;
        }
        sc_insertion_release(&change->insertion, memory);
        if (fit == SC_OUT_OF_MEMORY) {
            return fit;
        }
    }
    return SC_MISFIT;
}

bool sc_chunk_index_prepare(sc_chunk_index *index, const sc_set *set, sc_range added,
                            sc_range removed, sc_memory *memory, sc_index_change *change) {
    *change = (sc_index_change){.removed = removed};
    if (added.count == 0) {
        return true;
    }
    sc_group group = {.members = list_range(added, 0, memory), .count = added.count};
    sc_fit fit =
        group.members ? fit_in_place(index, set, &group, memory, change) : SC_OUT_OF_MEMORY;
    sc_release(memory, group.members);
    return fit == SC_MISFIT ? build_level(index, set, added, memory, change) : fit == SC_FITS;
}

static sc_box box_of_range(const sc_set *set, sc_range range) {
    sc_box box = sc_empty_box();
    float radius = 0;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        box = sc_box_union(box, sc_line_box(set->lines[i]));
        radius = sc_maxf(radius, sc_set_radius(set, i));
    }
    return sc_box_around(box, radius);
}

static void erase_from_level(sc_index_level *level, const sc_set *set, sc_range removed, sc_box box,
                             sc_memory *memory) {
    sc_bvh *bvh = &level->bvh;
    bool emptied = false;
    for (uint32_t i = 0; i < bvh->count; i++) {
        const sc_node *node = &bvh->nodes[i];
        if (node->pages && sc_boxes_meet(box, node->grid.frame.box)) {
            level->items -= node->pages->item_count;
            sc_paged_erase(node, set, removed, box);
            level->items += node->pages->item_count;
            emptied |= node->pages->item_count == 0;
        }
    }
    if (!emptied) {
        return;
    }
    for (uint32_t i = bvh->count; i-- > 0;) {
        if (i < bvh->count && bvh->nodes[i].pages && bvh->nodes[i].pages->item_count == 0) {
            sc_bvh_remove_leaf(bvh, i, memory);
        }
    }
    sc_bvh_refit(bvh);
}

/* Drops the empty levels, and puts the others in order along with a new one. */
static void sort_levels(sc_chunk_index *index, sc_index_level added) {
    const uint32_t before = index->count;
    index->count = 0;
    for (uint32_t i = 0; i <= before; i++) {
        const sc_index_level level = i < before ? index->levels[i] : added;
        if (level.bvh.count == 0) {
            continue;
        }
        uint32_t at = index->count++;
        for (; at > 0 && index->levels[at - 1].items < level.items; at--) {
            index->levels[at] = index->levels[at - 1];
        }
        index->levels[at] = level;
    }
}

void sc_chunk_index_commit(sc_chunk_index *index, const sc_set *set, sc_index_change *change,
                           sc_memory *memory) {
    if (change->node) {
        sc_index_level *level = &index->levels[change->level];
        level->items -= change->node->pages->item_count;
        sc_paged_commit(change->node, &change->insertion);
        level->items += change->node->pages->item_count;
        sc_insertion_release(&change->insertion, memory);
    }
    const sc_box box = box_of_range(set, change->removed);
    for (uint32_t i = 0; i < index->count; i++) {
        sc_index_level *level = &index->levels[i];
        if (change->merged >> i & 1) {
            sc_bvh_release(&level->bvh, memory);
        } else if (change->removed.count > 0) {
            erase_from_level(level, set, change->removed, box, memory);
        }
        level->peak = sc_maxz(level->peak, level->items);
    }
    sort_levels(index, level_of(change->built));
}

void sc_chunk_index_abandon(sc_index_change *change, sc_memory *memory) {
    sc_insertion_release(&change->insertion, memory);
    sc_bvh_release(&change->built, memory);
}

void sc_chunk_index_trim(sc_chunk_index *index, const sc_set *set, sc_memory *memory) {
    uint32_t merged = 0;
    for (uint32_t i = 0; i < index->count; i++) {
        merged |= index->levels[i].items < index->levels[i].peak / 2 ? ~0U << i : 0;
    }
    if (merged == 0) {
        return;
    }
    sc_index_change change = {.merged = merged};
    if (build_level(index, set, (sc_range){0}, memory, &change)) {
        sc_chunk_index_commit(index, set, &change, memory);
    }
}

void sc_chunk_index_release(sc_chunk_index *index, sc_memory *memory) {
    for (uint32_t i = 0; i < index->count; i++) {
        sc_bvh_release(&index->levels[i].bvh, memory);
    }
    index->count = 0;
}
