/* The scan kernels. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_TABLE_H
#define SEGCAST_KERNEL_VIEW_SCAN_TABLE_H

#include "kernel/view/scan/assign.h"
#include "kernel/view/scan/beams.h"
#include "kernel/view/scan/meet.h"
#include "kernel/view/scan/others.h"

const sc_scan_kernels SC_KERNELS(BACKEND, SCAN) = {spread_beams,  normalize_beams,    aim_beams,
                                                   measure_beams, find_beam_bearings, assign_beams,
                                                   meet_walls,    bound_beams,        meet_others};

#endif
