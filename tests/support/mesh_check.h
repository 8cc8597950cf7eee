/* The mesh's invariants. They need no test framework, so that a fuzzer can check them too. */
#ifndef SEGCAST_TESTS_MESH_CHECK_H
#define SEGCAST_TESTS_MESH_CHECK_H

#include "index/mesh/edit.h"

/* NULL if the mesh is right for these segments, or else the invariant that does not hold.
 * `present` has a byte for each place in the chunk set, which is not 0 if it is in the mesh.
 * With `thorough` it also compares every loose segment with every triangle. */
const char *mesh_fault(const sc_mesh *mesh, const uint8_t *present, bool thorough);
/* The same for what sc_mesh_locate says of a point, against every segment. */
const char *location_fault(const sc_mesh *mesh, const uint8_t *present, float x, float y);

typedef struct mesh_census {
    size_t triangles, cluttered, loose;
} mesh_census;

mesh_census mesh_count(const sc_mesh *mesh);

#endif
