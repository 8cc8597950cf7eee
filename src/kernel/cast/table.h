/* The kernels of casts. */
#ifndef SEGCAST_KERNEL_CAST_TABLE_H
#define SEGCAST_KERNEL_CAST_TABLE_H

#include "kernel/cast/cast.h"
#include "kernel/cast/describe.h"
#include "kernel/cast/load.h"

const sc_kernels SC_KERNELS(BACKEND, CAST) = {load_wave, cast_wave, describe_wave};

#endif
