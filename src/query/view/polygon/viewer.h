/* One observer's outline, part by part. */
#ifndef SEGCAST_QUERY_VIEW_POLYGON_VIEWER_H
#define SEGCAST_QUERY_VIEW_POLYGON_VIEWER_H

#include "engine/world.h"
#include "exact/view.h"
#include "query/view/polygon/circle.h"
#include "query/view/polygon/stops.h"

/* No valid point is this far from another, so such a range is none. */
#define SC_NO_RANGE 0x1p42F

typedef struct sc_viewer {
    const sc_world *world;
    const sc_circle *circle;
    sc_outline *outline;
    /* What lies beyond its range may or may not be in the outline. */
    const sc_observer *observer;
    const sc_stop_list *stops; /* what the mesh lets it see; NULL if that is not known */
    const sc_box *box;         /* clips the outline, and holds the observer; or NULL */
    bool blind;                /* it touches a segment, so that it sees nothing at all */
} sc_viewer;

/* Makes the part of the outline that starts at a heading, unless the viewer proves blind. */
void sc_view_part(sc_viewer *viewer, sc_heading from);
/* Adds a segment that passes the observer's filters. */
void sc_view_segment(sc_viewer *viewer, const sc_segment *segment);

/* Adds all the segments of some SC_IN_ kinds that could change the outline. Static ones count only
 * if they have all of `still_flags`. */
void sc_view_occluders(sc_viewer *viewer, uint32_t kinds, uint32_t still_flags);

/* A little more than the range. */
static inline double sc_reach(const sc_viewer *viewer) {
    return viewer->observer->range * (1 + 0x1p-12);
}

/* Whether anything in a box, given from the eye, could change the outline within range. */
static inline bool sc_may_see(const sc_viewer *viewer, sc_offset low, sc_offset high) {
    const sc_offset near = sc_nearest_in_box(low, high);
    const double reach = sc_reach(viewer);
    return sc_dot(near, near) <= reach * reach && !sc_outline_hides(viewer->outline, low, high);
}

#endif
