/* Whether a scene has a mesh. */
#ifndef SEGCAST_SCENE_MESH_H
#define SEGCAST_SCENE_MESH_H

#include "scene/store.h"

/* Builds the mesh of a new scene, if its options and size call for one. False if memory ran out. */
bool sc_store_start_mesh(sc_store *store);
/* Exchanges some places of the chunks for others. If memory runs out it is false, and nothing has
 * changed. */
bool sc_store_change_mesh(sc_store *store, sc_range added, sc_range removed);
/* After so many segments were added and removed, drops the mesh of a scene that is too large, or
 * builds a share of one for a scene that has none. Short of memory, the scene goes on without. */
void sc_store_review_mesh(sc_store *store, size_t changes);

#endif
