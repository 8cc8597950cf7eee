/* Finds an observer's occluders by occlusion culling: each grid is cut into boxes, near ones first,
 * and a box that the outline already hides is passed over. */
#include "query/view/outline/viewer.h"

#include "engine/gather.h"

enum {
    LEAVES_IN_BOX = 6, /* a box is cut no further when it has about so many leaves */
    RECENT = 128
};

typedef struct search {
    sc_viewer *viewer;
    sc_occluder_visitor visit;
    sc_box reach;
    uint32_t still_flags;
    uint32_t recent[RECENT]; /* segments that have been offered, by their low bits */
    /* The grid in hand. */
    const sc_set *set;
    const sc_grid *grid;
    uint32_t flags, small_area;
    sc_offset origin; /* of its cells, from the eye */
    double cell;
} search;

SC_INLINE void offer(const search *in, sc_segment segment) {
    if (sc_is_in_sight_of(in->viewer->observer, &segment)) {
        in->visit(in->viewer, &segment);
    }
}

static void offer_block(search *in, uint32_t block) {
    const sc_set *set = in->set;
    const uint32_t *members = in->grid->members + (size_t)block * SC_BLOCK;
    uint32_t wanted = 0;
    for (uint32_t lane = 0; lane < SC_BLOCK; lane++) {
        const uint32_t index = members[lane], number = set->first + index;
        const sc_box box = sc_box_grown(sc_line_box(set->lines[index]), sc_set_radius(set, index));
        const bool fresh = in->recent[number % RECENT] != number;
        in->recent[number % RECENT] = number;
        wanted |= (uint32_t)(fresh & ((set->flags[index] & in->flags) == in->flags) &
                             sc_boxes_meet(box, in->reach))
                  << lane;
    }
    for (; wanted; wanted &= wanted - 1) {
        offer(in, sc_set_segment(set, members[sc_lowest_bit(wanted)]));
    }
}

static bool may_see_cells(const search *in, sc_cells cells) {
    const double margin = 0.0625;
    return sc_may_see(in->viewer,
                      (sc_offset){in->origin.x + (cells.low_x - margin) * in->cell,
                                  in->origin.y + (cells.low_y - margin) * in->cell},
                      (sc_offset){in->origin.x + (cells.high_x + 1 + margin) * in->cell,
                                  in->origin.y + (cells.high_y + 1 + margin) * in->cell});
}

static void search_cells(search *in, sc_cells cells) {
    if (in->viewer->blind || !may_see_cells(in, cells)) {
        return;
    }
    const uint32_t width = cells.high_x - cells.low_x + 1, height = cells.high_y - cells.low_y + 1;
    if (width * height <= in->small_area) {
        sc_leaves leaves = sc_leaves_in(cells);
        for (uint32_t block; sc_next_leaf(in->grid, &leaves, &block);) {
            do {
                offer_block(in, block);
            } while (in->grid->rects[block++].high & SC_CHAINED);
        }
        return;
    }
    sc_cells halves[2] = {cells, cells};
    double border;
    if (width > height) {
        halves[1].low_x += width / 2;
        halves[0].high_x = halves[1].low_x - 1;
        border = in->origin.x + halves[1].low_x * in->cell;
    } else {
        halves[1].low_y += height / 2;
        halves[0].high_y = halves[1].low_y - 1;
        border = in->origin.y + halves[1].low_y * in->cell;
    }
    search_cells(in, halves[border < 0]);
    search_cells(in, halves[border >= 0]);
}

static bool search_grid(void *user, const sc_set *set, const sc_grid *grid) {
    search *in = user;
    const sc_offset corner =
        sc_offset_of(in->viewer->outline->eye, grid->frame.box.low_x, grid->frame.box.low_y);
    in->set = set;
    in->grid = grid;
    in->flags = set == &in->viewer->world->scene->moving ? 0 : in->still_flags;
    in->small_area = (grid->width * grid->height / grid->block_count + 1) * LEAVES_IN_BOX;
    in->cell = 1 / (double)grid->frame.scale;
    in->origin = (sc_offset){corner.x - SC_INSET * in->cell, corner.y - SC_INSET * in->cell};
    search_cells(in, sc_grid_cells(grid, in->reach));
    return !in->viewer->blind;
}

static bool offer_flat(void *in, const sc_segment *segment) {
    offer(in, *segment);
    return true;
}

void sc_view_occluders(sc_viewer *viewer, uint32_t kinds, uint32_t still_flags,
                       sc_occluder_visitor visit) {
    search in;
    in.viewer = viewer;
    in.visit = visit;
    const sc_world *world = viewer->world;
    const sc_observer *observer = viewer->observer;
    if (sc_is_reference(world)) { /* The reference uses no index. */
        for (uint32_t number = sc_world_next(world, 0); number != SEGCAST_NONE;
             number = sc_world_next(world, number + 1)) {
            offer(&in, sc_world_segment(world, number));
        }
        return;
    }
    for (size_t i = 0; !(kinds & SC_IN_STILL) && i < viewer->stops->loose.count; i++) {
        offer(&in, sc_world_segment(world, viewer->stops->loose.segment[i]));
    }
    if (!(kinds & SC_IN_STILL) && world->count == world->scene->still.count) {
        return;
    }
    in.still_flags = still_flags;
    in.reach = sc_box_around((sc_box){observer->x, observer->y, observer->x, observer->y},
                             sc_minf(observer->range, SC_NO_RANGE) * (1 + 0x1p-10F) + FLT_MIN);
    memset(in.recent, 0xFF, sizeof in.recent);
    /* Walls come first, because they hide the most. */
    sc_gather_grids(world, &(sc_region){in.reach, kinds & SC_IN_STILL, observer->mask}, search_grid,
                    &in);
    sc_gather_grids(world, &(sc_region){in.reach, kinds & SC_IN_MOVING, observer->mask},
                    search_grid, &in);
    sc_gather_flat(world, &(sc_region){in.reach, kinds, observer->mask}, offer_flat, &in);
}
