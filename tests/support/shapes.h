/* The makers, writing into a test's world. */
#ifndef SEGCAST_TESTS_SHAPES_H
#define SEGCAST_TESTS_SHAPES_H

#include "support/geometry.h"

/* These add the walls, which must be no more than `room`, and return the first. */
wall *add_made_tiles(world *to, size_t room, const segcast_tiles *tiles);
/* A closed path of points as x, y, x, y...; `solid` is a path's. */
wall *add_made_path(world *to, const float *points, size_t count, int solid);
/* From a corner to the opposite one. It runs clockwise if only one coordinate falls. */
wall *add_made_box(world *to, double x, double y, double far_x, double far_y, int solid);

/* Some of a world's walls as a chunk. Returns its handle. */
uint32_t add_walls_as_chunk(segcast_scene *scene, const world *from, size_t first, size_t count);

/* Puts faces in any order, and gives half of them from the other end. */
void shuffle_faces(wall *faces, size_t count);
/* Does that, or only the second part, or nothing. */
void disorder_outline(wall *faces, size_t count);

#endif
