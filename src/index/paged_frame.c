#include "index/paged.h"

enum {
    MOST_PAGES = SC_MAX_SIDE / SC_PAGE, /* across */
    MOST_CELLS_PER_ITEM = 6 * SC_STILL_DENSITY,
    FREE_PAGES = 16 /* any grid may have so many more than that allows */
};

/* A cell is 4 to 8 times this power of two, and a frame's corners are multiples of it. So they are
 * exact floats, unless they lie over two million cells from the origin. */
static double quantum_of(double cell) {
    int exponent;
    frexp(cell, &exponent);
    return ldexp(1, exponent - 3);
}

/* A frame's box ends one cell before its raster. This is the pages that reach `length` so. */
static double pages_for(double length, double cell) {
    return ceil((length / cell + 1) / SC_PAGE);
}

static float rounded_down(double value) {
    float near = (float)value;
    return near > value ? nextafterf(near, -INFINITY) : near;
}

static void set_frame(sc_grid *grid, double x, double y, double across, double down, double cell) {
    grid->width = (uint32_t)across * SC_PAGE;
    grid->height = (uint32_t)down * SC_PAGE;
    sc_box box = {(float)x, (float)y, rounded_down(x + (grid->width - 1) * cell),
                  rounded_down(y + (grid->height - 1) * cell)};
    grid->frame = sc_frame_make(box, cell);
}

bool sc_paged_frame(sc_grid *grid, sc_box box, double *cell) {
    *cell = sc_maxd(*cell, SC_MIN_CELL);
    double quantum = quantum_of(*cell);
    *cell = ceil(*cell / quantum) * quantum;
    quantum = quantum_of(*cell);
    double x = floor(box.low_x / quantum) * quantum, y = floor(box.low_y / quantum) * quantum;
    double across = pages_for(box.high_x - x, *cell), down = pages_for(box.high_y - y, *cell);
    if (sc_maxd(across, down) > MOST_PAGES) {
        return false;
    }
    set_frame(grid, x, y, across, down, *cell);
    return sc_frame_holds(&grid->frame, box);
}

sc_regions sc_pages_near(const sc_grid *grid, sc_box box) {
    sc_line corners =
        sc_frame_line(&grid->frame, (sc_line){box.low_x, box.low_y, box.high_x, box.high_y});
    sc_cells cells =
        sc_box_cells(sc_box_grown(sc_line_box(corners), 2 * SC_MARGIN), sc_all_cells(grid));
    cells = (sc_cells){cells.low_x - cells.low_x % SC_PAGE, cells.low_y - cells.low_y % SC_PAGE,
                       cells.high_x - cells.high_x % SC_PAGE + SC_PAGE - 1,
                       cells.high_y - cells.high_y % SC_PAGE + SC_PAGE - 1};
    return sc_regions_over(cells, SC_PAGE);
}

/* Pages from `low` up to `high` on one axis, counted from the present frame's corner. */
typedef struct extent {
    double low, high;
} extent;

static double length_of(extent pages) {
    return pages.high - pages.low;
}

static extent with_interval(extent pages, double origin, double low, double high, double cell) {
    return (extent){sc_mind(pages.low, floor((low - origin) / cell / SC_PAGE)),
                    sc_maxd(pages.high, pages_for(high - origin, cell))};
}

static void extend_to_box(const sc_node *node, sc_box box, extent *x, extent *y) {
    const sc_box own = node->grid.frame.box;
    *x = with_interval(*x, own.low_x, box.low_x, box.high_x, node->pages->cell);
    *y = with_interval(*y, own.low_y, box.low_y, box.high_y, node->pages->cell);
}

static extent whole(uint32_t cells) {
    return (extent){0, (double)cells / SC_PAGE};
}

bool sc_paged_may_take(const sc_node *node, const sc_group *group) {
    const sc_grid *grid = &node->grid;
    const double cell = node->pages->cell;
    if (group->max_radius > cell * SC_MAX_REACH) {
        return false;
    }
    /* Any frame that it might move to must have exact corners. */
    double magnitude = sc_box_magnitude(sc_box_union(grid->frame.box, group->box));
    if (magnitude + SC_MAX_SIDE * cell > 0x1p24 * quantum_of(cell)) {
        return sc_frame_holds(&grid->frame, group->box);
    }
    extent x = whole(grid->width), y = whole(grid->height);
    extend_to_box(node, group->box, &x, &y);
    double items = (double)(node->pages->item_count + group->count);
    return sc_frame_holds(&grid->frame, group->box) ||
           (sc_maxd(length_of(x), length_of(y)) <= MOST_PAGES &&
            length_of(x) * length_of(y) <=
                items * MOST_CELLS_PER_ITEM / SC_PAGE_CELLS + FREE_PAGES);
}

/* Round the segments that a grid has now. */
static sc_box occupied_box(const sc_grid *grid, const sc_set *set) {
    sc_box box = sc_empty_box();
    float radius = 0;
    for (size_t lane = 0; lane < (size_t)grid->block_count * SC_BLOCK; lane++) {
        box = sc_box_union(box, sc_line_box(set->lines[grid->members[lane]]));
        radius = sc_maxf(radius, sc_set_radius(set, grid->members[lane]));
    }
    return sc_box_overlap(sc_box_around(box, radius), grid->frame.box);
}

/* A side that has to move goes an eighth further, so that a steady advance seldom copies. */
static extent with_lead(extent pages, extent before) {
    double lead = floor(sc_mind(length_of(pages) / 8, (MOST_PAGES - length_of(pages)) / 2));
    return (extent){pages.low < before.low ? pages.low - lead : pages.low,
                    pages.high > before.high ? pages.high + lead : pages.high};
}

sc_cells sc_paged_move_frame(sc_grid *grid, const sc_node *old, const sc_set *set, sc_box box) {
    if (sc_frame_holds(&old->grid.frame, box)) {
        return (sc_cells){0};
    }
    extent x = {INFINITY, -INFINITY}, y = x;
    box = sc_box_union(box, occupied_box(&old->grid, set));
    extend_to_box(old, box, &x, &y);
    x = with_lead(x, whole(grid->width));
    y = with_lead(y, whole(grid->height));
    const double cell = old->pages->cell, side = cell * SC_PAGE;
    set_frame(grid, grid->frame.box.low_x + x.low * side, grid->frame.box.low_y + y.low * side,
              length_of(x), length_of(y), cell);
    if (!sc_frame_holds(&grid->frame, box)) { /* by a rounding error */
        *grid = old->grid;
        return (sc_cells){0};
    }
    return (sc_cells){.low_x = (uint32_t)((int32_t)x.low * SC_PAGE),
                      .low_y = (uint32_t)((int32_t)y.low * SC_PAGE)};
}
