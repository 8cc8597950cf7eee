/* The wedge walk, as a wavefront. Each pass takes the wedges on top of a stack through one triangle
 * each. The far vertex splits a wedge in two, or lets all of it out by one edge. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_WALK_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_WALK_H

#include "kernel/sight/wedge/stop.h"

enum { STEP_X, STEP_Y, STEP_RIGHT, STEP_LEFT };

/* In a child's link, until it is packed: there is no such child. SC_LINK_OUTSIDE has other bits
 * clear. */
#define NO_CHILD 0xFFFFFFFFU

static SC_NOINLINE vm turns_left_exactly(sc_walk *walk, const uint32_t *observers,
                                         const uint32_t *links, vf_line ends, vm answer,
                                         uint32_t unsure) {
    sc_line pairs[V_LANES];
    lane_mask answers = vm_bits(answer);
    vf_store_lines(pairs, ends);

    for (; unsure != 0; unsure &= unsure - 1) {
        const uint32_t lane = sc_lowest_bit(unsure);
        const sc_eye *eye = &walk->eyes[observers[lane]];
        const sc_line from = {eye->x, eye->y, pairs[lane].ax, pairs[lane].ay},
                      to = {eye->x, eye->y, pairs[lane].bx, pairs[lane].by};
        const int turn = sc_cross_sign(from, to);
        answers |= (lane_mask)(turn > 0) << lane;
        if (turn == 0 && walk->graze) {
            walk->graze(walk->context, observers[lane], links[lane]);
        }
        walk->level |= (uint64_t)(from.by == eye->y && to.by == eye->y) << observers[lane];
    }
    return vm_of_bits(answers);
}

/* Whether the way from end a to end b is strictly counter-clockwise about the eye. */
SC_INLINE vm turns_left(sc_walk *walk, const uint32_t *observers, const uint32_t *links,
                        vf_line eye, vf_line ends, uint32_t used) {
    v_turn turn = turn_between(vf_sub(ends.ax, eye.ax), vf_sub(ends.ay, eye.ay),
                               vf_sub(ends.bx, eye.ax), vf_sub(ends.by, eye.ay));
    vm answer = vf_lt(turn.error, turn.value);
    uint32_t unsure = vm_bits(vf_le(vf_abs(turn.value), turn.error)) & used;
    return SC_RARELY(unsure) ? turns_left_exactly(walk, observers, links, ends, answer, unsure)
                             : answer;
}

/* Finds each wedge's far vertex, and its children's links. The vertex lies beyond the wedge's edge,
 * so each side test is between directions that are less than 180 degrees apart. */
SC_INLINE void find_children(sc_walk *walk, const sc_wedges *wedges, bool ranged) {
    const sc_line *rows = (const void *)walk->mesh->triangles;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const v_wedge wedge = load_wedges(wedges, i);
        const uint32_t *observers = wedges->observer + i, used = v_live(wedges->count - i);
        uint32_t entries[V_LANES];
        vi_store(entries, vi_and(wedge.link, vi_splat(SC_LINK_ENTRY)));
        const vf_line apex = vf_gather_lines(rows, entries), eye = gather_eyes(walk, observers);
        const vm has_right =
            turns_left(walk, observers, wedges->link + i, eye,
                       (vf_line){wedge.right_x, wedge.right_y, apex.ax, apex.ay}, used);
        const vm has_left =
            turns_left(walk, observers, wedges->link + i, eye,
                       (vf_line){apex.ax, apex.ay, wedge.left_x, wedge.left_y}, used);
        vi right = vi_or(vf_bits_of(apex.bx),
                         vi_and(wedge.link, vi_splat(SC_LINK_CLUTTERED | SC_LINK_RIGHT_FAR)));
        vi left = vi_or(vf_bits_of(apex.by),
                        vi_and(wedge.link, vi_splat(SC_LINK_CLUTTERED | SC_LINK_LEFT_FAR)));
        if (ranged) {
            vf x = vf_sub(apex.ax, eye.ax), y = vf_sub(apex.ay, eye.ay);
            vm beyond = vf_lt(eye.bx, vf_fma(x, x, vf_mul(y, y)));
            right = vi_or(right, vi_only(beyond, vi_splat(SC_LINK_LEFT_FAR)));
            left = vi_or(left, vi_only(beyond, vi_splat(SC_LINK_RIGHT_FAR)));
        }
        vf_store(walk->spare.step[STEP_X] + i, apex.ax);
        vf_store(walk->spare.step[STEP_Y] + i, apex.ay);
        vi_store(walk->spare.step[STEP_RIGHT] + i, vi_or(right, vi_of_mask(vm_not(has_right))));
        vi_store(walk->spare.step[STEP_LEFT] + i, vi_or(left, vi_of_mask(vm_not(has_left))));
    }
}

