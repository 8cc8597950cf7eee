/* A bullet between two walls, where reflecting from one at a time would never end. */
#ifndef SEGCAST_QUERY_FLY_CORNER_H
#define SEGCAST_QUERY_FLY_CORNER_H

#include "query/fly/bullet.h"

static inline bool sc_wall_moves(sc_wall wall) {
    return wall.move_x != 0 || wall.move_y != 0;
}

static inline bool sc_walls_move_together(sc_wall wall, sc_wall other) {
    return wall.move_x == other.move_x && wall.move_y == other.move_y;
}

/* Of their normals. */
static inline double sc_cosine_between(sc_wall wall, sc_wall other) {
    return (double)wall.nx * other.nx + (double)wall.ny * other.ny;
}

/* The speed at which a delta closes on a wall, if it is enough for the float normal to tell, and
 * for a reflection to change the delta. Otherwise 0. */
static inline double sc_speed_into(double dx, double dy, sc_wall wall) {
    double into = -((dx - wall.move_x) * wall.nx + (dy - wall.move_y) * wall.ny);
    double size = fabs(dx * wall.nx) + fabs(dy * wall.ny);
    return into > 0x1p-22 * size ? into : 0;
}

/* Given a bullet that has just met `wall` after its last one, replaces its delta and goal if the
 * two walls trap it, or flags it as crushed. Returns whether it did either. */
bool sc_resolve_corner(const sc_world *world, size_t max_legs, sc_bullet *bullet, sc_wall wall);

/* Flags a bullet that has run out of legs. If they were enough for any wedge and it got nowhere, it
 * is trapped, and the next frame would go the same way: it comes to rest among the walls. */
void sc_cap_bullet(sc_bullet *bullet);

#endif
