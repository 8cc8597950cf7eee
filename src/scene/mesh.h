/* Whether a scene has a mesh. */
#ifndef SEGCAST_SCENE_MESH_H
#define SEGCAST_SCENE_MESH_H

#include "scene/store.h"

/* Builds the mesh of a new scene, if its options and size call for one. False if memory ran out. */
bool sc_store_start_mesh(sc_store *store);
/* After so many segments were added and removed, drops a mesh that has passed its limits, or builds
 * one for a scene that is within them again. Short of memory, the scene goes on without. */
void sc_store_review_mesh(sc_store *store, size_t changes);

#endif
