/* The wedge walk. */
#ifndef SEGCAST_KERNEL_SIGHT_WEDGE_TABLE_H
#define SEGCAST_KERNEL_SIGHT_WEDGE_TABLE_H

#include "kernel/sight/wedge/locate.h"
#include "kernel/sight/wedge/walk.h"

const sc_wedge_kernels SC_KERNELS(BACKEND, WEDGE) = {walk_wedges, locate_points};

#endif
