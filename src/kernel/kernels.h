/* Every SIMD algorithm, over whichever vector layer was included before this file. */
#ifndef SEGCAST_KERNEL_KERNELS_H
#define SEGCAST_KERNEL_KERNELS_H

#include "kernel/near/gather.h"
#include "kernel/near/table.h"

#include "kernel/cast/cast.h"
#include "kernel/cast/describe.h"
#include "kernel/cast/load.h"
#include "kernel/cast/predicates.h"
#include "kernel/sight/table.h"
#include "kernel/sight/wedge/walk.h"
#include "kernel/view/polygon/table.h"
#include "kernel/view/scan/table.h"

#define SC_KERNELS                                                                                 \
    {                                                                                              \
        load_wave, cast_wave, describe_wave, decide_strip, near_gather, walk_wedges,               \
            &sight_kernels, &polygon_kernels, &scan_kernels, &near_kernels                         \
    }

#endif
