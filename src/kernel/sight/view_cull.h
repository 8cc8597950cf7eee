/* The view cull: which targets are within an observer's range and cone, and in layers that it looks
 * for? Every quantity here is off by less than 16 roundings of its scale, and VIEW_ERROR is 32.
 * Lanes that are unsure get the exact test. */
#ifndef SEGCAST_KERNEL_SIGHT_VIEW_CULL_H
#define SEGCAST_KERNEL_SIGHT_VIEW_CULL_H

#include "kernel/sight/list_bits.h"

#define VIEW_ERROR 0x1p-19F
/* Products of two greater lengths are normal, so a target that is nearer is unsure of any cone. */
#define VIEW_TINY 0x1p-40F

/* A block's columns can be read up to a whole word's targets. */
static size_t crop_targets(const sc_target_block *whole, size_t place, sc_box box,
                           sc_cropped_block *to) {
    const sc_target_block block = *whole;
    size_t count = 0;
    for (; place < block.count; place += 64) {
        uint64_t inside = 0;
        SC_UNROLL
        for (size_t bit = 0; bit < 64; bit += V_LANES) {
            const vf x = vf_load(block.x + place + bit), y = vf_load(block.y + place + bit);
            const vm across = vm_and(vf_le(vf_splat(box.low_x), x), vf_le(x, vf_splat(box.high_x))),
                     along = vm_and(vf_le(vf_splat(box.low_y), y), vf_le(y, vf_splat(box.high_y)));
            inside |= (uint64_t)vm_bits(vm_and(across, along)) << bit;
        }
        inside &= UINT64_MAX >> (64 - sc_minz(block.count - place, 64));
        if (inside == 0) {
            continue;
        }
        if (count + bits_in(inside) > SC_CULL_TARGETS) {
            break;
        }
        append_bits((void *)to->x, count, (const void *)block.x, place, inside, 64);
        append_bits((void *)to->y, count, (const void *)block.y, place, inside, 64);
        append_bits(to->agent, count, block.agent, place, inside, 64);
        if (block.radius) {
            append_bits((void *)to->radius, count, (const void *)block.radius, place, inside, 64);
        }
        if (block.layers) {
            append_bits(to->layers, count, block.layers, place, inside, 64);
        }
        count = append_bits(to->place, count, NULL, place, inside, 64);
    }
    for (size_t i = count; i < (count + 63) / 64 * 64; i += V_LANES) {
        const vi zero = vi_splat(0);
        vi_store(to->x + i, zero), vi_store(to->y + i, zero), vi_store(to->radius + i, zero);
        vi_store(to->agent + i, zero), vi_store(to->layers + i, zero);
    }
    to->targets.count = count;
    return place;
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
    vm maybe =
        vf_le(distance2, vf_fma(range2, vf_splat(1 + VIEW_ERROR), vf_splat(VIEW_TINY * VIEW_TINY)));
    vm sure = vf_lt(distance2,
                    vf_fma(range2, vf_splat(1 - VIEW_ERROR), vf_splat(-VIEW_TINY * VIEW_TINY)));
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
        const vm close = vf_lt(size, vf_splat(VIEW_TINY));
        maybe = vm_or(maybe, close);
        sure = vm_and_not(sure, close);
    }
    maybe = vm_and_not(maybe, vi_eq(vi_load(block->agent + place), view->self));
    if (general && block->layers) {
        const vi shared = vi_and(vi_load(block->layers + place), view->target_mask);
        maybe = vm_and_not(maybe, vi_eq(shared, vi_splat(0)));
    }
    return (view_bits){vm_bits(maybe), vm_bits(sure)};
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
SC_INLINE uint32_t cull_group(const sc_target_block *block, const sc_target_block *shared,
                              const sc_view *view, const v_view *lanes, size_t group, uint32_t open,
                              bool general) {
    uint32_t wanted = 0, sure = 0;
    SC_UNROLL
    for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
        const view_bits bits = view_targets(block, group * SC_GROUP + lane, lanes, general);
        wanted |= bits.maybe << lane;
        sure |= bits.sure << lane;
    }
    wanted &= open;
    if (SC_RARELY(wanted & ~sure)) {
        wanted ^= cull_exactly(shared, view, group * SC_GROUP, wanted & ~sure);
    }
    return wanted | (wanted & sure) << SC_MARK_CLEAR;
}

/* Each word has a byte for each of so many groups. With no `groups`, they follow from `first`. */
SC_INLINE void list_places(sc_places *to, const uint64_t *words, size_t count,
                           const uint16_t *groups, size_t first) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i += WORD_GROUPS) {
        uint64_t bits = words[i / WORD_GROUPS];
        if (!groups) {
            listed = append_bits(to->place, listed, NULL, (first + i) * SC_GROUP, bits, 64);
        }
        for (size_t k = i; groups && bits != 0; k++, bits >>= SC_GROUP) {
            listed =
                append_bits(to->place, listed, NULL, (size_t)groups[k] * SC_GROUP, bits, SC_GROUP);
        }
    }
    to->count = listed;
}

/* Of `count` groups from `first` on, lists those with a target that may be in range, and not behind
 * a cone of less than half a turn. That takes a third as long as the whole test. */
