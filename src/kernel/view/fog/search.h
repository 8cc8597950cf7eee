/* Finds the segments of a grid that are near an eye, by the packed places in its blocks, and makes
 * occluders of the circles among them. */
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
    uint32_t members[STAGED + SC_BLOCK + SC_PAD];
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

/* A circle that is near the eye, or very large, is left for the checks that others get. */
static size_t add_circles(const sc_fog_frame *frame, const sc_observer *eye, const sc_set *set,
                          uint32_t *members, size_t count, sc_fog_occluders *list) {
    size_t rest = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const lane_mask live = v_live(count - i);
        const vi member = vi_load(members + i);
        uint32_t at[V_LANES];
        vi_store(at, vi_only(vm_of_bits(live), member));
        const vf_line line = vf_gather_lines(set->lines, at);
        const vf x = vf_sub(line.ax, vf_splat(eye->x)), y = vf_sub(line.ay, vf_splat(eye->y)),
                 radius = vf_gather(set->radius, at);
        const vf size = vf_add(vf_add(vf_abs(x), vf_abs(y)), radius),
                 clear = vf_fma(size, vf_splat(0x1p-17F), vf_add(radius, vf_splat(2 * frame->gap)));
        const vm is_easy = vm_and(vm_and(vf_eq(line.ax, line.bx), vf_eq(line.ay, line.by)),
                                  vm_and(vf_lt(vf_mul(clear, clear), vf_fma(x, x, vf_mul(y, y))),
                                         vf_le(size, vf_splat(frame->gap * 0x1p24F))));
        const vi layers = vi_gather(set->layers, at, sizeof(uint32_t));
        vm is_out = vi_eq(vi_and(layers, vi_splat(eye->mask)), vi_splat(0));
        if (set->id && eye->id != SEGCAST_NONE) {
            is_out =
                vm_or(is_out, vi_eq(vi_gather(set->id, at, sizeof(uint32_t)), vi_splat(eye->id)));
        }
        const lane_mask counting = live & ~vm_bits(is_out), easy = counting & vm_bits(is_easy);
        const size_t end = list->count;
        SC_UNROLL
        for (size_t a = 0; a < 2; a++) {
            vf_store_packed(list->a[a] + end, a == 0 ? x : y, easy);
            vf_store_packed(list->b[a] + end, a == 0 ? x : y, easy);
        }
        vf_store_packed(list->radius + end, radius, easy);
        vi_store(list->flags + end, vi_splat(SC_IS_DISC | SC_SURELY_HIDES));
        list->count = end + v_count(easy);
        rest = vi_append(members, rest, member, counting ^ easy);
    }
    return rest;
}

#endif
