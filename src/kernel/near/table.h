/* The proximity kernels. */
#ifndef SEGCAST_KERNEL_NEAR_TABLE_H
#define SEGCAST_KERNEL_NEAR_TABLE_H

#include "kernel/near/nearest.h"
#include "kernel/near/overlaps.h"

static const sc_near_kernels near_kernels = {near_nearest, near_overlaps};

#endif
