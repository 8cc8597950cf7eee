/* The proximity kernels. */
#ifndef SEGCAST_KERNEL_NEAR_TABLE_H
#define SEGCAST_KERNEL_NEAR_TABLE_H

#include "engine/near.h"

static void near_nearest(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                         sc_arena memory) {
    sc_scalar_near.nearest(world, wave, rows, memory);
}

static void near_overlaps(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                          sc_arena memory) {
    sc_scalar_near.overlaps(world, wave, rows, memory);
}

static void near_gather(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                        void *user) {
    sc_gather(world, &(sc_region){box, SC_IN_ALL, mask}, visit, user);
}

static const sc_near_kernels near_kernels = {near_nearest, near_overlaps, near_gather};

#endif
