#include "index/paged.h"

enum { MAX_DEPTH = 32 };

/* Grids come from `memory` if there is one, and else from `room`. */
typedef struct tree_builder {
    sc_builder builder;
    sc_bvh tree;
    size_t spare_nodes;
    sc_memory *memory;
    sc_layout room;
} tree_builder;

static size_t max_grids(size_t count) {
    return count / 32 + 1;
}

static void place_nodes(tree_builder *work, sc_layout *layout, size_t count) {
    work->spare_nodes = 2 * max_grids(count) - 2;
    work->tree.nodes = sc_place(layout, work->spare_nodes + 1, sizeof *work->tree.nodes);
}

static void place_work(tree_builder *work, sc_layout *layout, size_t count) {
    sc_builder *builder = &work->builder;
    const size_t most_across = SC_MAX_SIDE / SC_REGION + 1;
    size_t cells = sc_max_cells(count, builder->density);
    size_t regions = sc_minz(cells, most_across * most_across);
    builder->table_size = sc_minz(cells, (size_t)(SC_REGION + 1) * (SC_REGION + 1));
    if (builder->paged) {
        regions = cells / SC_PAGE_CELLS + 4;
        builder->table_size = SC_PAGE_TABLE;
    }
    builder->table = sc_place(layout, builder->table_size, sizeof *builder->table);
    /* A histogram has at most two cells for each that sc_group_measure allows. */
    builder->items = sc_place(layout, sc_maxz(sc_max_items(count), cells / sizeof(sc_item) + 1),
                              sizeof(sc_item));
    builder->crowding = (uint8_t *)builder->items;
    builder->rects = sc_place(layout, sc_max_blocks(count), sizeof *builder->rects);
    builder->region_items = sc_place(layout, regions, sizeof *builder->region_items);
    builder->region_blocks = sc_place(layout, regions, sizeof *builder->region_blocks);
    if (work->memory) {
        builder->widened = sc_place(layout, sc_max_blocks(count), sizeof *builder->widened);
        place_nodes(work, layout, count);
    }
}

/* Room for sc_bvh_insert, within the quota and with the same width of raster. */
static uint32_t with_room_to_grow(uint32_t blocks, size_t count) {
    size_t room = sc_minz(blocks + blocks / 2 + 2, sc_max_blocks(count));
    return (uint32_t)(sc_raster_is_narrow(blocks) ? sc_minz(room, UINT16_MAX) : room);
}

static bool build_grid(tree_builder *work, const sc_group *group, sc_node *node) {
    sc_grid *grid = &node->grid;
    double cell = sc_grid_plan(&work->builder, group, grid);
    if (work->builder.paged) {
        return sc_paged_build(node, &work->builder, group, cell, work->memory);
    }
    size_t cells = (size_t)grid->width * grid->height;
    bool round = group->max_radius > 0;
    uint32_t fineness =
        sc_maxz(grid->width, grid->height) <= SC_MAX_SIDE / SC_FINENESS ? SC_FINENESS : 0;
    node->block_room = with_room_to_grow(grid->block_count, group->count);
    if (work->memory) {
        sc_layout needed = {0};
        node->block_room = grid->block_count;
        fineness = 1;
        sc_grid_place(grid, &needed, cells, node->block_room, round, fineness);
        work->room = (sc_layout){.base = sc_allocate(work->memory, needed.size)};
    }
    if (!work->room.base) {
        return false;
    }
    sc_grid_place(grid, &work->room, cells, node->block_room, round, fineness);
    sc_grid_fill(&work->builder, group, grid);
    return true;
}

/* The second child of a node, until its turn comes. */
typedef struct pending {
    uint32_t parent, depth, count;
} pending;

/* Depth first, so that each group starts where the last leaf's members ended. */
static bool build_tree(tree_builder *work, sc_group group) {
    pending stack[MAX_DEPTH];
    size_t waiting = 0;
    for (uint32_t depth = 0;;) {
        sc_group_measure(&work->builder, &group);
        sc_node *node = &work->tree.nodes[work->tree.count++];
        *node = (sc_node){.grid.frame.box = group.box};
        bool may_split = depth < MAX_DEPTH && work->spare_nodes >= 2;
        size_t first_count = may_split ? sc_group_partition(&work->builder, &group) : 0;
        if (first_count > 0) {
            work->spare_nodes -= 2;
            stack[waiting++] =
                (pending){work->tree.count - 1, ++depth, (uint32_t)(group.count - first_count)};
            group.count = first_count;
            continue;
        }
        if (!build_grid(work, &group, node)) {
            return false;
        }
        if (waiting == 0) {
            return true;
        }
        const pending next = stack[--waiting];
        work->tree.nodes[next.parent].second = work->tree.count;
        group = (sc_group){.members = group.members + group.count, .count = next.count};
        depth = next.depth;
    }
}

