/* sc_gather, with each block's boxes tested at once. */
#ifndef SEGCAST_KERNEL_NEAR_GATHER_H
#define SEGCAST_KERNEL_NEAR_GATHER_H

#include "kernel/near/search.h"

typedef struct near_gatherer {
    sc_region region;
    sc_segment_visitor visit;
    void *user;
} near_gatherer;

/* The lanes whose segments' boxes may meet a box: at least those of sc_may_touch. */
SC_INLINE lane_mask near_may_touch(const sc_set *set, const uint32_t *members, sc_box box,
                                   float error, bool round) {
    vf_line line = vf_gather_lines(set->lines, members);
    vf low_x = vf_min(line.ax, line.bx), high_x = vf_max(line.ax, line.bx);
    vf low_y = vf_min(line.ay, line.by), high_y = vf_max(line.ay, line.by);
    vf gap =
        vf_max(vf_max(vf_sub(low_x, vf_splat(box.high_x)), vf_sub(vf_splat(box.low_x), high_x)),
               vf_max(vf_sub(low_y, vf_splat(box.high_y)), vf_sub(vf_splat(box.low_y), high_y)));
    vf radius = round ? vf_add(vf_gather(set->radius, members), vf_splat(error)) : vf_splat(0);
    return vm_bits(vf_le(gap, radius));
}

static bool near_visit_members(const near_gatherer *gatherer, const sc_set *set,
                               const uint32_t *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && members[i] == members[i - 1]) { /* Spare lanes come in such runs. */
            continue;
        }
        const sc_segment segment = sc_set_segment(set, members[i]);
        bool counts = !(segment.flags & SC_OFF) && (segment.layers & gatherer->region.mask);
        if (counts && !gatherer->visit(gatherer->user, &segment)) {
            return false;
        }
    }
    return true;
}

static bool near_gather_grid(void *user, const sc_set *set, const sc_grid *grid) {
    const near_gatherer *gatherer = user;
    const sc_box box = gatherer->region.box;
    const float error = sc_box_magnitude(grid->frame.box) * 0x1p-20F;
    near_stage found;
    size_t staged = 0;
    sc_leaves leaves = sc_leaves_in(sc_grid_cells(grid, box));
    for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
        do {
            const uint32_t *members = grid->members + (size_t)block * SC_BLOCK;
            for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES, staged += V_LANES) {
                near_stage_vector(
                    &found, staged, vi_load(members + lane),
                    near_may_touch(set, members + lane, box, error, grid->reach != NULL));
            }
            if (staged == NEAR_STAGED) {
                if (!near_visit_members(gatherer, set, found.words,
                                        near_compact_stage(&found, staged))) {
                    return false;
                }
                staged = 0;
            }
        } while (grid->rects[block++].high & SC_CHAINED);
    }
    return near_visit_members(gatherer, set, found.words, near_compact_stage(&found, staged));
}

static bool near_gather(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
                        void *user) {
    near_gatherer gatherer = {*region, visit, user};
    return (world->flat_count == 0 || sc_gather_flat(world, region, visit, user)) &&
           sc_gather_grids(world, region, near_gather_grid, &gatherer);
}

#endif
