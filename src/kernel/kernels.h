/* Every SIMD algorithm, for the back end that BACKEND names, over whichever vector layer was
 * included before this file. */
#ifndef SEGCAST_KERNEL_KERNELS_H
#define SEGCAST_KERNEL_KERNELS_H

#include "kernel/near/table.h"

#include "kernel/cast/predicates.h"
#include "kernel/cast/table.h"
#include "kernel/sight/table.h"
#include "kernel/sight/wedge/table.h"
#include "kernel/view/fog/table.h"
#include "kernel/view/polygon/table.h"
#include "kernel/view/scan/table.h"

#endif
