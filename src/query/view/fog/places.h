/* Whether part of a line meets a box, exactly, where the part's ends are crossings of lines.
 * Everything is given from the eye. */
#ifndef SEGCAST_QUERY_VIEW_FOG_PLACES_H
#define SEGCAST_QUERY_VIEW_FOG_PLACES_H

#include "query/view/outline/edge.h"

/* The line through the point that `start` leads to, in the direction of `along`. */
typedef struct sc_track {
    sc_line start, along;
} sc_track;

/* Where two tracks cross. They are not parallel. */
typedef struct sc_junction {
    sc_track first, second;
} sc_junction;

/* A coordinate from the eye, as the exact difference of two doubles. */
typedef struct sc_limit {
    double value, less;
} sc_limit;

/* The part of a track between two junctions on it. */
typedef struct sc_wall_part {
    sc_track track;
    sc_junction ends[2];
    /* By axis: a box that holds its points within range, and no others of the track. */
    sc_limit low[2], high[2];
} sc_wall_part;

/* Sets a part's limits. The range's circle is met in double, from the track alone. Returns false if
 * the track is out of range. */
bool sc_limit_part(sc_wall_part *part, float range);
/* Whether a part has a point within range and in a closed box of the world. */
bool sc_part_meets(const sc_wall_part *part, sc_point eye, sc_box box);

#endif
