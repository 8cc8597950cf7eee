/* Marks the targets that stand in a wedge, within the triangle that it has entered. */
#ifndef SEGCAST_KERNEL_SIGHT_MARK_H
#define SEGCAST_KERNEL_SIGHT_MARK_H

#include "kernel/sight/targets.h"
#include "kernel/wedge/walk.h"

/* The mark of one group by one wedge. A point in the closed wedge is on the inner side of both its
 * bounds, or on one; a body has such a point only if its centre is within reach of both. */
SC_INLINE uint32_t mark_of(const sc_target_block *block, size_t group, const sc_wedges *wedges,
                           size_t at, const sc_eye *eye, bool bodies) {
    const vf eye_x = vf_splat(eye->x), eye_y = vf_splat(eye->y);
    const vf right_x = vf_sub(vf_splat(wedges->right_x[at]), eye_x),
             right_y = vf_sub(vf_splat(wedges->right_y[at]), eye_y),
             left_x = vf_sub(vf_splat(wedges->left_x[at]), eye_x),
             left_y = vf_sub(vf_splat(wedges->left_y[at]), eye_y);
    const uint32_t link = wedges->link[at];
    uint32_t maybe = 0, inside = 0;
    SC_UNROLL
    for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
        const size_t place = group * SC_GROUP + lane;
        const vf x = vf_load(block->x + place), y = vf_load(block->y + place);
        const vf dx = vf_sub(x, eye_x), dy = vf_sub(y, eye_y);
        const v_turn right = turn_between(right_x, right_y, dx, dy),
                     left = turn_between(dx, dy, left_x, left_y);
        vf right_most = vf_add(right.value, right.error),
           left_most = vf_add(left.value, left.error);
        if (bodies) {
            const vf reach = side_point_reach(x, y, vf_load(block->radius + place));
            right_most = vf_fma(reach, vf_add(vf_abs(right_x), vf_abs(right_y)), right_most);
            left_most = vf_fma(reach, vf_add(vf_abs(left_x), vf_abs(left_y)), left_most);
        }
        const vi here = vi_eq(vi_load(block->triangle + place), vi_splat(sc_link_triangle(link)));
        maybe |= vi_bits(vi_and(here, vf_le(vf_splat(0), vf_min(right_most, left_most)))) << lane;
        inside |= vi_bits(vi_and(vf_lt(right.error, right.value), vf_lt(left.error, left.value)))
                  << lane;
    }
    return maybe | (link & SC_LINK_CLUTTERED ? 0 : (inside & maybe) << SC_MARK_CLEAR);
}

/* Each wedge whose bucket has targets is listed with the first and last of their groups. A round
 * takes every listed wedge through one group, and keeps those that have more. */
SC_INLINE void mark_in_wedges(sc_marks *marks, const sc_wedges *shared, bool bodies) {
    enum { FIRST_SHIFT = 10, LAST_SHIFT = 20, FIELD = (1 << FIRST_SHIFT) - 1 };
    _Static_assert((int)SC_WALK_PASS <= FIELD && (int)SC_BLOCK_GROUPS <= FIELD,
                   "a field overflows");
    const sc_target_block block = *marks->block;
    const sc_wedges wedges = *shared;
    const sc_eye *eyes = marks->walk->eyes;
    uint32_t listed[SC_WALK_PASS + 1];
    size_t count = 0;
    for (uint32_t at = 0; at < wedges.count; at++) {
        const uint16_t *run =
            block.starts + (sc_link_triangle(wedges.link[at]) & block.bucket_mask);
        const uint32_t first = run[0], end = run[1];
        listed[count] = at | first / SC_GROUP << FIRST_SHIFT | (end - 1) / SC_GROUP << LAST_SHIFT;
        count += first < end;
    }
    while (count > 0) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t word = listed[i], at = word & FIELD, group = word >> FIRST_SHIFT & FIELD;
            const uint32_t observer = wedges.observer[at];
            sc_mark(marks, observer, group,
                    mark_of(&block, group, &wedges, at, eyes + observer, bodies));
            listed[kept] = word + (1 << FIRST_SHIFT);
            kept += group < word >> LAST_SHIFT;
        }
        count = kept;
    }
}

static void mark_points(void *marks, const sc_wedges *wedges) {
    mark_in_wedges(marks, wedges, false);
}

static void mark_bodies(void *marks, const sc_wedges *wedges) {
    mark_in_wedges(marks, wedges, true);
}

/* A triangle is convex, so an observer has a clear way to all of its own. */
static void mark_own_triangle(sc_marks *marks, size_t observer) {
    const sc_target_block *block = marks->block;
    const uint32_t triangle = marks->walk->start[observer];
    const bool cluttered = marks->walk->mesh->triangles[triangle].flags & SC_LINK_CLUTTERED;
    const uint16_t *run = block->starts + (triangle & block->bucket_mask);
    for (size_t group = run[0] / SC_GROUP; group * SC_GROUP < run[1]; group++) {
        uint32_t here = 0;
        for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
            const vi triangles = vi_load(block->triangle + group * SC_GROUP + lane);
            here |= vi_bits(vi_eq(triangles, vi_splat(triangle))) << lane;
        }
        sc_mark(marks, observer, group, here | (cluttered ? 0 : here << SC_MARK_CLEAR));
    }
}

static void mark_targets(sc_walk *walk, sc_marks *marks) {
    for (size_t observer = 0; observer < walk->observer_count; observer++) {
        mark_own_triangle(marks, observer);
    }
    walk->visit = marks->block->radius ? mark_bodies : mark_points;
    walk_wedges(walk);
}

#endif
