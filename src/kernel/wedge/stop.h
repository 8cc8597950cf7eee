/* Takes out the wedges that end at their edge: it has a wall that counts for their observer, or is
 * all out of range. */
#ifndef SEGCAST_KERNEL_WEDGE_STOP_H
#define SEGCAST_KERNEL_WEDGE_STOP_H

#include "kernel/wedge/columns.h"

/* The lowest number among an edge's walls that stop an observer's rays, or SEGCAST_NONE. A ray that
 * crosses a one-sided wall heads against its front exactly if it starts in front. */
SC_INLINE uint32_t stopping_wall(const sc_walk *walk, uint32_t walls, uint32_t observer) {
    const segcast_scene *scene = walk->world->scene;
    const sc_eye *eye = &walk->eyes[observer];
    uint32_t lowest = SEGCAST_NONE;
    for (uint32_t number; sc_next_wall(walk->mesh, &walls, &number);) {
        const sc_set *set = number < SEGCAST_FIRST_CHUNK_SEGMENT ? &scene->still : &scene->chunks;
        const uint32_t index = number - set->first, flags = set->flags[index];
        bool counts = sc_counts(eye->mask, walk->ignore[observer], SEGCAST_NONE, set->layers[index],
                                sc_set_id(set, index), flags);
        if (SC_RARELY(flags & SC_ONE_SIDED)) {
            counts = counts && sc_side(set->lines[index], eye->x, eye->y) > 0;
        }
        number |= counts ? 0 : SEGCAST_NONE;
        lowest = number < lowest ? number : lowest;
    }
    return lowest;
}

/* Lists the wedges whose links have all of some bits. */
SC_INLINE size_t list_flagged(const sc_wedges *wedges, uint32_t flags, uint32_t *list) {
    const vi wanted = vi_splat(flags);
    size_t count = 0;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        uint32_t lanes = vi_bits(vi_eq(vi_and(vi_load(wedges->link + i), wanted), wanted)) &
                         v_live(wedges->count - i);
        vi_store(list + count, vi_pack(vi_counting(i), v_packing_of(lanes)));
        count += sc_lane_counts[lanes];
    }
    return count;
}

/* Leaves SC_LINK_WALL on just the wedges that stop, and notes their walls. Returns whether there
 * are any. */
SC_INLINE bool mark_stops(sc_walk *walk, const sc_wedges *wedges, uint32_t *segments) {
    const sc_mesh *mesh = walk->mesh;
    uint32_t *list = walk->spare.step[1], stops = 0;
    size_t count = list_flagged(wedges, SC_LINK_WALL, list);
    for (size_t i = 0; i < count; i++) {
        const uint32_t at = list[i], link = wedges->link[at];
        uint32_t segment = SEGCAST_NONE;
        if (!SC_RARELY(sc_link_is_outside(link))) {
            segment = mesh->triangles[sc_link_triangle(link)].walls[link & 3];
            if (!walk->opaque || SC_RARELY(segment & SC_WALL_LIST)) {
                segment = stopping_wall(walk, segment, wedges->observer[at]);
                wedges->link[at] = link & ~(segment & SC_LINK_WALL);
            }
        }
        segments[at] = segment;
        stops = SC_LINK_WALL;
    }
    count = walk->ranged ? list_flagged(wedges, SC_LINK_FAR, list) : 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t at = list[i], link = wedges->link[at];
        bool ends = SC_RARELY(sc_link_is_outside(link)) ||
                    sc_is_out_of_range(sc_link_edge(mesh, link), &walk->eyes[wedges->observer[at]]);
        wedges->link[at] = link | (ends ? SC_LINK_WALL : 0);
        segments[at] |= ends ? SEGCAST_NONE : 0;
        stops |= wedges->link[at];
    }
    return (stops & SC_LINK_WALL) != 0;
}

static SC_NOINLINE void remove_stops(sc_walk *walk, sc_wedges *wedges) {
    uint32_t *segments = walk->spare.step[0];
    const sc_wedges all = *wedges;
    if (!mark_stops(walk, &all, segments)) {
        return;
    }
    sc_wedges going = all, stopped = wedges_in(walk->spare.aside, SC_WALK_PASS + SC_PAD, 0, 0);
    going.count = 0;
    for (size_t i = 0; i < all.count; i += V_LANES) {
        const v_wedge wedge = load_wedges(&all, i);
        const uint32_t used = v_live(all.count - i), stops = vi_bits(vi_sar(wedge.link, 31)) & used;
        if (walk->stop) {
            vi_store(segments + stopped.count, vi_pack(vi_load(segments + i), v_packing_of(stops)));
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
