/* The polygon kernels. */
#ifndef SEGCAST_KERNEL_VIEW_POLYGON_TABLE_H
#define SEGCAST_KERNEL_VIEW_POLYGON_TABLE_H

#include "kernel/view/polygon/corners.h"
#include "kernel/view/polygon/stops.h"
#include "kernel/view/polygon/suspects.h"

const sc_polygon_kernels SC_KERNELS(BACKEND, POLYGON) = {
    note_polygon_stops, orient_polygon_edges, find_polygon_corners, list_suspect_vertices};

#endif
