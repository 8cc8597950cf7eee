/* Whether a scene has a mesh. */
#ifndef SEGCAST_SCENE_MESH_H
#define SEGCAST_SCENE_MESH_H

#include "engine/scene.h"

/* Builds the mesh of a new scene, if its options and size call for one. False if memory ran out. */
bool sc_scene_start_mesh(segcast_scene *scene);

#endif
