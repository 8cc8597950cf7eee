/* Asking for scans, and checking each ray against segcast_closest. */
#ifndef SEGCAST_TESTS_SCANS_H
#define SEGCAST_TESTS_SCANS_H

#include "support/stages.h"

typedef struct beam {
    float distance, end_x, end_y;
} beam;

typedef struct scanned {
    size_t count;
    segcast_status status;
    beam *beams;
    contact *contacts;
} scanned;

/* With `always_walks`, wedges are used wherever they can be. */
scanned scan_of(const stage *where, const crowd *observers, const segcast_beams *beams,
                column_layout layout, bool always_walks);
/* How many of a scan's rays go through the kernels that cast. */
size_t rays_cast_by(const stage *where, const crowd *observers, const segcast_beams *beams);
/* A table of a few kinds: either way round, shuffled, uneven, or a whole turn with both ends. */
segcast_beams random_table(size_t count);
/* What segcast_closest gives on the reference back end, for the rays of a scan. */
contact *closest_along(const stage *where, const crowd *observers, const scanned *got);
/* Every back end and method gives the same rays and distances, and the answers of segcast_closest.
 * Returns the number of hits. */
size_t expect_scans(const stage *where, const crowd *observers, const segcast_beams *beams);

#endif
