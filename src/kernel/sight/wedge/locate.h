/* Locates a vector of points at a time, by the visibility walk. Those that are close to an edge or
 * far from their hints are left to sc_mesh_locate. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_LOCATE_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_LOCATE_H

#include "kernel/sight/wedge/columns.h"

enum { LOCATED_TOGETHER = 64, LOCATE_STEPS = 8 };

/* Takes points from their triangles to others. Returns the lanes that end strictly inside one. A
 * valid point is never beyond an edge of the mesh's square. */
SC_INLINE lane_mask walk_to_points(const sc_mesh *mesh, vf x, vf y, uint32_t *triangles) {
    vm inside = vm_splat(false), moves = vm_splat(true);
    for (size_t step = 0; step < LOCATE_STEPS && vm_bits(moves) != 0; step++) {
        vf_line corners[3];
        SC_UNROLL
        for (size_t k = 0; k < 3; k++) {
            corners[k] =
                vf_gather_rows(mesh->triangles->corner + k, triangles, sizeof(sc_triangle));
            corners[k].ax = vf_sub(corners[k].ax, x);
            corners[k].ay = vf_sub(corners[k].ay, y);
        }
        vi link = vi_shl(vi_load(triangles), 2);
        inside = vm_splat(true), moves = vm_splat(false);
        SC_UNROLL
        for (size_t k = 0; k < 3; k++) {
            const vf_line from = corners[k], to = corners[(k + 1) % 3];
            const v_turn turn = turn_between(from.ax, from.ay, to.ax, to.ay);
            const vm beyond = vf_lt(vf_add(turn.value, turn.error), vf_splat(0));
            inside = vm_and(inside, vf_lt(turn.error, turn.value));
            moves = vm_or(moves, beyond);
            link = vi_select(beyond, vf_bits_of(from.by), link);
        }
        vi_store(triangles, vi_shr(vi_and(link, vi_splat(SC_LINK_ENTRY)), 2));
    }
    return vm_bits(inside);
}

static void locate_points(const sc_mesh *mesh, const float *x, const float *y, size_t count,
                          sc_location *places) {
    for (size_t first = 0; first < count; first += LOCATED_TOGETHER) {
        const size_t taken = sc_minz(count - first, LOCATED_TOGETHER);
        float own_x[LOCATED_TOGETHER], own_y[LOCATED_TOGETHER];
        uint32_t triangles[LOCATED_TOGETHER];
        memcpy(own_x, x + first, taken * sizeof *x);
        memcpy(own_y, y + first, taken * sizeof *y);
        sc_mesh_hints(mesh, own_x, own_y, taken, triangles);
        for (size_t i = taken; i % V_LANES != 0; i++) {
            own_x[i] = own_x[i - 1], own_y[i] = own_y[i - 1], triangles[i] = triangles[i - 1];
        }
        uint64_t inside = 0;
        for (size_t i = 0; i < taken; i += V_LANES) {
            inside |= (uint64_t)walk_to_points(mesh, vf_load(own_x + i), vf_load(own_y + i),
                                               triangles + i)
                      << i;
        }
        for (size_t i = 0; i < taken; i++) {
            places[first + i] = inside >> i & 1 ? (sc_location){triangles[i], false, false}
                                                : sc_mesh_locate(mesh, own_x[i], own_y[i]);
        }
    }
}

#endif
