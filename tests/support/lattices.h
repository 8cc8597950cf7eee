/* Solids and agents on a small lattice, where nearly every sight line touches something. */
#ifndef SEGCAST_TESTS_LATTICES_H
#define SEGCAST_TESTS_LATTICES_H

#include "support/crowd.h"

enum { LATTICE_SIDE = 9 };

/* Eight rounds go through tiles and their windows, solids that touch and overlap, holes, a room and
 * plain walls. Most lie between 0 and LATTICE_SIDE. `varied` adds layers, ids, tops and one side.
 */
world lattice_world(size_t round, bool varied);
/* On whole or half coordinates. `varied` adds one mask, and perhaps one height and ids. */
crowd lattice_crowd(size_t count, bool varied);
/* Applies a random linear map. Most keep every tie; a scale of a tenth breaks some, by rounding. */
void move_everything(world *subject, crowd *agents);

#endif
