/* One observer's outline, part by part. It is level, at the observer's height.
 *
 *   stops.c      walks the mesh, if there is one, and sorts the wedges that stop
 *   viewer.c     starts an outline from those, and adds the cone, the box and other segments
 *   occluders.c  finds those segments, and chords.c cuts the round ones into chords
 *   stance.c     adds what the segments hide that the eye touches
 *   outline.c    keeps the nearest edge in each direction, exactly */
#ifndef SEGCAST_QUERY_VIEW_OUTLINE_VIEWER_H
#define SEGCAST_QUERY_VIEW_OUTLINE_VIEWER_H

#include "engine/world.h"
#include "exact/contact.h"
#include "exact/view.h"
#include "query/view/outline/circle.h"
#include "query/view/outline/stops.h"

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
    void *user;                /* for a visitor of occluders */
    bool on_face;
    bool blind; /* what it touches leaves it nothing to see */
} sc_viewer;

/* Whether a segment passes an observer's filters, and is there at its height. */
static inline bool sc_is_in_sight_of(const sc_observer *observer, const sc_segment *segment) {
    return sc_counts(observer->mask, observer->id, SEGCAST_NONE, segment->layers, segment->id,
                     segment->flags) &&
           (!observer->has_z ||
            (segment->prism.bottom <= observer->z && observer->z <= segment->prism.top));
}

/* What finding the stops takes from an arena, and then the outline. */
enum {
    SC_OUTLINE_BYTES = SC_STOPS_BYTES > SC_ROOM(sizeof(sc_outline)) ? (size_t)SC_STOPS_BYTES
                                                                    : SC_ROOM(sizeof(sc_outline))
};

/* Makes the part of the outline that starts at a heading, unless the viewer proves blind. It starts
 * from a slot of some stops, and takes SC_OUTLINE_BYTES, which then hold the outline. */
void sc_view_part(sc_viewer *viewer, sc_stops *stops, size_t slot, sc_heading from,
                  sc_arena memory);

typedef void (*sc_occluder_visitor)(sc_viewer *viewer, const sc_segment *segment);

/* Visits at least the segments of some SC_IN_ kinds that are in sight and not behind the outline,
 * and any perhaps more than once. Static ones count only if they have all of `still_flags`. */
void sc_view_occluders(sc_viewer *viewer, uint32_t kinds, uint32_t still_flags,
                       sc_occluder_visitor visit);

/* Adds a segment that the eye touches. A face only sets `on_face`. */
void sc_view_touched(sc_viewer *viewer, const sc_segment *segment);
/* Adds the angles at the eye that are solid. It is on a face. */
void sc_view_solid_angles(sc_viewer *viewer);

/* A little more than the range. */
static inline double sc_viewer_reach(const sc_viewer *viewer) {
    return viewer->observer->range * (1 + 0x1p-12);
}

/* Whether anything in a box, given from the eye, could change the outline within range. */
static inline bool sc_may_see(const sc_viewer *viewer, sc_offset low, sc_offset high) {
    const sc_offset near = sc_nearest_in_box(low, high);
    const double reach = sc_viewer_reach(viewer);
    return sc_offset_dot(near, near) <= reach * reach &&
           !sc_outline_hides(viewer->outline, low, high);
}

#endif
