/* Takes wedges through one triangle each, and sorts their children into going and ending ones. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_STEP_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_STEP_H

#include "kernel/sight/wedge/columns.h"

/* Which children need settling. In the first two, one that comes to a wall is simply dropped. */
typedef enum ends_kind { ENDS_NOWHERE, ENDS_IF_FAR, ENDS_ANYWHERE } ends_kind;

typedef struct vm_sides {
    vm right, left;
} vm_sides;

/* Of the chosen lanes of the stack's wedges from `first` on, those whose far vertex is strictly
 * inside that side. */
static SC_NOINLINE lane_mask inside_exactly(sc_walk *walk, size_t first, lane_mask lanes,
                                            bool is_left) {
    const sc_wedges wedges = wedges_in(walk->stacks, SC_WALK_PITCH, first, V_LANES);
    const float *x = is_left ? wedges.left_x : wedges.right_x,
                *y = is_left ? wedges.left_y : wedges.right_y;
    lane_mask inside = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes);
        const uint32_t observer = wedges.observer[lane], link = wedges.link[lane];
        const sc_eye *eye = &walk->eyes[observer];
        const sc_mesh_corner *apex =
            &walk->mesh->triangles[sc_link_triangle(link)].corner[link & 3];
        const sc_line side = {eye->x, eye->y, x[lane], y[lane]};
        const int turn = sc_cross_sign(side, sc_toward(side, apex->x, apex->y));
        inside |= (lane_mask)(is_left ? turn < 0 : turn > 0) << lane;
        if (turn == 0 && walk->graze) {
            walk->graze(walk->context, observer, link);
        }
        walk->level |= (uint64_t)(side.by == eye->y && apex->y == eye->y) << observer;
    }
    return inside;
}

/* Of a b + c d, for differences of floats. Each term carries three roundings of 2^-24, and the
 * second is no larger than the first plus the sum. So the sum's sign is sure if it is above 2^-21
 * of the first. The constant covers underflow. */
SC_INLINE vm is_surely_positive(vf a, vf b, vf c, vf d, vm *unsure) {
    const vf first = vf_mul(a, b), sum = vf_fma(c, d, first);
    const vf error = vf_fma(vf_abs(first), vf_splat(0x1p-21F), vf_splat(0x1p-120F));
    *unsure = vf_le(vf_abs(sum), error);
    return vf_lt(error, sum);
}

/* The far vertex, at (x, y) from the eye, lies beyond the wedge's edge. So each side test is
 * between directions that are less than 180 degrees apart. */
SC_INLINE vm_sides find_children(sc_walk *walk, size_t first, lane_mask used, v_wedge wedge,
                                 vf_line eye, vf x, vf y) {
    vm_sides has, unsure;
    has.right = is_surely_positive(vf_sub(wedge.right_x, eye.ax), y, vf_sub(eye.ay, wedge.right_y),
                                   x, &unsure.right);
    has.left = is_surely_positive(vf_sub(wedge.left_y, eye.ay), x, vf_sub(eye.ax, wedge.left_x), y,
                                  &unsure.left);
    if (SC_RARELY(vm_bits(vm_or(unsure.right, unsure.left)) & used)) {
        const lane_mask rights = vm_bits(unsure.right) & used, lefts = vm_bits(unsure.left) & used;
        has.right = vm_or(has.right, vm_of_bits(inside_exactly(walk, first, rights, false)));
        has.left = vm_or(has.left, vm_of_bits(inside_exactly(walk, first, lefts, true)));
    }
    return has;
}

/* Pushes the children on one side. They come with their flags for a link. `across` leads on through
 * their edges, and `back` names those from this side. */
