/* The wedge walk, as a wavefront. Each pass takes the wedges on top of a stack through one triangle
 * each. The far vertex splits a wedge in two, or lets all of it out by one edge. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_WALK_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_WALK_H

#include "kernel/sight/wedge/step.h"
#include "kernel/sight/wedge/stop.h"

enum {
    SETTLED_TOGETHER = 128,
    STEPPED_TOGETHER = (SC_WALK_ENDS - SETTLED_TOGETHER) / 2,
    CACHED_TRIANGLES = 16384
};

/* Gives up on the observers of the going wedges from `first` on. */
static void abandon_wedges(sc_walk *walk, size_t first) {
    const sc_wedges all = wedges_in(walk->stacks, SC_WALK_PITCH, 0, walk->going);
    for (size_t i = first; i < all.count; i++) {
        walk->abandoned |= (uint64_t)1 << all.observer[i];
    }
    walk->going = first;
}

/* Ending wedges wait for company. Those that may pass walls do not wait for the last few others,
 * since they would then go on in small passes of their own. */
SC_INLINE bool is_time_to_settle(const sc_walk *walk, size_t room) {
    return walk->ending >= SETTLED_TOGETHER || walk->ending > room || walk->going == 0 ||
           (!walk->opaque && walk->ending > 4 * walk->going);
}

/* A step alone keeps too few reads in flight for a mesh that outgrows the cache. */
SC_INLINE void prefetch_triangles(const sc_triangle *triangles, const sc_wedges *wedges) {
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        SC_UNROLL
        for (size_t lane = 0; lane < V_LANES; lane++) {
            sc_prefetch((const unsigned char *)triangles + (wedges->link[i + lane] << 4));
        }
    }
}

/* A pass at most doubles its wedges. It takes fewer as the stack fills, and so goes depth first. */
static void walk_wedges(sc_walk *walk) {
    _Static_assert((int)STEPPED_TOGETHER <= (int)SC_WALK_PASS, "a pass has no room");
    while (walk->going + walk->ending > 0) {
        const size_t room = SC_WALK_ROOM - walk->going - walk->ending;
        if (is_time_to_settle(walk, room)) {
            settle_ending(walk);
            continue;
        }
        if (SC_RARELY(walk->steps > walk->max_steps || room == 0)) {
            abandon_wedges(walk, room == 0 ? walk->going - 1 : 0);
            continue;
        }
        const size_t taken = sc_minz(walk->going, sc_minz((room + 3) / 4, STEPPED_TOGETHER));
        walk->going -= taken;
        walk->steps += taken;
        const sc_wedges wedges = wedges_in(walk->stacks, SC_WALK_PITCH, walk->going, taken);
        pad_wedges(&wedges);
        if (walk->mesh->triangle_count > CACHED_TRIANGLES) {
            prefetch_triangles(walk->mesh->triangles, &wedges);
        }
        if (walk->visit) {
            walk->visit(walk->context, &wedges);
        }
        if (!walk->opaque || walk->stop) {
            step_wedges(walk, taken, ENDS_ANYWHERE);
        } else if (walk->ranged) {
            step_wedges(walk, taken, ENDS_IF_FAR);
        } else {
            step_wedges(walk, taken, ENDS_NOWHERE);
        }
    }
}

#endif
