/* The scan kernels. */
#ifndef SEGCAST_KERNEL_SCAN_TABLE_H
#define SEGCAST_KERNEL_SCAN_TABLE_H

#include "kernel/fog/table.h"
#include "kernel/scan/assign.h"
#include "kernel/scan/beams.h"
#include "kernel/scan/meet.h"
#include "kernel/scan/movers.h"

static const sc_scan_kernels scan_kernels = {spread_beams,       aim_beams,    measure_beams,
                                             find_beam_bearings, assign_beams, meet_walls,
                                             meet_movers,        &fog_kernels};

#endif
