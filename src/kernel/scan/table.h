/* The scan kernels. */
#ifndef SEGCAST_KERNEL_SCAN_TABLE_H
#define SEGCAST_KERNEL_SCAN_TABLE_H

#include "engine/scan.h"

static const sc_scan_kernels scan_kernels = {0};

#endif
