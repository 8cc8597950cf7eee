/* What the steps of a build share. A grid is built in tiles of at most SC_REGION cells a side, so
 * that the work on each stays in cache:
 *
 *   group.c   chooses a cell size, and parts crowded segments from the rest
 *   tiles.c   sorts a group's segments into tiles, as items
 *   split.c   cuts a tile into leaves
 *   fill.c    writes a tile's raster and blocks
 *   grid.c    runs those three, within a quota of memory
 *   forest.c  plans the tree of grids */
#ifndef SEGCAST_INDEX_BUILDER_H
#define SEGCAST_INDEX_BUILDER_H

#include "index/bvh.h"

/* Some of a set's segments. */
typedef struct sc_group {
    uint32_t *members;
    size_t count;
    sc_box box;  /* radii included */
    double cell; /* the finest that they can afford */
} sc_group;

/* The part of a segment that is near one tile, in cells. */
typedef struct sc_item {
    sc_line line;
    float reach; /* its radius plus the margin */
    uint32_t member;
} sc_item;

typedef struct sc_build_tile {
    sc_cells cells;
    const sc_item *items;
    size_t item_count;
} sc_build_tile;

/* One cell's entry in the table of split.c, and later of fill.c. */
typedef struct sc_tally {
    int32_t value[4];
} sc_tally;

typedef struct sc_builder {
    const sc_set *set;
    size_t density; /* cells per segment */
    /* Working memory. `crowding` shares its place with `items`. */
    uint8_t *crowding;
    sc_item *items;
    sc_rect *rects;
    sc_rect *widened; /* what replaces them once the blocks are filled; NULL to save the time */
    sc_tally *table;
    size_t table_size;
    uint32_t *tile_items, *tile_blocks; /* where each tile's run ends */
} sc_builder;

/* A grid is coarsened until it keeps to these, so memory is linear whatever the segments. */
static inline size_t sc_max_cells(size_t count, size_t density) {
    return sc_minz(2 * density * count + 16, (size_t)SC_MAX_SIDE * SC_MAX_SIDE);
}

static inline size_t sc_max_items(size_t count) {
    return count + count / 2 + 16;
}

static inline size_t sc_max_blocks(size_t count) {
    return 2 * count + 4;
}

static inline uint32_t sc_tiles_across(uint32_t cells) {
    return (cells + SC_REGION - 1) / SC_REGION;
}

/* Sets a group's box and cell. */
void sc_group_measure(const sc_builder *builder, sc_group *group);
/* If the group is better off in two, reorders it and returns the size of the first. Else 0. */
size_t sc_group_part(const sc_builder *builder, const sc_group *group);

/* Returns false if there are too many items. */
bool sc_tiles_sort(const sc_builder *builder, const sc_group *group, const sc_grid *grid);
sc_build_tile sc_tiles_get(const sc_builder *builder, const sc_grid *grid, uint32_t tile);

/* Appends to the builder's rectangles, counting in *blocks. Returns false if that passes `most`. */
bool sc_split_tile(const sc_builder *builder, const sc_build_tile *tile, uint32_t *blocks,
                   size_t most);
/* `spare` is the member that spare lanes repeat. */
void sc_fill_tile(const sc_builder *builder, const sc_build_tile *tile, const sc_grid *grid,
                  uint32_t first_block, uint32_t end_block, uint32_t spare);

/* Decides the grid's frame and leaves; then, once its arrays are placed, fills them. */
void sc_grid_plan(const sc_builder *builder, const sc_group *group, sc_grid *grid);
void sc_grid_place(sc_grid *grid, sc_layout *layout, size_t cells, size_t blocks, bool round);
void sc_grid_fill(const sc_builder *builder, const sc_group *group, const sc_grid *grid);

/* An item stands for a chain of boxes, short enough to follow a slanted segment closely. */
static inline uint32_t sc_item_pieces(const sc_item *item) {
    float minor =
        sc_minf(fabsf(item->line.bx - item->line.ax), fabsf(item->line.by - item->line.ay));
    return 1 + (uint32_t)(int32_t)(minor / (0.5F + item->reach));
}

/* The cells near an item from joint `from` to joint `to` of its `pieces` + 1. */
static inline sc_cells sc_item_cells(const sc_item *item, uint32_t pieces, uint32_t from,
                                     uint32_t to, sc_cells within) {
    sc_line part = item->line;
    if (pieces > 1) {
        float dx = (part.bx - part.ax) / (float)pieces, dy = (part.by - part.ay) / (float)pieces;
        part = (sc_line){part.ax + dx * (float)from, part.ay + dy * (float)from,
                         part.ax + dx * (float)to, part.ay + dy * (float)to};
    }
    return sc_box_cells(sc_box_grown(sc_line_box(part), item->reach), within);
}

#endif
