/* Settles the ending wedges. One stops if its edge has a wall that counts for its observer, or is
 * all out of range. The others go on. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_STOP_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_STOP_H

#include "exact/tie.h"
#include "kernel/sight/wedge/columns.h"

static SC_NOINLINE uint32_t winning_wall(const sc_world *world, uint32_t first, uint32_t second) {
    const sc_segment one = sc_world_segment(world, first), other = sc_world_segment(world, second);
    return sc_break_tie(&one, &other) < 0 ? first : second;
}

/* Heights aside. A ray that crosses a one-sided wall heads against its front exactly if it starts
 * in front. */
SC_INLINE bool wall_counts(const sc_walk *walk, const sc_set *set, uint32_t index,
                           uint32_t observer) {
    const sc_eye *eye = &walk->eyes[observer];
    const uint32_t flags = set->flags[index];
    const bool counts = sc_counts(eye->mask, walk->ignore[observer], SEGCAST_NONE,
                                  set->layers[index], sc_set_id(set, index), flags);
    if (SC_RARELY(flags & SC_ONE_SIDED)) {
        return counts && sc_side(set->lines[index], eye->x, eye->y) > 0;
    }
    return counts;
}

/* The one that wins ties among an edge's walls that stop an observer's rays, or SEGCAST_NONE. A
 * wall that may stop some heights clutters the link, and so does any face beyond which a roof may.
 */
SC_INLINE uint32_t stopping_wall(const sc_walk *walk, uint32_t walls, uint32_t observer,
                                 uint32_t *link) {
    const segcast_scene *scene = walk->world->scene;
    uint32_t lowest = SEGCAST_NONE;
    for (uint32_t number; sc_next_wall(walk->mesh, &walls, &number);) {
        const sc_set *set = number < SEGCAST_FIRST_CHUNK_SEGMENT ? &scene->still : &scene->chunks;
        const uint32_t index = number - set->first, flags = set->flags[index];
        bool counts = wall_counts(walk, set, index, observer);
        if (walk->heights && set->heights) {
            const sc_prism prism = set->prisms[index];
            const float low = walk->low_z[observer], high = walk->high_z[observer];
            const bool spans = prism.bottom <= low && prism.top >= high;
            const bool may_hide = counts ? !spans : (flags & SC_FACE) && low < high;
            *link |= may_hide && prism.bottom <= high && prism.top >= low ? SC_LINK_CLUTTERED : 0;
            counts &= spans;
        }
        number |= counts ? 0 : SEGCAST_NONE;
        if (SC_RARELY(sc_is_in_chunk(lowest) && sc_is_in_chunk(number))) {
            lowest = winning_wall(walk->world, lowest, number);
        } else {
            lowest = number < lowest ? number : lowest;
        }
    }
    return lowest;
}

/* The set that holds all the mesh's walls, if only their layers and heights can let a wedge pass.
 */
SC_INLINE const sc_set *set_for_vectors(const sc_walk *walk) {
    const segcast_scene *scene = walk->world->scene;
    if (!walk->only_masks || (scene->still.count > 0) == (scene->chunks.count > 0)) {
        return NULL;
    }
    return scene->still.count > 0 ? &scene->still : &scene->chunks;
}

static SC_NOINLINE void check_walls_singly(const sc_walk *walk, const sc_wedges *wedges,
                                           size_t first, uint32_t lanes, uint32_t *segments) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t at = first + sc_lowest_bit(lanes);
        uint32_t link = wedges->link[at];
        segments[at] = stopping_wall(walk, segments[at], wedges->observer[at], &link);
        wedges->link[at] = link & ~(segments[at] & SC_LINK_WALL);
    }
}

/* The rule of stopping_wall, for the `single` lanes. Those have one wall, which only its layers and
 * heights can excuse. */