/* Replaces wedges by their children, and returns how many there are. If `drop_walls`, a child that
 * comes to a wall is not made. */
SC_INLINE size_t pack_children(sc_walk *walk, const sc_wedges *wedges, bool drop_walls) {
    sc_wedges lefts = *wedges, rights = wedges_in(walk->spare.aside, SC_WALK_PASS + SC_PAD, 0, 0);
    lefts.count = 0;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const v_wedge wedge = load_wedges(wedges, i);
        const vf x = vf_load(walk->spare.step[STEP_X] + i),
                 y = vf_load(walk->spare.step[STEP_Y] + i);
        const vi right = vi_load(walk->spare.step[STEP_RIGHT] + i),
                 left = vi_load(walk->spare.step[STEP_LEFT] + i);
        const vm no_right = vi_eq(right, vi_splat(NO_CHILD)),
                 no_left = vi_eq(left, vi_splat(NO_CHILD));
        const uint32_t used = v_live(wedges->count - i);
        append_wedges(&rights,
                      (v_wedge){wedge.right_x, wedge.right_y, vf_select(no_left, wedge.left_x, x),
                                vf_select(no_left, wedge.left_y, y), right, wedge.observer},
                      ~vm_bits(drop_walls ? vi_negative(right) : no_right) & used);
        append_wedges(&lefts,
                      (v_wedge){vf_select(no_right, wedge.right_x, x),
                                vf_select(no_right, wedge.right_y, y), wedge.left_x, wedge.left_y,
                                left, wedge.observer},
                      ~vm_bits(drop_walls ? vi_negative(left) : no_left) & used);
    }
    for (size_t i = 0; i < rights.count; i += V_LANES) {
        store_wedges(&lefts, lefts.count + i, load_wedges(&rights, i));
    }
    return lefts.count + rights.count;
}

/* Gives up on the observers of the waiting wedges from `first` on. */
static void abandon_wedges(sc_walk *walk, size_t first) {
    const sc_wedges all = wedges_in(walk->stack, SC_WALK_ROOM + SC_PAD, 0, walk->waiting);
    for (size_t i = first; i < all.count; i++) {
        walk->abandoned |= (uint64_t)1 << all.observer[i];
    }
    walk->waiting = first;
}

/* A pass at most doubles its wedges. It takes fewer as the stack fills, and so goes depth first. */
static void walk_wedges(sc_walk *walk) {
    while (walk->waiting > 0) {
        if (SC_RARELY(walk->steps > walk->max_steps || walk->waiting == SC_WALK_ROOM)) {
            abandon_wedges(walk, walk->waiting == SC_WALK_ROOM ? walk->waiting - 1 : 0);
            continue;
        }
        const size_t taken =
            sc_minz(walk->waiting, sc_minz((SC_WALK_ROOM - walk->waiting + 3) / 4, SC_WALK_PASS));
        walk->waiting -= taken;
        sc_wedges wedges = wedges_in(walk->stack, SC_WALK_ROOM + SC_PAD, walk->waiting, taken);
        pad_wedges(&wedges);
        remove_stops(walk, &wedges);
        if (wedges.count == 0) {
            continue;
        }
        pad_wedges(&wedges);
        if (walk->visit) {
            walk->visit(walk->context, &wedges);
        }
        walk->steps += wedges.count;
        const sc_wedges going = wedges;
        if (walk->ranged) {
            find_children(walk, &going, true);
        } else {
            find_children(walk, &going, false);
        }
        walk->waiting += walk->opaque && !walk->stop ? pack_children(walk, &going, true)
                                                     : pack_children(walk, &going, false);
    }
}

#endif
