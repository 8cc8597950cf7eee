/* The rules of sight again, by another method than the library's: the line is moved by an
 * infinitely small step to one side, and must then cross nothing and have its ends in free space.
 * Signs that doubles cannot prove come from GMP's rationals. */
#ifndef SEGCAST_TESTS_ORACLE_SIGHT_H
#define SEGCAST_TESTS_ORACLE_SIGHT_H

#include "support/geometry.h"

/* Whether a ray's path is a clear sight line among thin walls, given its filters. A ray with
 * heights is level. Outlines are closed, and rooms lie within a solid, which may be a frame of
 * seams. */
bool oracle_sees(const world *scene, const ray *line);

/* How many signs GMP has decided so far. */
uint64_t oracle_rational_signs(void);

#endif
