#include "index/builder.h"

enum {
    MAX_DEPTH = 32,
    /* Cells per segment. A finer raster lets leaves fit better, but takes longer to build. A large
     * set's raster has entries twice as wide, and gets fewer. */
    STILL_DENSITY = 10,
    LARGE_DENSITY = 4,
    MOVING_DENSITY = 2,
    LARGE_SET = 300000
};

/* Grids come from `memory` if there is one, and else from `room`. */
typedef struct planter {
    sc_builder builder;
    uint32_t *members;
    sc_bvh forest;
    size_t spare_nodes;
    sc_memory *memory;
    sc_layout room;
} planter;

static size_t max_grids(size_t count) {
    return count / 32 + 1;
}

static void place_work(planter *work, sc_layout *layout, size_t count, size_t density) {
    sc_builder *builder = &work->builder;
    const size_t most_across = sc_tiles_across(SC_MAX_SIDE);
    size_t cells = sc_max_cells(count, density);
    size_t tiles = sc_minz(cells, most_across * most_across);
    builder->density = density;
    builder->table_size = sc_minz(cells, (size_t)(SC_REGION + 1) * (SC_REGION + 1));
    builder->table = sc_place(layout, builder->table_size, sizeof *builder->table);
    /* A census has at most two cells for each that sc_group_measure allows. */
    builder->items = sc_place(layout, sc_maxz(sc_max_items(count), cells / sizeof(sc_item) + 1),
                              sizeof(sc_item));
    builder->crowding = (uint8_t *)builder->items;
    builder->rects = sc_place(layout, sc_max_blocks(count), sizeof *builder->rects);
    builder->widened =
        work->memory ? sc_place(layout, sc_max_blocks(count), sizeof *builder->widened) : NULL;
    builder->tile_items = sc_place(layout, tiles, sizeof *builder->tile_items);
    builder->tile_blocks = sc_place(layout, tiles, sizeof *builder->tile_blocks);
    work->members = sc_place(layout, count, sizeof *work->members);
    work->spare_nodes = 2 * max_grids(count) - 2;
    work->forest.nodes = sc_place(layout, work->spare_nodes + 1, sizeof *work->forest.nodes);
}

static bool plant_grid(planter *work, const sc_group *group, sc_grid *grid) {
    sc_grid_plan(&work->builder, group, grid);
    size_t cells = (size_t)grid->width * grid->height;
    bool round = work->builder.set->round;
    if (work->memory) {
        sc_layout needed = {0};
        sc_grid_place(grid, &needed, cells, grid->block_count, round);
        work->room = (sc_layout){.base = sc_allocate(work->memory, needed.size)};
    }
    if (!work->room.base) {
        return false;
    }
    sc_grid_place(grid, &work->room, cells, grid->block_count, round);
    sc_grid_fill(&work->builder, group, grid);
    return true;
}

static bool plant(planter *work, sc_group group, unsigned depth) {
    sc_group_measure(&work->builder, &group);
    sc_node *node = &work->forest.nodes[work->forest.count++];
    *node = (sc_node){.grid.frame.box = group.box};
    bool may_part = depth < MAX_DEPTH && work->spare_nodes >= 2;
    size_t first_count = may_part ? sc_group_part(&work->builder, &group) : 0;
    if (first_count == 0) {
        return plant_grid(work, &group, &node->grid);
    }
    work->spare_nodes -= 2;
    if (!plant(work, (sc_group){.members = group.members, .count = first_count}, depth + 1)) {
        return false;
    }
    node->second = work->forest.count;
    sc_group rest = {.members = group.members + first_count, .count = group.count - first_count};
    return plant(work, rest, depth + 1);
}

static bool plant_set(planter *work, const sc_set *set) {
    work->builder.set = set;
    for (uint32_t i = 0; i < set->count; i++) {
        work->members[i] = i;
    }
    return plant(work, (sc_group){.members = work->members, .count = set->count}, 0);
}

static void release_grids(const sc_bvh *forest, sc_memory *memory) {
    for (uint32_t i = 0; i < forest->count; i++) {
        sc_release(memory, forest->nodes[i].grid.blocks);
    }
}

bool sc_bvh_build(sc_bvh *forest, const sc_set *set, sc_memory *memory) {
    *forest = (sc_bvh){0};
    if (set->count == 0) {
        return true;
    }
    planter work = {.memory = memory};
    size_t density = set->count > LARGE_SET ? LARGE_DENSITY : STILL_DENSITY;
    sc_layout layout = {0};
    place_work(&work, &layout, set->count, density);
    layout = (sc_layout){.base = sc_allocate(memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    place_work(&work, &layout, set->count, density);
    if (plant_set(&work, set)) {
        forest->nodes = sc_allocate(memory, (uint64_t)work.forest.count * sizeof *forest->nodes);
    }
    if (forest->nodes) {
        forest->count = work.forest.count;
        memcpy(forest->nodes, work.forest.nodes, forest->count * sizeof *forest->nodes);
    } else {
        release_grids(&work.forest, memory);
    }
    sc_release(memory, layout.base);
    return forest->nodes != NULL;
}

void sc_bvh_release(sc_bvh *forest, sc_memory *memory) {
    release_grids(forest, memory);
    sc_release(memory, forest->nodes);
}

/* The quotas are linear, so all grids together need no more than one grid of all the segments, plus
 * an empty grid's quota and some padding for each. */
uint64_t sc_bvh_room(size_t count) {
    planter work = {0};
    sc_grid grid;
    sc_layout layout = {0}, each = {0};
    place_work(&work, &layout, count, MOVING_DENSITY);
    sc_grid_place(&grid, &layout, count * 2 * MOVING_DENSITY, sc_max_blocks(count), true);
    sc_grid_place(&grid, &each, sc_max_cells(0, MOVING_DENSITY), sc_max_blocks(0), true);
    return layout.size + 2 * each.size * max_grids(count);
}

void sc_bvh_rebuild(sc_bvh *forest, const sc_set *set, void *room) {
    planter work = {.room = {.base = room}};
    if (set->count > 0) {
        place_work(&work, &work.room, set->count, MOVING_DENSITY);
        plant_set(&work, set);
    }
    *forest = work.forest;
}
