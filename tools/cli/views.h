/* The polygons and scans of a batch of agents, for the commands that print them and for draw. */
#ifndef SEGCAST_CLI_VIEWS_H
#define SEGCAST_CLI_VIEWS_H

#include "cli/batches.h"

enum { POLYGON_COLUMNS = 3, SCAN_COLUMNS = 5 };

/* Where a batch holds them. */
segcast_polygons polygons_in(const row_batch *b);
segcast_scans scans_in(const row_batch *b); /* ends, distance, and the hits' t and segment */

segcast_status ask_polygons(const query *q, float tolerance, row_batch *b);
segcast_status ask_scans(const query *q, size_t beams, row_batch *b);

#endif
