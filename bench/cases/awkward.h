/* Worlds that are made to trouble an index or a predicate. Each is a world_maker. */
#ifndef BENCH_AWKWARD_H
#define BENCH_AWKWARD_H

#include "worlds/world.h"

/* A city in the middle of a walled square that is 10,000 times as wide. */
bool awkward_town(size_t walls, uint64_t seed, world *out, io_report *report);
/* Nearly parallel diagonals that each span half of the world. */
bool awkward_diagonals(size_t walls, uint64_t seed, world *out, io_report *report);
/* Walls that all pass exactly through the origin. */
bool awkward_hub(size_t walls, uint64_t seed, world *out, io_report *report);

enum { ROOM_CORNERS = 12 };

/* Closed star-shaped rooms, far enough apart that no ray reaches from one to the next. Wall i
 * starts at corner i % ROOM_CORNERS of room i / ROOM_CORNERS. */
bool awkward_rooms(size_t walls, uint64_t seed, world *out, io_report *report);
/* A point from which all of that room is in plain view. */
void awkward_room_start(size_t room, world_random *random, float *x, float *y);

#endif
