/* Solid rings that have loose faces within them. Those may be their holes, in no order, so where
 * the loose faces are hollow such a ring is summed with them. */
#ifndef SEGCAST_ENGINE_SOLID_SHELLS_H
#define SEGCAST_ENGINE_SOLID_SHELLS_H

#include "engine/solid/cover.h"

/* Takes a face with solid on its left, and returns whether to go on. */
typedef bool (*sc_line_visitor)(void *user, sc_line line);

/* Visits an outline's faces whose boxes meet a box, some more than once. */
bool sc_visit_faces_of(const sc_world *world, const sc_solid_outline *outline, sc_box box,
                       sc_line_visitor visit, void *user);

/* Whether a solid ring has within it a face of the same call and prism, from a loose outline or
 * those that it is summed with. */
bool sc_is_shell_of(const sc_world *world, const sc_solid_outline *ring,
                    const sc_solid_outline *loose);

/* Adds a turn for each such ring round the spot, whatever holes it has. */
void sc_add_shell_turns(sc_inquiry *inquiry, const sc_solid_outline *loose, sc_sums *sums);

#endif
