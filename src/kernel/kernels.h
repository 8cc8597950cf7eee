/* Every SIMD algorithm, over whichever vector layer was included before this file. */
#ifndef SEGCAST_KERNEL_KERNELS_H
#define SEGCAST_KERNEL_KERNELS_H

#include "kernel/near/gather.h"
#include "kernel/near/table.h"
#include "kernel/polygon/table.h"
#include "kernel/ray/cast.h"
#include "kernel/ray/describe.h"
#include "kernel/ray/load.h"
#include "kernel/ray/predicates.h"
#include "kernel/scan/table.h"
#include "kernel/sight/table.h"
#include "kernel/wedge/walk.h"

#define SC_KERNELS                                                                                 \
    {                                                                                              \
        load_wave, cast_wave, describe_wave, decide_strip, near_gather, walk_wedges,               \
            &sight_kernels, &polygon_kernels, &scan_kernels, &near_kernels                         \
    }

#endif