SC_INLINE vi pass_single_walls(const sc_walk *walk, const sc_set *set, const uint32_t *observers,
                               vi link, vi walls, vm single) {
    uint32_t members[V_LANES];
    vi_store(members, vi_only(single, vi_sub(walls, vi_splat(set->first))));
    const vi shared = vi_and(vi_gather(set->layers, members, sizeof(uint32_t)),
                             vi_gather(&walk->eyes->mask, observers, sizeof(sc_eye)));
    vm passes = vm_and(single, vi_eq(shared, vi_splat(0)));
    if (walk->heights) {
        const vf bottom = vi_as_float(vi_gather(&set->prisms->bottom, members, sizeof(sc_prism))),
                 top = vi_as_float(vi_gather(&set->prisms->top, members, sizeof(sc_prism)));
        const vf low = vf_gather(walk->low_z, observers), high = vf_gather(walk->high_z, observers);
        const vm is_short = vm_and(single, vm_or(vf_lt(low, bottom), vf_lt(top, high)));
        const vm may_hide =
            vm_and(vm_and_not(is_short, passes), vm_and(vf_le(bottom, high), vf_le(low, top)));
        link = vi_or(link, vi_only(may_hide, vi_splat(SC_LINK_CLUTTERED)));
        passes = vm_or(passes, is_short);
    }
    return vi_and_not(link, vi_only(passes, vi_splat(SC_LINK_WALL)));
}

/* Leaves SC_LINK_WALL on just the wedges that walls stop, or the mesh's border, and notes those
 * walls. An edge's walls follow its triangle's three rows, as words 12 to 14. */
SC_INLINE void check_walls(const sc_walk *walk, const sc_wedges *wedges, uint32_t *segments) {
    _Static_assert(offsetof(sc_triangle, walls) == 12 * sizeof(uint32_t), "see above");
    const sc_set *set = walk->opaque ? NULL : set_for_vectors(walk);
    const bool in_vectors = walk->opaque || set;
    const uint32_t *words = walk->mesh->triangles->walls;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const vi link = vi_load(wedges->link + i);
        vi_store(segments + i, vi_or(vi_shl(vi_and(link, vi_splat(SC_LINK_ENTRY - 3)), 2),
                                     vi_and(link, vi_splat(3))));
    }
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const vi walls = vi_gather(words, segments + i, sizeof *words);
        const vi link = vi_load(wedges->link + i); /* Padding has no wall, whatever it reads. */
        const vm single = vm_and(vi_negative(link), vi_gt(walls, vi_splat(SEGCAST_NONE)));
        vi_store(segments + i, walls);
        if (set) {
            vi_store(wedges->link + i,
                     pass_single_walls(walk, set, wedges->observer + i, link, walls, single));
        }
        const lane_mask settled = vm_bits(
            vm_or(vi_eq(walls, vi_splat(SEGCAST_NONE)), vm_and(single, vm_splat(in_vectors))));
        const lane_mask others = ~settled & v_live(wedges->count - i);
        if (others != 0) {
            check_walls_singly(walk, wedges, i, others, segments);
        }
    }
}

/* Lists the wedges that no wall stops, or that may be out of range. */
SC_INLINE size_t list_doubtful(const sc_wedges *wedges, uint32_t *list) {
    const vi far = vi_splat(SC_LINK_FAR);
    size_t count = 0;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const vi link = vi_load(wedges->link + i);
        const lane_mask sure =
            vm_bits(vm_and_not(vi_negative(link), vi_eq(vi_and(link, far), far)));
        count = vi_append(list, count, vi_counting(i), ~sure & v_live(wedges->count - i));
    }
    return count;
}

/* Whether all of an edge is beyond an eye's reach: its line is, or its nearest point is an end that
 * is. It is never true wrongly. A dot product's sign can be wrong only where that end is nearest to
 * within far less than the margin in `reach2`, which also covers the rounding of lengths. */
SC_INLINE vm is_out_of_range(vf_line edge, vf_line eye) {
    const vf ax = vf_sub(edge.ax, eye.ax), ay = vf_sub(edge.ay, eye.ay);
    const vf bx = vf_sub(edge.bx, eye.ax), by = vf_sub(edge.by, eye.ay);
    const vf sx = vf_sub(edge.bx, edge.ax), sy = vf_sub(edge.by, edge.ay), zero = vf_splat(0);
    const v_turn area = turn_between(ax, ay, bx, by);
    const vf length = vf_add(vf_sqrt(vf_fma(sx, sx, vf_mul(sy, sy))), vf_splat(0x1p-60F));
    const vm line_is_far = vf_lt(vf_fma(vf_sqrt(eye.bx), length, area.error), vf_abs(area.value));
    const vf nearer = vf_min(vf_fma(ax, ax, vf_mul(ay, ay)), vf_fma(bx, bx, vf_mul(by, by)));
    const vm end_is_nearest = vm_or(vf_le(zero, vf_fma(ax, sx, vf_mul(ay, sy))),
                                    vf_le(vf_fma(bx, sx, vf_mul(by, sy)), zero));
    return vm_or(line_is_far, vm_and(vf_lt(eye.bx, nearer), end_is_nearest));
}