SC_INLINE void push_children(v_wedge child, lane_mask lanes, vi across, vi back, ends_kind kind,
                             sc_wedges *going, sc_wedges *ending) {
    const vi flags = child.link, far = vi_splat(SC_LINK_FAR);
    const lane_mask at_wall = vm_bits(vi_negative(across)),
                    is_far = kind == ENDS_NOWHERE ? 0 : vm_bits(vi_eq(vi_and(flags, far), far));
    child.link = vi_or(flags, across);
    append_wedges(going, child, lanes & ~(at_wall | is_far));
    lanes &= kind == ENDS_ANYWHERE ? at_wall | is_far : is_far & ~at_wall;
    if (kind == ENDS_ANYWHERE || lanes != 0) {
        child.link = vi_or(vi_or(flags, back), vi_and(across, vi_splat(SC_LINK_WALL)));
        append_wedges(ending, child, lanes);
    }
}

/* For the `count` wedges just above the going ones. Left children overwrite them, and right ones
 * wait aside until that is done. */
SC_INLINE void step_wedges(sc_walk *walk, size_t count, ends_kind kind) {
    _Static_assert(SC_LINK_ENTRY == UINT32_MAX >> 4 && sizeof(sc_mesh_corner) == 1 << 4,
                   "a shift turns a link into the offset of its row");
    const size_t first = walk->going;
    const sc_triangle *triangles = walk->mesh->triangles;
    const sc_wedges wedges = wedges_in(walk->stacks, SC_WALK_PITCH, first, count);
    sc_wedges lefts = wedges_in(walk->stacks, SC_WALK_PITCH, 0, first),
              rights = wedges_in(walk->spare.aside, SC_WALK_PASS + SC_PAD, 0, 0),
              ending = wedges_in(walk->stacks, SC_WALK_PITCH, SC_FIRST_ENDING, walk->ending);
    for (size_t i = 0; i < count; i += V_LANES) {
        const lane_mask used = v_live(count - i);
        uint32_t offsets[V_LANES];
        SC_UNROLL
        for (size_t lane = 0; lane < V_LANES; lane++) {
            offsets[lane] = wedges.link[i + lane] << 4;
        }
        const vf_line apex = vf_gather_rows(triangles, offsets, 1),
                      eye = gather_eyes(walk, wedges.observer + i);
        const v_wedge wedge = load_wedges(&wedges, i);
        const vf x = vf_sub(apex.ax, eye.ax), y = vf_sub(apex.ay, eye.ay);
        const vm_sides has = find_children(walk, first + i, used, wedge, eye, x, y);
        const vm is_far =
            kind == ENDS_NOWHERE ? vm_splat(false) : vf_lt(eye.bx, vf_fma(x, x, vf_mul(y, y)));
        v_wedge right = wedge, left = wedge;
        right.left_x = vf_select(has.left, apex.ax, wedge.left_x);
        right.left_y = vf_select(has.left, apex.ay, wedge.left_y);
        right.link = vi_or(vi_and(wedge.link, vi_splat(SC_LINK_CLUTTERED | SC_LINK_RIGHT_FAR)),
                           vi_only(is_far, vi_splat(SC_LINK_LEFT_FAR)));
        push_children(right, vm_bits(has.right) & used, vf_bits_of(apex.bx),
                      next_entries(wedge.link), kind, &rights, &ending);
        left.right_x = vf_select(has.right, apex.ax, wedge.right_x);
        left.right_y = vf_select(has.right, apex.ay, wedge.right_y);
        left.link = vi_or(vi_and(wedge.link, vi_splat(SC_LINK_CLUTTERED | SC_LINK_LEFT_FAR)),
                          vi_only(is_far, vi_splat(SC_LINK_RIGHT_FAR)));
        push_children(left, vm_bits(has.left) & used, vf_bits_of(apex.by),
                      previous_entries(wedge.link), kind, &lefts, &ending);
    }
    for (size_t i = 0; i < rights.count; i += V_LANES) {
        store_wedges(&lefts, lefts.count + i, load_wedges(&rights, i));
    }
    walk->going = lefts.count + rights.count;
    walk->ending = ending.count;
}

#endif
