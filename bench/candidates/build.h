/* segcast as a candidate: making a scene, and freeing it again. */
#ifndef BENCH_BUILD_H
#define BENCH_BUILD_H

#include "harness/cell.h"

/* `mesh` is a SEGCAST_MESH_ option. */
void own_add_build(cell *open, const char *name, const segcast_segments *walls, uint32_t mesh);

#endif
