/* Takes out the wedges that end at their edge: it has a wall that counts for their observer, or is
 * all out of range. */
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

/* Lists the wedges whose links have all of some bits. */
SC_INLINE size_t list_flagged(const sc_wedges *wedges, uint32_t flags, uint32_t *list) {
    const vi wanted = vi_splat(flags);
    size_t count = 0;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        uint32_t lanes = vm_bits(vi_eq(vi_and(vi_load(wedges->link + i), wanted), wanted)) &
                         v_live(wedges->count - i);
        count = vi_append(list, count, vi_counting(i), lanes);
    }
    return count;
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
        segments[at] = SEGCAST_NONE;
        if (!sc_link_is_outside(link)) {
            const uint32_t walls = walk->mesh->triangles[sc_link_triangle(link)].walls[link & 3];
            segments[at] = stopping_wall(walk, walls, wedges->observer[at], &link);
            wedges->link[at] = link & ~(segments[at] & SC_LINK_WALL);
        }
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

/* Leaves SC_LINK_WALL on just the wedges that walls stop, and notes those walls. Returns whether
 * any wedge came to a wall. An edge's walls follow its triangle's three rows, as words 12 to 14. */
SC_INLINE bool check_walls(const sc_walk *walk, const sc_wedges *wedges, uint32_t *segments) {
    _Static_assert(offsetof(sc_triangle, walls) == 12 * sizeof(uint32_t), "see above");
    const sc_set *set = set_for_vectors(walk);
    const bool in_vectors = walk->opaque || set;
    uint32_t any = 0;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const vi link = vi_load(wedges->link + i);
        const vm at_wall = vi_negative(link);
        uint32_t lanes = vm_bits(at_wall) & v_live(wedges->count - i), words[V_LANES];
        any |= lanes;
        if (in_vectors) {
            const vi edge = vi_and(link, vi_splat(3));
            vi_store(words, vi_or(vi_shl(vi_and(link, vi_splat(SC_LINK_ENTRY - 3)), 2), edge));
            const vi walls = vi_gather(walk->mesh->triangles->walls, words, sizeof(uint32_t));
            const vm single =
                vm_and_not(at_wall, vm_or(vi_negative(walls), vi_eq(edge, vi_splat(3))));
            vi_store(segments + i, walls);
            if (!walk->opaque) {
                vi_store(wedges->link + i,
                         pass_single_walls(walk, set, wedges->observer + i, link, walls, single));
            }
            lanes &= ~vm_bits(single);
        }
        if (lanes != 0) {
            check_walls_singly(walk, wedges, i, lanes, segments);
        }
    }
    return any != 0;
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

/* Stops the wedges whose edges are all out of range. Returns whether any may be. */
SC_INLINE bool check_ranges(sc_walk *walk, const sc_wedges *wedges, uint32_t *segments) {
    uint32_t *list = walk->spare.step[1], *beyond = walk->spare.step[2];
    const size_t count = list_flagged(wedges, SC_LINK_FAR, list);
    const sc_line *rows = (const void *)walk->mesh->triangles;
    vi_store(list + count, vi_splat(0));
    for (size_t i = 0; i < count; i += V_LANES) {
        uint32_t rights[V_LANES], lefts[V_LANES], observers[V_LANES];
        const vi entry =
            vi_and(vi_gather(wedges->link, list + i, sizeof(uint32_t)), vi_splat(SC_LINK_ENTRY));
        const vi edge = vi_and(entry, vi_splat(3)), three = vi_splat(3);
        const vm is_first = vi_eq(edge, vi_splat(0)), is_last = vi_gt(edge, vi_splat(1));
        vi_store(rights, vi_add(vi_sub(entry, vi_splat(1)), vi_only(is_first, three)));
        vi_store(lefts, vi_sub(vi_add(entry, vi_splat(1)), vi_only(is_last, three)));
        vi_store(observers, vi_gather(wedges->observer, list + i, sizeof(uint32_t)));
        const vf_line right = vf_gather_lines(rows, rights), left = vf_gather_lines(rows, lefts);
        const vm out = is_out_of_range((vf_line){right.ax, right.ay, left.ax, left.ay},
                                       gather_eyes(walk, observers));
        vi_store(beyond + i, vi_of_mask(vm_or(out, vi_eq(edge, three))));
    }
    for (size_t i = 0; i < count; i++) {
        wedges->link[list[i]] |= beyond[i] & SC_LINK_WALL;
        segments[list[i]] |= beyond[i]; /* SEGCAST_NONE */
    }
    return count > 0;
}

static SC_NOINLINE void remove_stops(sc_walk *walk, sc_wedges *wedges) {
    uint32_t *segments = walk->spare.step[0];
    const sc_wedges all = *wedges;
    const bool walls_are_gone = walk->opaque && !walk->stop; /* but for those of the first wedges */
    bool any = walls_are_gone ? list_flagged(&all, SC_LINK_WALL, segments) > 0
                              : check_walls(walk, &all, segments);
    any |= walk->ranged && check_ranges(walk, &all, segments);
    if (!any) {
        return;
    }
    sc_wedges going = all, stopped = wedges_in(walk->spare.aside, SC_WALK_PASS + SC_PAD, 0, 0);
    going.count = 0;
    for (size_t i = 0; i < all.count; i += V_LANES) {
        const v_wedge wedge = load_wedges(&all, i);
        const uint32_t used = v_live(all.count - i),
                       stops = vm_bits(vi_negative(wedge.link)) & used;
        if (walk->stop) {
            vi_store_packed(segments + stopped.count, vi_load(segments + i), stops);
            append_wedges(&stopped, wedge, stops);
        }
        append_wedges(&going, wedge, used ^ stops);
    }
    wedges->count = going.count;
    if (walk->stop && stopped.count > 0) {
        pad_wedges(&stopped);
        walk->stop(walk->context, &stopped, segments);
    }
}

#endif
