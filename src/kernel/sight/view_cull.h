/* The view cull: which targets are within an observer's range and cone, and in layers that it looks
 * for? Every quantity here is off by less than 16 roundings of its scale, and VIEW_ERROR is 32.
 * Lanes that are unsure get the exact test. */
#ifndef SEGCAST_KERNEL_SIGHT_VIEW_CULL_H
#define SEGCAST_KERNEL_SIGHT_VIEW_CULL_H

#include "kernel/sight/targets.h"

#define VIEW_ERROR 0x1p-19F
/* A target nearer than this is always unsure. Products of two greater lengths are normal. */
#define VIEW_TINY 0x1p-40F

static size_t find_target_groups(const sc_target_block *block, sc_box box, uint16_t *groups) {
    const size_t count = sc_block_groups(block);
    size_t found = 0;
    for (size_t first = 0; first < count; first += SC_GROUP) {
        uint32_t meeting = 0;
        SC_UNROLL
        for (size_t lane = 0, i = first; lane < SC_GROUP; lane += V_LANES, i += V_LANES) {
            const vm low = vm_and(vf_le(vf_load(block->box[0] + i), vf_splat(box.high_x)),
                                  vf_le(vf_load(block->box[1] + i), vf_splat(box.high_y)));
            const vm high = vm_and(vf_le(vf_splat(box.low_x), vf_load(block->box[2] + i)),
                                   vf_le(vf_splat(box.low_y), vf_load(block->box[3] + i)));
            meeting |= vm_bits(vm_and(low, high)) << lane;
        }
        meeting &= (1U << sc_minz(count - first, SC_GROUP)) - 1;
        v_store_places(groups + found, meeting, vi_splat((uint32_t)first * 0x10001U));
        found += v_count(meeting);
    }
    return found;
}

typedef struct v_view {
    vf x, y, range, settled2;
    vf lowest; /* no wanted target is below this */
    vf ahead_x, ahead_y, sine, cosine;
    vi target_mask, self;
} v_view;

SC_INLINE v_view v_view_of(const sc_view *view) {
    const sc_observer *observer = &view->observer;
    float ahead_x = 0, ahead_y = 0;
    if (observer->has_cone) {
        sc_unit(observer->facing_x, observer->facing_y, &ahead_x, &ahead_y);
    }
    return (v_view){vf_splat(observer->x),
                    vf_splat(observer->y),
                    vf_splat(observer->range),
                    vf_splat(view->settled * view->settled * (1 - VIEW_ERROR)),
                    vf_splat(view->upward ? observer->y : -INFINITY),
                    vf_splat(ahead_x),
                    vf_splat(ahead_y),
                    vf_splat((float)observer->sine),
                    vf_splat((float)observer->cosine),
                    vi_splat(view->target_mask),
                    vi_splat(view->self)};
}

/* The bits of the targets that may be wanted, and of those that surely are, centres in the cone. */
typedef struct view_bits {
    uint32_t maybe, sure;
} view_bits;

SC_INLINE view_bits view_targets(const sc_target_block *block, size_t place, const v_view *view,
                                 bool general) {
    const vf zero = vf_splat(0), x = vf_load(block->x + place), y = vf_load(block->y + place);
    const vf dx = vf_sub(x, view->x), dy = vf_sub(y, view->y);
    const vf distance2 = vf_fma(dx, dx, vf_mul(dy, dy)), size = vf_add(vf_abs(dx), vf_abs(dy));
    const vf radius = general && block->radius ? vf_load(block->radius + place) : zero;
    const vf range = general ? vf_add(view->range, radius) : view->range,
             range2 = vf_mul(range, range);
    vm maybe = vf_le(distance2, vf_mul(range2, vf_splat(1 + VIEW_ERROR)));
    vm sure = vf_lt(distance2, vf_mul(range2, vf_splat(1 - VIEW_ERROR)));
    maybe = vm_and(maybe, vf_le(view->lowest, y));
    sure = vm_and(sure, vf_lt(view->lowest, y));
    if (general) {
        /* The test of exact/view.c: positive outside the cone. It changes no faster than the point.
         * With no cone it is 0. */
        const vf along = vf_fma(dx, view->ahead_x, vf_mul(dy, view->ahead_y));
        const vf across = vf_abs(vf_sub(vf_mul(dx, view->ahead_y), vf_mul(dy, view->ahead_x)));
        const vf beside = vf_sub(vf_mul(view->cosine, across), vf_mul(view->sine, along));
        const vf error = vf_mul(size, vf_splat(VIEW_ERROR));
        const vm all_round = vf_le(vf_add(view->sine, vf_abs(view->cosine)), zero);
        maybe = vm_and(
            maybe, vf_le(beside, block->radius ? vf_add(error, body_reach(x, y, radius)) : error));
        maybe = vm_and(maybe, vf_le(view->settled2, distance2));
        sure = vm_and(sure, vm_or(all_round, vf_lt(vf_add(beside, error), zero)));
    }
    const vm close = vf_lt(size, vf_splat(VIEW_TINY));
    maybe = vm_and_not(vm_or(maybe, close), vi_eq(vi_load(block->agent + place), view->self));
    if (general && block->layers) {
        const vi shared = vi_and(vi_load(block->layers + place), view->target_mask);
        maybe = vm_and_not(maybe, vi_eq(shared, vi_splat(0)));
    }
    return (view_bits){vm_bits(maybe), vm_bits(vm_and_not(sure, close))};
}

