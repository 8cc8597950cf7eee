/* One bullet's frame, as a series of legs. Every leg is cast, and the bullet only ever moves to the
 * end of a cast that was clear: that alone is why none can leave a closed room. */
#ifndef SEGCAST_QUERY_FLY_BULLET_H
#define SEGCAST_QUERY_FLY_BULLET_H

#include "engine/wave.h"

enum { SC_NO_IMPACT = UINT16_MAX };

/* A surface that a bullet met. */
typedef struct sc_wall {
    uint32_t segment;
    float nx, ny;
    float move_x, move_y;
} sc_wall;

typedef struct sc_bullet {
    sc_ray leg; /* starts where the bullet is, and lasts to the end of the frame */
    /* Where it would end the frame if it met nothing more and nothing were rounded. */
    double goal_x, goal_y;
    double left; /* the share of the frame that the leg takes */
    float dx, dy, dz, loss;
    float start_x, start_y, start_z; /* of its frame */
    float push_x, push_y;            /* the delta that it came with */
    float reported_t;                /* of its latest impact */
    uint32_t bounce_mask, bounces_left, pierce_mask, pierces_left;
    uint32_t next_ignore2, flags;
    uint32_t index;    /* among the caller's */
    uint32_t passed;   /* the last contact that this leg has gone through, or SEGCAST_NONE */
    sc_wall last_wall; /* segment SEGCAST_NONE and all zeros, if it has met none */
    /* Counts for this frame. */
    uint32_t bounces;
    uint16_t legs, pierces, impacts;
    uint16_t nudges;      /* of this leg's end */
    uint16_t pinches;     /* legs in a row that were only a few float steps long */
    uint16_t last_pierce; /* among its batch's impacts, or SC_NO_IMPACT */
    bool met_two_motions, moved;
} sc_bullet;

/* One coordinate of the end of a bullet's first leg: the float sum, as sc_narrow_input leaves it.
 */
static inline float sc_first_end(float start, float delta) {
    float end = start + delta;
    return fabsf(end) <= 0x1p-100F ? 0 : end;
}

/* The same for a later leg. A bullet that bounces out of range ends its leg there, and is refused
 * in the next frame. */
SC_INLINE float sc_leg_end(double value) {
    return sc_narrow_input(
        sc_mind(sc_maxd(value, -SEGCAST_MAX_COORDINATE), SEGCAST_MAX_COORDINATE));
}

static inline bool sc_valid_loss(float loss) {
    return loss >= 0 && loss <= 1;
}

/* The caller's columns. One that was not given holds its default, but for the heights. */
typedef struct sc_bullet_columns {
    sc_column x, y, z, dx, dy, dz, radius, loss, mask, ignore, ignore2;
    sc_column bounce_mask, bounces_left, pierce_mask, pierces_left;
} sc_bullet_columns;

/* A bullet whose first leg meets something, or is bad, with what the cast of that leg found. */
typedef struct sc_busy {
    uint32_t index;
    float t;
    uint32_t segment;
} sc_busy;

/* The caller's bullet `index`, aimed along its first leg. */
SC_INLINE void sc_read_bullet(const sc_bullet_columns *from, size_t index, sc_bullet *bullet) {
    const float x = sc_get_float(from->x, index), y = sc_get_float(from->y, index);
    const float dx = sc_get_float(from->dx, index), dy = sc_get_float(from->dy, index);
    bullet->leg = (sc_ray){.path = {x, y, sc_first_end(x, dx), sc_first_end(y, dy)},
                           .radius = sc_get_float(from->radius, index),
                           .mask = sc_get_u32(from->mask, index),
                           .ignore = sc_get_u32(from->ignore, index),
                           .ignore2 = sc_get_u32(from->ignore2, index),
                           .skip_leaving = true,
                           .with_motion = true,
                           .in_flight = true,
                           .span = {0, 1}};
    bullet->dz = 0;
    if (from->z.base) {
        const float z = sc_get_float(from->z, index);
        bullet->dz = sc_get_float(from->dz, index);
        bullet->leg.has_z = true;
        bullet->leg.rise = (sc_rise){z, sc_first_end(z, bullet->dz)};
    }
    bullet->start_x = x, bullet->start_y = y, bullet->start_z = bullet->leg.rise.az;
    bullet->goal_x = (double)x + dx;
    bullet->goal_y = (double)y + dy;
    bullet->left = 1;
    bullet->index = (uint32_t)index;
    bullet->dx = bullet->push_x = dx;
    bullet->dy = bullet->push_y = dy;
    bullet->loss = sc_get_float(from->loss, index);
    bullet->reported_t = 0;
    bullet->bounce_mask = sc_get_u32(from->bounce_mask, index);
    bullet->bounces_left = sc_get_u32(from->bounces_left, index);
    bullet->pierce_mask = sc_get_u32(from->pierce_mask, index);
    bullet->pierces_left = sc_get_u32(from->pierces_left, index);
    bullet->next_ignore2 = bullet->leg.ignore2;
    bullet->flags =
        sc_valid_ray(&bullet->leg) && sc_valid_loss(bullet->loss) ? 0 : SEGCAST_BULLET_INVALID;
    bullet->passed = SEGCAST_NONE;
    bullet->last_wall = (sc_wall){.segment = SEGCAST_NONE};
    bullet->bounces = 0;
    bullet->legs = bullet->pierces = bullet->impacts = 0;
    bullet->nudges = bullet->pinches = 0;
    bullet->last_pierce = SC_NO_IMPACT;
    bullet->met_two_motions = bullet->moved = false;
}

/* Puts the goal where the delta leads in that share of a frame. */
static inline void sc_set_goal(sc_bullet *bullet, double left) {
    bullet->goal_x = bullet->leg.path.ax + left * bullet->dx;
    bullet->goal_y = bullet->leg.path.ay + left * bullet->dy;
}

/* Ends a bullet's frame where it is, with no delta. */
static inline void sc_bullet_halt(sc_bullet *bullet, uint32_t flags) {
    bullet->flags = flags;
    bullet->dx = bullet->dy = bullet->dz = 0;
}

#endif
