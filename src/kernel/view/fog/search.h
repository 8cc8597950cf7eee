/* Finds the segments of a grid that are near an eye, by the packed places in its blocks. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SEARCH_H
#define SEGCAST_KERNEL_VIEW_FOG_SEARCH_H

#include "engine/fog.h"
#include "kernel/near/broad_phase.h"

static bool search_round_eye(void *user, const sc_set *set, const sc_grid *shared) {
    enum { STAGED = 128 };
    const sc_fog_search *search = user;
    const sc_grid grid = *shared;
    const sc_line eye = sc_frame_line(&grid.frame, (sc_line){search->eye.x, search->eye.y, 0, 0});
    const float cells = search->reach * grid.frame.scale;
    const bool is_narrow = cells <= NEAR_FILTER_REACH;
    const vi middle =
                 pack_steps(vf_splat(is_narrow ? eye.ax : 0), vf_splat(is_narrow ? eye.ay : 0)),
             reach = pack_reach(vf_splat(is_narrow ? cells : 0));
    uint32_t members[STAGED + SC_BLOCK];
    size_t count = 0;
    sc_leaves leaves = sc_leaves_in(sc_grid_cells(&grid, search->region.box));
    for (uint32_t block; sc_next_leaf(&grid, &leaves, &block);) {
        do {
            const size_t first = (size_t)block * SC_BLOCK;
            for (size_t lane = 0; lane < SC_BLOCK; lane += V_LANES) {
                const vm apart =
                    near_apart(grid.blocks + block, grid.reach ? grid.reach + first : NULL, lane,
                               middle, reach);
                count = vi_append(members, count, vi_load(grid.members + first + lane),
                                  V_ALL ^ (is_narrow ? vm_bits(apart) : 0));
            }
            if (SC_RARELY(count >= STAGED)) {
                if (!search->take(search->user, set, members, count)) {
                    return false;
                }
                count = 0;
            }
        } while (grid.rects[block++].high & SC_CHAINED);
    }
    return search->take(search->user, set, members, count);
}

#endif
