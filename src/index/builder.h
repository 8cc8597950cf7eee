/* What the steps of a build share. A grid is built in regions of at most SC_REGION cells a side, so
 * that the work on each stays in cache:
 *
 *   group.c    chooses a cell size, and separates crowded segments from the rest
 *   regions.c  sorts a group's segments into regions, as items
 *   split.c    cuts a region into leaves
 *   fill.c     writes a region's raster and blocks
 *   grid.c     runs those three, within a quota of memory
 *   bvh.c      builds the tree of grids */
#ifndef SEGCAST_INDEX_BUILDER_H
#define SEGCAST_INDEX_BUILDER_H

#include "index/bvh.h"
#include "index/clearance.h"

/* Cells per segment. A finer raster lets leaves fit better, but takes longer to build. A large
 * set's raster has entries twice as wide, and gets fewer. */
enum { SC_STILL_DENSITY = 10, SC_LARGE_DENSITY = 4, SC_MOVING_DENSITY = 2 };

static inline size_t sc_still_density(size_t count) {
    return count > 300000 ? SC_LARGE_DENSITY : SC_STILL_DENSITY;
}

/* Some of a set's segments. */
typedef struct sc_group {
    uint32_t *members;
    size_t count;
    sc_box box; /* radii included */
    float max_radius;
    double cell; /* the finest that they can afford */
} sc_group;

/* The part of a segment that is near one region, in cells. */
typedef struct sc_item {
    sc_line line;
    float reach; /* its radius plus the margin */
    uint32_t member;
} sc_item;

/* Rows and columns of regions that cover a range of cells. */
typedef struct sc_regions {
    sc_cells cells;
    uint32_t across, down;
    uint32_t width, height; /* of one, in cells; the last ones may be smaller */
} sc_regions;

typedef struct sc_build_region {
    sc_cells cells;
    const sc_item *items;
    size_t item_count;
} sc_build_region;

/* One cell's entry in the table of split.c, and later of fill.c. */
typedef struct sc_cell_tally {
    int32_t value[4];
} sc_cell_tally;

