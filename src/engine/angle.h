/* The angles into which faces divide the space round a point on them. An eye there sees those that
 * are free. Sight, polygons and fog all ask here, so they agree. */
#ifndef SEGCAST_ENGINE_ANGLE_H
#define SEGCAST_ENGINE_ANGLE_H

#include "engine/solid.h"

/* Counter-clockwise from one face or seam to the next. Both lines lead from the point to an end of
 * theirs, and they are the same if the angle is a whole turn. */
typedef struct sc_angle {
    sc_line from, to;
    /* Among closed outlines all of it is free or none. At a gap, solid can begin within it, and it
     * counts as free if it is so next to either side. */
    bool is_free;
} sc_angle;

/* The angle just to the SC_LEFT or SC_RIGHT of a heading, at the start of a site's path. */
sc_angle sc_angle_beside(const sc_world *world, const sc_site *site, sc_line heading, int side);

/* Visits each solid angle there, unless it is a whole turn. Returns whether any is free. `visit`
 * may be NULL. */
bool sc_visit_solid_angles(const sc_world *world, const sc_site *site,
                           void (*visit)(void *user, const sc_angle *angle), void *user);

#endif
