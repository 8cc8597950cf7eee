/* The proximity kernels. */
#ifndef SEGCAST_KERNEL_NEAR_TABLE_H
#define SEGCAST_KERNEL_NEAR_TABLE_H

#include "kernel/near/gather.h"
#include "kernel/near/nearest.h"
#include "kernel/near/overlaps.h"

const sc_near_kernels SC_KERNELS(BACKEND, NEAR) = {near_nearest, near_overlaps};
const sc_gather_kernels SC_KERNELS(BACKEND, GATHER) = {near_gather};

#endif