SC_INLINE size_t list_near_groups(const sc_target_block *block, const v_view *view, bool is_narrow,
                                  size_t first, size_t count, uint16_t *groups) {
    const vf zero = vf_splat(0), ahead_x = is_narrow ? view->ahead_x : zero,
             ahead_y = is_narrow ? view->ahead_y : zero;
    const vf behind =
        vf_fma(vf_add(vf_abs(view->x), vf_abs(view->y)), vf_splat(VIEW_ERROR), vf_splat(VIEW_TINY));
    uint8_t found[SC_CULL_GROUPS];
    for (size_t i = 0; i < count; i++) {
        lane_mask any = 0;
        SC_UNROLL
        for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
            const size_t place = (first + i) * SC_GROUP + lane;
            const vf dx = vf_sub(vf_load(block->x + place), view->x),
                     dy = vf_sub(vf_load(block->y + place), view->y);
            const vf radius = block->radius ? vf_load(block->radius + place) : zero;
            const vf margin = vf_fma(vf_add(vf_add(vf_abs(dx), vf_abs(dy)), radius),
                                     vf_splat(0x1p-14F), vf_add(behind, radius));
            const vf range = vf_add(view->range, margin);
            any |= vm_bits(vm_and(vf_le(vf_fma(dx, dx, vf_mul(dy, dy)), vf_mul(range, range)),
                                  vf_le(zero, vf_fma(dx, ahead_x, vf_fma(dy, ahead_y, margin)))));
        }
        found[i] = (uint8_t)any;
    }
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        groups[listed] = (uint16_t)(first + i);
        listed += found[i] != 0;
    }
    return listed;
}

/* In a plain view, a mark that is all clear has had every test already: it is strictly inside a
 * wedge, so above the observer if need be, and not the observer itself. */
SC_INLINE void cull_groups(const sc_target_block *shared, const sc_view *view,
                           const uint16_t *groups, size_t count, const uint16_t *row,
                           sc_in_sight *found, bool general) {
    const v_view lanes = v_view_of(view);
    const uint32_t own_first = view->own_first, own_count = view->own_end - own_first;
    const sc_target_block block = *shared;
    const bool is_listed = row || general;
    uint16_t near_groups[SC_CULL_GROUPS];
    if (general && !row) {
        count = list_near_groups(&block, &lanes, view->observer.cosine > 0, groups[0], count,
                                 near_groups);
        groups = near_groups;
    }
    uint64_t clear[SC_CULL_GROUPS / WORD_GROUPS] = {0}, unsure[SC_CULL_GROUPS / WORD_GROUPS] = {0},
                                    any_unsure = 0;
    for (size_t first = 0; first < count; first += WORD_GROUPS) {
        uint64_t wanted = 0, sure = 0;
        for (size_t i = sc_minz(first + WORD_GROUPS, count); i-- > first;) {
            const size_t group = is_listed ? groups[i] : groups[0] + i;
            uint32_t mark = (row ? row[group] : UINT16_MAX) & block.open[group] * 0x101U;
            if (general || !row || group - own_first < own_count ||
                (mark & UINT8_MAX) != mark >> SC_MARK_CLEAR) {
                mark &= cull_group(&block, shared, view, &lanes, group, mark, general);
            }
            wanted = wanted << SC_GROUP | (mark & UINT8_MAX);
            sure = sure << SC_GROUP | mark >> SC_MARK_CLEAR;
        }
        clear[first / WORD_GROUPS] = sure;
        any_unsure |= unsure[first / WORD_GROUPS] = wanted ^ sure;
    }
    list_places(&found->clear, clear, count, is_listed ? groups : NULL, is_listed ? 0 : groups[0]);
    list_places(&found->unsure, unsure, any_unsure != 0 ? count : 0, groups, 0);
}

/* For a plain view of a cropped block. Returns false if any is in doubt. */
SC_INLINE bool cull_by_range(const sc_target_block *block, const sc_view *view, sc_in_sight *found,
                             bool upward) {
    const float range2 = sc_minf(view->observer.range * view->observer.range, 0x1p100F);
    const vf x = vf_splat(view->observer.x), y = vf_splat(view->observer.y);
    const vf doubt = vf_splat(range2 * VIEW_ERROR + VIEW_TINY * VIEW_TINY);
    uint64_t words[SC_CULL_GROUPS / WORD_GROUPS] = {0};
    vm any_doubt = vm_splat(false);
    for (size_t first = 0; first < block->count; first += 64) {
        uint64_t wanted = 0;
        SC_UNROLL
        for (size_t bit = 0; bit < 64; bit += V_LANES) {
            const vf dx = vf_sub(x, vf_load(block->x + first + bit)),
                     dy = vf_sub(y, vf_load(block->y + first + bit));
            const vf excess = vf_fma(dx, dx, vf_fma(dy, dy, vf_splat(-range2)));
            const vm self = vi_eq(vi_load(block->agent + first + bit), vi_splat(view->self));
            vm inside = vm_and_not(vf_lt(excess, vf_splat(0)), self);
            any_doubt = vm_or(any_doubt, vf_le(vf_abs(excess), doubt));
            if (upward) {
                any_doubt = vm_or(any_doubt, vm_and(inside, vf_eq(dy, vf_splat(0))));
                inside = vm_and(inside, vf_lt(dy, vf_splat(0)));
            }
            wanted |= (uint64_t)vm_bits(inside) << bit;
        }
        words[first / 64] = wanted & UINT64_MAX >> (64 - sc_minz(block->count - first, 64));
    }
    list_places(&found->clear, words, sc_block_groups(block), NULL, 0);
    found->unsure.count = 0;
    return vm_bits(any_doubt) == 0;
}

static void cull_by_view(const sc_target_block *block, const sc_view *view, const uint16_t *groups,
                         size_t count, const uint16_t *row, sc_in_sight *found) {
    if (view->observer.has_cone || view->settled > 0 || block->radius || block->layers) {
        cull_groups(block, view, groups, count, row, found, true);
    } else if (row) {
        cull_groups(block, view, groups, count, row, found, false);
    } else if (!block->is_cropped || !(view->upward ? cull_by_range(block, view, found, true)
                                                    : cull_by_range(block, view, found, false))) {
        cull_groups(block, view, groups, count, NULL, found, false);
    }
}

#endif
