/* The kernels of casts. */
#ifndef SEGCAST_KERNEL_CAST_TABLE_H
#define SEGCAST_KERNEL_CAST_TABLE_H

#include "kernel/cast/cast.h"
#include "kernel/cast/describe.h"
#include "kernel/cast/load.h"
#include "kernel/cast/solo_cast.h"

static void cast_wave(const sc_world *world, sc_wave *wave) {
    (wave->count >= SC_FEW ? cast_together : cast_one_by_one)(world, wave);
}

const sc_kernels SC_KERNELS(BACKEND, CAST) = {load_wave, cast_wave, describe_wave, cast_lone,
                                              cast_slot};

#endif
