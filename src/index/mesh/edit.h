/* Building the mesh and changing it. Call these in the default floating-point state. */
#ifndef SEGCAST_INDEX_MESH_EDIT_H
#define SEGCAST_INDEX_MESH_EDIT_H

#include "index/mesh/mesh.h"

/* Builds the mesh of `still`, and sets its segments' SC_LOOSE flags. The mesh keeps the three
 * pointers, and reads the sets' arrays afresh in each call. It starts with none of `chunks`, whose
 * numbers are above those of `still`.
 *
 * Returns false if memory ran out. *out is NULL then, and also if the mesh would hold more than
 * `budget` bytes; no segment is flagged in either case. */
bool sc_mesh_create(sc_memory *memory, sc_set *still, sc_set *chunks, size_t budget, sc_mesh **out);
/* NULL is allowed. It leaves the flags as they are. */
void sc_mesh_destroy(sc_mesh *mesh);
/* All that it holds between calls; 0 for NULL. An edit can take it past the budget. */
size_t sc_mesh_bytes(const sc_mesh *mesh);

/* Takes the segments of `old` out of the mesh, and puts in the `count` segments numbered from
 * `first`, which are in their set by now. If memory runs out it returns false, and the mesh and
 * the flags of the segments in it are as they were. (An allocation that would only have made the
 * mesh smaller or faster can fail without that.)
 *
 * `old` may be NULL. Otherwise its first, count, lines, radius, round and flags describe segments
 * that are in the mesh, as they stand. It is a slice of their set, or a copy if new segments have
 * taken their places. Success clears their SC_LOOSE, which no unused place in a set may have. */
bool sc_mesh_replace(sc_mesh *mesh, const sc_set *old, uint32_t first, uint32_t count);

static inline bool sc_mesh_insert(sc_mesh *mesh, uint32_t first, uint32_t count) {
    return sc_mesh_replace(mesh, NULL, first, count);
}

#endif