static void release_grids(const sc_bvh *bvh, sc_memory *memory) {
    for (uint32_t i = 0; i < bvh->count; i++) {
        sc_release(memory, bvh->nodes[i].grid.blocks);
    }
}

static bool build_in_memory(sc_bvh *bvh, const sc_set *set, sc_group group, bool paged,
                            sc_memory *memory) {
    tree_builder work = {
        .builder = {.set = set, .density = sc_still_density(group.count), .paged = paged},
        .memory = memory};
    sc_layout layout = {0};
    place_work(&work, &layout, group.count);
    layout = (sc_layout){.base = sc_allocate(memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    place_work(&work, &layout, group.count);
    if (build_tree(&work, group)) {
        bvh->nodes = sc_allocate(memory, (uint64_t)work.tree.count * sizeof *bvh->nodes);
    }
    if (bvh->nodes) {
        bvh->count = work.tree.count;
        memcpy(bvh->nodes, work.tree.nodes, bvh->count * sizeof *bvh->nodes);
        sc_bvh_refit(bvh);
    } else {
        release_grids(&work.tree, memory);
    }
    sc_release(memory, layout.base);
    return bvh->nodes != NULL;
}

bool sc_bvh_build(sc_bvh *bvh, const sc_set *set, sc_memory *memory) {
    *bvh = (sc_bvh){0};
    if (set->count == 0) {
        return true;
    }
    uint32_t *members = sc_allocate(memory, (uint64_t)set->count * sizeof *members);
    if (!members) {
        return false;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        members[i] = i;
    }
    bool built = build_in_memory(bvh, set, (sc_group){.members = members, .count = set->count},
                                 false, memory);
    sc_release(memory, members);
    return built;
}

bool sc_bvh_build_paged(sc_bvh *bvh, const sc_set *set, uint32_t *members, size_t count,
                        sc_memory *memory) {
    *bvh = (sc_bvh){0};
    return count == 0 ||
           build_in_memory(bvh, set, (sc_group){.members = members, .count = count}, true, memory);
}

void sc_bvh_release(sc_bvh *bvh, sc_memory *memory) {
    release_grids(bvh, memory);
    sc_release(memory, bvh->nodes);
    *bvh = (sc_bvh){0};
}

void sc_bvh_refit(const sc_bvh *bvh) {
    for (uint32_t i = bvh->count; i-- > 0;) {
        sc_node *node = &bvh->nodes[i];
        if (node->second != 0) {
            node->grid.frame.box =
                sc_box_union(node[1].grid.frame.box, bvh->nodes[node->second].grid.frame.box);
        }
    }
}

void sc_bvh_remove_leaf(sc_bvh *bvh, uint32_t leaf, sc_memory *memory) {
    if (bvh->count == 1) {
        sc_bvh_release(bvh, memory);
        return;
    }
    sc_node *nodes = bvh->nodes;
    sc_release(memory, nodes[leaf].grid.blocks);
    uint32_t parent = leaf - 1;
    if (nodes[parent].second == 0) {
        while (nodes[parent].second != leaf) {
            parent--;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bvh->count; i++) {
        if (i != leaf && i != parent) {
            uint32_t second = nodes[i].second;
            nodes[kept] = nodes[i];
            nodes[kept++].second = second - (second > parent) - (second > leaf);
        }
    }
    bvh->count = kept;
}

/* The quotas are linear, so all grids together need no more than one grid of all the segments, plus
 * an empty grid's quota and some padding for each. */
uint64_t sc_bvh_room(size_t count) {
    tree_builder work;
    sc_grid grid;
    sc_layout layout = {0}, each = {0};
    place_nodes(&work, &layout, count);
    sc_grid_place(&grid, &layout, count * 2 * SC_MOVING_DENSITY, sc_max_blocks(count), true,
                  SC_FINENESS);
    sc_grid_place(&grid, &each, sc_max_cells(0, SC_MOVING_DENSITY), sc_max_blocks(0), true,
                  SC_FINENESS);
    return layout.size + 2 * each.size * max_grids(count);
}

uint64_t sc_bvh_work_size(size_t count) {
    tree_builder work = {.builder.density = SC_MOVING_DENSITY};
    sc_layout layout = {0};
    place_work(&work, &layout, count);
    return layout.size;
}

void sc_bvh_rebuild(sc_bvh *bvh, const sc_set *set, uint32_t *members, size_t count, void *room,
                    void *work) {
    tree_builder state = {.builder = {.set = set, .density = SC_MOVING_DENSITY},
                          .room = {.base = room}};
    if (count > 0) {
        place_work(&state, &(sc_layout){.base = work}, count);
        place_nodes(&state, &state.room, count);
        build_tree(&state, (sc_group){.members = members, .count = count});
    }
    *bvh = state.tree;
}
