/* The near kernels. */
#ifndef SEGCAST_KERNEL_NEAR_TABLE_H
#define SEGCAST_KERNEL_NEAR_TABLE_H

#include "engine/near.h"

static const sc_near_kernels near_kernels = {0};

#endif