typedef struct sc_builder {
    const sc_set *set;
    size_t density; /* cells per segment */
    bool paged;     /* the regions are the pages of index/paged.h */
    /* Working memory. `crowding` shares its place with `items`. */
    uint8_t *crowding;
    sc_item *items;
    sc_rect *rects;
    sc_rect *widened; /* what replaces them once the blocks are filled; NULL to save the time */
    sc_cell_tally *table;
    size_t table_size;
    uint32_t *region_items, *region_blocks; /* where each region's run ends */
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

/* ---- Groups ---------------------------------------------------------------------------------- */

/* Sets a group's box, radius and cell. */
void sc_group_measure(const sc_builder *builder, sc_group *group);
/* If the group is better off in two, reorders it and returns the size of the first. Else 0. */
size_t sc_group_partition(const sc_builder *builder, const sc_group *group);

/* ---- Items ----------------------------------------------------------------------------------- */

static inline sc_item sc_item_of(const sc_set *set, const sc_frame *frame, uint32_t member) {
    sc_capsule bound = sc_set_bound(set, member);
    return (sc_item){sc_frame_line(frame, bound.line), bound.radius * frame->scale + SC_MARGIN,
                     member};
}

/* Cuts an item, whose box is near some cells, down to the part that is. False if none is. */
bool sc_item_clip(sc_item *item, sc_cells cells);

/* An item stands for a chain of boxes, short enough to follow a slanted segment closely. */
static inline uint32_t sc_item_pieces(const sc_item *item) {
    float minor =
        sc_minf(fabsf(item->line.bx - item->line.ax), fabsf(item->line.by - item->line.ay));
    float step = 0.5F + item->reach;
    return minor < step ? 1 : 1 + (uint32_t)(int32_t)(minor / step);
}

/* The box near an item from joint `from` to joint `to` of its `pieces` + 1. */
static inline sc_box sc_item_box(const sc_item *item, uint32_t pieces, uint32_t from, uint32_t to) {
    sc_line part = item->line;
    if (pieces > 1) {
        float dx = (part.bx - part.ax) / (float)pieces, dy = (part.by - part.ay) / (float)pieces;
        part = (sc_line){part.ax + dx * (float)from, part.ay + dy * (float)from,
                         part.ax + dx * (float)to, part.ay + dy * (float)to};
    }
    return sc_box_grown(sc_line_box(part), item->reach);
}

static inline sc_cells sc_item_cells(const sc_item *item, uint32_t pieces, uint32_t from,
                                     uint32_t to, sc_cells within) {
    return sc_box_cells(sc_item_box(item, pieces, from, to), within);
}

/* ---- Regions --------------------------------------------------------------------------------- */

static inline sc_cells sc_all_cells(const sc_grid *grid) {
    return (sc_cells){0, 0, grid->width - 1, grid->height - 1};
}

/* The fewest regions of equal size that have at most `side` cells a side. */
static inline sc_regions sc_regions_over(sc_cells cells, uint32_t side) {
    uint32_t across = (cells.high_x - cells.low_x) / side + 1;
    uint32_t down = (cells.high_y - cells.low_y) / side + 1;
    return (sc_regions){cells, across, down, (cells.high_x - cells.low_x) / across + 1,
                        (cells.high_y - cells.low_y) / down + 1};
}

static inline uint32_t sc_region_count(const sc_regions *regions) {
    return regions->across * regions->down;
}

static inline sc_cells sc_region_cells(const sc_regions *regions, uint32_t column, uint32_t row) {
    uint32_t x = regions->cells.low_x + column * regions->width;
    uint32_t y = regions->cells.low_y + row * regions->height;
    return (sc_cells){x, y, (uint32_t)sc_minz(x + regions->width - 1, regions->cells.high_x),
                      (uint32_t)sc_minz(y + regions->height - 1, regions->cells.high_y)};
}

/* A region's run, from the builder's `region_items` or `region_blocks`. */
static inline sc_range sc_region_run(const uint32_t *ends, uint32_t index) {
    uint32_t first = index == 0 ? 0 : ends[index - 1];
    return (sc_range){first, ends[index] - first};
}

static inline sc_build_region sc_region_get(const sc_builder *builder, const sc_regions *regions,
                                            uint32_t index) {
    sc_range items = sc_region_run(builder->region_items, index);
    return (sc_build_region){
        sc_region_cells(regions, index % regions->across, index / regions->across),
        builder->items + items.first, items.count};
}

/* Advances `region_items` for each region that a segment is near, writing the item if `items`. */
void sc_regions_distribute(const sc_builder *builder, const sc_group *group, const sc_frame *frame,
                           const sc_regions *regions, sc_item *items);
/* Returns false if there are too many items. */
bool sc_regions_sort(const sc_builder *builder, const sc_group *group, const sc_frame *frame,
                     const sc_regions *regions);

/* Appends to the builder's rectangles, counting in *blocks. Returns false if that passes `most`. */
bool sc_split_region(const sc_builder *builder, const sc_build_region *region, uint32_t *blocks,
                     size_t most);
/* Makes blocks, from `first_block` on, of the builder's `planned` rectangles. Spare lanes repeat
 * one of the region's members, or `spare` if it has none. */
void sc_fill_region(const sc_builder *builder, const sc_build_region *region, const sc_grid *grid,
                    sc_range planned, uint32_t first_block, uint32_t spare);
/* Enters items in a grid's fine clearance. */
void sc_fill_fine_clearance(const sc_grid *grid, const sc_item *items, size_t count);

/* ---- Blocks ---------------------------------------------------------------------------------- */

typedef struct sc_lane {
    uint32_t middle, normal, reach, member;
} sc_lane;

static inline sc_lane sc_pack_item(const sc_item *item) {
    return (sc_lane){sc_pack_middle(item->line), sc_pack_normal(item->line),
                     sc_pack_reach(item->reach - SC_MARGIN), item->member};
}

/* No item has this middle. */
static inline uint32_t sc_spare_middle(sc_rect leaf) {
    return ((leaf.low & 0x00FF00FFU) * SC_STEPS) ^ SC_OPPOSITE;
}

static inline sc_lane sc_spare_lane(sc_rect leaf, uint32_t member) {
    return (sc_lane){sc_spare_middle(leaf), 1, 0, member};
}

static inline void sc_put_lane(const sc_grid *grid, size_t lane, sc_lane packed) {
    grid->blocks[lane / SC_BLOCK].middle[lane % SC_BLOCK] = packed.middle;
    grid->blocks[lane / SC_BLOCK].normal[lane % SC_BLOCK] = packed.normal;
    grid->members[lane] = packed.member;
    if (grid->reach) {
        grid->reach[lane] = packed.reach;
    }
}

/* Copies a run of blocks, but no entry of the raster. `to` has `reach` if `from` has. */
void sc_copy_blocks(const sc_grid *to, uint32_t first_block, const sc_grid *from, sc_range run);
/* These two need the block's rectangle to be in place. */
void sc_clear_block(const sc_grid *grid, uint32_t block, uint32_t spare);
void sc_paint_leaf(const sc_grid *grid, uint32_t block);

/* ---- Grids ----------------------------------------------------------------------------------- */

/* Decides the grid's frame and leaves, and returns the side of a cell. */
double sc_grid_plan(const sc_builder *builder, const sc_group *group, sc_grid *grid);
/* A `fineness` of 0 gives it no clearance. */
void sc_grid_place(sc_grid *grid, sc_layout *layout, size_t cells, size_t blocks, bool round,
                   uint32_t fineness);
/* Fills the arrays of a planned grid, once they are placed. */
void sc_grid_fill(const sc_builder *builder, const sc_group *group, const sc_grid *grid);

#endif