/* Stops those of a list whose edges are all out of range. Leaves in it the wedges that go on. */
SC_INLINE size_t check_ranges(sc_walk *walk, const sc_wedges *wedges, uint32_t *segments,
                              uint32_t *list, size_t count) {
    const sc_line *rows = (const void *)walk->mesh->triangles;
    uint32_t *links = walk->spare.step[2], *observers = walk->spare.step[3],
             *firsts = &walk->spare.aside[0]->bits, *seconds = &walk->spare.aside[1]->bits;
    vi_store(list + count, vi_splat(0));
    for (size_t i = 0; i < count; i += V_LANES) {
        const vi link = vi_gather(wedges->link, list + i, sizeof(uint32_t));
        vi_store(links + i, link);
        vi_store(firsts + i, next_entries(link));
        vi_store(seconds + i, previous_entries(link));
        vi_store(observers + i, vi_gather(wedges->observer, list + i, sizeof(uint32_t)));
    }
    for (size_t i = 0; i < count; i += V_LANES) {
        const vf_line a = vf_gather_lines(rows, firsts + i), b = vf_gather_lines(rows, seconds + i);
        const vm out =
            is_out_of_range((vf_line){a.ax, a.ay, b.ax, b.ay}, gather_eyes(walk, observers + i));
        vi_store(firsts + i, vi_of_mask(out));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t at = list[kept] = list[i];
        segments[at] |= firsts[i]; /* SEGCAST_NONE */
        kept += !((firsts[i] | links[i]) & SC_LINK_WALL);
    }
    return kept;
}

/* Moves the listed wedges to the stack of those that go on. The last of the others fill the gaps.
 */
SC_INLINE void send_on(sc_walk *walk, sc_wedges *wedges, uint32_t *segments, const uint32_t *list,
                       size_t count) {
    const sc_triangle *triangles = walk->mesh->triangles;
    const size_t first = SC_FIRST_ENDING + walk->ending;
    size_t last = wedges->count, top = walk->going;
    for (size_t i = count; i-- > 0; top++) {
        const uint32_t at = list[i], link = wedges->link[at];
        const sc_mesh_corner *from =
            &triangles[sc_link_triangle(link)].corner[sc_next_entry(link & 3)];
        last--;
        wedges->link[at] = (from->left & ~SC_LINK_WALL) | (link & ~SC_LINK_ENTRY);
        segments[at] = segments[last];
        SC_UNROLL
        for (size_t k = 0; k < SC_WEDGE_COLUMNS; k++) {
            walk->stacks[k][top] = walk->stacks[k][first + at];
            walk->stacks[k][first + at] = walk->stacks[k][first + last];
        }
    }
    wedges->count = last;
    walk->going = top;
}

static SC_NOINLINE void settle_ending(sc_walk *walk) {
    uint32_t *segments = walk->spare.step[0], *list = walk->spare.step[1];
    const size_t taken = sc_minz(walk->ending, SC_WALK_PASS);
    walk->ending -= taken;
    sc_wedges wedges =
        wedges_in(walk->stacks, SC_WALK_PITCH, SC_FIRST_ENDING + walk->ending, taken);
    pad_wedges(&wedges);
    check_walls(walk, &wedges, segments);
    if (walk->ranged || !walk->opaque) {
        size_t count = list_doubtful(&wedges, list);
        count = walk->ranged ? check_ranges(walk, &wedges, segments, list, count) : count;
        send_on(walk, &wedges, segments, list, count);
    }
    if (walk->stop && wedges.count > 0) {
        const sc_wedges stopped = wedges;
        pad_wedges(&stopped);
        walk->stop(walk->context, &stopped, segments);
    }
}

#endif
