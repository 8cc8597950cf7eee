/* Filling the raster of a scene's static solids. */
#ifndef SEGCAST_SCENE_GROUNDS_H
#define SEGCAST_SCENE_GROUNDS_H

#include "scene/store.h"

/* For a new scene, whose outlines have entered. False if memory ran out. */
bool sc_fill_grounds(sc_store *store);

#endif