/* Returns the lanes that are not wanted after all. */
static SC_NOINLINE uint32_t cull_exactly(const sc_target_block *block, const sc_view *view,
                                         size_t first, uint32_t lanes) {
    uint32_t unwanted = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes);
        unwanted |= (uint32_t)!sc_view_wants(view, block, first + lane) << lane;
    }
    return unwanted;
}

/* The bits of a group's targets that are wanted, and above them those that are sure. */
SC_INLINE uint32_t cull_group(const sc_target_block *block, const sc_view *view,
                              const v_view *lanes, size_t group, uint32_t open, bool general) {
    uint32_t wanted = 0, sure = 0;
    SC_UNROLL
    for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
        const view_bits bits = view_targets(block, group * SC_GROUP + lane, lanes, general);
        wanted |= bits.maybe << lane;
        sure |= bits.sure << lane;
    }
    wanted &= open;
    if (SC_RARELY(wanted & ~sure)) {
        wanted ^= cull_exactly(block, view, group * SC_GROUP, wanted & ~sure);
    }
    return wanted | (wanted & sure) << SC_MARK_CLEAR;
}

SC_INLINE void list_places(sc_places *to, const uint16_t *groups, const uint16_t *marks,
                           size_t count, unsigned shift) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t bits = (uint32_t)marks[i] >> shift & UINT8_MAX;
        v_store_places(to->place + listed, bits, vi_splat(groups[i] * (SC_GROUP * 0x10001U)));
        listed += v_count(bits);
    }
    to->count = listed;
}

/* In a plain view, a mark that is all clear has had every test already: it is strictly inside a
 * wedge, so above the observer if need be, and not the observer itself. */
SC_INLINE void cull_groups(const sc_target_block *block, const sc_view *view,
                           const uint16_t *groups, size_t count, const uint16_t *row,
                           sc_in_sight *found, bool general) {
    const v_view lanes = v_view_of(view);
    const uint32_t own_first = view->own_first, own_count = view->own_end - own_first;
    uint16_t results[SC_CULL_GROUPS]; /* the unsure bits, and above them the clear ones */
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t group = groups[i], open = block->open[group];
        uint32_t mark = (row ? row[group] : UINT16_MAX) & open * 0x101U;
        if (general || !row || group - own_first < own_count ||
            (mark & UINT8_MAX) != mark >> SC_MARK_CLEAR) {
            mark &= cull_group(block, view, &lanes, group, mark, general);
        }
        results[i] = (uint16_t)(mark ^ mark >> SC_MARK_CLEAR);
        any |= results[i];
    }
    list_places(&found->clear, groups, results, any >> SC_MARK_CLEAR ? count : 0, SC_MARK_CLEAR);
    list_places(&found->unsure, groups, results, any & UINT8_MAX ? count : 0, 0);
}

static void cull_by_view(const sc_target_block *block, const sc_view *view, const uint16_t *groups,
                         size_t count, const uint16_t *row, sc_in_sight *found) {
    if (view->observer.has_cone || view->settled > 0 || block->radius || block->layers) {
        cull_groups(block, view, groups, count, row, found, true);
    } else if (row) {
        cull_groups(block, view, groups, count, row, found, false);
    } else {
        cull_groups(block, view, groups, count, NULL, found, false);
    }
}

#endif
